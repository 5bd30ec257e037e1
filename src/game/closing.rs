//! The closing stretch: the last generations of a clock, in which nothing may be pressed or dropped.
//!
//! A power-up swings the count for some generations. Without the stretch, whoever fired last would win.

use super::Settings;
use super::clock::LONGEST_STRETCH;
#[cfg(program)]
use super::clock::limit_that_closes_at;
use crate::life::Generation;

impl Settings {
    /// Gives the generation at which the closing stretch starts, if the match has one.
    pub fn closes_at(&self) -> Option<Generation> {
        let limit = self.limit.filter(|_| self.has_closing_stretch && !self.is_open_ended)?;
        Some(limit - LONGEST_STRETCH.min(limit / 5))
    }

    /// Gives the generation before which the players can act.
    pub fn open_until(&self) -> Generation {
        self.closes_at().or(self.limit).unwrap_or(Self::MOST_GENERATIONS)
    }

    /// Gives the same settings with a closing stretch. A clock in turns keeps its number of choices.
    #[cfg(program)]
    pub fn with_closing_stretch(mut self) -> Self {
        if self.in_turns && !self.has_closing_stretch {
            self.limit = self.limit.map(Self::limit_in_turns_before_the_stretch);
        }
        self.has_closing_stretch = true;
        self
    }

    /// Gives today's limit for one that was chosen in turns by a release that had no closing stretch.
    #[cfg(program)]
    pub fn limit_in_turns_before_the_stretch(limit: Generation) -> Generation {
        limit_that_closes_at(limit.min(Self::MOST_GENERATIONS)).min(Self::MOST_GENERATIONS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Preset, Press, Presses, Refusal, Slot};
    use crate::life::Player;

    fn with_limit(limit: Generation) -> Settings {
        Settings {
            limit: Some(limit),
            ..Preset::Classic.settings()
        }
    }

    #[test]
    fn the_stretch_is_24_generations_or_a_fifth_of_a_short_match() {
        let starts = [540, 120, 119, 20, 4].map(|limit| with_limit(limit).closes_at().unwrap());
        assert_eq!(starts, [516, 96, 96, 16, 4]);
        assert_eq!(Preset::Classic.settings().closes_at(), None);
        for start in 1..200 {
            assert_eq!(with_limit(limit_that_closes_at(start)).closes_at(), Some(start));
        }
    }

    #[test]
    fn a_limit_of_540_takes_its_last_press_at_generation_515() {
        let check = |settings: &Settings, at| Presses::of(settings).check(Press::new(at, Player::Red, Slot::ALL[1]));
        let mut settings = with_limit(540);
        assert_eq!(check(&settings, 515), Ok(()));
        assert_eq!(check(&settings, 516), Err(Refusal::Closing));
        settings.has_closing_stretch = false;
        assert_eq!(check(&settings, 539), Ok(()));
    }

    #[test]
    fn an_older_clock_in_turns_keeps_its_choices() {
        for (limit, turns) in [(180, 30), (60, 10), (100, 17), (1, 1)] {
            let older = Settings {
                in_turns: true,
                has_closing_stretch: false,
                ..with_limit(limit)
            };
            assert_eq!(older.last_turn(), Some(turns));
            assert_eq!(older.with_closing_stretch().last_turn(), Some(turns));
        }
    }
}
