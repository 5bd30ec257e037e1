//! Players that are programs.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use super::field::{Field, Player, Population};
use super::game::{Match, Outcome};
use super::rules::Settings;
use crate::engine::{self, cpu};
use crate::game::{Level, Press, Seat};
use crate::opponent;
use crate::platform::native::Wait;

/// A player that is a program. It is asked before every step, unless it [rests](Turn::rest).
///
/// ```
/// use life_for_two::{Bot, Error, Turn};
///
/// /// Fires Explode whenever it is behind.
/// struct Chaser;
///
/// impl Bot for Chaser {
///     fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error> {
///         let (me, cells) = (turn.player(), turn.population());
///         if cells.of(me) < cells.of(me.rival()) && turn.is_ready("Explode") {
///             turn.fire("Explode")?;
///         }
///         Ok(())
///     }
/// }
/// ```
pub trait Bot {
    /// Is called before a match's first turn. A bot that draws its luck from the seed gives the same match again.
    fn start(&mut self, player: Player, seed: u64) {
        let _ = (player, seed);
    }

    /// Looks at the match, and may fire a power-up. An error stops the play, and is passed on to its caller.
    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error>;
}

/// What a bot sees and can do at one generation. It does not see what its rival is about to fire.
#[derive(Debug)]
pub struct Turn<'a> {
    game: &'a mut Match,
    player: Player,
    presses: Vec<Press>,
    next_turn: u64,
}

impl Turn<'_> {
    /// Gives the colour that the bot plays.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Gives the number of steps that have been taken.
    pub fn generation(&self) -> u64 {
        self.game.generation()
    }

    /// Gives the match's power-ups and its limit.
    pub fn settings(&self) -> &Settings {
        self.game.settings()
    }

    /// Gives the live cells of both players.
    pub fn population(&self) -> Population {
        self.game.population()
    }

    /// Copies the field out of the engine.
    pub fn field(&mut self) -> Result<Field, Error> {
        self.game.field()
    }

    /// Tells whether the bot could fire the power-up of this name now.
    pub fn is_ready(&self, power_up: &str) -> bool {
        self.presses.is_empty() && self.game.is_ready(self.player, power_up)
    }

    /// Tells whether the rival could fire the power-up of this name now.
    pub fn is_ready_for_rival(&self, power_up: &str) -> bool {
        self.game.is_ready(self.player.rival(), power_up)
    }

    /// Gives the live cells so many generations on, if the bot fires this power-up now, or none, and nobody fires
    /// after that. It steps a copy of the whole field on the processor, and stops early where the match would.
    pub fn forecast(&mut self, power_up: Option<&str>, generations: u16) -> Result<Population, Error> {
        let mut presses = self.game.game.presses().latest();
        if let Some(name) = power_up {
            presses
                .add(self.game.press(self.player, name)?)
                .map_err(Error::invalid)?;
        }
        let now = self.generation();
        let schedule = presses.schedule(now..self.game.game.last_generation().min(now + u64::from(generations)));
        let at_extinction = self.game.game.settings().at_extinction();
        let mut copy = engine::Engine::from(cpu::start_with(&self.field()?.0).map_err(Error::of_engine)?);
        copy.run(&schedule, at_extinction).wait().map_err(Error::of_engine)?;
        Ok(Population::new(copy.population()))
    }

    /// Fires a power-up once both bots have had their turn. A second call takes the place of the first.
    pub fn fire(&mut self, power_up: &str) -> Result<(), Error> {
        self.presses = vec![self.game.press(self.player, power_up)?];
        Ok(())
    }

    /// Has the next turn come after so many generations, rather than one. The engine can then fuse the steps.
    pub fn rest(&mut self, generations: u64) {
        self.next_turn = self.generation().saturating_add(generations.max(1));
    }
}

/// One of the game's own players: a level of the ladder, or a yardstick.
///
/// It is parsed from the names that `--red` and `--blue` take: `level-1` to `level-10`, `easy`, `normal` and `hard`,
/// and the yardsticks `idle`, `random`, `gnarl`, `rhythm` and `greedy`. A later release may make them play better.
#[derive(Clone)]
pub struct Computer {
    seat: Seat,
    mind: opponent::Computer,
}

impl Computer {
    /// Gives the ladder's rivals, from the weakest to the strongest.
    pub fn levels() -> impl Iterator<Item = Self> {
        Level::all().map(Seat::Level).map(Self::in_seat)
    }

    fn in_seat(seat: Seat) -> Self {
        Self {
            seat,
            mind: opponent::Computer::new(Player::Red.inner(), seat, 0),
        }
    }
}

impl FromStr for Computer {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name.parse::<Seat>() {
            Ok(seat) if !seat.is_human() => Ok(Self::in_seat(seat)),
            _ => {
                let names: Vec<_> = Seat::computers().map(Seat::id).collect();
                Err(Error::invalid(format!(
                    "there is no such computer player: choose from {}",
                    names.join(", ")
                )))
            }
        }
    }
}

impl fmt::Display for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.seat.id())
    }
}

impl fmt::Debug for Computer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Computer({self})")
    }
}

impl Bot for Computer {
    fn start(&mut self, player: Player, seed: u64) {
        self.mind = opponent::Computer::new(player.inner(), self.seat, seed);
    }

    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error> {
        // A bot that asks this one for advice may not have passed the start on.
        if self.mind.player() != turn.player.inner() {
            self.start(turn.player, 0);
        }
        let Match { game, engine, .. } = &mut *turn.game;
        turn.presses = self.mind.act(game, engine, &[]).wait().map_err(Error::of_engine)?;
        turn.next_turn = turn.next_turn.max(self.mind.next_turn());
        Ok(())
    }
}

impl Match {
    /// Lets two bots play until the match ends. Without a [limit](Settings::with_limit), that may be never.
    pub fn play(&mut self, red: &mut dyn Bot, blue: &mut dyn Bot, seed: u64) -> Result<Outcome, Error> {
        red.start(Player::Red, seed);
        blue.start(Player::Blue, seed);
        let (mut red_turn, mut blue_turn) = (0, 0);
        loop {
            if let Some(outcome) = self.outcome() {
                return Ok(outcome);
            }
            // Both decide before either presses, so that neither has the last word.
            let mut presses = self.ask(red, Player::Red, &mut red_turn)?;
            presses.extend(self.ask(blue, Player::Blue, &mut blue_turn)?);
            for press in presses {
                self.plan(press);
            }
            self.advance(red_turn.min(blue_turn) - self.generation())?;
        }
    }

    /// Gives a bot its turn if that is due, and moves `next_turn` on.
    fn ask(&mut self, bot: &mut dyn Bot, player: Player, next_turn: &mut u64) -> Result<Vec<Press>, Error> {
        let now = self.generation();
        if now < *next_turn {
            return Ok(Vec::new());
        }
        let mut turn = Turn {
            game: self,
            player,
            presses: Vec::new(),
            next_turn: now + 1,
        };
        bot.take_turn(&mut turn)?;
        *next_turn = turn.next_turn;
        Ok(turn.presses)
    }
}
