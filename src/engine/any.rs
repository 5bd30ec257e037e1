//! The engine of a match or a sandbox, whichever kind it is.

use std::borrow::Cow;
use std::ops::Range;

#[cfg(program)]
use super::Snapshot;
use super::gpu::GpuEngine;
use super::{AtExtinction, EngineError, EngineKind, SyncEngine, bands};
use crate::life::land::Survey;
use crate::life::{Grid, Population, Rules, Shape, SparseGrid, Word};

/// An engine that never blocks. [`SyncEngine`] says what each method does.
///
/// The first poll of a method's future submits the work, and a later one finds it done. On the processor, the first
/// poll does it all. A field with no edges may have another [shape](Self::shape) after any step.
pub struct Engine {
    pub(super) stepper: Stepper,
    /// Whether a window draws from the same device.
    pub(super) shares_with_frames: bool,
    /// The steps that a field with no edges can take before its margins must be measured again.
    pub(super) safe_steps: u32,
}

pub(super) enum Stepper {
    Processor(Box<dyn SyncEngine>),
    Gpu(Box<GpuEngine>),
}

impl From<Box<dyn SyncEngine>> for Engine {
    fn from(engine: Box<dyn SyncEngine>) -> Self {
        Self::of(Stepper::Processor(engine))
    }
}

impl From<GpuEngine> for Engine {
    fn from(engine: GpuEngine) -> Self {
        Self::of(Stepper::Gpu(Box::new(engine)))
    }
}

impl Engine {
    fn of(stepper: Stepper) -> Self {
        Self {
            stepper,
            shares_with_frames: false,
            safe_steps: 0,
        }
    }

    pub fn kind(&self) -> EngineKind {
        match &self.stepper {
            Stepper::Processor(engine) => engine.kind(),
            Stepper::Gpu(_) => EngineKind::Gpu,
        }
    }

    pub fn shape(&self) -> Shape {
        match &self.stepper {
            Stepper::Processor(engine) => engine.shape(),
            Stepper::Gpu(engine) => engine.shape(),
        }
    }

    pub fn population(&self) -> Population {
        match &self.stepper {
            Stepper::Processor(engine) => engine.population(),
            Stepper::Gpu(engine) => engine.population(),
        }
    }

    pub async fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.safe_steps = 0;
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.write_rows(top, words),
            Stepper::Gpu(engine) => engine.write_rows(top, words).await,
        }
    }

    pub async fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        for rows in bands(self.shape(), self.shape().rows()) {
            self.write_rows(rows.start, grid.rows(rows)).await?;
        }
        Ok(())
    }

    pub async fn add_cells(&mut self, cells: &SparseGrid) -> Result<(), EngineError> {
        self.safe_steps = 0;
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.add_cells(cells),
            Stepper::Gpu(engine) => engine.add_cells(cells).await,
        }
    }

    /// Takes some steps of a schedule, and says how many. On a field with no edges it may fail with
    /// [`EngineError::NoRoom`], and has then taken no step.
    pub async fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if !self.shape().is_endless() || schedule.is_empty() || at_extinction.stops(self.population()) {
            return self.advance_within_edges(schedule, at_extinction).await;
        }
        self.advance_and_grow(schedule, at_extinction).await
    }

    pub(super) async fn advance_within_edges(
        &mut self,
        schedule: &[Rules],
        at_extinction: AtExtinction,
    ) -> Result<usize, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.advance(schedule, at_extinction),
            Stepper::Gpu(engine) => engine.advance(schedule, at_extinction).await,
        }
    }

    pub async fn run(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        let mut done = 0;
        while done < schedule.len() && !at_extinction.stops(self.population()) {
            done += self.advance(&schedule[done..], at_extinction).await?;
        }
        Ok(done)
    }

    pub async fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.read_rows(rows),
            Stepper::Gpu(engine) => Ok(engine.read_rows(rows).await?.into()),
        }
    }

    pub async fn read(&mut self) -> Result<Grid, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.read(),
            Stepper::Gpu(engine) => engine.read().await,
        }
    }

    /// The CRC-32 of the field's words, which replays store. With no edges it depends only on where the cells lie on the plane, and not on
    /// how the field has grown.
    pub async fn checksum(&mut self) -> Result<u32, EngineError> {
        if self.shape().is_endless() {
            return self.checksum_on_plane().await;
        }
        let mut hasher = crc32fast::Hasher::new();
        for rows in bands(self.shape(), self.shape().rows()) {
            hasher.update(bytemuck::cast_slice(&self.read_rows(rows).await?));
        }
        Ok(hasher.finalize())
    }

    pub async fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.census(),
            Stepper::Gpu(engine) => engine.census().await,
        }
    }

    pub async fn survey(&mut self) -> Result<Survey, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.survey(),
            Stepper::Gpu(engine) => engine.survey().await,
        }
    }

    #[cfg(program)]
    pub fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        match &mut self.stepper {
            Stepper::Processor(engine) => engine.snapshot(),
            Stepper::Gpu(engine) => Ok(Snapshot::Textures(engine.textures().clone())),
        }
    }
}
