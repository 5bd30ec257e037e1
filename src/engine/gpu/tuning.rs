//! Fitting tile height, fusion depth and workgroup size to the adapter and the field.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{GpuEngine, layout};
use crate::engine::{AtExtinction, Engine, EngineError};
use crate::gpu::Gpu;
use crate::life::{Counts, Grid, Random, Rule, Rules, Shape, Size, WORD_CELLS, Word};

/// Smaller fields take microseconds however they are stepped.
const SMALLEST_TIMED_AREA: u64 = 2048 * 2048;
/// Enough to fill a large GPU with the tallest tiles that are likely to win.
const LARGEST_TRIAL: Size = Size::new(16_384, 8192);
/// No further trial starts after this.
const PATIENCE: Duration = Duration::from_millis(1500);
/// With more tiles, the smallest workgroups would pass the limit of 65,535 in a dispatch.
const MOST_TILES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub fn choose(gpu: &Gpu, size: Size) -> Result<Self, EngineError> {
        static TIMED: LazyLock<Mutex<HashMap<(String, Size), Tuning>>> = LazyLock::new(Mutex::default);
        if gpu.is_software() {
            // Measured on Mesa, where a timing run would take longer than it could save.
            return Ok(Self { tile_rows: 128, workgroup_size: 32, life_depth: 7, any_rule_depth: 4 });
        }
        let guess = Self { tile_rows: shortest_tile(size), workgroup_size: 64, life_depth: 3, any_rule_depth: 2 };
        if size.area() < SMALLEST_TIMED_AREA {
            return Ok(guess);
        }
        let mut timed = TIMED.lock().unwrap_or_else(PoisonError::into_inner);
        let key = (gpu.name(), size);
        if let Some(&known) = timed.get(&key) {
            return Ok(known);
        }
        let best = guess.improve_by_timing(gpu, size)?;
        log::info!("tuned {} for {size}: {best:?}", key.0);
        timed.insert(key, best);
        Ok(best)
    }

    /// Tries one setting at a time on random soup, and keeps each change that is faster.
    pub fn improve_by_timing(self, gpu: &Gpu, size: Size) -> Result<Self, EngineError> {
        let started = Instant::now();
        let soup = trial_soup(size.min(LARGEST_TRIAL))?;
        let seconds = |tuning, rules| -> Result<f64, EngineError> {
            const GENERATIONS: usize = 28;
            let mut engine = GpuEngine::start_tuned(gpu, soup.shape(), tuning, layout::side_limit(gpu))?;
            engine.load(&soup)?;
            let mut fastest = f64::INFINITY;
            // The first round also compiles the kernel and raises the clocks.
            for _ in 0..3 {
                let round = Instant::now();
                engine.run(&[rules; GENERATIONS], AtExtinction::CarryOn)?;
                fastest = fastest.min(round.elapsed().as_secs_f64());
            }
            Ok(fastest)
        };
        let fastest_of = |incumbent: Self, rivals: Vec<Self>, rules| -> Result<Self, EngineError> {
            let mut best = (f64::INFINITY, incumbent);
            for tuning in std::iter::once(incumbent).chain(rivals.into_iter().filter(|&rival| rival != incumbent)) {
                if started.elapsed() < PATIENCE {
                    let time = seconds(tuning, rules)?;
                    best = if time < best.0 { (time, tuning) } else { best };
                }
            }
            Ok(best.1)
        };
        let heights = Self::TILE_ROWS.into_iter().filter(|&rows| rows >= shortest_tile(size));
        let best = fastest_of(self, heights.map(|tile_rows| Self { tile_rows, ..self }).collect(), Rules::LIFE)?;
        let taller = (best.tile_rows * 2).min(128);
        let deeper = [best.tile_rows, taller].map(|tile_rows| Self { tile_rows, life_depth: 7, ..best });
        let best = fastest_of(best, deeper.into(), Rules::LIFE)?;
        let high_life = Rules::both(Rule { birth: Counts::from_mask(1 << 3 | 1 << 6), ..Rule::LIFE });
        let best = fastest_of(best, vec![Self { any_rule_depth: 4, ..best }], high_life)?;
        fastest_of(
            best,
            Self::WORKGROUP_SIZES.map(|workgroup_size| Self { workgroup_size, ..best }).into(),
            Rules::LIFE,
        )
    }
}

fn shortest_tile(size: Size) -> u32 {
    let tiles = |rows: u32| u64::from(size.width.div_ceil(WORD_CELLS)) * u64::from(size.height.div_ceil(rows));
    Tuning::TILE_ROWS.into_iter().find(|&rows| tiles(rows) <= MOST_TILES).unwrap_or(128)
}

/// A torus of whole words in which every tile is busy.
fn trial_soup(size: Size) -> Result<Grid, EngineError> {
    let mut soup = Grid::try_new(Shape::torus(Size::new(size.width.next_multiple_of(WORD_CELLS), size.height)))?;
    let mut random = Random::new(0);
    for word in soup.words_mut() {
        let (live, red) = (random.bits(), random.bits());
        *word = Word { red: live & red, blue: live & !red };
    }
    Ok(soup)
}
