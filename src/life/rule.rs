//! Birth and survival sets, and their spellings.

use std::fmt;
use std::str::FromStr;

use super::PerPlayer;
use crate::life::circuit::Standard;
use crate::platform::text::excerpt;

/// A set of neighbour counts from 0 to 8: bit n stands for n neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts(u16);

impl Counts {
    pub const fn from_mask(mask: u16) -> Self {
        Self(mask & 0x1ff)
    }

    #[inline(always)]
    pub fn mask(self) -> u32 {
        self.0.into()
    }

    pub fn contains(self, neighbours: u8) -> bool {
        self.0 >> neighbours & 1 == 1
    }

    pub fn toggle(&mut self, neighbours: u8) {
        *self = Self::from_mask(self.0 ^ 1 << neighbours);
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (0..=8).filter(move |&neighbours| self.contains(neighbours))
    }

    fn parse(digits: &str) -> Option<Self> {
        digits
            .chars()
            .try_fold(Self(0), |set, digit| Some(Self(set.0 | 1 << digit.to_digit(9)?)))
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|neighbours| write!(f, "{neighbours}"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub birth: Counts,
    pub survival: Counts,
}

/// Why a text is no rule, or a rule cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRule {
    #[error("\"{0}\" is not a rule like B36/S23, with counts from 0 to 8")]
    Malformed(String),
    #[error("B0 cannot work, because a cell with no neighbours has no majority to give it a colour")]
    BirthFromNothing,
}

impl Rule {
    /// B3/S23.
    pub const LIFE: Self = Self::standard(Standard::Life);
    /// B357/S1358.
    pub const AMOEBA: Self = Self::standard(Standard::Amoeba);
    /// B1/S1.
    pub const GNARL: Self = Self::standard(Standard::Gnarl);
    /// B37/S235678.
    pub const EXPLODE: Self = Self::standard(Standard::Explode);

    pub const fn standard(rule: Standard) -> Self {
        let [birth, survival] = rule.masks();
        Self {
            birth: Counts(birth as u16),
            survival: Counts(survival as u16),
        }
    }

    /// Gives the rule itself, if a whole field can run by it.
    pub fn as_base(self) -> Result<Self, BadRule> {
        if self.birth.contains(0) {
            Err(BadRule::BirthFromNothing)
        } else {
            Ok(self)
        }
    }

    /// Gives the bitmasks for birth and for survival.
    pub fn masks(self) -> [u32; 2] {
        [self.birth.mask(), self.survival.mask()]
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}", self.birth, self.survival)
    }
}

impl FromStr for Rule {
    type Err = BadRule;

    /// Reads a rule as `B3/S23`, `S23/B3`, `B3S23` or `23/3`, in any letter case.
    fn from_str(text: &str) -> Result<Self, BadRule> {
        let lower = text.trim().to_ascii_lowercase();
        let lettered = lower.replacen(['/', '_'], "", 1);
        let birth_and_survival = if let Some(rest) = lettered.strip_prefix('b') {
            rest.split_once('s')
        } else if let Some(rest) = lettered.strip_prefix('s') {
            rest.split_once('b').map(|(survival, birth)| (birth, survival))
        } else {
            lower.split_once('/').map(|(survival, birth)| (birth, survival))
        };
        birth_and_survival
            .and_then(|(birth, survival)| {
                Some(Self {
                    birth: Counts::parse(birth)?,
                    survival: Counts::parse(survival)?,
                })
            })
            .ok_or_else(|| BadRule::Malformed(excerpt(text)))
    }
}

/// The rules that both players follow for one step.
pub type Rules = PerPlayer<Rule>;

impl Rules {
    pub const LIFE: Self = Self {
        red: Rule::LIFE,
        blue: Rule::LIFE,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_life_is_life() {
        for spelling in ["B3/S23", "b3/s23", "23/3", "S23/B3", "B3S23", "B3/S32"] {
            assert_eq!(spelling.parse(), Ok(Rule::LIFE), "{spelling}");
        }
    }

    #[test]
    fn other_text_is_refused() {
        for text in ["", "B9/S2", "B3", "Life", "B3/S2a", "23/3/4"] {
            assert!(text.parse::<Rule>().is_err(), "{text}");
        }
    }
}
