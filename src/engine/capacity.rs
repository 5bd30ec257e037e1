//! How large a field an engine can keep at speed, from a short trial.

use std::time::Duration;

use super::any::Engine;
use super::{AtExtinction, EngineError};
use crate::life::{Random, Rules, Shape, Size, Word};
use crate::platform::Platform;

/// Cell updates a second that a match can count on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capacity(pub f64);

impl Capacity {
    pub const TRIAL_FIELD: Shape = Shape::torus(Size::square(4096));
    /// The capacity of the slowest device, so that smaller fields need no trial.
    pub const LEAST: Self = Self(3e8);
    const TRIAL_TIME: Duration = Duration::from_millis(300);
    /// The share of the time that stepping may take. The rest goes into drawing.
    const STEPPING_SHARE: f64 = 0.8;

    /// Times soup under a repeating schedule, on an empty engine for `TRIAL_FIELD`.
    pub async fn measure(engine: &mut Engine, schedule: &[Rules], platform: &Platform) -> Result<Self, EngineError> {
        let shape = engine.shape();
        let mut random = Random::new(1);
        let mut soup = || Word::mixed(random.lively_bits(), &mut random);
        let words: Vec<Word> = (0..shape.words_per_row() * shape.size.height as usize)
            .map(|_| soup())
            .collect();
        engine.write_rows(0, &words).await?;
        // The first round compiles the kernels.
        engine.run(schedule, AtExtinction::CarryOn).await?;
        let (started, mut generations) = (platform.now(), 0);
        while platform.now().since(started) < Self::TRIAL_TIME {
            generations += engine.run(schedule, AtExtinction::CarryOn).await?;
            // Where tasks share a thread, the others get a turn, and so does the clock of the tests.
            platform.sleep(Duration::from_micros(1)).await;
        }
        let updates = shape.size.area() as f64 * generations as f64;
        Ok(Self(
            Self::STEPPING_SHARE * updates / platform.now().since(started).as_secs_f64(),
        ))
    }

    /// The generations a second on a field of this size.
    pub fn rate_on(self, size: Size) -> f64 {
        self.0 / size.area() as f64
    }

    /// A field of the same proportions that it keeps at speed. `None` if it nearly does so with this one.
    pub fn smaller_field(self, size: Size, rate: u32) -> Option<Size> {
        const NEARLY: f64 = 0.75;
        let halved = |size: &Size| {
            Some(Size::new((size.width / 2).max(3), (size.height / 2).max(3))).filter(|half| half != size)
        };
        let mut sizes = std::iter::successors(Some(size), halved);
        sizes
            .find(|&size| self.rate_on(size) >= NEARLY * f64::from(rate))
            .filter(|&suited| suited != size)
    }
}

#[test]
fn a_slow_device_is_offered_the_largest_half_that_it_keeps_at_speed() {
    let offer = |updates| Capacity(updates).smaller_field(Size::new(16_384, 8192), 30);
    assert_eq!(
        [4e9, 2e9, 5e8].map(offer),
        [None, Some(Size::new(8192, 4096)), Some(Size::new(4096, 2048))]
    );
}
