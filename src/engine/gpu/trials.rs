//! Timing tunings against each other, on a field that keeps the whole device busy.

use std::time::Duration;

use serde::Serialize;

use super::kernel::{Kernel, Logic, next_kernel};
use super::{GpuEngine, Tuning, layout};
use crate::engine::device::Gpu;
use crate::engine::{AtExtinction, EngineError};
use crate::life::{Cell, Grid, Player, Random, Rules, Shape, Size, WORD_CELLS};

/// The trials' field grows from the first of these sizes towards the player's, but not past the second.
const FIELD_SIZES: [Size; 2] = [Size::new(16_384, 8192), Size::square(32_768)];
/// The time of a generation that fills the device. A generation that takes less has too few tiles for all of the
/// device's threads, or stays in its cache.
const FULL_GENERATION: Duration = Duration::from_micros(80);
/// The field is this many rows, over and over.
const BAND_ROWS: u32 = 2048;
/// Every depth divides this many generations.
const SHORTEST_SCHEDULE: usize = 42;
/// The least time of a trial. It is many round trips to the device, so that it times the kernel rather than the driver.
const SHORTEST_ROUND: Duration = Duration::from_millis(15);
const ROUNDS: usize = 2;
/// A rival must be this many times as fast as the best so far, or noise would choose.
const CLEAR_WIN: f64 = 1.03;

/// How fast one tuning stepped a field in which no tile sleeps.
#[derive(Clone, Debug, Serialize)]
pub struct TimedTuning {
    pub width: u32,
    pub height: u32,
    pub tile_rows: u32,
    pub workgroup_size: u32,
    /// The rules that the kernel serves, in words.
    pub rules: String,
    /// Whether the kernel is the one for any rule.
    pub any_rule: bool,
    pub three_input_gates: bool,
    /// The generations in one sweep.
    pub depth: u32,
    pub cell_updates_per_second: f64,
}

pub struct Trials<'a> {
    gpu: &'a Gpu,
    band: Grid,
    shape: Shape,
    /// The time that has gone into filling fields and stepping them.
    spent: Duration,
    patience: Duration,
    timed: Vec<(Tuning, Rules, TimedTuning)>,
}

impl<'a> Trials<'a> {
    /// Finds the smallest field that fills the device, unless the player's is smaller still.
    pub async fn start(gpu: &'a Gpu, size: Size, first: Tuning, patience: Duration) -> Result<Self, EngineError> {
        let [mut field, largest] = FIELD_SIZES.map(|most| size.min(most));
        let mut spent = Duration::ZERO;
        loop {
            let band = fleet(field)?;
            let mut trials = Self {
                gpu,
                shape: Shape::torus(Size::new(band.size().width, field.height.next_multiple_of(SPACING))),
                band,
                spent,
                patience,
                timed: Vec::new(),
            };
            let filling = trials.speed(first, Rules::LIFE).await? * FULL_GENERATION.as_secs_f64();
            if field == largest || field.area() as f64 >= filling {
                return Ok(trials);
            }
            spent = trials.spent;
            while field != largest && (field.area() as f64) < filling {
                let taller = Size::new(field.width, 2 * field.height).min(largest);
                let wider = Size::new(2 * field.width, field.height).min(largest);
                field = if taller == field { wider } else { taller };
            }
        }
    }

    pub fn spent(&self) -> Duration {
        self.spent
    }

    #[cfg(feature = "desktop")]
    pub fn into_timings(self) -> Vec<TimedTuning> {
        self.timed.into_iter().map(|(_, _, timing)| timing).collect()
    }

    /// Gives the incumbent, unless there is time to find a rival that is clearly faster.
    pub async fn fastest(
        &mut self,
        incumbent: Tuning,
        rivals: impl IntoIterator<Item = Tuning>,
        rules: Rules,
    ) -> Result<Tuning, EngineError> {
        let mut best = incumbent;
        for rival in rivals {
            if self.spent < self.patience
                && self.speed(best, rules).await? * CLEAR_WIN < self.speed(rival, rules).await?
            {
                best = rival;
            }
        }
        Ok(best)
    }

