//! What a file's numbered states mean.

use super::Defect;
use crate::life::Player;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum States {
    #[default]
    Colours,
    /// The states of the LifeHistory family, where odd ones are alive and the rest are dead cells with a past.
    History,
}

impl States {
    pub fn owner(self, state: u32) -> Result<Option<Player>, Defect> {
        match state {
            _ if self == Self::History => Ok((state % 2 == 1).then_some(Player::Red)),
            0 => Ok(None),
            1 => Ok(Some(Player::Red)),
            2 => Ok(Some(Player::Blue)),
            _ => Err(Defect::TooManyStates),
        }
    }
}
