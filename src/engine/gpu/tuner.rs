//! Fitting tile height, fusion depth, gates and workgroup size to the adapter and the field.

use std::time::Duration;

use super::findings::Question;
use super::kernel::{Border, Kernel};
#[cfg(feature = "desktop")]
use super::trials::TimedTuning;
use super::trials::Trials;
use super::tuning::Tuning;
use crate::engine::EngineError;
use crate::engine::device::Gpu;
use crate::engine::device::shaders::DEEPEST;
use crate::life::{Counts, Rule, Rules, Shape, Size, WORD_CELLS};

/// The smallest field that is tuned for. Smaller fields take microseconds however they are stepped.
const SMALLEST_TIMED_AREA: u64 = 2048 * 2048;
/// No further trial starts after this long. Compiling does not count.
const PATIENCE: Duration = Duration::from_secs(2);
/// The most tiles that a field may have. With more tiles, the smallest workgroups would pass the limit of 65,535 in a
/// dispatch.
const MOST_TILES: u64 = 1 << 20;

impl Tuning {
    /// The tuning that the trials start from. Built-in graphics may have too few registers for a deep sweep, so there
    /// every depth has to prove itself.
    fn first_guess(gpu: &Gpu, size: Size) -> Self {
        let is_built_in = gpu.adapter.get_info().device_type == wgpu::DeviceType::IntegratedGpu;
        let (life_depth, any_rule_depth) = if is_built_in { (1, 1) } else { (Kernel::PAIR_DEPTH, 2) };
        Self {
            tile_rows: shortest_tile(size),
            workgroup_size: Self::usual_workgroup_size(gpu),
            life_depth,
            any_rule_depth,
            three_input_gates: false,
        }
    }

    /// Goes through all the trials of a first start on hardware, however long they take, and keeps nothing.
    /// Gives the winner and every timing.
    #[cfg(feature = "desktop")]
    pub async fn survey(gpu: &Gpu, size: Size) -> Result<(Self, Vec<TimedTuning>), EngineError> {
        let guess = Self::first_guess(gpu, size);
        let mut trials = Trials::start(gpu, size, guess, Duration::MAX).await?;
        let best = guess.improve_by_timing(&mut trials, size).await?;
        // No start tries these. They show what the gates gain, and the kernel that comes nearest to the memory's speed.
        for life_depth in [1, Kernel::PAIR_DEPTH, DEEPEST] {
            let both = [false, true].map(|three_input_gates| Self {
                life_depth,
                three_input_gates,
                ..best
            });
            trials.fastest(best, both, Rules::LIFE).await?;
            if life_depth == Kernel::PAIR_DEPTH {
                let gnarl = Rules {
                    red: Rule::GNARL,
                    ..Rules::LIFE
                };
                trials.fastest(both[0], both, gnarl).await?;
            }
        }
        Ok((best, trials.into_timings()))
    }

    pub async fn choose(gpu: &Gpu, shape: Shape) -> Result<Self, EngineError> {
        let size = shape.size;
        if gpu.is_software() {
            let workgroup_size = Self::usual_workgroup_size(gpu);
            // These values were measured on Mesa, where a timing run would take longer than it could save.
            return Ok(Self {
                tile_rows: 128,
                workgroup_size,
                life_depth: 7,
                any_rule_depth: 7,
                three_input_gates: false,
            });
        }
        let guess = Self::first_guess(gpu, size);
        // A field with no edges gets a new engine whenever it grows, and its run must not wait for trials each time.
        if size.area() < SMALLEST_TIMED_AREA || shape.is_endless() {
            return Ok(guess);
        }
        // Fields within a factor of two share a tuning.
        let shader = guess.variant(Kernel::life(1), Border::AlignedTorus);
        let question = Question::new(gpu, shader, format_args!("2^{} cells", size.area().ilog2()));
        if let Some(kept) = question.recall::<Self>().filter(|kept| kept.suits_hardware(size)) {
            return Ok(kept);
        }
        let mut trials = Trials::start(gpu, size, guess, PATIENCE).await?;
        let best = guess.improve_by_timing(&mut trials, size).await?;
        log::info!("tuned {} for {size} in {:.1?}: {best:?}", gpu.name(), trials.spent());
        question.keep(best);
        Ok(best)
    }

    /// Whether a tuning can serve for a field on hardware. One from a file may say anything.
    fn suits_hardware(self, size: Size) -> bool {
        Self::TILE_ROWS.contains(&self.tile_rows)
            && self.tile_rows >= shortest_tile(size)
            && Self::WORKGROUP_SIZES.contains(&self.workgroup_size)
            && self.life_depth.min(self.any_rule_depth) >= 1
            && self.kernels().all(Kernel::suits_hardware)
    }

    /// Tries the settings in the order of what they are likely to gain, and keeps each change that is clearly faster.
    async fn improve_by_timing(self, trials: &mut Trials<'_>, size: Size) -> Result<Self, EngineError> {
        let fused = Self {
            life_depth: Kernel::PAIR_DEPTH,
            ..self
        };
        let best = trials.fastest(self, [fused], Rules::LIFE).await?;

        let heights = Self::TILE_ROWS.into_iter().filter(|&rows| rows >= shortest_tile(size));
        let heights = heights.map(|tile_rows| Self { tile_rows, ..best });
        let mut best = trials.fastest(best, heights, Rules::LIFE).await?;

        // A shallow sweep may wait for the memory, and so hide what the gates gain in a deep one.
        if best.life_depth > 1 {
            let taller = (best.tile_rows * 2).min(128);
            let sweeps = [
                (best.life_depth, best.tile_rows),
                (DEEPEST, best.tile_rows),
                (DEEPEST, taller),
            ];
            let rivals = sweeps.map(|(life_depth, tile_rows)| {
                [false, true].map(|three_input_gates| Self {
                    tile_rows,
                    life_depth,
                    three_input_gates,
                    ..best
                })
            });
            best = trials.fastest(best, rivals.concat(), Rules::LIFE).await?;
        }

        let high_life = Rules::both(Rule {
            birth: Counts::from_mask(1 << 3 | 1 << 6),
            ..Rule::LIFE
        });
        let depths = [1, 2].map(|any_rule_depth| Self { any_rule_depth, ..best });
        let best = trials.fastest(best, depths, high_life).await?;

        let sizes = Self::WORKGROUP_SIZES.map(|workgroup_size| Self { workgroup_size, ..best });
        trials.fastest(best, sizes, Rules::LIFE).await
    }
}

fn shortest_tile(size: Size) -> u32 {
    let tiles = |rows: u32| u64::from(size.width.div_ceil(WORD_CELLS)) * u64::from(size.height.div_ceil(rows));
    Tuning::TILE_ROWS
        .into_iter()
        .find(|&rows| tiles(rows) <= MOST_TILES)
        .unwrap_or(128)
}

#[test]
fn a_kept_tuning_is_used_only_if_it_can_work() {
    let good = Tuning {
        tile_rows: 32,
        workgroup_size: 64,
        life_depth: 7,
        any_rule_depth: 2,
        three_input_gates: true,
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
