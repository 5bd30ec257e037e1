//! A match's generations as time: the starting speed is what turns one into the other.

use super::{Settings, Speed};
use crate::life::Generation;
use crate::text::{minutes_and_seconds, with_commas};

/// What a generation limit comes to at a speed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MatchClock {
    Off,
    Minutes(u32),
    Custom(Generation),
}

impl MatchClock {
    pub const CHOICES: [Self; 4] = [Self::Off, Self::Minutes(1), Self::Minutes(2), Self::Minutes(5)];

    /// Unless the host chooses another.
    pub const OVER_THE_NETWORK: Self = Self::Minutes(2);

    pub fn of(limit: Option<Generation>, speed: Speed) -> Self {
        let Some(generations) = limit else { return Self::Off };
        Self::CHOICES.into_iter().find(|clock| clock.limit(speed) == limit).unwrap_or(Self::Custom(generations))
    }

    /// Minutes give no limit where the speed has none.
    pub fn limit(self, speed: Speed) -> Option<Generation> {
        match self {
            Self::Off => None,
            Self::Minutes(minutes) => Some(60 * Generation::from(minutes) * Generation::from(speed.rate()?)),
            Self::Custom(limit) => Some(limit),
        }
    }

    /// The limit for another speed. A clock of 1, 2 or 5 minutes keeps its minutes.
    pub fn convert(limit: Option<Generation>, from: Speed, to: Speed) -> Option<Generation> {
        Self::of(limit, from).limit(to).or(limit)
    }
}

impl Settings {
    /// "0:41", or "generation 246" where a match has no starting speed.
    pub fn moment(&self, generation: Generation) -> String {
        match self.rate() {
            Some(rate) => minutes_and_seconds(generation / rate),
            None => format!("generation {}", with_commas(generation)),
        }
    }

    /// Generations in a second of the match's clock. `None` where the starting speed is unknown or unlimited.
    pub fn rate(&self) -> Option<Generation> {
        self.speed?.rate().map(Generation::from)
    }

    /// For what must be counted in generations at any speed. It is 1,000 at most, and where the speed has no rate.
    pub fn nominal_rate(&self) -> Generation {
        self.rate().unwrap_or(Generation::MAX).min(1000)
    }

    pub fn at_speed(self, speed: Speed) -> Self {
        let limit = MatchClock::convert(self.limit, self.speed.unwrap_or(speed), speed);
        Self { speed: Some(speed), limit, ..self }
    }

    /// Rounded up, so that 0 is the end.
    pub fn seconds_left(&self, generation: Generation) -> Option<u64> {
        Some(self.limit?.saturating_sub(generation).div_ceil(self.rate()?))
    }

    /// The seconds left, while they are the last ten.
    pub fn last_seconds(&self, generation: Generation) -> Option<u64> {
        self.seconds_left(generation).filter(|left| (1..=10).contains(left))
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
