//! A puzzle: RED is behind, BLUE never fires, and RED must be ahead after so many generations.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::puzzle_search;
use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{Checkpoint, Entry, Game, MatchLog, Preset, Press, Seat, Settings, Speed, Start};
use crate::life::{Generation, Grid, PerPlayer, SparseGrid};

/// The fewest presses that solve a puzzle, from 1 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Grade(u8);

impl Grade {
    pub const ALL: [Self; 3] = [Self(1), Self(2), Self(3)];

    pub fn presses(self) -> usize {
        self.0.into()
    }
}

impl TryFrom<u8> for Grade {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        Self::ALL.into_iter().find(|grade| grade.0 == number).ok_or_else(|| "a grade is 1, 2 or 3".into())
    }
}

impl From<Grade> for u8 {
    fn from(grade: Grade) -> Self {
        grade.0
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grade {}", self.0)
    }
}

/// It gives the same puzzle on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PuzzleId {
    pub seed: u64,
    pub grade: Grade,
}

impl PuzzleId {
    /// The seed is the UTC date, written as one number.
    pub fn of_the_day(now: jiff::Timestamp, grade: Grade) -> Self {
        let date = now.to_zoned(jiff::tz::TimeZone::UTC).date();
        let [year, month, day] =
            [date.year(), date.month().into(), date.day().into()].map(|part| u64::from(part.unsigned_abs()));
        Self { seed: 10_000 * year + 100 * month + day, grade }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub id: PuzzleId,
    pub field: Grid,
    /// There may be others.
    pub solution: Vec<Press>,
}

impl Puzzle {
    pub const GENERATIONS: Generation = 30;
    pub const MOST_PRESSES: usize = 3;

    pub fn generate(id: PuzzleId) -> Self {
        let (field, solution) = puzzle_search::find(id);
        Self { id, field, solution }
    }

    /// The whole match under these presses, which are in order. Those that are not possible are left out.
    pub fn play(&self, presses: &[Press]) -> MatchLog {
        let settings = Settings {
            shape: self.field.shape(),
            limit: Some(Self::GENERATIONS),
            speed: Some(Speed::PerSecond(6)),
            // So that the timeline keeps its length, whoever dies out.
            sandbox: true,
            seats: PerPlayer { red: Seat::Human, blue: Seat::Idle },
            ..Preset::Classic.settings()
        };
        let start = Start::Field(Arc::new(SparseGrid::from_grid(&self.field).expect("it is small")));
        let mut game = Game::new(MatchLog::new(settings, start));
        let mut patch = Patch::new(&self.field).expect("it is small");
        for generation in 0..=Self::GENERATIONS {
            let checkpoint = Checkpoint { generation, population: patch.population(), checksum: None };
            game.apply(Entry::Checkpoint(checkpoint)).expect("it is in order");
            for &press in presses.iter().filter(|press| press.generation == generation) {
                game.apply(Entry::Press(press)).ok();
            }
            patch.follow(&game.presses().schedule(generation..generation + 1), AtExtinction::CarryOn);
        }
        game.log().clone()
    }

    pub fn is_solved_by(played: &MatchLog) -> bool {
        played.checkpoints().last().is_some_and(|last| last.population.red > last.population.blue)
    }
}
