//! Getting a field into an engine, a short piece at a time, so that the work can be left at any point.

use std::collections::VecDeque;
use std::ops::Range;

use crate::engine::{Engine, EngineError, bands};
use crate::game::{MatchLog, Placement};
use crate::life::{Grid, Shape, SparseGrid};
use crate::play::PlayError;

/// A placement that is being made again from a log's moves.
pub struct MoveReplay {
    pub placement: Placement,
    made: usize,
}

impl MoveReplay {
    pub fn new(log: &MatchLog) -> Result<Self, PlayError> {
        Ok(Self {
            placement: Placement::new(log.settings().shape, log.settings().starting_cells)?,
            made: 0,
        })
    }

    pub fn is_done(&self, log: &MatchLog) -> bool {
        self.made == log.moves().len() && self.placement.progress().is_none()
    }

    pub fn work(&mut self, log: &MatchLog) -> Result<(), PlayError> {
        if self.placement.progress().is_some() {
            self.placement.work();
        } else if let Some(action) = log.moves().get(self.made) {
            self.placement.begin(action.clone())?;
            self.made += 1;
        }
        Ok(())
    }
}

/// The bands of rows that an engine has yet to be given.
#[derive(Default)]
pub struct Upload(VecDeque<Range<u32>>);

impl Upload {
    pub fn whole(shape: Shape) -> Self {
        Self(bands(shape, shape.rows()).collect())
    }

    #[cfg(program)]
    pub fn add(&mut self, shape: Shape, rows: Range<u32>) {
        self.0.extend(bands(shape, rows));
    }

    pub fn is_done(&self) -> bool {
        self.0.is_empty()
    }

    pub async fn send_band(&mut self, from: &Grid, engine: &mut Engine) -> Result<(), EngineError> {
        let Some(rows) = self.0.pop_front() else { return Ok(()) };
        engine.write_rows(rows.start, from.rows(rows)).await
    }

    pub async fn send_sparse_band(&mut self, from: &SparseGrid, engine: &mut Engine) -> Result<(), EngineError> {
        let Some(rows) = self.0.pop_front() else { return Ok(()) };
        engine.write_rows(rows.start, &from.rows(rows)).await
    }
}
