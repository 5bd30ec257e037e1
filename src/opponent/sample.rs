//! What the computer sees: the whole of a small field, or samples of a large one.
//!
//! The samples follow from the cells and the seed alone, so they are the same on every engine.

use super::arrivals::Arrivals;
use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, CENSUS_ROWS, Engine, EngineError, SyncEngine};
use crate::game::{CellDrop, Settings};
#[cfg(program)]
use crate::life::PerPlayer;
use crate::life::{
    Cell, Generation, Grid, Player, Point, Population, Random, Rules, Shape, Size, WORD_CELLS, set_bits,
};

/// The number of samples around each colour, so that a player who is nearly gone is still seen.
const SAMPLES_EACH: u64 = 3;

/// Small patches that stand for a field in a forecast. A small field is one patch.
#[derive(Clone)]
pub struct FieldSample {
    /// The patches, each with the number of such patches that it stands for.
    pub(super) patches: Vec<(Patch, f64)>,
    pub(super) is_whole: bool,
    arrivals: Arrivals,
}

impl FieldSample {
    pub async fn take(engine: &mut Engine, random: &mut Random) -> Result<Self, EngineError> {
        if Self::holds_whole(engine.shape()) {
            return Ok(Self::of_whole(Patch::new(&engine.read().await?).expect("it is small")));
        }
        let census = engine.census().await?;
        let total = engine.population();
        let mut patches = Vec::new();
        for player in Player::BOTH.into_iter().filter(|&player| total[player] > 0) {
            // Live cells at even intervals through the field, so that busy regions are seen more.
            let offset = random.bits() % total[player];
            for index in 0..SAMPLES_EACH {
                let rank = (offset + index * total[player] / SAMPLES_EACH) % total[player];
                let Some(centre) = find_cell(engine, &census, player, rank).await? else {
                    continue;
                };
                let Some(patch) = Patch::new(&window_around(engine, centre).await?) else {
                    continue;
                };
                // A patch is drawn in proportion to its share of each colour, and weighed by the inverse.
                let share = |player| patch.population()[player] as f64 / total[player].max(1) as f64;
                let weight = 1.0 / (SAMPLES_EACH as f64 * (share(Player::Red) + share(Player::Blue)));
                patches.push((patch, weight));
            }
        }
        Ok(Self {
            patches,
            is_whole: false,
            arrivals: Arrivals::default(),
        })
    }

    pub(super) fn of_whole(field: Patch) -> Self {
        Self {
            patches: vec![(field, 1.0)],
            is_whole: true,
            arrivals: Arrivals::default(),
        }
    }

    /// Allows for these drops, which are in order, from the generation at which the sample stands. Samples of a large
    /// field do not: they stand for the cells that live there already.
    pub fn expecting(mut self, drops: &[CellDrop], now: Generation) -> Self {
        if self.is_whole {
            self.arrivals = Arrivals::of(drops, now, self.patches[0].0.shape());
        }
        self
    }

    /// Lands the drops that are due now, for a forecast that steps the patches itself.
    pub(super) fn land(&mut self) {
        for (patch, _) in &mut self.patches {
            self.arrivals.land(patch);
        }
    }

    pub fn holds_whole(field: Shape) -> bool {
        field.size.fits_in(Patch::LARGEST)
    }

    /// Gives what a patch does when a colour dies out. In one patch of a large field, that ends nothing.
    pub(super) fn at_extinction(&self, settings: &Settings) -> AtExtinction {
        if self.is_whole {
            settings.at_extinction()
        } else {
            AtExtinction::CarryOn
        }
    }

    /// Steps every patch by a schedule, and says whether the match would last that long.
    pub(super) fn follow(&mut self, schedule: &[Rules], settings: &Settings) -> bool {
        let at_extinction = self.at_extinction(settings);
        for (patch, _) in &mut self.patches {
            self.arrivals.follow(patch, schedule, at_extinction);
        }
        self.arrivals.pass(schedule.len());
        let is_over = |(patch, _): &(Patch, f64)| at_extinction.stops(patch.population());
        !self.patches.iter().any(is_over)
    }

    /// Gives the live cells that the field would have after a schedule.
    #[cfg(program)]
    pub(super) fn cells_after(&self, schedule: &[Rules], settings: &Settings) -> PerPlayer<f64> {
        let mut later = self.clone();
        later.follow(schedule, settings);
        let cells_of = |(patch, weight): &(Patch, f64), player: Player| weight * patch.population()[player] as f64;
        PerPlayer::from_fn(|player| later.patches.iter().map(|patch| cells_of(patch, player)).sum())
    }
}

/// Gives one of a player's live cells, from the middle of the reading order.
#[cfg(program)]
pub(super) async fn middle_cell(engine: &mut Engine, player: Player) -> Result<Option<Cell>, EngineError> {
    let census = engine.census().await?;
    find_cell(engine, &census, player, engine.population()[player] / 2).await
}

/// Gives the index of the count that holds the item of this rank, and the item's rank there.
fn locate(counts: impl Iterator<Item = u64>, mut rank: u64) -> Option<(usize, u64)> {
    for (index, count) in counts.enumerate() {
        if rank < count {
            return Some((index, rank));
        }
        rank -= count;
    }
    None
}

/// Finds a player's live cell of this rank, in reading order.
async fn find_cell(
    engine: &mut Engine,
    census: &[Population],
    player: Player,
    rank: u64,
) -> Result<Option<Cell>, EngineError> {
    let shape = engine.shape();
    let Some((band, rank)) = locate(census.iter().map(|band| band[player]), rank) else {
        return Ok(None);
    };
    let top = band as u32 * CENSUS_ROWS;
    let words = engine.read_rows(top..shape.size.height.min(top + CENSUS_ROWS)).await?;
    let counts = words.iter().map(|word| word.bits(player).count_ones().into());
    let Some((index, rank)) = locate(counts, rank) else {
        return Ok(None);
    };
    let west = (index % shape.words_per_row()) as u32 * WORD_CELLS;
    let y = top + (index / shape.words_per_row()) as u32;
    Ok(set_bits(words[index].bits(player))
        .nth(rank as usize)
        .map(|bit| Cell { x: west + bit, y }))
}

/// Gives the surroundings of a cell, closed into a small torus.
async fn window_around(engine: &mut Engine, centre: Cell) -> Result<Grid, EngineError> {
    let field = engine.shape();
    let window = field.size.min(Patch::LARGEST);
    let corner = Point::from(centre).corner_of(window);
    let top = corner.y.clamp(0, (field.size.height - window.height).into());
    let band = read_band(engine, top, window.height).await?;
    Ok(band.crop(Point { y: 0, ..corner }, Shape::torus(window)))
}

/// Reads whole rows from `top` on, round the edge if need be.
pub(super) async fn read_band(engine: &mut Engine, top: i64, height: u32) -> Result<Grid, EngineError> {
    let field = engine.shape();
    let mut band = Grid::new(Shape {
        size: Size::new(field.size.width, height),
        ..field
    });
    let mut filled = 0;
    while filled < height {
        let first = (top + i64::from(filled)).rem_euclid(field.size.height.into()) as u32;
        let count = (height - filled).min(field.size.height - first);
        band.rows_mut(filled..filled + count)
            .copy_from_slice(&engine.read_rows(first..first + count).await?);
        filled += count;
    }
    Ok(band)
}
