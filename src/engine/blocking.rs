//! Any engine as one that waits for its device, for commands, benchmarks and the library.

use std::borrow::Cow;
use std::ops::Range;

use super::any::{Engine, Stepper};
use super::{AtExtinction, EngineError, EngineKind, Snapshot, SyncEngine};
use crate::life::land::Survey;
use crate::life::{Population, Rules, Shape, Word};
use crate::platform::native::Wait;

struct Blocking(Engine);

impl Engine {
    pub fn into_blocking(self) -> Box<dyn SyncEngine> {
        match self.stepper {
            Stepper::Processor(engine) if !engine.shape().is_endless() => engine,
            _ => Box::new(Blocking(self)),
        }
    }
}

impl SyncEngine for Blocking {
    fn kind(&self) -> EngineKind {
        self.0.kind()
    }

    fn shape(&self) -> Shape {
        self.0.shape()
    }

    fn population(&self) -> Population {
        self.0.population()
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.0.write_rows(top, words).wait()
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        self.0.advance(schedule, at_extinction).wait()
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        self.0.read_rows(rows).wait()
    }

    fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        self.0.census().wait()
    }

    fn survey(&mut self) -> Result<Survey, EngineError> {
        self.0.survey().wait()
    }

    fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        self.0.snapshot()
    }
}
