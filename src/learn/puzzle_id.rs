//! What names a puzzle: a series, a seed and a grade.

use std::fmt;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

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

/// A number is none of the grades.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("a grade is 1, 2 or 3")]
pub struct BadGrade;

impl TryFrom<u8> for Grade {
    type Error = BadGrade;

    fn try_from(number: u8) -> Result<Self, BadGrade> {
        Self::ALL.into_iter().find(|grade| grade.0 == number).ok_or(BadGrade)
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grade {}", self.0)
    }
}

/// A way of making puzzles from seeds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Series {
    /// The first series, which is retired and lives on only in players' records. An entry with no series means it.
    #[default]
    One = 1,
    Two = 2,
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum BadSeries {
    #[error("the puzzles of series 1 are retired, and the game makes only series 2")]
    Retired,
    #[error("the game makes only the puzzles of series 2")]
    Unknown,
}

impl Series {
    pub const CURRENT: Self = Self::Two;

    /// Accepts a series whose puzzles the game can make.
    pub fn playable(number: u8) -> Result<Self, BadSeries> {
        match number.try_into()? {
            Self::One => Err(BadSeries::Retired),
            series => Ok(series),
        }
    }
}

impl TryFrom<u8> for Series {
    type Error = BadSeries;

    fn try_from(number: u8) -> Result<Self, BadSeries> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            _ => Err(BadSeries::Unknown),
        }
    }
}

impl From<Series> for u8 {
    fn from(series: Series) -> Self {
        series as Self
    }
}

/// The name of a puzzle, from which every machine makes the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PuzzleId {
    #[serde(default)]
    pub series: Series,
    pub seed: u64,
    pub grade: Grade,
}

impl PuzzleId {
    /// Gives the date whose puzzles are today's. It is the same all over the world.
    pub fn day_at(now: jiff::Timestamp) -> Date {
        now.to_zoned(jiff::tz::TimeZone::UTC).date()
    }

    /// Gives the day whose puzzle this is, if any.
    pub fn day(self) -> Option<Date> {
        let year = i16::try_from(self.seed / 10_000).ok().filter(|&year| year >= 1000)?;
        Date::new(year, (self.seed / 100 % 100) as i8, (self.seed % 100) as i8).ok()
    }

    /// Gives a day's puzzle, whose seed is the date written as one number.
    pub fn of_day(date: Date, grade: Grade) -> Self {
        let [year, month, day] =
            [date.year(), date.month().into(), date.day().into()].map(|part| u64::from(part.unsigned_abs()));
        Self {
            series: Series::CURRENT,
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
