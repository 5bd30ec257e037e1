//! The match log: all that has happened, from which every field of the match follows.

use std::sync::Arc;

#[cfg(program)]
use serde::{Deserialize, Serialize};

#[cfg(program)]
use super::Ending;
use super::{CellDrop, Deed, Drops, Move, Press, Presses, Reason, Refusal, Settings};
use crate::life::{Generation, Population, Size, SparseGrid};

/// Where a match's first field comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Start {
    /// The players' moves.
    Placement,
    /// A field from a file.
    Field(Arc<SparseGrid>),
}

/// Where the players of a match were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Venue {
    /// At the computer that recorded it.
    #[default]
    Here,
    /// One of them was there, and the other across a network.
    Network,
    /// Both were elsewhere.
    Watched,
}

/// What the next match keeps of the last one's opening.
#[cfg(program)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rematch {
    Afresh,
    SameOpening,
    ColoursSwapped,
}

/// What the field was like at a generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub generation: Generation,
    pub population: Population,
    /// The field's checksum. It is left out where reading the whole field would slow the match.
    pub checksum: Option<u32>,
}

/// Something that happened in a match.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Move(Move),
    Undo,
    /// Play has reached a generation, with this field. The first checkpoint marks PLAY.
    Checkpoint(Checkpoint),
    Press(Press),
    Drop(CellDrop),
    /// Takes back PLAY, and every press, before the first generation has passed.
    Back,
    /// The match has ended at the last checkpoint.
    End(Reason),
    /// Takes back an end by abandonment, because the players have met again.
    Reopen,
}

impl From<Deed> for Entry {
    fn from(deed: Deed) -> Self {
        match deed {
            Deed::Press(press) => Self::Press(press),
            Deed::Drop(drop) => Self::Drop(drop),
        }
    }
}

/// Why an entry cannot follow the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LogError {
    #[error("the match has already ended")]
    Ended,
    #[error("only an abandoned match can go on")]
    NotAbandoned,
    #[error("play has not begun")]
    NotBegun,
    #[error("no cells can be placed here")]
    NotPlacing,
    #[error("there is no move to undo")]
    NothingToUndo,
    #[error("generations have already passed")]
    UnderWay,
    #[error("the generation is out of order")]
    OutOfOrder,
    #[error("more cells live than the field has")]
    Overfull,
    #[error("the press was not possible: {0}")]
    Press(Refusal),
    #[error("the drop was not possible: {0}")]
    Drop(Refusal),
}

/// A match's settings and its entries so far. It changes only through [`apply`](Self::apply).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchLog {
    settings: Settings,
    start: Start,
    venue: Venue,
    moves: Vec<Move>,
    presses: Presses,
    drops: Drops,
    checkpoints: Vec<Checkpoint>,
    end: Option<Reason>,
}

impl MatchLog {
    /// The most checkpoints that are kept in memory. A file keeps them all.
    const MOST_CHECKPOINTS: usize = 4096;

    pub fn new(mut settings: Settings, start: Start) -> Self {
        if let (Start::Field(field), Some(_)) = (&start, settings.reinforcements) {
            let cells = field.population();
            settings.starting_cells = cells.red.min(cells.blue);
        }
        let (presses, drops) = (Presses::of(&settings), Drops::of(&settings));
        Self {
            settings,
            start,
            venue: Venue::Here,
            moves: Vec::new(),
            presses,
            drops,
            checkpoints: Vec::new(),
            end: None,
        }
    }

    pub fn at(self, venue: Venue) -> Self {
        Self { venue, ..self }
    }

    pub fn venue(&self) -> Venue {
        self.venue
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn start(&self) -> &Start {
        &self.start
    }

    /// Gives the moves, without those that were taken back.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn presses(&self) -> &Presses {
        &self.presses
    }

    pub fn drops(&self) -> &Drops {
        &self.drops
    }

    /// Gives the number of presses and drops.
    #[cfg(program)]
    pub fn deeds(&self) -> usize {
        self.presses.list().len() + self.drops.list().len()
    }

    /// Gives the checkpoints in order of generation.
    pub fn checkpoints(&self) -> &[Checkpoint] {
        &self.checkpoints
    }

    pub fn end(&self) -> Option<Reason> {
        self.end
    }

    /// Gives the recorded end, with its outcome.
    #[cfg(program)]
    pub fn ending(&self) -> Option<Ending> {
        let (reason, last) = (self.end?, self.checkpoints().last()?);
        Some(Ending {
            outcome: reason.outcome(last.population),
            reason,
        })
    }

    /// Whether the match has ended only by one player's word, while the other stayed away.
    pub fn is_abandoned(&self) -> bool {
        matches!(self.end, Some(Reason::Abandonment(_)))
    }

