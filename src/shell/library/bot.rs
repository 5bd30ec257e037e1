//! Players that are programs.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use super::error::Error;
use super::field::{Field, Player, Population};
use super::game::{Match, Outcome, describe, possible_press};
use super::reinforcement::Reinforcement;
use super::rules::Settings;
use crate::engine::{self, cpu};
use crate::game::{CellDrop, Deed, Drops, Entry, Game, Level, Press, Seat};
use crate::opponent::{self, Bot as _};
use crate::platform::native::Wait;
use crate::play::PlayError;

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

    /// Looks at the match, and may fire a power-up or drop cells. An error stops the play, and is passed on to its caller.
    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error>;
}

/// What a bot sees and can do at one generation. It does not see what its rival is about to do.
#[derive(Debug)]
pub struct Turn<'a> {
    game: MatchInPlay<'a>,
    player: Player,
    presses: Vec<Press>,
    drops: Vec<CellDrop>,
    next_turn: u64,
}

/// The parts of a match that a bot may look at.
struct MatchInPlay<'a> {
    state: &'a Game,
    engine: &'a mut engine::Engine,
    settings: &'a Settings,
}

impl fmt::Debug for MatchInPlay<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(self.state, f)
    }
}

impl Turn<'_> {
    /// Gives the colour that the bot plays.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Gives the number of steps that have been taken.
    pub fn generation(&self) -> u64 {
        self.game.state.generation
    }

    /// Gives the match's power-ups and its limit.
    pub fn settings(&self) -> &Settings {
        self.game.settings
    }

    /// Gives the live cells of both players.
    pub fn population(&self) -> Population {
        Population::new(self.game.state.population)
    }

    /// Copies the field out of the engine.
    pub fn field(&mut self) -> Result<Field, Error> {
        self.game.engine.read().wait().map(Field).map_err(Error::of_engine)
    }

    /// Tells whether the bot could fire the power-up of this name now.
    pub fn is_ready(&self, power_up: &str) -> bool {
        self.presses.is_empty() && possible_press(self.game.state, self.player, power_up).is_ok()
    }

    /// Tells whether the rival could fire the power-up of this name now.
    pub fn is_ready_for_rival(&self, power_up: &str) -> bool {
        possible_press(self.game.state, self.player.rival(), power_up).is_ok()
    }

    /// Gives the live cells so many generations on, if the bot fires this power-up now, or none, and nobody fires
    /// after that. It steps a copy of the whole field on the processor, with the drops that have been made, and stops
    /// early where the match would.
    pub fn forecast(&mut self, power_up: Option<&str>, generations: u16) -> Result<Population, Error> {
        let mut presses = self.game.state.presses().latest();
        if let Some(name) = power_up {
            let press = possible_press(self.game.state, self.player, name)?;
            presses.add(press).map_err(Error::invalid)?;
        }
        let now = self.generation();
        let schedule = presses.schedule(now..self.game.state.last_generation().min(now + u64::from(generations)));
        let at_extinction = self.game.state.settings().at_extinction();
        let mut copy = engine::Engine::from(cpu::start_with(&self.field()?.0).map_err(Error::of_engine)?);
        if !schedule.is_empty() {
            let dropped = CellDrop::all_cells(self.game.state.drops().at(now).iter().chain(&self.drops), copy.shape());
            copy.add_cells(&dropped).wait().map_err(Error::of_engine)?;
        }
        copy.run(&schedule, at_extinction).wait().map_err(Error::of_engine)?;
        Ok(Population::new(copy.population()))
    }

    /// Fires a power-up once both bots have had their turn. A second call takes the place of the first.
    pub fn fire(&mut self, power_up: &str) -> Result<(), Error> {
        self.presses = vec![possible_press(self.game.state, self.player, power_up)?];
        Ok(())
    }

    /// Gives the cells that a player has saved. The bot's own are less what it has dropped in this turn.
    pub fn saved(&self, player: Player) -> u64 {
        self.all_drops().saved(player.inner(), self.generation())
    }

    /// Drops cells once both bots have had their turn. Each call adds to those before.
    pub fn reinforce(&mut self, cells: &Reinforcement) -> Result<(), Error> {
        self.drops
            .push(cells.possible(self.game.state, &self.all_drops(), self.player)?);
        Ok(())
    }

    fn all_drops(&self) -> Drops {
        self.game.state.drops().latest_with(&self.drops)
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
        let seat = name.parse::<Seat>().ok().filter(|seat| !seat.is_human());
        seat.map(Self::in_seat).ok_or_else(|| {
            let names = Seat::computers().map(Seat::id).collect::<Vec<_>>().join(", ");
            Error::invalid(format!("there is no such computer player: choose from {names}"))
        })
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
        // It goes on from the drops that such a bot has made.
        let mut game = Cow::Borrowed(turn.game.state);
        for drop in &turn.drops {
            game.to_mut().apply(Entry::Drop(drop.clone())).map_err(Error::invalid)?;
        }
        turn.presses.clear();
        for deed in self
            .mind
            .act(&game, turn.game.engine, &[])
            .wait()
            .map_err(Error::of_engine)?
        {
            match deed {
                Deed::Press(press) => turn.presses.push(press),
                Deed::Drop(drop) => turn.drops.push(drop),
            }
        }
        turn.next_turn = turn.next_turn.max(self.mind.next_turn());
        Ok(())
    }
}

impl Match {
    /// Lets two bots play until the match ends. Without a [limit](Settings::with_limit), that may be never.
    pub fn play(&mut self, red: &mut dyn Bot, blue: &mut dyn Bot, seed: u64) -> Result<Outcome, Error> {
        let mut bots = SeatedBot::both(red, blue, &self.settings, seed);
        let played = self.referee.play_out(&mut bots, &mut self.engine);
        played.wait().map_err(|Interruption(error)| error)?;
        Ok(self.outcome().expect("the match has been played out"))
    }
}

/// A user's bot in a seat of a match, where the game sees it as one of its own.
pub(super) struct SeatedBot<'a> {
    bot: &'a mut dyn Bot,
    player: Player,
    settings: &'a Settings,
    next_turn: u64,
}

impl<'a> SeatedBot<'a> {
    /// Seats two bots, and tells them that a match starts.
    pub fn both(red: &'a mut dyn Bot, blue: &'a mut dyn Bot, settings: &'a Settings, seed: u64) -> [Self; 2] {
        [(red, Player::Red), (blue, Player::Blue)].map(|(bot, player)| {
            bot.start(player, seed);
            Self {
                bot,
                player,
                settings,
                next_turn: 0,
            }
        })
    }
}

impl opponent::Bot for SeatedBot<'_> {
    type Error = Interruption;

    fn next_turn(&self) -> u64 {
        self.next_turn
    }

    async fn take_turn(&mut self, game: &Game, engine: &mut engine::Engine) -> Result<Vec<Deed>, Interruption> {
        let settings = self.settings;
        let mut turn = Turn {
            game: MatchInPlay {
                state: game,
                engine,
                settings,
            },
            player: self.player,
            presses: Vec::new(),
            drops: Vec::new(),
            next_turn: game.generation + 1,
        };
        self.bot.take_turn(&mut turn).map_err(Interruption)?;
        self.next_turn = turn.next_turn;
        Ok(Deed::merged(&turn.presses, &turn.drops))
    }
}

/// The error of a bot or of the game that has stopped the play. It keeps the conversion out of the public [`Error`].
pub(super) struct Interruption(pub Error);

impl From<PlayError> for Interruption {
    fn from(error: PlayError) -> Self {
        Self(Error::of_play(error))
    }
}
