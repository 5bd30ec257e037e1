//! Driving a runner directly, with nobody watching.

use super::{Checksums, Moment, PlayError, Purpose, Runner, Setup, Wake};
use crate::engine::Engine;
use crate::game::{MatchLog, Speed};
use crate::life::Generation;

/// A runner that plays a log to a generation, or to its end if that comes first.
pub fn runner(log: MatchLog, engine: Box<dyn Engine>, until: Generation, checksums: Checksums, seed: u64) -> Runner {
    let purpose = Purpose::Script { until, checksums };
    let mut runner = Runner::new(Setup { log, purpose, recorder: None, speed: Speed::Unlimited, seed });
    runner.give_engine(engine);
    runner
}

/// Runs it to its last generation. Time stands still, so the log depends on nothing but the inputs.
pub fn run(runner: &mut Runner, mut progress: impl FnMut(Generation)) -> Result<(), PlayError> {
    while runner.tick(Moment::START)? == Wake::Now {
        progress(runner.game().generation);
    }
    runner.seal(Moment::START)
}
