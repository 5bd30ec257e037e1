//! When a running match notes its position in the log, and when with a checksum.

use std::time::Duration;

use super::Recorder;
use crate::engine::{Engine, EngineError};
use crate::game::Settings;
use crate::life::{Generation, Shape};
use crate::platform::Moment;
use crate::play::Referee;

/// The time between two checkpoints, so that a crash loses less than a second.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(750);
const SHORTEST_CHECKSUM_INTERVAL: Duration = Duration::from_secs(5);
/// The bytes a second that go into checksums. That is a fiftieth of the speed at which a field is read.
const CHECKSUM_BYTES_PER_SECOND: u64 = 20_000_000;

/// When a match's checkpoints get a checksum. That reads the whole field, so a match that nobody will keep does
/// without.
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

/// The times at which a match's next checkpoint and next checksum are due.
pub struct Checkpoints {
    checksums: Checksums,
    next_checkpoint: Moment,
    next_checksum: Moment,
}

impl Checkpoints {
    pub fn new(checksums: Checksums) -> Self {
        Self {
            checksums,
            next_checkpoint: Moment::START,
            next_checksum: Moment::START,
        }
    }

    /// Gives the first generation after this one at which a batch must end for a checksum.
    pub fn fixed_checksum_after(&self, generation: Generation) -> Generation {
        match self.checksums {
            Checksums::Every(interval) => (generation + 1).next_multiple_of(interval),
            Checksums::Taken | Checksums::Skipped => Generation::MAX,
        }
    }

    /// Records the position if that is due, or if the match has ended.
    pub async fn keep_up(
        &mut self,
        referee: &mut Referee<Option<Recorder>>,
        engine: &mut Engine,
        now: Moment,
    ) -> Result<(), EngineError> {
        let is_checksum_due = match self.checksums {
            Checksums::Every(interval) => referee.game().generation.is_multiple_of(interval),
            Checksums::Taken | Checksums::Skipped => now >= self.next_checksum,
        };
        if referee.game().ending().is_some() || is_checksum_due {
            return self.seal(referee, engine, now).await;
        }
        if now >= self.next_checkpoint {
            self.next_checkpoint = now + CHECKPOINT_INTERVAL;
            referee.note_position(None);
        }
        Ok(())
    }

    /// Records the position, with a checksum unless those are skipped. If the engine fails, nothing is recorded.
    pub async fn seal(
        &mut self,
        referee: &mut Referee<Option<Recorder>>,
        engine: &mut Engine,
        now: Moment,
    ) -> Result<(), EngineError> {
        match self.checksums {
            Checksums::Skipped => referee.note_position(None),
            Checksums::Taken | Checksums::Every(_) => referee.seal(engine).await?,
        }
        self.next_checksum = now + checksum_interval(engine.shape());
        self.next_checkpoint = now + CHECKPOINT_INTERVAL;
        Ok(())
    }
}
