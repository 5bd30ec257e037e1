//! Reading and writing the game's replays.

use std::fmt;
use std::io::{BufWriter, Read, Write};

use super::device::Engine;
use super::error::Error;
use super::game::Match;
use super::rules::Settings;
use crate::formats::replay::{self, Writer};
use crate::game::{Entry, MatchLog};
use crate::platform::native::Wait;
use crate::play::Playback;

/// A recorded match: its start and its presses, from which every one of its fields follows.
///
/// The game opens a replay that is written to a file ending in `.l42`.
///
/// ```
/// use life_for_two::{Edges, Engine, Field, Match, Player, Replay, Settings};
///
/// let field = Field::mirrored(64, 64, Edges::Torus, 200, 1)?;
/// let mut game = Match::new(&field, &Settings::default(), Engine::Cpu)?;
/// game.fire(Player::Blue, "Explode")?;
/// game.advance(20)?;
/// let mut file = Vec::new();
/// game.replay()?.write(&mut file)?;
///
/// let mut again = Replay::read(&file[..])?.play(Engine::Cpu)?;
/// assert_eq!(again.field()?, game.field()?);
/// # Ok::<(), life_for_two::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Replay(MatchLog);

impl Replay {
    /// Reads a replay of this or any earlier release, up to its last whole line.
    pub fn read(input: impl Read) -> Result<Self, Error> {
        replay::read(input).map(Self).map_err(Error::of_replay)
    }

    /// Writes the replay as text.
    pub fn write(&self, out: impl Write) -> Result<(), Error> {
        let mut out = BufWriter::new(out);
        Writer::write_all(&self.0, &mut out)?;
        Ok(out.flush()?)
    }

    /// Gives the settings that the match was played with.
    pub fn settings(&self) -> Settings {
        Settings::of(self.0.settings())
    }

    /// Gives the generation that the match reached.
    pub fn generations(&self) -> u64 {
        self.0.reached()
    }

    /// Plays the whole match again, and checks it against what was recorded. One that had not ended can go on, and
    /// so can an unconfirmed one from the network, which has no outcome.
    pub fn play(&self, engine: Engine) -> Result<Match, Error> {
        let (playback, engine) = self.play_back(self.generations(), engine)?;
        let mut game = playback.game().clone();
        if game.log().is_abandoned() {
            game.apply(Entry::Reopen).map_err(Error::invalid)?;
        }
        Ok(Match::at(game, engine))
    }

    /// Plays the match again up to a generation, and forgets the presses from there on, so that it can go another way.
    pub fn play_to(&self, generation: u64, engine: Engine) -> Result<Match, Error> {
        let last = self.generations();
        if generation > last {
            return Err(Error::invalid(format!("the replay stops at generation {last}")));
        }
        let (playback, engine) = self.play_back(generation, engine)?;
        Ok(Match::at(playback.game().branch(), engine))
    }

    fn play_back(&self, generation: u64, engine: Engine) -> Result<(Playback, crate::engine::Engine), Error> {
        let mut engine = engine.start(self.0.settings().shape)?;
        let mut playback = Playback::new(self.0.clone()).map_err(Error::of_play)?;
        while !playback.is_at(generation) {
            playback.work(&mut engine, generation).wait().map_err(Error::of_play)?;
        }
        Ok((playback, engine))
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Replay({}, {} generations)",
            self.0.settings().shape.size,
            self.generations()
        )
    }
}

impl Match {
    /// Gives the match so far as a replay, with a checksum of its field.
    pub fn replay(&mut self) -> Result<Replay, Error> {
        self.referee.seal(&mut self.engine).wait().map_err(Error::of_engine)?;
        Ok(Replay(self.referee.game().log().clone()))
    }
}
