//! A match's generations as time: the starting speed is what turns one into the other.

use super::Speed;
use crate::life::Generation;

/// The generations of one turn.
pub const TURN: Generation = 6;

/// The length of the closing stretch, unless that would be over a fifth of the match.
pub const LONGEST_STRETCH: Generation = 24;

/// Gives the limit whose closing stretch starts at this generation.
pub const fn limit_that_closes_at(generation: Generation) -> Generation {
    let stretch = if generation < 4 * LONGEST_STRETCH {
        generation / 4
    } else {
        LONGEST_STRETCH
    };
    generation + stretch
}

/// What a generation limit comes to at a speed.
#[cfg_attr(not(program), expect(dead_code, reason = "the library offers no choice of clocks"))]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchClock {
    Off,
    Minutes(u32),
    /// So many choices, and then the closing stretch.
    Turns(u32),
    Custom(Generation),
}

impl MatchClock {
    /// Gives the generation limit that this clock means at a speed. Minutes give none at an unlimited speed.
    pub fn limit(self, speed: Speed) -> Option<Generation> {
        match self {
            Self::Off => None,
            Self::Minutes(minutes) => Some(60 * Generation::from(minutes) * Generation::from(speed.rate()?)),
            Self::Turns(turns) => Some(limit_that_closes_at(TURN * Generation::from(turns))),
            Self::Custom(limit) => Some(limit),
        }
    }
}

#[cfg(program)]
impl MatchClock {
    pub const CHOICES: [Self; 4] = [Self::Off, Self::Minutes(1), Self::Minutes(2), Self::Minutes(5)];

    pub const CHOICES_IN_TURNS: [Self; 4] = [Self::Off, Self::Turns(10), Self::Turns(30), Self::Turns(60)];

    /// The clock of a network match, unless the host chooses another.
    pub const OVER_THE_NETWORK: Self = Self::Minutes(2);

    pub fn of(limit: Option<Generation>, speed: Speed) -> Self {
        Self::among(Self::CHOICES, limit, speed)
    }

    pub fn among(choices: [Self; 4], limit: Option<Generation>, speed: Speed) -> Self {
        let Some(generations) = limit else { return Self::Off };
        choices
            .into_iter()
            .find(|clock| clock.limit(speed) == limit)
            .unwrap_or(Self::Custom(generations))
    }

    /// Gives a limit as it is at another speed. A clock of 1, 2 or 5 minutes keeps its minutes.
    pub fn convert(limit: Option<Generation>, from: Speed, to: Speed) -> Option<Generation> {
        Self::of(limit, from).limit(to).or(limit)
    }
}

#[test]
fn a_clock_keeps_its_minutes_at_another_speed_and_any_other_limit_its_generations() {
    let [six, ten] = [6, 10].map(Speed::PerSecond);
    assert_eq!(MatchClock::of(Some(720), six), MatchClock::Minutes(2));
    assert_eq!(MatchClock::of(Some(720), Speed::Unlimited), MatchClock::Custom(720));
    let converted = [None, Some(720), Some(721)].map(|limit| MatchClock::convert(limit, six, ten));
    assert_eq!(converted, [None, Some(1200), Some(721)]);
    assert_eq!(MatchClock::convert(Some(720), six, Speed::Unlimited), Some(720));
}
