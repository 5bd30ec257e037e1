//! A match that the caller steps.

use std::fmt;
use std::sync::Arc;

use super::device::Engine;
use super::error::{Error, ErrorKind};
use super::field::{Field, Player, Population};
use super::rules::Settings;
use crate::engine::{self, EngineKind};
use crate::game::{self, Game, LogError, MatchLog, Press, Reason, Start};
use crate::life::SparseGrid;
use crate::platform::native::Wait;
use crate::play::Referee;

/// How a match has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player has more live cells, or the other has given up.
    Win(Player),
    /// Both have as many live cells, which may be none.
    Draw,
}

/// A match in play. Its field stays on the engine, and each call returns when its work is done.
///
/// ```
/// use life_for_two::{Edges, Engine, ErrorKind, Field, Match, Player, Settings};
///
/// let field = Field::mirrored(256, 256, Edges::Torus, 3000, 1)?;
/// let mut game = Match::new(&field, &Settings::default(), Engine::Cpu)?;
/// game.fire(Player::Red, "Gnarl")?;
/// assert_eq!(game.advance(10)?, 10);
/// assert_eq!(game.fire(Player::Red, "Gnarl").unwrap_err().kind(), ErrorKind::NotReady);
/// assert_eq!(game.field()?.population(), game.population());
/// # Ok::<(), life_for_two::Error>(())
/// ```
pub struct Match {
    pub(super) referee: Referee,
    pub(super) engine: engine::Engine,
    pub(super) settings: Settings,
}

impl Match {
    /// Starts a match at generation 0, from a copy of the field.
    pub fn new(field: &Field, settings: &Settings, engine: Engine) -> Result<Self, Error> {
        let shape = field.0.shape();
        let start = Start::Field(Arc::new(SparseGrid::from_grid(&field.0).map_err(Error::too_large)?));
        let game = Game::new(MatchLog::new(settings.on_field_of(shape)?, start));
        let mut engine = engine.start(shape)?;
        engine.load(&field.0).wait().map_err(Error::of_engine)?;
        Ok(Self::at(game, engine))
    }

    /// Takes up a game at the field that the engine holds.
    pub(super) fn at(game: Game, engine: engine::Engine) -> Self {
        let mut referee = Referee::on(&engine, game);
        referee.note_position(None);
        Self::of(referee, engine)
    }

    pub(super) fn of(referee: Referee, engine: engine::Engine) -> Self {
        Self {
            settings: Settings::of(referee.game().settings()),
            referee,
            engine,
        }
    }

    /// Gives the settings that it is played with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Gives the engine that it runs on, which is never [`Engine::Auto`].
    pub fn engine(&self) -> Engine {
        if self.engine.kind() == EngineKind::Gpu {
            Engine::Gpu
        } else {
            Engine::Cpu
        }
    }

    /// Gives the number of steps that have been taken.
    pub fn generation(&self) -> u64 {
        self.referee.game().generation
    }

    /// Gives the live cells. The engine counts them as it steps, so this costs nothing.
    pub fn population(&self) -> Population {
        Population::new(self.referee.game().population)
    }

    /// Copies the field out of the engine.
    pub fn field(&mut self) -> Result<Field, Error> {
        self.engine.read().wait().map(Field).map_err(Error::of_engine)
    }

    /// Gives the result, once the match is over.
    pub fn outcome(&self) -> Option<Outcome> {
        outcome_of(self.referee.game())
    }

    /// Tells whether a player could fire the power-up of this name now.
    pub fn is_ready(&self, player: Player, power_up: &str) -> bool {
        possible_press(self.referee.game(), player, power_up).is_ok()
    }

    /// Fires a power-up. The player's cells follow its rule from the next step on.
    pub fn fire(&mut self, player: Player, power_up: &str) -> Result<(), Error> {
        let press = possible_press(self.referee.game(), player, power_up)?;
        self.referee.enter(press);
        Ok(())
    }

    /// Takes so many steps, and says how many it took. That is fewer only if the match ends.
    ///
    /// One call for many generations is much quicker than a call for each, because the engines fuse them.
    ///
    /// A field with no edges grows as it must. Where it would pass 65,536 cells a side, or the memory, that is an error
    /// of the kind [`ErrorKind::TooLarge`], and the match stays at the last generation that is right.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Error> {
        let start = self.generation();
        let run = self
            .referee
            .run_to(&mut self.engine, start.saturating_add(generations), drop);
        run.wait().map_err(Error::of_play)?;
        Ok(self.generation() - start)
    }

    /// Ends the match where it stands, as Esc does, and gives the result.
    pub fn stop(&mut self) -> Outcome {
        self.referee.stop(Reason::Esc);
        self.outcome().expect("the match has just ended")
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(self.referee.game(), f)
    }
}

fn outcome_of(game: &Game) -> Option<Outcome> {
    Some(match game.ending()?.outcome? {
        game::Outcome::Win(player) => Outcome::Win(Player::of(player)),
        game::Outcome::Draw => Outcome::Draw,
    })
}

/// Gives the press of the power-up of this name, if it could be made now.
pub(super) fn possible_press(game: &Game, player: Player, power_up: &str) -> Result<Press, Error> {
    let slot = game.settings().power_ups.find(power_up).map_err(Error::invalid)?;
    if game.ending().is_some() {
        return Err(Error::new(ErrorKind::MatchOver, LogError::Ended));
    }
    let press = Press::new(game.generation, player.inner(), slot);
    if let Err(refusal) = game.presses().check(press) {
        let cause = format!("{player} cannot fire {power_up}: {refusal}");
        return Err(Error::new(ErrorKind::NotReady, cause));
    }
    Ok(press)
}

/// Writes where a match stands, without its whole log.
pub(super) fn describe(game: &Game, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let (population, outcome) = (Population::new(game.population), outcome_of(game));
    write!(f, "Match(generation {}, {population:?}, {outcome:?})", game.generation)
}
