//! Advancing a field by a schedule of rules. Every engine gives the same cells.

mod any;
#[cfg(program)]
mod capacity;
mod choice;
pub mod cpu;
pub mod device;
pub mod gpu;
mod growth;
#[cfg(test)]
mod growth_tests;
mod kind;
mod reference;
mod sparse;
#[cfg(test)]
pub mod tests;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub use any::Engine;
#[cfg(program)]
pub use capacity::Capacity;
pub use choice::EngineChoice;
pub use growth::{NoRoom, Stopped};
pub use kind::EngineKind;

use crate::engine::device::GpuError;
#[cfg(program)]
use crate::life::Generation;
use crate::life::land::Survey;
use crate::life::{
    Area, Cell, Grid, OutOfMemory, Population, Rules, Shape, Size, SparseGrid, Word, copy_live, count_cells,
};

#[derive(Clone, Debug, thiserror::Error)]
pub enum EngineError {
    #[error(transparent)]
    Gpu(#[from] GpuError),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("a field of {0} cells is too large for the graphics device: choose a smaller one")]
    TooLargeForDevice(Size),
    #[error("a field of {asked} cells is too large for the graphics memory: the largest that fits is {largest}")]
    BeyondGraphicsMemory { asked: Size, largest: Size },
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

impl EngineError {
    /// Whether a new engine could carry on.
    #[cfg(program)]
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Gpu(GpuError::Lost(_)))
    }

    /// Whether a smaller field might have worked.
    fn is_lack_of_memory(&self) -> bool {
        match self {
            Self::Gpu(error) => matches!(error, GpuError::OutOfMemory),
            Self::OutOfMemory(_) | Self::TooLargeForDevice(_) | Self::BeyondGraphicsMemory { .. } => true,
            Self::NoRoom(_) => false,
        }
    }
}

/// What an engine does when a colour dies out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AtExtinction {
    Stop,
    CarryOn,
}

impl AtExtinction {
    pub fn stops(self, population: Population) -> bool {
        self == Self::Stop && population.has_extinction()
    }
}

/// What a field is drawn from.
#[derive(Clone)]
pub enum Snapshot {
    /// The cells, which stay as they are while the engine goes on.
    Cells(Arc<Grid>),
    /// The GPU engine's own textures, which may already be one batch ahead.
    #[cfg_attr(not(program), expect(dead_code, reason = "the library draws no field"))]
    Textures(Arc<gpu::FieldTextures>),
}

#[cfg(program)]
impl Snapshot {
    pub fn shape(&self) -> Shape {
        match self {
            Self::Cells(grid) => grid.shape(),
            Self::Textures(textures) => textures.layout.shape,
        }
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Cells(one), Self::Cells(other)) => one == other,
            (Self::Textures(one), Self::Textures(other)) => Arc::ptr_eq(one, other),
            _ => false,
        }
    }
}

/// A field to draw, stamped with its generation.
#[cfg(program)]
#[derive(Clone, PartialEq)]
pub struct FieldPicture {
    pub generation: Generation,
    pub snapshot: Snapshot,
}

/// Every engine counts the live cells in bands of this many rows.
pub const CENSUS_ROWS: u32 = 256;

/// The longest schedule that is worth giving an engine at once.
pub const LONGEST_BATCH: usize = 896;

/// An engine whose every call is finished when it returns.
pub trait SyncEngine: Send {
    fn kind(&self) -> EngineKind;

    fn shape(&self) -> Shape;

    fn population(&self) -> Population;

    /// Replaces whole rows, from `top` on.
    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError>;

    /// Brings to life those cells of a field of the same shape that are dead here.
    fn add_cells(&mut self, cells: &SparseGrid) -> Result<(), EngineError> {
        for rows in bands(self.shape(), self.shape().rows()) {
            let mut words = self.read_rows(rows.clone())?.into_owned();
            for (word, added) in words.iter_mut().zip(cells.rows(rows.clone())) {
                word.merge(added.outside(*word));
            }
            self.write_rows(rows.start, &words)?;
        }
        Ok(())
    }

    /// Takes one step for each entry of the schedule, and says how many it took. It may take fewer
    /// so as to return soon, but takes none only if the schedule is empty or it has stopped.
    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError>;

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError>;

    /// The live cells in each band of [`CENSUS_ROWS`] rows.
    fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        split_rows(self.shape().rows(), CENSUS_ROWS)
            .map(|rows| Ok(count_cells(&self.read_rows(rows)?)))
            .collect()
    }

    /// Gives areas that hold all the live cells. No two share a word.
    fn occupied_areas(&mut self) -> Result<Vec<Area>, EngineError> {
        Ok(populated_bands(self.shape(), &self.census()?))
    }

    fn survey(&mut self) -> Result<Survey, EngineError> {
        let shape = self.shape();
        let mut bytes = Vec::new();
        for rows in bands(shape, shape.rows()) {
            bytes.extend(Survey::of_band(shape, &self.read_rows(rows)?));
        }
        Ok(Survey::from_bytes(shape.size, bytes))
    }

    #[cfg_attr(not(program), allow(dead_code, reason = "the library draws no field"))]
    fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        Ok(Snapshot::Cells(Arc::new(self.read()?)))
    }

    /// Replaces the field with one of the same shape.
    fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        bands(self.shape(), self.shape().rows()).try_for_each(|rows| self.write_rows(rows.start, grid.rows(rows)))
    }

    /// Follows the whole schedule, unless it stops. Says how many steps it took.
    #[cfg(program)]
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
}

/// Gives the bands of a census in which a cell lives.
fn populated_bands(shape: Shape, census: &[Population]) -> Vec<Area> {
    split_rows(shape.rows(), CENSUS_ROWS)
        .zip(census)
        .filter(|(_, population)| population.total() > 0)
        .map(|(rows, _)| Area {
            corner: Cell { x: 0, y: rows.start },
            size: Size::new(shape.size.width, rows.len() as u32),
        })
        .collect()
}

fn split_rows(rows: Range<u32>, height: u32) -> impl Iterator<Item = Range<u32>> {
    rows.clone()
        .step_by(height as usize)
        .map(move |top| top..(top + height).min(rows.end))
}

/// Cuts rows into bands of a few megabytes, so that a transfer needs little staging memory.
pub fn bands(shape: Shape, rows: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    const BAND_WORDS: usize = 1 << 19;
    split_rows(rows, (BAND_WORDS / shape.words_per_row()).next_multiple_of(256) as u32)
}
