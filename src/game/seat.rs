//! Who plays a colour.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    #[default]
    Human,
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
    pub const IN_WINDOW: [Self; 4] = [Self::Human, Self::Easy, Self::Normal, Self::Hard];
    pub const IN_TOURNAMENT: [Self; 8] =
        [Self::Easy, Self::Normal, Self::Hard, Self::Idle, Self::Random, Self::Gnarl, Self::Rhythm, Self::Greedy];

    pub fn all() -> Vec<Self> {
        [Self::Human].into_iter().chain(Self::IN_TOURNAMENT).collect()
    }

    /// The name in flags and replays. `Display` gives the one on screen.
    pub fn id(self) -> &'static str {
        match self {
            Self::Human => "human",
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

    pub fn is_human(self) -> bool {
        self == Self::Human
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (initial, rest) = self.id().split_at(1);
        write!(f, "{}{rest}", initial.to_uppercase())
    }
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::all().into_iter().find(|seat| seat.id().eq_ignore_ascii_case(text)).ok_or_else(|| "no such seat".into())
    }
}
