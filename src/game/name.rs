//! The names of people.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::platform::text::is_invisible;

/// What a player is called. It is one line that can be shown as it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    pub const LONGEST: usize = 20;

    /// Reads what was typed into a box, which may be left empty.
    #[cfg(program)]
    pub fn typed(text: &str) -> Result<Option<Self>, BadName> {
        (!text.trim().is_empty()).then(|| text.parse()).transpose()
    }

    /// Whether two names are one person's, however they were capitalised.
    #[cfg(program)]
    pub fn is_like(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

/// Why a text cannot be a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadName {
    #[error("a name has 1 to {} characters", Name::LONGEST)]
    Length,
    #[error("a name has no characters that cannot be seen")]
    Invisible,
}

impl FromStr for Name {
    type Err = BadName;

    fn from_str(text: &str) -> Result<Self, BadName> {
        let name = text.trim();
        if !(1..=Self::LONGEST).contains(&name.chars().count()) {
            Err(BadName::Length)
        } else if name.contains(|c: char| c.is_control() || is_invisible(c)) {
            Err(BadName::Invisible)
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl TryFrom<String> for Name {
    type Error = BadName;

    fn try_from(text: String) -> Result<Self, BadName> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
