//! Where in a block of the field the live cells are, and how many.

use std::ops::Range;

use crate::engine::CENSUS_ROWS;
use crate::life::{Population, WORD_CELLS, Word, count_cells};

/// A block is this many bands of the census tall, at most.
pub const MOST_BANDS: u32 = 2;

/// A rectangle that is measured in whole words across, and in rows down.
#[derive(Clone, Debug, Default)]
pub struct Rect {
    pub words: Range<u32>,
    pub rows: Range<u32>,
}

impl Rect {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() || self.rows.is_empty()
    }

    pub fn cells(&self) -> u64 {
        self.words.len() as u64 * u64::from(WORD_CELLS) * self.rows.len() as u64
    }

    /// Grows to cover another rectangle too.
    #[inline(always)]
    pub fn include(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            self.words = self.words.start.min(other.words.start)..self.words.end.max(other.words.end);
            self.rows = self.rows.start.min(other.rows.start)..self.rows.end.max(other.rows.end);
        }
    }
}

/// What lives in a block.
#[derive(Clone, Default)]
pub struct Occupancy {
    pub bounds: Rect,
    /// The live cells in each band of the census. The bands are counted from the top of the field, and round again.
    pub populations: [Population; MOST_BANDS as usize],
}

impl Occupancy {
    /// Takes in the live cells of a rectangle that lies in one band of the census.
    #[inline(always)]
    pub fn add(&mut self, rect: Rect, cells: Population) {
        let population = &mut self.populations[(rect.rows.start / CENSUS_ROWS % MOST_BANDS) as usize];
        *population = *population + cells;
        self.bounds.include(rect);
    }

    /// Takes in the words of row `y` from `first` on.
    #[inline(always)]
    pub fn add_row(&mut self, y: u32, first: u32, words: &[Word]) {
        let is_live = |word: &Word| word.live() != 0;
        if let (Some(west), Some(east)) = (words.iter().position(is_live), words.iter().rposition(is_live)) {
            let rect = Rect {
                words: first + west as u32..first + east as u32 + 1,
                rows: y..y + 1,
            };
            self.add(rect, count_cells(&words[west..=east]));
        }
    }
}
