//! Many seeded matches between two bots.

use super::bot::{Bot, Interruption, SeatedBot};
use super::device::Engine;
use super::error::Error;
use super::field::{Edges, Player, shape_of};
use super::game::{Match, Outcome};
use super::rules::Settings;
use crate::platform::native::Wait;
use crate::{game, play};

/// A series of matches, each from a mirrored start of its own. The same seed and bots give the same matches.
///
/// The default is 100 matches of 540 generations at most, on the classic torus of 48 × 32 with 20 cells each.
///
/// ```
/// use life_for_two::{Computer, Tournament};
///
/// let (mut red, mut blue): (Computer, Computer) = ("greedy".parse()?, "idle".parse()?);
/// let mut tournament = Tournament::default();
/// tournament.matches = 5;
/// let standings = tournament.run(&mut red, &mut blue)?;
/// assert!(standings.red_wins > standings.blue_wins);
/// # Ok::<(), life_for_two::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tournament {
    /// The number of matches.
    pub matches: u64,
    /// The seed of the starts, and of the bots' luck.
    pub seed: u64,
    /// The field's width.
    pub width: u32,
    /// The field's height.
    pub height: u32,
    /// What lies beyond the field's edges.
    pub edges: Edges,
    /// The number of cells that each player starts with.
    pub starting_cells: u64,
    /// The settings of every match. They must have a limit.
    pub settings: Settings,
    /// The engine of every match. The default is the processor.
    pub engine: Engine,
}

/// How the matches of a tournament have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standings {
    /// The matches that RED has won.
    pub red_wins: u64,
    /// The matches that BLUE has won.
    pub blue_wins: u64,
    /// The matches that were drawn.
    pub draws: u64,
}

impl Default for Tournament {
    fn default() -> Self {
        let settings = Settings::default().with_limit(540).expect("that is a possible limit");
        Self {
            matches: 100,
            seed: 1,
            width: 48,
            height: 32,
            edges: Edges::Torus,
            starting_cells: 20,
            settings,
            engine: Engine::Cpu,
        }
    }
}

impl Tournament {
    /// Plays all the matches, one after another.
    pub fn run(&self, red: &mut dyn Bot, blue: &mut dyn Bot) -> Result<Standings, Error> {
        let mut standings = Standings::default();
        for number in 1..=self.matches {
            match self.play_match(number, red, blue)?.stop() {
                Outcome::Win(Player::Red) => standings.red_wins += 1,
                Outcome::Win(Player::Blue) => standings.blue_wins += 1,
                Outcome::Draw => standings.draws += 1,
            }
        }
        Ok(standings)
    }

    /// Plays one of the matches, which are numbered from 1, and gives it so that its replay can be looked at.
    pub fn play_match(&self, number: u64, red: &mut dyn Bot, blue: &mut dyn Bot) -> Result<Match, Error> {
        if self.settings.limit().is_none() {
            return Err(Error::invalid(
                "a tournament's settings need a limit, or a match might never end",
            ));
        }
        let shape = shape_of(self.width, self.height, self.edges)?;
        let starting_cells =
            game::Settings::check_starting_cells(self.starting_cells, shape.size).map_err(Error::invalid)?;
        let tournament = play::Tournament {
            settings: game::Settings {
                starting_cells,
                ..self.settings.on_field_of(shape)?
            },
            seed: self.seed,
            starts: play::Starts::AsDrawn,
        };
        let mut engine = self.engine.start(shape)?;
        let played = tournament.play_match(number, &mut engine, |seed| {
            SeatedBot::both(red, blue, &self.settings, seed)
        });
        let referee = played.wait().map_err(|Interruption(error)| error)?;
        Ok(Match::of(referee, engine))
    }
}
