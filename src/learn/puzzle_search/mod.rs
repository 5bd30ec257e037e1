//! Drawing fields until one is proved to be a fair puzzle. Effort is counted in tries, so every machine finds the same.

mod series_one;
mod series_two;
mod trial;

use super::{PuzzleId, Series};
use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::Press;
use crate::life::{Grid, Rules};

pub struct Found {
    pub field: Grid,
    /// The generation of the count.
    pub length: usize,
    pub solution: Vec<Press>,
}

pub async fn find(id: PuzzleId) -> Found {
    match id.series {
        Series::One => series_one::find(id).await,
        Series::Two => series_two::find(id).await,
    }
}

/// Runs random cells on for a moment, so that they look grown.
fn grown(grid: &Grid) -> Grid {
    let mut patch = Patch::new(grid).expect("it is small");
    patch.follow(&[Rules::LIFE; 2], AtExtinction::CarryOn);
    patch.read().expect("it is in memory")
}
