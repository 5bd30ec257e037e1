//! The engine of a match, whichever kind it is.

use std::borrow::Cow;
use std::ops::Range;

use super::gpu::GpuEngine;
use super::{AtExtinction, EngineError, EngineKind, Snapshot, SyncEngine};
use crate::land::Survey;
use crate::life::{Grid, Population, Rules, Shape, Word};

/// An engine that never blocks. [`SyncEngine`] says what each method does.
///
/// The first poll of a method's future submits the work, and a later one finds it done. On the processor, the first
/// poll does it all.
pub enum Engine {
    Processor(Box<dyn SyncEngine>),
    Gpu(Box<GpuEngine>),
}

impl From<Box<dyn SyncEngine>> for Engine {
    fn from(engine: Box<dyn SyncEngine>) -> Self {
        Self::Processor(engine)
    }
}

impl From<GpuEngine> for Engine {
    fn from(engine: GpuEngine) -> Self {
        Self::Gpu(Box::new(engine))
    }
}

impl Engine {
    pub fn kind(&self) -> EngineKind {
        match self {
            Self::Processor(engine) => engine.kind(),
            Self::Gpu(_) => EngineKind::Gpu,
        }
    }

    pub fn shape(&self) -> Shape {
        match self {
            Self::Processor(engine) => engine.shape(),
            Self::Gpu(engine) => engine.shape(),
        }
    }

    pub fn population(&self) -> Population {
        match self {
            Self::Processor(engine) => engine.population(),
            Self::Gpu(engine) => engine.population(),
        }
    }

    pub async fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        match self {
            Self::Processor(engine) => engine.write_rows(top, words),
            Self::Gpu(engine) => engine.write_rows(top, words).await,
        }
    }

    pub async fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        match self {
            Self::Processor(engine) => engine.load(grid),
            Self::Gpu(engine) => engine.load(grid).await,
        }
    }

    pub async fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        match self {
            Self::Processor(engine) => engine.advance(schedule, at_extinction),
            Self::Gpu(engine) => engine.advance(schedule, at_extinction).await,
        }
    }

    pub async fn run(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        match self {
            Self::Processor(engine) => engine.run(schedule, at_extinction),
            Self::Gpu(engine) => engine.run(schedule, at_extinction).await,
        }
    }

    pub async fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        match self {
            Self::Processor(engine) => engine.read_rows(rows),
            Self::Gpu(engine) => Ok(engine.read_rows(rows).await?.into()),
        }
    }

    pub async fn read(&mut self) -> Result<Grid, EngineError> {
        match self {
            Self::Processor(engine) => engine.read(),
            Self::Gpu(engine) => engine.read().await,
        }
    }

    pub async fn checksum(&mut self) -> Result<u32, EngineError> {
        match self {
            Self::Processor(engine) => engine.checksum(),
            Self::Gpu(engine) => engine.checksum().await,
        }
    }

    pub async fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        match self {
            Self::Processor(engine) => engine.census(),
            Self::Gpu(engine) => engine.census().await,
        }
    }

    pub async fn survey(&mut self) -> Result<Survey, EngineError> {
        match self {
            Self::Processor(engine) => engine.survey(),
            Self::Gpu(engine) => engine.survey().await,
        }
    }

    pub fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        match self {
            Self::Processor(engine) => engine.snapshot(),
            Self::Gpu(engine) => Ok(engine.snapshot()),
        }
    }
}
