//! Seeded matches between computer players.

use super::{Checksums, PlayError, script};
use crate::engine::cpu;
use crate::game::{Entry, Game, MatchLog, Move, Preset, Seat, Settings, Start};
use crate::life::{Generation, PerPlayer, Random};

const LIMIT: Generation = 500;

/// Plays the match with this number, on the classic preset from a mirrored start.
pub fn play_match(seats: PerPlayer<Seat>, seed: u64, number: u64) -> Result<Game, PlayError> {
    let mut random = Random::stream(seed, number);
    let settings = Settings { limit: Some(LIMIT), seats, ..Preset::Classic.settings() };
    let engine = cpu::start(settings.shape)?;
    let mut log = MatchLog::new(settings, Start::Placement);
    log.apply(Entry::Move(Move::Fill { seed: random.bits() })).expect("a new match takes a move");
    let mut runner = script::runner(log, engine, LIMIT, Checksums::Taken, random.bits());
    script::run(&mut runner, |_| ())?;
    Ok(runner.game().clone())
}
