//! Seeded matches between computer players.

use super::{Checksums, PlayError, script};
use crate::engine::cpu;
use crate::game::{Entry, Game, MatchLog, Move, Settings, Start};
use crate::life::{Generation, Random};

/// Plays the match with this number, from a mirrored start.
pub fn play_match(settings: &Settings, seed: u64, number: u64) -> Result<Game, PlayError> {
    let mut random = Random::stream(seed, number);
    let engine = cpu::start(settings.shape)?;
    let mut log = MatchLog::new(settings.clone(), Start::Placement);
    log.apply(Entry::Move(Move::Fill { seed: random.bits() })).expect("a new match takes a move");
    let mut runner = script::runner(log, engine, Generation::MAX, Checksums::Taken, random.bits());
    script::run(&mut runner, |_| ())?;
    Ok(runner.game().clone())
}
