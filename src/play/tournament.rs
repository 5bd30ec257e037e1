//! Seeded matches between computer players.

use super::{Journal, Match, PlayError};
use crate::engine::cpu;
use crate::formats::replay::{Replay, Start};
use crate::game::{Move, Outcome, Preset, Seat, Settings};
use crate::life::{Generation, PerPlayer, Random};

const LIMIT: Generation = 500;

/// Plays the match with this number, on the classic preset from a mirrored start.
pub fn play_match(seats: PerPlayer<Seat>, seed: u64, number: u64) -> Result<(Outcome, Journal), PlayError> {
    let mut random = Random::stream(seed, number);
    let settings = Settings { limit: Some(LIMIT), seats, ..Preset::Classic.settings() };
    let start = Start::Placed(vec![Move::Fill { seed: random.bits() }]);
    let mut engine = cpu::start(&start.field(&settings)?)?;
    let mut running = Match::new(Journal::new(Replay::new(settings, start), None), random.bits(), true);
    running.begin(&mut *engine)?;
    loop {
        if let Some(ending) = running.game().ending() {
            return Ok((ending.outcome, running.journal));
        }
        running.advance(&mut *engine, LIMIT)?;
    }
}
