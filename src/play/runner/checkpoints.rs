//! When a running match notes its position in the log, and when with a checksum.

use std::time::Duration;

use super::state::MatchState;
use crate::engine::{Engine, EngineError};
use crate::game::Settings;
use crate::life::{Generation, Shape};
use crate::platform::Moment;

/// The time between two checkpoints, so that a crash loses less than a second.
const CHECKPOINT_INTERVAL: Duration = Duration::from_millis(750);
const SHORTEST_CHECKSUM_INTERVAL: Duration = Duration::from_secs(5);
/// The bytes a second that go into checksums. That is a fiftieth of the speed at which a field is read.
const CHECKSUM_BYTES_PER_SECOND: u64 = 20_000_000;

fn checksum_interval(shape: Shape) -> Duration {
    SHORTEST_CHECKSUM_INTERVAL.max(Duration::from_secs(shape.bytes() / CHECKSUM_BYTES_PER_SECOND))
}

/// Gives the generations between two checksums that two machines compare.
pub fn fixed_checksum_interval(settings: &Settings) -> Generation {
    checksum_interval(settings.shape).as_secs() * settings.nominal_rate()
}

impl MatchState {
    /// Gives the generation at which the next batch must end, if another machine compares the checksums.
    pub fn next_fixed_checksum(&self) -> Option<Generation> {
        let interval = self.fixed_checksum_interval()?;
        Some((self.game().generation + 1).next_multiple_of(interval))
    }

    fn fixed_checksum_interval(&self) -> Option<Generation> {
        let settings = self.game().settings();
        self.mode.is_steered().then(|| fixed_checksum_interval(settings))
    }

    /// Records the position if that is due, or if the match has ended.
    pub async fn keep_up(&mut self, engine: &mut Engine, now: Moment) -> Result<(), EngineError> {
        let is_checksum_due = match self.fixed_checksum_interval() {
            Some(interval) => self.game().generation.is_multiple_of(interval),
            None => now >= self.next_checksum,
        };
        if self.game().ending().is_some() || is_checksum_due {
            return self.seal(engine, now).await;
        }
        if now >= self.next_checkpoint {
            self.next_checkpoint = now + CHECKPOINT_INTERVAL;
            self.referee.note_position(None);
        }
        Ok(())
    }

    /// Records the position, with a checksum if the match takes those. If the engine fails, nothing is recorded.
    pub async fn seal(&mut self, engine: &mut Engine, now: Moment) -> Result<(), EngineError> {
        if self.mode.takes_checksums() {
            self.referee.seal(engine).await?;
        } else {
            self.referee.note_position(None);
        }
        self.next_checksum = now + checksum_interval(engine.shape());
        self.next_checkpoint = now + CHECKPOINT_INTERVAL;
        Ok(())
    }
}
