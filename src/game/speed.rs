//! How fast generations pass.

use crate::platform::text::with_commas;
use std::fmt;

/// How fast generations pass. It never changes a match's result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    /// Generations a second, at least 1.
    PerSecond(u32),
    Unlimited,
}

impl Speed {
    /// Reads a speed as flags and files give it, where 0 is as fast as possible.
    pub fn from_number(rate: u32) -> Self {
        if rate == 0 {
            Self::Unlimited
        } else {
            Self::PerSecond(rate)
        }
    }

    pub fn number(self) -> u32 {
        self.rate().unwrap_or(0)
    }

    pub fn rate(self) -> Option<u32> {
        if let Self::PerSecond(rate) = self {
            Some(rate)
        } else {
            None
        }
    }

    #[cfg(program)]
    pub fn choices() -> impl DoubleEndedIterator<Item = Self> {
        [1, 2, 3, 4, 6, 10, 15, 30, 60, 120, 250, 1000]
            .into_iter()
            .map(Self::PerSecond)
            .chain([Self::Unlimited])
    }

    #[cfg(program)]
    pub fn faster(self) -> Self {
        Self::choices().find(|&speed| speed > self).unwrap_or(self)
    }

    #[cfg(program)]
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
