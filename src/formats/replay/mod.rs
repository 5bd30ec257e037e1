//! A match as a text file: its settings, placements and presses, with checkpoints of the field.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::io;
use std::sync::Arc;

pub use read::is_replay;
pub use write::{Entry, Writer};

use super::pattern::grid_from_rle_data;
use super::rle_writer::rle_data;
use crate::game::{Game, Move, Placement, Reason, Settings};
use crate::life::{Generation, Grid, OutOfMemory, Population};

pub(super) const MAGIC: &str = "life-for-two replay";
const VERSION: u64 = 1;
pub const EXTENSION: &str = "l42";

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a Life for Two replay")]
    NotAReplay,
    #[error("the replay has format version {0}, from a newer Life for Two: update the game to open it")]
    Newer(u64),
    #[error("the replay is cut off before its match begins")]
    CutOff,
    #[error("the replay is damaged at line {0}: {1}")]
    Damaged(u64, String),
    #[error("the replay is damaged: its start cannot be set up, because {0}")]
    BadStart(String),
    #[error("the replay goes another way than the match did, by generation {0}, so it cannot be shown")]
    Diverged(Generation),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// Where a match's first field came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    Placed(Vec<Move>),
    /// The RLE data of a field from a file.
    Field(Arc<str>),
}

impl Start {
    pub fn from_field(grid: &Grid) -> Self {
        Self::Field(rle_data(grid).into())
    }

    /// Makes the moves again.
    pub fn placement(moves: &[Move], settings: &Settings) -> Result<Placement, ReplayError> {
        let mut placement = Placement::new(settings.shape, settings.starting_cells)?;
        for action in moves {
            placement.place(action.clone()).map_err(|refusal| ReplayError::BadStart(refusal.to_string()))?;
        }
        Ok(placement)
    }

    pub fn field(&self, settings: &Settings) -> Result<Grid, ReplayError> {
        match self {
            Self::Placed(moves) => Ok(Self::placement(moves, settings)?.into_grid()),
            Self::Field(data) => grid_from_rle_data(data, settings.shape).map_err(ReplayError::BadStart),
        }
    }
}

/// What the field was like at a generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub generation: Generation,
    pub population: Population,
    /// Left out where reading the whole field would slow the match.
    pub checksum: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Replay {
    pub game: Game,
    pub start: Start,
    /// In order. There is none until play begins.
    checkpoints: Vec<Checkpoint>,
    /// Why the match ended, at the last checkpoint.
    pub end: Option<Reason>,
}

impl Replay {
    /// In memory. A file keeps them all.
    const MOST_CHECKPOINTS: usize = 4096;

    pub fn new(settings: Settings, start: Start) -> Self {
        Self { game: Game::new(settings, Population::default()), start, checkpoints: Vec::new(), end: None }
    }

    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    pub fn has_begun(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    pub fn add_checkpoint(&mut self, checkpoint: Checkpoint) {
        self.checkpoints.pop_if(|last| last.generation == checkpoint.generation);
        if self.checkpoints.len() == Self::MOST_CHECKPOINTS {
            self.checkpoints = self.checkpoints.iter().copied().step_by(2).collect();
        }
        self.checkpoints.push(checkpoint);
    }

    /// How far the match got.
    pub fn reached(&self) -> Generation {
        let last_press = self.game.presses.list().last().map(|press| press.generation);
        self.checkpoints.last().map(|last| last.generation).max(last_press).unwrap_or(0)
    }

    /// Forgets everything from the game's present generation on, so that it can go another way.
    pub fn branch(&mut self) {
        let now = self.game.generation;
        self.game.presses.forget_from(now);
        self.checkpoints.retain(|checkpoint| checkpoint.generation <= now);
        (self.end, self.game.esc_at) = (None, None);
    }
}
