//! The two players, and a value for each.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Player {
    Red,
    Blue,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::Red, Self::Blue];

    /// Gives the player's place in [`BOTH`](Self::BOTH).
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn rival(self) -> Self {
        match self {
            Self::Red => Self::Blue,
            Self::Blue => Self::Red,
        }
    }

    /// The name in flags, JSON and replays. `Display` gives the one on screen.
    pub fn id(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Blue => "blue",
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id().to_uppercase())
    }
}

/// A text names neither player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the player must be red or blue")]
pub struct UnknownPlayer;

impl FromStr for Player {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        Self::BOTH
            .into_iter()
            .find(|player| player.id().eq_ignore_ascii_case(text))
            .ok_or(UnknownPlayer)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PerPlayer<T> {
    pub red: T,
    pub blue: T,
}

impl<T> PerPlayer<T> {
    pub fn from_fn(mut value: impl FnMut(Player) -> T) -> Self {
        Self {
            red: value(Player::Red),
            blue: value(Player::Blue),
        }
    }
}

impl<T: Clone> PerPlayer<T> {
    pub fn both(value: T) -> Self {
        Self {
            red: value.clone(),
            blue: value,
        }
    }
}

impl<T> Index<Player> for PerPlayer<T> {
    type Output = T;

    fn index(&self, player: Player) -> &T {
        match player {
            Player::Red => &self.red,
            Player::Blue => &self.blue,
        }
    }
}

impl<T> IndexMut<Player> for PerPlayer<T> {
    fn index_mut(&mut self, player: Player) -> &mut T {
        match player {
            Player::Red => &mut self.red,
            Player::Blue => &mut self.blue,
        }
    }
}

/// The live cells of each player.
pub type Population = PerPlayer<u64>;

impl Population {
    /// Gives the colour that most of the cells have, or RED for a tie.
    #[cfg(program)]
    pub fn majority(self) -> Player {
        if self.blue > self.red {
            Player::Blue
        } else {
            Player::Red
        }
    }

    pub fn total(self) -> u64 {
        self.red + self.blue
    }

    pub fn has_extinction(self) -> bool {
        self.red == 0 || self.blue == 0
    }
}

impl Add for Population {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            red: self.red + other.red,
            blue: self.blue + other.blue,
        }
    }
}

impl Sum for Population {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), Add::add)
    }
}
