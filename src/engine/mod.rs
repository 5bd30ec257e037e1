//! Advancing a field by a schedule of rules. Every engine gives the same cells.

mod choice;
pub mod cpu;
pub mod gpu;
mod reference;
#[cfg(test)]
pub mod tests;

use std::borrow::Cow;
use std::ops::Range;

pub use choice::{EngineChoice, EngineKind, start_engine};

use crate::gpu::GpuError;
use crate::life::{Grid, OutOfMemory, Population, Rules, Shape, Size, Word, count_cells};

#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("a field of {0} cells is too large for the graphics device: choose a smaller one")]
    TooLargeForDevice(Size),
}

/// What an engine does when a colour dies out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtExtinction {
    Stop,
    CarryOn,
}

impl AtExtinction {
    fn stops(self, population: Population) -> bool {
        self == Self::Stop && population.has_extinction()
    }
}

/// A column of one word by some rows, and what lives there.
#[derive(Clone, Debug)]
pub struct Region {
    pub word: usize,
    pub rows: Range<u32>,
    pub population: Population,
}

/// A schedule longer than this gains nothing.
pub const LONGEST_BATCH: usize = 896;

pub trait Engine: Send {
    fn kind(&self) -> EngineKind;

    fn shape(&self) -> Shape;

    fn population(&self) -> Population;

    /// Replaces the field with one of the same shape.
    fn load(&mut self, grid: &Grid) -> Result<(), EngineError>;

    /// Takes one step for each entry of the schedule, and says how many it took. It may take fewer
    /// so as to return soon, but takes none only if the schedule is empty or it has stopped.
    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError>;

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError>;

    /// The regions that hold live cells.
    fn census(&mut self) -> Result<Vec<Region>, EngineError> {
        let shape = self.shape();
        let mut regions = Vec::new();
        for rows in split_rows(shape.rows(), 64) {
            let mut columns = vec![Population::default(); shape.words_per_row()];
            for row in self.read_rows(rows.clone())?.chunks(columns.len()) {
                for (column, &word) in columns.iter_mut().zip(row) {
                    *column = *column + count_cells(&[word]);
                }
            }
            let occupied = columns.into_iter().enumerate().filter(|(_, population)| population.total() > 0);
            regions.extend(occupied.map(|(word, population)| Region { word, rows: rows.clone(), population }));
        }
        Ok(regions)
    }

    /// Follows the whole schedule, unless it stops. Says how many steps it took.
    fn run(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        let mut done = 0;
        while done < schedule.len() && !at_extinction.stops(self.population()) {
            done += self.advance(&schedule[done..], at_extinction)?;
        }
        Ok(done)
    }

    fn read(&mut self) -> Result<Grid, EngineError> {
        let mut grid = Grid::try_new(self.shape())?;
        for rows in bands(self.shape(), self.shape().rows()) {
            copy_live(&self.read_rows(rows.clone())?, grid.rows_mut(rows));
        }
        Ok(grid)
    }

    /// The CRC-32 of the field's words, which replays store.
    fn checksum(&mut self) -> Result<u32, EngineError> {
        let mut hasher = crc32fast::Hasher::new();
        for rows in bands(self.shape(), self.shape().rows()) {
            hasher.update(bytemuck::cast_slice(&self.read_rows(rows)?));
        }
        Ok(hasher.finalize())
    }
}

/// Copies only what differs, so that the empty pages of a huge field are never touched.
fn copy_live(from: &[Word], to: &mut [Word]) {
    const PAGE_WORDS: usize = 256;
    for (from, to) in from.chunks(PAGE_WORDS).zip(to.chunks_mut(PAGE_WORDS)) {
        if bytemuck::cast_slice::<_, u8>(from) != bytemuck::cast_slice::<_, u8>(to) {
            to.copy_from_slice(from);
        }
    }
}

fn split_rows(rows: Range<u32>, height: u32) -> impl Iterator<Item = Range<u32>> {
    rows.clone().step_by(height as usize).map(move |top| top..(top + height).min(rows.end))
}

/// Cuts rows into bands of a few megabytes, so that a transfer needs little staging memory.
fn bands(shape: Shape, rows: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    const BAND_WORDS: usize = 1 << 19;
    split_rows(rows, (BAND_WORDS / shape.words_per_row()).next_multiple_of(256) as u32)
}
