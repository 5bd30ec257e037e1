//! What players choose before a match.

use serde::{Deserialize, Serialize};

use super::{MatchClock, Name, PowerUps, Seat, Speed};
use crate::engine::AtExtinction;
use crate::life::{Generation, PerPlayer, Rule, Shape, Size};
#[cfg(program)]
use crate::platform::text::minutes_and_seconds;
use crate::platform::text::with_commas;

/// Everything that a replay must know to play a match again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// The field at the start. Only an open-ended match may have one with no edges, which then grows.
    pub shape: Shape,
    /// The cells that each player may place. With a field from a file, only reinforcements go by it, and it is the
    /// smaller colour's count.
    pub starting_cells: u64,
    pub limit: Option<Generation>,
    /// Whether nothing may be pressed or dropped in the last generations before the limit. Matches that were saved by
    /// an earlier release have no such stretch, nor have lessons, puzzles and, unless they ask, the library's.
    pub has_closing_stretch: bool,
    /// The speed at the start. It is `None` where that is not known.
    pub speed: Option<Speed>,
    /// Whether the match goes on when a colour has died out, and so is no contest. The flags, the library and a
    /// replay's text call that a sandbox.
    pub is_open_ended: bool,
    /// The rule while no power-up is active. Only an open-ended match has another than Life's.
    pub base_rule: Rule,
    /// Whether the match is in turns, so that presses count only where a turn starts.
    pub in_turns: bool,
    /// The generations from one reinforcement to the next, if the players earn cells as they play.
    pub reinforcements: Option<Generation>,
    pub power_ups: PowerUps,
    pub seats: PerPlayer<Seat>,
    /// What the players call themselves, where they have said.
    pub names: PerPlayer<Option<Name>>,
    /// The match's identity on the ladder, if it is a ladder match. That has one speed, no coach and no stepping, and
    /// can be given up only by resigning.
    pub ladder: Option<LadderMatch>,
}

/// A number that tells a ladder match from all others, so that it counts once, wherever it is resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LadderMatch(pub u64);

/// A number that a match cannot be played with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("each player can have from 1 to {} cells, half of the field", with_commas(*.most))]
    StartingCells { most: u64 },
    #[error("a limit must be from 1 to {} generations", with_commas(Settings::MOST_GENERATIONS))]
    Limit,
    #[error(
        "reinforcements must come every 1 to {} generations",
        with_commas(Settings::MOST_GENERATIONS)
    )]
    Period,
    #[error("a field with no edges takes no reinforcements")]
    EndlessReinforcements,
}

impl Settings {
    /// The longest that a match can be. It is far beyond any real one, and small enough that no sum of generations overflows.
    pub const MOST_GENERATIONS: Generation = 1_000_000_000_000_000;

    pub fn check_starting_cells(cells: u64, size: Size) -> Result<u64, SettingError> {
        let most = size.area() / 2;
        if !(1..=most).contains(&cells) {
            return Err(SettingError::StartingCells { most });
        }
        Ok(cells)
    }

    pub fn check_limit(limit: Generation) -> Result<Generation, SettingError> {
        if !(1..=Self::MOST_GENERATIONS).contains(&limit) {
            return Err(SettingError::Limit);
        }
        Ok(limit)
    }

    /// Gives what the match's engine does when a colour dies out.
    pub fn at_extinction(&self) -> AtExtinction {
        if self.is_open_ended {
            AtExtinction::CarryOn
        } else {
            AtExtinction::Stop
        }
    }
}

/// The match's generations as time.
#[cfg(program)]
impl Settings {
    /// Gives a generation as a person reads it: "0:41", "turn 7", or "generation 246" where a match has no starting
    /// speed.
    pub fn moment(&self, generation: Generation) -> String {
        match self.rate() {
            Some(rate) => minutes_and_seconds(generation / rate),
            None if self.in_turns => format!("turn {}", with_commas(self.turn_at(generation))),
            None => format!("generation {}", with_commas(generation)),
        }
    }

    /// Gives the generations in a second of the match's clock. It is `None` in turns, and where the starting speed is
    /// unknown or unlimited.
    pub fn rate(&self) -> Option<Generation> {
        self.speed.filter(|_| !self.in_turns)?.rate().map(Generation::from)
    }

    /// Gives a rate that every match has, for times that must be counted in generations. It is 1,000 at most, and 1,000
    /// where the speed has no rate.
    pub fn nominal_rate(&self) -> Generation {
        self.rate().unwrap_or(Generation::MAX).min(1000)
    }

    pub fn at_speed(self, speed: Speed) -> Self {
        let limit = if self.in_turns {
            self.limit
        } else {
            MatchClock::convert(self.limit, self.speed.unwrap_or(speed), speed)
        };
        self.keeping_usual_period(|settings| Self {
            speed: Some(speed),
            limit,
            ..settings
        })
    }

    /// Gives the seconds left, rounded up so that 0 is the end.
    pub fn seconds_left(&self, generation: Generation) -> Option<u64> {
        Some(self.limit?.saturating_sub(generation).div_ceil(self.rate()?))
    }

    /// Gives the seconds left, while they are the last ten.
    pub fn last_seconds(&self, generation: Generation) -> Option<u64> {
        self.seconds_left(generation).filter(|left| (1..=10).contains(left))
    }
}

/// One of the three ready-made sets of settings.
#[cfg_attr(not(program), expect(dead_code, reason = "the library has only the classic preset"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(any(feature = "desktop", feature = "web"), derive(clap::ValueEnum))]
pub enum Preset {
    /// 48 × 32, 20 cells each
    Classic,
    /// 512 × 512, 5,000 cells each
    Large,
    /// 16,384 × 16,384, 4,000,000 cells each
    Huge,
}

impl Preset {
    #[cfg(program)]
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
            has_closing_stretch: true,
            speed: Some(self.speed()),
            is_open_ended: false,
            base_rule: Rule::LIFE,
            in_turns: false,
            reinforcements: None,
            power_ups: PowerUps::default(),
            seats: PerPlayer::default(),
            names: PerPlayer::default(),
            ladder: None,
        }
    }

    /// Gives the largest preset whose field is no larger than this, or else the classic one.
    #[cfg(program)]
    pub fn nearest_to(size: Size) -> Self {
        let fits = |preset: &Self| preset.settings().shape.size.area() <= size.area();
        Self::ALL.into_iter().rfind(fits).unwrap_or(Self::Classic)
    }

    pub fn speed(self) -> Speed {
        Speed::PerSecond(match self {
            Self::Classic => 6,
            Self::Large => 15,
            Self::Huge => 30,
        })
    }

    /// Gives the preset's Starting Cells, shrunk in proportion on a smaller field, but to no fewer than the classic 20.
    #[cfg(program)]
    pub fn starting_cells_on(self, size: Size) -> u64 {
        let Settings {
            shape, starting_cells, ..
        } = self.settings();
        let in_proportion = starting_cells * size.area() / shape.size.area();
        in_proportion.clamp(20, starting_cells).min(size.area() / 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn starting_cells_shrink_to_suit_the_field() {
        let cells = |side| Preset::Huge.starting_cells_on(Size::square(side));
        assert_eq!(
            [cells(3), cells(16), cells(64), cells(16_384), cells(65_536)],
            [2, 20, 61, 4_000_000, 4_000_000]
        );
    }
}
