//! Fitting tile height, fusion depth and workgroup size to the adapter and the field.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::kernel::{Kernel, Logic, next_kernel};
use super::{GpuEngine, findings, layout};
use crate::engine::{AtExtinction, EngineError};
use crate::gpu::Gpu;
use crate::life::{Counts, Grid, Random, Rule, Rules, Shape, Size, WORD_CELLS, Word};

/// Smaller fields take microseconds however they are stepped.
const SMALLEST_TIMED_AREA: u64 = 2048 * 2048;
/// This field is enough to fill a large GPU with the tallest tiles that are likely to win.
const LARGEST_TRIAL: Size = Size::new(16_384, 8192);
/// Many round trips to the device, so that a trial times the kernel rather than the driver.
const SHORTEST_ROUND: Duration = Duration::from_millis(25);
const ROUNDS: usize = 3;
/// A rival must take less than this share of the best time so far, or noise would choose.
const CLEAR_WIN: f64 = 0.95;
/// No further trial starts after this much timing. Compiling does not count.
const PATIENCE: Duration = Duration::from_secs(2);
/// With more tiles, the smallest workgroups would pass the limit of 65,535 in a dispatch.
const MOST_TILES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tuning {
    /// Tall tiles waste less on their halo rows; short ones give more threads and sleep more finely.
    pub tile_rows: u32,
    pub workgroup_size: u32,
    /// Deep fusion saves memory traffic and costs registers.
    pub life_depth: u32,
    pub any_rule_depth: u32,
}

impl Tuning {
    pub const TILE_ROWS: [u32; 4] = [16, 32, 64, 128];
    pub const WORKGROUP_SIZES: [u32; 3] = [32, 64, 128];

    pub fn kernels(self) -> impl Iterator<Item = Kernel> {
        let deepest = move |logic| match logic {
            Logic::Life => self.life_depth,
            // Their stages take as many registers as those of B3/S23.
            Logic::Pair(..) | Logic::AnyPair => self.life_depth.min(Kernel::PAIR_DEPTH).max(self.any_rule_depth),
            Logic::AnyRule => self.any_rule_depth,
        };
        Kernel::all().filter(move |kernel| kernel.depth <= deepest(kernel.logic))
    }

    /// The workgroup size of a field that is not timed.
    pub fn usual_workgroup_size(gpu: &Gpu) -> u32 {
        if gpu.is_software() { 32 } else { 64 }
    }

    fn first_guess(gpu: &Gpu, size: Size) -> Self {
        let workgroup_size = Self::usual_workgroup_size(gpu);
        Self {
            tile_rows: shortest_tile(size),
            workgroup_size,
            life_depth: 3,
            any_rule_depth: 2,
        }
    }

    /// Goes through all the trials of a first start on hardware, however long they take, and keeps nothing.
    /// Gives the winner and every timing.
    pub async fn survey(gpu: &Gpu, size: Size) -> Result<(Self, Vec<TimedTuning>), EngineError> {
        let mut trials = Trials::new(gpu, size, Duration::MAX)?;
        let best = Self::first_guess(gpu, size)
            .improve_by_timing(&mut trials, size)
            .await?;
        // A start never tries this, but it is the kernel that should come nearest to the memory's speed.
        trials.fastest(Self { life_depth: 1, ..best }, [], Rules::LIFE).await?;
        Ok((best, trials.timings))
    }

    pub async fn choose(gpu: &Gpu, size: Size) -> Result<Self, EngineError> {
        if gpu.is_software() {
            let workgroup_size = Self::usual_workgroup_size(gpu);
            // These values were measured on Mesa, where a timing run would take longer than it could save.
            return Ok(Self {
                tile_rows: 128,
                workgroup_size,
                life_depth: 7,
                any_rule_depth: 7,
            });
        }
        let guess = Self::first_guess(gpu, size);
        if size.area() < SMALLEST_TIMED_AREA {
            return Ok(guess);
        }
        let key = findings::key(gpu, size);
        if let Some(kept) = findings::recall(gpu.platform.storage(), &key)
            && let Ok(kept) = serde_json::from_value::<Self>(kept)
            && kept.suits_hardware(size)
        {
            return Ok(kept);
        }
        let best = guess
            .improve_by_timing(&mut Trials::new(gpu, size, PATIENCE)?, size)
            .await?;
        log::info!("tuned {} for {size}: {best:?}", gpu.name());
        findings::keep(gpu.platform.storage(), key, serde_json::json!(best));
        Ok(best)
    }

    /// A tuning from a file may say anything.
    fn suits_hardware(self, size: Size) -> bool {
        Self::TILE_ROWS.contains(&self.tile_rows)
            && self.tile_rows >= shortest_tile(size)
            && Self::WORKGROUP_SIZES.contains(&self.workgroup_size)
            && self.life_depth.min(self.any_rule_depth) >= 1
            && self.kernels().all(Kernel::suits_hardware)
    }

    /// Tries one setting at a time on random soup, and keeps each change that is clearly faster.
    pub(super) async fn improve_by_timing(self, trials: &mut Trials<'_>, size: Size) -> Result<Self, EngineError> {
        let heights = Self::TILE_ROWS.into_iter().filter(|&rows| rows >= shortest_tile(size));
        let best = trials
            .fastest(self, heights.map(|tile_rows| Self { tile_rows, ..self }), Rules::LIFE)
            .await?;
        let taller = (best.tile_rows * 2).min(128);
        let deeper = [best.tile_rows, taller].map(|tile_rows| Self {
            tile_rows,
            life_depth: 7,
            ..best
        });
        let best = trials.fastest(best, deeper, Rules::LIFE).await?;
        let high_life = Rules::both(Rule {
            birth: Counts::from_mask(1 << 3 | 1 << 6),
            ..Rule::LIFE
        });
        let best = trials
            .fastest(
                best,
                [Self {
                    any_rule_depth: 1,
                    ..best
                }],
                high_life,
            )
            .await?;
        trials
            .fastest(
                best,
                Self::WORKGROUP_SIZES.map(|workgroup_size| Self { workgroup_size, ..best }),
                Rules::LIFE,
            )
            .await
    }
}

