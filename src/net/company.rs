//! What makes a rival a person: a name, and a few things to say.

use std::fmt;
use std::str::FromStr;

use crate::platform::text::is_invisible;

/// What a player is called. It is one line that can be shown as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    pub const LONGEST: usize = 20;
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim();
        if !(1..=Self::LONGEST).contains(&name.chars().count()) {
            Err(format!("a name has 1 to {} characters", Self::LONGEST))
        } else if name.contains(|c: char| c.is_control() || is_invisible(c)) {
            Err("a name has no characters that cannot be seen".into())
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// All that one player can say to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remark {
    Hello,
    GoodLuck,
    NiceOne,
    Oops,
    OneMoment,
    GoodGame,
}

impl Remark {
    pub const ALL: [Self; 6] = [
        Self::Hello,
        Self::GoodLuck,
        Self::NiceOne,
        Self::Oops,
        Self::OneMoment,
        Self::GoodGame,
    ];

    pub fn text(self) -> &'static str {
        match self {
            Self::Hello => "Hello",
            Self::GoodLuck => "Good luck",
            Self::NiceOne => "Nice one",
            Self::Oops => "Oops",
            Self::OneMoment => "One moment",
            Self::GoodGame => "Good game",
        }
    }

    pub(super) fn id(self) -> String {
        self.text().to_lowercase().replace(' ', "-")
    }
}

impl FromStr for Remark {
    type Err = ();

    fn from_str(id: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|remark| remark.id() == id).ok_or(())
    }
}
