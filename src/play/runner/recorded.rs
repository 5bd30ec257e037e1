//! A game whose every entry also goes to its record, with checkpoints as time passes.

use std::time::Duration;

use super::Recorder;
use crate::engine::{Engine, EngineError};
use crate::game::{Checkpoint, Entry, Game, LogError, Reason, Settings};
use crate::life::{Generation, Population, Shape};
use crate::platform::Moment;

/// A crash loses less than a second.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(750);
const SHORTEST_CHECKSUM_INTERVAL: Duration = Duration::from_secs(5);
/// A fiftieth of the speed at which a field is read, so that checksums take that share of the time.
const CHECKSUM_BYTES_PER_SECOND: u64 = 20_000_000;

/// A checksum reads the whole field, so a match that nobody will keep does without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checksums {
    Taken,
    /// They are taken at the multiples of this many generations, where two machines can compare them.
    Every(Generation),
    Skipped,
}

fn checksum_interval(shape: Shape) -> Duration {
    SHORTEST_CHECKSUM_INTERVAL.max(Duration::from_secs(shape.bytes() / CHECKSUM_BYTES_PER_SECOND))
}

impl Checksums {
    /// Gives the generations between two checksums that two machines compare.
    pub fn fixed_interval(settings: &Settings) -> Generation {
        checksum_interval(settings.shape).as_secs() * settings.nominal_rate()
    }
}

pub struct RecordedMatch {
    game: Game,
    pub recorder: Option<Recorder>,
    checksums: Checksums,
    next_checkpoint: Moment,
    next_checksum: Moment,
}

impl RecordedMatch {
    pub fn new(game: Game, recorder: Option<Recorder>, checksums: Checksums) -> Self {
        Self {
            game,
            recorder,
            checksums,
            next_checkpoint: Moment::START,
            next_checksum: Moment::START,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Notes where the field is.
    pub fn move_to(&mut self, generation: Generation, population: Population) {
        self.game.generation = generation;
        self.game.population = population;
    }

    pub fn apply(&mut self, entry: Entry) -> Result<(), LogError> {
        self.game.apply(entry.clone())?;
        if let Some(recorder) = &mut self.recorder {
            recorder.note(self.game.log(), &entry);
        }
        Ok(())
    }

    pub fn begin_record(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.begin(self.game.log());
        }
    }

    /// Records an entry that the runner has made sure of.
    pub fn record(&mut self, entry: Entry) {
        self.apply(entry).expect("the runner checks what it records");
    }

    /// The next generation at which a batch must end for a checksum.
    pub fn next_fixed_checksum(&self) -> Generation {
        match self.checksums {
            Checksums::Every(interval) => (self.game.generation + 1).next_multiple_of(interval),
            Checksums::Taken | Checksums::Skipped => Generation::MAX,
        }
    }

    /// Records the position if that is due, or if the match has ended.
    pub async fn keep_up(&mut self, engine: &mut Engine, now: Moment) -> Result<(), EngineError> {
        let is_checksum_due = match self.checksums {
            Checksums::Every(interval) => self.game.generation.is_multiple_of(interval),
            Checksums::Taken | Checksums::Skipped => now >= self.next_checksum,
        };
        if self.game.ending().is_some() || is_checksum_due {
            return self.seal(engine, now).await;
        }
        if now >= self.next_checkpoint {
            self.next_checkpoint = now + CHECKPOINT_INTERVAL;
            self.note_position(None);
        }
        Ok(())
    }

    /// Records the position with a checksum of the field. If the engine fails, nothing is recorded.
    pub async fn seal(&mut self, engine: &mut Engine, now: Moment) -> Result<(), EngineError> {
        let is_wanted = self.checksums != Checksums::Skipped && self.game.log().end().is_none();
        let checksum = if is_wanted {
            Some(engine.checksum().await?)
        } else {
            None
        };
        self.next_checksum = now + checksum_interval(engine.shape());
        self.next_checkpoint = now + CHECKPOINT_INTERVAL;
        self.note_position(checksum);
        Ok(())
    }

    /// Records how far the match has got, and its end if it has one. It needs no engine.
    pub fn note_position(&mut self, checksum: Option<u32>) {
        let Game {
            generation, population, ..
        } = self.game;
        let log = self.game.log();
        if log.end().is_some() {
            return;
        }
        if checksum.is_some() || log.checkpoints().last().is_none_or(|last| last.generation < generation) {
            self.record(Entry::Checkpoint(Checkpoint {
                generation,
                population,
                checksum,
            }));
        }
        if let Some(ending) = self.game.ending() {
            self.record(Entry::End(ending.reason));
        }
    }

    /// Ends the match where it stands.
    pub fn stop(&mut self, reason: Reason) {
        self.note_position(None);
        if self.game.log().end().is_none() {
            self.record(Entry::End(reason));
        }
    }
}
