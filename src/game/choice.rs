//! What a player does with a turn.

use serde::{Deserialize, Serialize};

#[cfg(program)]
use super::PowerUps;
use super::Slot;

/// What a player does with one turn of a match in turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choice {
    Fire(Slot),
    Pass,
}

impl Choice {
    /// Gives the choices of a match in the order of their keys.
    #[cfg(program)]
    pub fn all(power_ups: &PowerUps) -> impl Iterator<Item = Self> + use<> {
        power_ups.slots().map(Self::Fire).chain([Self::Pass])
    }

    pub fn slot(self) -> Option<Slot> {
        match self {
            Self::Fire(slot) => Some(slot),
            Self::Pass => None,
        }
    }
}

impl From<Slot> for Choice {
    fn from(slot: Slot) -> Self {
        Self::Fire(slot)
    }
}
