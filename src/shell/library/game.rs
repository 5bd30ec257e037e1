//! A match that the caller steps.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use super::device::Engine;
use super::error::{Error, ErrorKind};
use super::field::{Field, Player, Population};
use super::rules::Settings;
use crate::engine::{self, EngineError, EngineKind, LONGEST_BATCH};
use crate::game::{self, Checkpoint, Entry, Game, LogError, MatchLog, Press, Reason, Start};
use crate::life::SparseGrid;
use crate::platform::native::Wait;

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
    pub(super) game: Game,
    pub(super) engine: engine::Engine,
    settings: Settings,
    /// The presses that the game's own computer has decided on ahead of time, in order of generation.
    planned: VecDeque<Press>,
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
    pub(super) fn at(mut game: Game, engine: engine::Engine) -> Self {
        game.population = engine.population();
        let mut taken_up = Self {
            settings: Settings::of(game.settings()),
            game,
            engine,
            planned: VecDeque::new(),
        };
        taken_up.note_position(None);
        taken_up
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
        self.game.generation
    }

    /// Gives the live cells. The engine counts them as it steps, so this costs nothing.
    pub fn population(&self) -> Population {
        Population::new(self.game.population)
    }

    /// Copies the field out of the engine.
    pub fn field(&mut self) -> Result<Field, Error> {
        self.engine.read().wait().map(Field).map_err(Error::of_engine)
    }

    /// Gives the result, once the match is over.
    pub fn outcome(&self) -> Option<Outcome> {
        Some(match self.game.ending()?.outcome? {
            game::Outcome::Win(player) => Outcome::Win(Player::of(player)),
            game::Outcome::Draw => Outcome::Draw,
        })
    }

    /// Tells whether a player could fire the power-up of this name now.
    pub fn is_ready(&self, player: Player, power_up: &str) -> bool {
        self.press(player, power_up).is_ok()
    }

    /// Fires a power-up. The player's cells follow its rule from the next step on.
    pub fn fire(&mut self, player: Player, power_up: &str) -> Result<(), Error> {
        let press = self.press(player, power_up)?;
        self.game.apply(Entry::Press(press)).map_err(Error::invalid)
    }

    /// Takes so many steps, and says how many it took. That is fewer only if the match ends.
    ///
    /// One call for many generations is much quicker than a call for each, because the engines fuse them.
    ///
    /// A field with no edges grows as it must. Where it would pass 65,536 cells a side, or the memory, that is an error
    /// of the kind [`ErrorKind::TooLarge`], and the match stays at the last generation that is right.
    pub fn advance(&mut self, generations: u64) -> Result<u64, Error> {
        let start = self.generation();
        let target = start.saturating_add(generations).min(self.game.last_generation());
        let at_extinction = self.game.settings().at_extinction();
        while self.generation() < target && self.outcome().is_none() {
            let now = self.generation();
            let next_press = self.planned.front().map_or(target, |press| press.generation);
            let schedule = self
                .game
                .presses()
                .schedule(now..target.min(next_press).min(now + LONGEST_BATCH as u64));
            let taken = self
                .engine
                .advance(&schedule, at_extinction)
                .wait()
                .map_err(|error| match error {
                    EngineError::NoRoom(cause) => Error::too_large(cause.at(now)),
                    error => Error::of_engine(error),
                })?;
            self.game.generation += taken as u64;
            self.game.population = self.engine.population();
            self.make_due_presses();
        }
        Ok(self.generation() - start)
    }

    /// Ends the match where it stands, as Esc does, and gives the result.
    pub fn stop(&mut self) -> Outcome {
        self.note_position(None);
        if self.game.log().end().is_none() {
            self.record(Entry::End(Reason::Esc));
        }
        self.outcome().expect("the match has just ended")
    }

    /// Gives the press, if it could be made now.
    pub(super) fn press(&self, player: Player, power_up: &str) -> Result<Press, Error> {
        let slot = self.game.settings().power_ups.find(power_up).map_err(Error::invalid)?;
        if self.outcome().is_some() {
            return Err(Error::new(ErrorKind::MatchOver, LogError::Ended));
        }
        let press = Press {
            generation: self.generation(),
            player: player.inner(),
            slot,
        };
        let not_ready = |refusal| {
            Error::new(
                ErrorKind::NotReady,
                format!("{player} cannot fire {power_up}: {refusal}"),
            )
        };
        self.game.presses().check(press).map_err(not_ready)?;
        Ok(press)
    }

    /// Has a press made when its generation comes.
    pub(super) fn plan(&mut self, press: Press) {
        let place = self
            .planned
            .partition_point(|earlier| earlier.generation <= press.generation);
        self.planned.insert(place, press);
        self.make_due_presses();
    }

    fn make_due_presses(&mut self) {
        let now = self.generation();
        while let Some(press) = self.planned.pop_front_if(|press| press.generation <= now) {
            if self.outcome().is_none() {
                // As in the window, a press that has become impossible is dropped.
                self.game.apply(Entry::Press(press)).ok();
            }
        }
    }

    /// Enters in the log how far the match has got, and its end if it has one.
    pub(super) fn note_position(&mut self, checksum: Option<u32>) {
        if self.game.log().end().is_some() {
            return;
        }
        let Game {
            generation, population, ..
        } = self.game;
        self.record(Entry::Checkpoint(Checkpoint {
            generation,
            population,
            checksum,
        }));
        if let Some(ending) = self.game.ending() {
            self.record(Entry::End(ending.reason));
        }
    }

    fn record(&mut self, entry: Entry) {
        self.game.apply(entry).expect("the entries follow the match");
    }
}

impl fmt::Debug for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Match(generation {}, {:?}, {:?})",
            self.generation(),
            self.population(),
            self.outcome()
        )
    }
}
