//! Seeded matches between computer players.

use super::{Checksums, LocalSession, Mode, PlayError, Session, Setup};
use crate::engine::cpu;
use crate::game::{Entry, Game, MatchLog, Move, Settings, Start};
use crate::life::{Generation, Random};

/// Plays the match with this number, from a mirrored start.
pub async fn play_match(settings: &Settings, seed: u64, number: u64) -> Result<Game, PlayError> {
    let mut random = Random::stream(seed, number);
    let engine = cpu::start(settings.shape)?.into();
    let mut log = MatchLog::new(settings.clone(), Start::Placement);
    log.apply(Entry::Move(Move::Fill { seed: random.bits() }))
        .expect("a new match takes a move");
    let mode = Mode::Script {
        until: Generation::MAX,
        checksums: Checksums::Taken,
    };
    let mut session = LocalSession::new(Setup {
        seed: random.bits(),
        ..Setup::of(log, mode)
    });
    session.upkeep().give_engine(engine);
    session.run_to_the_end(|_| ()).await?;
    Ok(session.upkeep().game().clone())
}
