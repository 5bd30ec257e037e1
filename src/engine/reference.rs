//! The plain step, behind the engine interface.

use std::borrow::Cow;
use std::ops::Range;

use super::{AtExtinction, EngineError, EngineKind, SyncEngine};
use crate::life::{Grid, Population, Rules, Shape, Word, reference};

pub struct ReferenceEngine {
    now: Grid,
    next: Grid,
}

impl ReferenceEngine {
    pub fn start(shape: Shape) -> Result<Self, EngineError> {
        Ok(Self {
            now: Grid::try_new(shape)?,
            next: Grid::try_new(shape)?,
        })
    }
}

impl SyncEngine for ReferenceEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Reference
    }

    fn shape(&self) -> Shape {
        self.now.shape()
    }

    fn population(&self) -> Population {
        self.now.population()
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        let rows = self.shape().rows_from(top, words);
        self.now.rows_mut(rows).copy_from_slice(words);
        Ok(())
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if at_extinction.stops(self.population()) {
            return Ok(0);
        }
        let Some(&rules) = schedule.first() else { return Ok(0) };
        reference::step(&self.now, rules, &mut self.next);
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(1)
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        Ok(self.now.rows(rows).into())
    }
}
