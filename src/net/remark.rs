//! The few things that a player can say to a rival elsewhere.

use serde::{Deserialize, Serialize};

/// All that one player can say to the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Remark {
    Hello,
    GoodLuck,
    NiceOne,
    Oops,
    OneMoment,
    GoodGame,
    NotNow,
}

impl Remark {
    pub const ALL: [Self; 7] = [
        Self::Hello,
        Self::GoodLuck,
        Self::NiceOne,
        Self::Oops,
        Self::OneMoment,
        Self::GoodGame,
        Self::NotNow,
    ];

    pub fn text(self) -> &'static str {
        match self {
            Self::Hello => "Hello",
            Self::GoodLuck => "Good luck",
            Self::NiceOne => "Nice one",
            Self::Oops => "Oops",
            Self::OneMoment => "One moment",
            Self::GoodGame => "Good game",
            Self::NotNow => "Not now",
        }
    }
}