/// How fast one tuning stepped random soup.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct TimedTuning {
    pub width: u32,
    pub height: u32,
    pub tile_rows: u32,
    pub workgroup_size: u32,
    /// Whether the rules were others than B3/S23.
    pub any_rule: bool,
    /// The generations in one sweep.
    pub depth: u32,
    pub cell_updates_per_second: f64,
}

pub(super) struct Trials<'a> {
    gpu: &'a Gpu,
    soup: Grid,
    spent: Duration,
    patience: Duration,
    timings: Vec<TimedTuning>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(gpu: &'a Gpu, size: Size, patience: Duration) -> Result<Self, EngineError> {
        let soup = trial_soup(size.min(LARGEST_TRIAL))?;
        Ok(Self {
            gpu,
            soup,
            spent: Duration::ZERO,
            patience,
            timings: Vec::new(),
        })
    }

    async fn fastest(
        &mut self,
        incumbent: Tuning,
        rivals: impl IntoIterator<Item = Tuning>,
        rules: Rules,
    ) -> Result<Tuning, EngineError> {
        if self.spent >= self.patience {
            return Ok(incumbent);
        }
        // Every depth divides it.
        let mut schedule = vec![rules; 42];
        let mut engine = self.engine(incumbent, &schedule).await?;
        while self.time_round(&mut engine, &schedule).await? < SHORTEST_ROUND {
            schedule.extend_from_within(..);
        }
        drop(engine);
        let mut best = (self.time(incumbent, &schedule).await?, incumbent);
        for rival in rivals.into_iter().filter(|&rival| rival != incumbent) {
            if self.spent < self.patience {
                let time = self.time(rival, &schedule).await?;
                if time < best.0.mul_f64(CLEAR_WIN) {
                    best = (time, rival);
                }
            }
        }
        Ok(best.1)
    }

    /// Gives an engine whose kernels are compiled, and whose submissions have grown to their full length.
    async fn engine(&self, tuning: Tuning, schedule: &[Rules]) -> Result<GpuEngine, EngineError> {
        let mut engine = GpuEngine::start_tuned(self.gpu, self.soup.shape(), tuning, layout::side_limit(self.gpu))?;
        engine.load(&self.soup).await?;
        engine.run(schedule, AtExtinction::CarryOn).await?;
        Ok(engine)
    }

    async fn time(&mut self, tuning: Tuning, schedule: &[Rules]) -> Result<Duration, EngineError> {
        let mut engine = self.engine(tuning, schedule).await?;
        let mut fastest = Duration::MAX;
        for _ in 0..ROUNDS {
            fastest = fastest.min(self.time_round(&mut engine, schedule).await?);
        }
        let Kernel { depth, logic } = next_kernel(schedule, &engine.kernels, tuning.tile_rows);
        let size = self.soup.size();
        self.timings.push(TimedTuning {
            width: size.width,
            height: size.height,
            tile_rows: tuning.tile_rows,
            workgroup_size: tuning.workgroup_size,
            any_rule: logic != Logic::Life,
            depth,
            cell_updates_per_second: size.area() as f64 * schedule.len() as f64 / fastest.as_secs_f64(),
        });
        Ok(fastest)
    }

    /// Each round starts from fresh soup, which would otherwise settle and sleep.
    async fn time_round(&mut self, engine: &mut GpuEngine, schedule: &[Rules]) -> Result<Duration, EngineError> {
        engine.load(&self.soup).await?;
        let started = self.gpu.platform.now();
        engine.run(schedule, AtExtinction::CarryOn).await?;
        let time = self.gpu.platform.now().since(started);
        self.spent += time;
        Ok(time)
    }
}

fn shortest_tile(size: Size) -> u32 {
    let tiles = |rows: u32| u64::from(size.width.div_ceil(WORD_CELLS)) * u64::from(size.height.div_ceil(rows));
    Tuning::TILE_ROWS
        .into_iter()
        .find(|&rows| tiles(rows) <= MOST_TILES)
        .unwrap_or(128)
}

/// A torus of whole words in which every tile is busy.
fn trial_soup(size: Size) -> Result<Grid, EngineError> {
    let mut soup = Grid::try_new(Shape::torus(Size::new(
        size.width.next_multiple_of(WORD_CELLS),
        size.height,
    )))?;
    let mut random = Random::new(0);
    for word in soup.words_mut() {
        *word = Word::mixed(random.bits(), &mut random);
    }
    Ok(soup)
}

#[test]
fn a_kept_tuning_is_used_only_if_it_can_work() {
    let good = Tuning {
        tile_rows: 32,
        workgroup_size: 64,
        life_depth: 7,
        any_rule_depth: 2,
    };
    assert!(good.suits_hardware(Size::square(16_384)) && !good.suits_hardware(Size::square(65_536)));
    for bad in [
        Tuning { tile_rows: 0, ..good },
        Tuning { life_depth: 0, ..good },
        Tuning {
            any_rule_depth: 4,
            ..good
        },
    ] {
        assert!(!bad.suits_hardware(Size::square(16_384)), "{bad:?}");
    }
}