    /// Gives a tuning's speed in cell updates a second. Each is timed only once.
    async fn speed(&mut self, tuning: Tuning, rules: Rules) -> Result<f64, EngineError> {
        if let Some((.., timing)) = self.timed.iter().find(|timed| (timed.0, timed.1) == (tuning, rules)) {
            return Ok(timing.cell_updates_per_second);
        }
        let mut schedule = vec![rules; SHORTEST_SCHEDULE];
        let mut engine = GpuEngine::start_tuned(self.gpu, self.shape, tuning, layout::side_limit(self.gpu))?;
        engine.kernels = tuning.kernels().collect();
        // A kernel that fails its check is left out, so the tuning is timed as it would play.
        let (sweeps, _) = engine
            .plan_with_admitted_kernels(&schedule, AtExtinction::CarryOn)
            .await?;
        engine.passes.warm_up(sweeps[0].kernel).await?;

        let started = self.gpu.platform.now();
        self.fill(&mut engine).await?;
        // These rounds also let the submissions grow to their full length.
        while self.time(&mut engine, &schedule).await? < SHORTEST_ROUND {
            schedule.extend_from_within(..);
        }
        let mut fastest = Duration::MAX;
        for _ in 0..ROUNDS {
            fastest = fastest.min(self.time(&mut engine, &schedule).await?);
        }
        self.spent += self.gpu.platform.now().since(started);

        let kernel @ Kernel { depth, logic } = next_kernel(&schedule, &engine.kernels, tuning.tile_rows);
        let size = self.shape.size;
        let speed = size.area() as f64 * schedule.len() as f64 / fastest.as_secs_f64();
        let timing = TimedTuning {
            width: size.width,
            height: size.height,
            tile_rows: tuning.tile_rows,
            workgroup_size: tuning.workgroup_size,
            rules: logic.to_string(),
            any_rule: logic == Logic::AnyRule,
            three_input_gates: engine.variant_of(kernel).three_input_gates,
            depth,
            cell_updates_per_second: speed,
        };
        self.timed.push((tuning, rules, timing));
        Ok(speed)
    }

    async fn fill(&self, engine: &mut GpuEngine) -> Result<(), EngineError> {
        let height = self.shape.size.height;
        for top in (0..height).step_by(BAND_ROWS as usize) {
            let rows = self.band.rows(0..BAND_ROWS.min(height - top));
            engine.write_rows(top, rows).await?;
        }
        Ok(())
    }

    async fn time(&self, engine: &mut GpuEngine, schedule: &[Rules]) -> Result<Duration, EngineError> {
        let started = self.gpu.platform.now();
        engine.run(schedule, AtExtinction::CarryOn).await?;
        Ok(self.gpu.platform.now().since(started))
    }
}

/// Each glider of the fleet has a square of this side to itself.
const SPACING: u32 = 8;

/// Gives a band of gliders that all fly the same way. Soup would settle, and its tiles would sleep.
/// Their places and colours are random, because cards compress what is regular.
fn fleet(field: Size) -> Result<Grid, EngineError> {
    const GLIDER: [(u32, u32); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
    let size = Size::new(
        field.width.next_multiple_of(WORD_CELLS),
        field.height.next_multiple_of(SPACING).min(BAND_ROWS),
    );
    let mut band = Grid::try_new(Shape::torus(size))?;
    let mut random = Random::new(0);
    for top in (0..size.height).step_by(SPACING as usize) {
        for left in (0..size.width).step_by(SPACING as usize) {
            let (left, top) = (left + random.below(3), top + random.below(3));
            let colour = random.pick(&Player::BOTH).copied();
            for (x, y) in GLIDER {
                band.set(
                    Cell {
                        x: left + x,
                        y: top + y,
                    },
                    colour,
                );
            }
        }
    }
    Ok(band)
}

#[test]
fn no_tile_of_the_fleet_ever_sleeps() {
    use crate::platform::native::Wait;
    let band = fleet(Size::new(250, 61)).unwrap();
    let mut engine = GpuEngine::start_tuned(
        &crate::engine::device::test_gpu(),
        band.shape(),
        super::tests::DEEP,
        8192,
    )
    .unwrap();
    engine.load(&band).wait().unwrap();
    engine.run(&[Rules::LIFE; 700], AtExtinction::CarryOn).wait().unwrap();
    assert_eq!((engine.awake_tiles, engine.population()), (Some(16), band.population()));
}
