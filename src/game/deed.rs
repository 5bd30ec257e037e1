//! What a player can do to a match in play.

use super::{Act, CellDrop, Choice, Input, Press};
use crate::life::{Generation, Player};

/// A press or a drop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Deed {
    Press(Press),
    Drop(CellDrop),
}

impl Deed {
    pub fn generation(&self) -> Generation {
        match self {
            Self::Press(press) => press.generation,
            Self::Drop(drop) => drop.generation,
        }
    }

    #[cfg(program)]
    pub fn player(&self) -> Player {
        match self {
            Self::Press(press) => press.player,
            Self::Drop(drop) => drop.player,
        }
    }

    /// Puts it off until a generation, if it was meant for an earlier one.
    pub fn put_off_until(&mut self, earliest: Generation) {
        let (Self::Press(Press { generation, .. }) | Self::Drop(CellDrop { generation, .. })) = self;
        *generation = earliest.max(*generation);
    }

    /// Gives presses and drops as one list, in order of generation.
    pub fn merged(presses: &[Press], drops: &[CellDrop]) -> Vec<Self> {
        let presses = presses.iter().copied().map(Self::Press);
        let mut deeds: Vec<_> = drops.iter().cloned().map(Self::Drop).chain(presses).collect();
        deeds.sort_by_key(Self::generation);
        deeds
    }
}

impl From<Press> for Deed {
    fn from(press: Press) -> Self {
        Self::Press(press)
    }
}

impl From<CellDrop> for Deed {
    fn from(drop: CellDrop) -> Self {
        Self::Drop(drop)
    }
}

impl From<Deed> for Input {
    fn from(deed: Deed) -> Self {
        match deed {
            Deed::Press(press) => press.into(),
            Deed::Drop(drop) => Self {
                player: drop.player,
                generation: drop.generation,
                act: Act::Drop(drop.action().clone()),
            },
        }
    }
}

/// All that a player does with one turn of a match in turns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub choice: Choice,
    pub drops: Vec<CellDrop>,
}

impl Decision {
    pub fn deeds(&self, player: Player, turn: Generation) -> Vec<Deed> {
        Deed::merged(self.choice.press(player, turn).as_slice(), &self.drops)
    }
}
