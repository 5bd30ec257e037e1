//! What a file's numbered states mean.

use crate::life::Player;

pub const TOO_MANY_STATES: &str =
    "the pattern has more than two live states, and this game has only RED (A or o) and BLUE (B)";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum States {
    #[default]
    Colours,
    /// In the LifeHistory family odd states are alive, and the rest are dead cells with a past.
    History,
}

impl States {
    pub fn owner(self, state: u32) -> Result<Option<Player>, &'static str> {
        match state {
            _ if self == Self::History => Ok((state % 2 == 1).then_some(Player::Red)),
            0 => Ok(None),
            1 => Ok(Some(Player::Red)),
            2 => Ok(Some(Player::Blue)),
            _ => Err(TOO_MANY_STATES),
        }
    }
}
