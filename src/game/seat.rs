//! Who plays a colour.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A rung of the ladder, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Level(usize);

impl Level {
    const IDS: [&str; 10] = [
        "level-1", "level-2", "level-3", "level-4", "level-5", "level-6", "level-7", "level-8", "level-9", "level-10",
    ];
    pub const COUNT: usize = Self::IDS.len();
    pub const FIRST: Self = Self(1);
    pub const EASY: Self = Self(2);
    pub const NORMAL: Self = Self(5);
    pub const HARD: Self = Self(10);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::COUNT).map(Self)
    }

    pub fn index(self) -> usize {
        self.0 - 1
    }

    pub fn next(self) -> Option<Self> {
        Self::try_from(self.0 + 1).ok()
    }
}

/// A number that is no rung of the ladder.
#[derive(Debug, thiserror::Error)]
#[error("there is no such level")]
pub struct UnknownLevel;

impl TryFrom<usize> for Level {
    type Error = UnknownLevel;

    fn try_from(number: usize) -> Result<Self, UnknownLevel> {
        if (1..=Self::COUNT).contains(&number) {
            Ok(Self(number))
        } else {
            Err(UnknownLevel)
        }
    }
}

impl From<Level> for usize {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Level {}", self.0)
    }
}

/// Who plays a colour: a person, or one of the computer's players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Seat {
    #[default]
    Human,
    Level(Level),
    // Names for three of the levels.
    Easy,
    Normal,
    Hard,
    // The rest are yardsticks for tournaments.
    Idle,
    Random,
    Gnarl,
    Rhythm,
    Greedy,
}

impl Seat {
    pub const NAMED: [Self; 4] = [Self::Human, Self::Easy, Self::Normal, Self::Hard];
    const YARDSTICKS: [Self; 5] = [Self::Idle, Self::Random, Self::Gnarl, Self::Rhythm, Self::Greedy];

    pub fn in_window() -> impl Iterator<Item = Self> {
        Self::NAMED.into_iter().chain(Level::all().map(Self::Level))
    }

    pub fn all() -> impl Iterator<Item = Self> {
        Self::in_window().chain(Self::YARDSTICKS)
    }

    pub fn computers() -> impl Iterator<Item = Self> {
        Self::all().filter(|seat| !seat.is_human())
    }

    /// Gives the name in flags and replays. `Display` gives the one on screen.
    pub fn id(self) -> &'static str {
        match self {
            Self::Human => "human",
            Self::Level(level) => Level::IDS[level.index()],
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
            Self::Idle => "idle",
            Self::Random => "random",
            Self::Gnarl => "gnarl",
            Self::Rhythm => "rhythm",
            Self::Greedy => "greedy",
        }
    }

    pub fn level(self) -> Option<Level> {
        match self {
            Self::Level(level) => Some(level),
            Self::Easy => Some(Level::EASY),
            Self::Normal => Some(Level::NORMAL),
            Self::Hard => Some(Level::HARD),
            _ => None,
        }
    }

    pub fn is_human(self) -> bool {
        self == Self::Human
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (initial, rest) = self.id().split_at(1);
        write!(f, "{}{}", initial.to_uppercase(), rest.replace('-', " "))
    }
}

/// A name that no seat has.
#[derive(Debug, thiserror::Error)]
#[error("no such seat")]
pub struct UnknownSeat;

impl FromStr for Seat {
    type Err = UnknownSeat;

    fn from_str(text: &str) -> Result<Self, UnknownSeat> {
        Self::all()
            .find(|seat| seat.id().eq_ignore_ascii_case(text))
            .ok_or(UnknownSeat)
    }
}

impl TryFrom<String> for Seat {
    type Error = UnknownSeat;

    fn try_from(text: String) -> Result<Self, UnknownSeat> {
        text.parse()
    }
}

impl From<Seat> for String {
    fn from(seat: Seat) -> Self {
        seat.id().into()
    }
}
