//! What names a puzzle: a seed and a grade.

use serde::{Deserialize, Serialize};
use std::fmt;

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
        Self::ALL
            .into_iter()
            .find(|grade| grade.0 == number)
            .ok_or_else(|| "a grade is 1, 2 or 3".into())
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
        Self {
            seed: 10_000 * year + 100 * month + day,
            grade,
        }
    }
}

impl From<Grade> for u8 {
    fn from(grade: Grade) -> Self {
        grade.0
    }
}
