//! What players choose before a match.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{MatchClock, PowerUps, Seat};
use crate::life::{Generation, PerPlayer, Shape, Size};
use crate::text::with_commas;

/// Everything that a replay must know to play a match again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub shape: Shape,
    /// For each player. Unused when the field comes from a file.
    pub starting_cells: u64,
    pub limit: Option<Generation>,
    /// At the start. `None` where it is not known.
    pub speed: Option<Speed>,
    /// A sandbox does not end by extinction.
    pub sandbox: bool,
    pub power_ups: PowerUps,
    pub seats: PerPlayer<Seat>,
    /// A ladder match has one speed, no coach and no stepping, and can be given up only by resigning.
    pub ladder: Option<LadderMatch>,
}

/// Tells a ladder match from all others, so that it counts once, wherever it is resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LadderMatch(pub u64);

impl Settings {
    /// Far beyond any real match, and small enough that no sum of generations overflows.
    pub const MOST_GENERATIONS: Generation = 1_000_000_000_000_000;

    pub fn check_starting_cells(cells: u64, size: Size) -> Result<u64, String> {
        let most = size.area() / 2;
        if (1..=most).contains(&cells) {
            return Ok(cells);
        }
        Err(format!("each player can have from 1 to {} cells, half of the field", with_commas(most)))
    }

    pub fn check_limit(limit: Generation) -> Result<Generation, String> {
        if (1..=Self::MOST_GENERATIONS).contains(&limit) {
            return Ok(limit);
        }
        Err(format!("a limit must be from 1 to {} generations", with_commas(Self::MOST_GENERATIONS)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preset {
    Classic,
    Large,
    Huge,
}

impl Preset {
    pub const ALL: [Self; 3] = [Self::Classic, Self::Large, Self::Huge];

    pub fn settings(self) -> Settings {
        let (size, starting_cells, clock) = match self {
            Self::Classic => (Size::new(48, 32), 20, MatchClock::Off),
            Self::Large => (Size::square(512), 5000, MatchClock::Minutes(2)),
            Self::Huge => (Size::square(16_384), 4_000_000, MatchClock::Minutes(2)),
        };
        Settings {
            shape: Shape::torus(size),
            starting_cells,
            limit: clock.limit(self.speed()),
            speed: Some(self.speed()),
            sandbox: false,
            power_ups: PowerUps::default(),
            seats: PerPlayer::default(),
            ladder: None,
        }
    }

    pub fn speed(self) -> Speed {
        Speed::PerSecond(match self {
            Self::Classic => 6,
            Self::Large => 15,
            Self::Huge => 30,
        })
    }

    /// The preset's Starting Cells, shrunk in proportion on a smaller field, but to no fewer than the classic 20.
    pub fn starting_cells_on(self, size: Size) -> u64 {
        let Settings { shape, starting_cells, .. } = self.settings();
        let in_proportion = starting_cells * size.area() / shape.size.area();
        in_proportion.clamp(20, starting_cells).min(size.area() / 4)
    }
}

/// It never changes a match's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// Generations a second, at least 1.
    PerSecond(u32),
    Unlimited,
}

impl Speed {
    /// As flags and files give it: 0 is as fast as possible.
    pub fn from_number(rate: u32) -> Self {
        if rate == 0 { Self::Unlimited } else { Self::PerSecond(rate) }
    }

    pub fn number(self) -> u32 {
        self.rate().unwrap_or(0)
    }

    pub fn rate(self) -> Option<u32> {
        if let Self::PerSecond(rate) = self { Some(rate) } else { None }
    }

    pub fn choices() -> impl DoubleEndedIterator<Item = Self> {
        [1, 2, 3, 4, 6, 10, 15, 30, 60, 120, 250, 1000].into_iter().map(Self::PerSecond).chain([Self::Unlimited])
    }

    pub fn faster(self) -> Self {
        Self::choices().find(|&speed| speed > self).unwrap_or(self)
    }

    pub fn slower(self) -> Self {
        Self::choices().rfind(|&speed| speed < self).unwrap_or(self)
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PerSecond(rate) => write!(f, "{} a second", with_commas(*rate)),
            Self::Unlimited => f.write_str("As fast as possible"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_cells_shrink_to_suit_the_field() {
        let cells = |side| Preset::Huge.starting_cells_on(Size::square(side));
        assert_eq!([cells(3), cells(16), cells(64), cells(16_384), cells(65_536)], [2, 20, 61, 4_000_000, 4_000_000]);
    }
}