    pub fn has_begun(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    /// Gives the last generation that the log tells of.
    pub fn reached(&self) -> Generation {
        let last_press = self.presses.list().last().map(|press| press.generation);
        let last_drop = self.drops.list().last().map(|drop| drop.generation);
        let last_checkpoint = self.checkpoints.last().map(|last| last.generation);
        last_checkpoint.max(last_press).max(last_drop).unwrap_or(0)
    }

    /// Adds an entry, or changes nothing. Whether a move fits the field is for a `Placement` to say.
    pub fn apply(&mut self, entry: Entry) -> Result<(), LogError> {
        let is_placing = self.start == Start::Placement && !self.has_begun();
        match entry {
            Entry::Reopen if self.is_abandoned() => self.end = None,
            Entry::Reopen => return Err(LogError::NotAbandoned),
            _ if self.end.is_some() => return Err(LogError::Ended),
            Entry::Move(_) | Entry::Undo if !is_placing => return Err(LogError::NotPlacing),
            Entry::Press(_) | Entry::Drop(_) | Entry::Back | Entry::End(_) if !self.has_begun() => {
                return Err(LogError::NotBegun);
            }
            Entry::Back if self.reached() > 0 => return Err(LogError::UnderWay),
            Entry::Back => {
                self.checkpoints.clear();
                self.presses.forget_from(0);
            }
            Entry::Move(action) => self.moves.push(action),
            Entry::Undo => {
                self.moves.pop().ok_or(LogError::NothingToUndo)?;
            }
            Entry::Checkpoint(checkpoint) => self.add_checkpoint(checkpoint)?,
            Entry::Press(press) => {
                self.check_order(press.generation)?;
                self.presses.add(press).map_err(LogError::Press)?;
            }
            Entry::Drop(drop) => {
                self.check_order(drop.generation)?;
                self.drops.add(drop).map_err(LogError::Drop)?;
            }
            Entry::End(reason) => self.end = Some(reason),
        }
        Ok(())
    }

    fn check_order(&self, generation: Generation) -> Result<(), LogError> {
        let last = self.settings.limit.unwrap_or(Settings::MOST_GENERATIONS);
        if (self.reached()..=last).contains(&generation) {
            Ok(())
        } else {
            Err(LogError::OutOfOrder)
        }
    }

    fn add_checkpoint(&mut self, checkpoint: Checkpoint) -> Result<(), LogError> {
        self.check_order(checkpoint.generation)?;
        let shape = self.settings.shape;
        let largest = if shape.is_endless() {
            Size::square(Size::LONGEST_SIDE)
        } else {
            shape.size
        };
        if checkpoint.population.red.saturating_add(checkpoint.population.blue) > largest.area() {
            return Err(LogError::Overfull);
        }
        self.checkpoints.pop_if(|last| last.generation == checkpoint.generation);
        if self.checkpoints.len() == Self::MOST_CHECKPOINTS {
            self.checkpoints = self.checkpoints.iter().copied().step_by(2).collect();
        }
        self.checkpoints.push(checkpoint);
        Ok(())
    }

    /// Gives the entries from which this log can be made again.
    pub fn entries(&self) -> Vec<Entry> {
        let mut entries: Vec<Entry> = self.moves.iter().cloned().map(Entry::Move).collect();
        let mut deeds = Deed::merged(self.presses.list(), self.drops.list())
            .into_iter()
            .peekable();
        for &checkpoint in &self.checkpoints {
            while let Some(deed) = deeds.next_if(|deed| deed.generation() < checkpoint.generation) {
                entries.push(deed.into());
            }
            entries.push(Entry::Checkpoint(checkpoint));
        }
        entries.extend(deeds.map(Entry::from));
        entries.extend(self.end.map(Entry::End));
        entries
    }

    /// Gives the log of the next match, with nothing played yet and its venue here.
    #[cfg(program)]
    pub fn rematch(&self, kind: Rematch, settings: Settings) -> Self {
        let mut next = Self::new(settings, self.start.clone());
        if kind != Rematch::Afresh {
            next.moves.clone_from(&self.moves);
        }
        if kind == Rematch::ColoursSwapped {
            next.swap_colours();
        }
        next
    }

    /// Gives each player the other's opening. Play must not have begun.
    #[cfg(program)]
    fn swap_colours(&mut self) {
        match &mut self.start {
            Start::Field(field) => Arc::make_mut(field).swap_colours(),
            Start::Placement if self.moves.last() == Some(&Move::Swap) => drop(self.moves.pop()),
            Start::Placement => self.moves.push(Move::Swap),
        }
    }

    /// Gives the match as it was on reaching a generation, so that it can go another way.
    pub fn until(&self, generation: Generation) -> Self {
        let mut earlier = self.clone();
        earlier.presses.forget_from(generation);
        earlier.drops.forget_from(generation);
        earlier
            .checkpoints
            .retain(|checkpoint| checkpoint.generation <= generation);
        earlier.end = None;
        earlier.venue = Venue::Here;
        // A second try at the same moment proves nothing.
        earlier.settings.ladder = None;
        earlier
    }
}
