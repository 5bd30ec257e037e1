//! Moving a game on with an engine, freely or along a replay.

use super::PlayError;
use crate::engine::{AtExtinction, Engine, EngineError, LONGEST_BATCH};
use crate::formats::replay::{Replay, ReplayError};
use crate::game::Game;
use crate::life::Generation;

/// Takes one batch of steps towards `target`, and never passes it or the end of the match.
pub fn step_towards(game: &mut Game, engine: &mut dyn Engine, target: Generation) -> Result<(), EngineError> {
    let end = target.min(game.last_generation()).min(game.generation + LONGEST_BATCH as Generation);
    let at_extinction = if game.settings.sandbox { AtExtinction::CarryOn } else { AtExtinction::Stop };
    game.generation += engine.advance(&game.presses.schedule(game.generation..end), at_extinction)? as Generation;
    game.population = engine.population();
    Ok(())
}

/// Notes that the engine has been loaded with a replay's field at some generation.
pub fn arrive(replay: &mut Replay, engine: &mut dyn Engine, generation: Generation) -> Result<(), PlayError> {
    (replay.game.generation, replay.game.population) = (generation, engine.population());
    let (now, reached) = (replay.game.generation, replay.reached());
    let mut agrees = true;
    if let Ok(index) = replay.checkpoints().binary_search_by_key(&now, |checkpoint| checkpoint.generation) {
        let expected = replay.checkpoints()[index];
        agrees = expected.population == engine.population()
            && (expected.checksum.is_none() || expected.checksum == Some(engine.checksum()?));
    }
    let reason = replay.game.ending().map(|ending| ending.reason);
    agrees &= if now < reached { reason.is_none() } else { replay.end.is_none() || replay.end == reason };
    if agrees { Ok(()) } else { Err(ReplayError::Diverged(now).into()) }
}

/// Takes one batch of steps along a replay, and checks the field against what was recorded.
pub fn follow_towards(replay: &mut Replay, engine: &mut dyn Engine, target: Generation) -> Result<(), PlayError> {
    let passed = replay.checkpoints().partition_point(|checkpoint| checkpoint.generation <= replay.game.generation);
    let stop = replay.checkpoints().get(passed).map_or(target, |next| next.generation.min(target));
    step_towards(&mut replay.game, engine, stop)?;
    arrive(replay, engine, replay.game.generation)
}
