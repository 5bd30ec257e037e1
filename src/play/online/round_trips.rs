//! The latest round trips, and the delay of presses that they call for.

use std::collections::VecDeque;
use std::time::Duration;

use crate::game::Settings;
use crate::life::Generation;

const KEPT: usize = 16;
/// The least time between two promises.
pub const PROMISE_INTERVAL: Duration = Duration::from_millis(25);
/// The time allowed for jitter that the samples missed, and for two machines that do not step at the same instant.
const MARGIN: Duration = Duration::from_millis(30);
/// The extra lead for a big field, which is stepped several generations at a time.
const BATCH_TIME: Duration = Duration::from_millis(100);
const LONGEST_DELAY: Duration = Duration::from_secs(2);

/// The latest round trips, the newest first.
#[derive(Default)]
pub struct RoundTrips(VecDeque<Duration>);

fn generations_in(time: Duration, settings: &Settings) -> Generation {
    (time.as_millis() as Generation * settings.nominal_rate()).div_ceil(1000)
}

pub fn longest_delay(settings: &Settings) -> Generation {
    generations_in(LONGEST_DELAY, settings)
}

impl RoundTrips {
    pub fn add(&mut self, time: Duration) {
        self.0.truncate(KEPT - 1);
        self.0.push_front(time);
    }

    /// Gives the round trip that so many quarters of them do not exceed.
    fn quartile(&self, quarters: usize) -> Option<Duration> {
        let mut sorted: Vec<Duration> = self.0.iter().copied().collect();
        sorted.sort();
        sorted.get(sorted.len().checked_sub(1)? * quarters / 4).copied()
    }

    pub fn usual(&self) -> Option<Duration> {
        self.quartile(2)
    }

    /// The generations after which a press must count, for it to reach the rival in time. At least 1.
    pub fn delay(&self, settings: &Settings) -> Generation {
        let mut time = self.quartile(3).unwrap_or_default() / 2 + MARGIN;
        if generations_in(PROMISE_INTERVAL, settings) > 1 {
            time += PROMISE_INTERVAL;
        }
        if settings.shape.size.is_big() {
            time += BATCH_TIME;
        }
        generations_in(time.min(LONGEST_DELAY), settings)
    }
}
