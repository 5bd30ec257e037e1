//! What a player does, whoever or whatever the player is.

use super::{Choice, Move, Press, Slot};
use crate::life::{Generation, Player};

/// Something that a player can do in a match.
#[cfg_attr(not(program), expect(dead_code, reason = "only a person places, stops or resigns"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Act {
    Place(Move),
    Undo,
    Play,
    Press(Slot),
    /// Spends reinforcements.
    Drop(Move),
    /// Takes the shared pointer for a drop, which stops the field, or gives it up again.
    TogglePointer,
    /// Lets a turn go by, in a match in turns.
    Pass,
    Esc,
    Resign,
}

/// An act, with who made it and when. It may come from a person, the computer or a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Input {
    pub player: Player,
    /// The generation that it is meant for. If the match has passed it, it counts at the present one.
    pub generation: Generation,
    pub act: Act,
}

impl Input {
    /// Makes an input for the placement, where no generation has passed.
    pub fn before_play(player: Player, act: Act) -> Self {
        Self {
            player,
            generation: 0,
            act,
        }
    }
}

impl From<Choice> for Act {
    fn from(choice: Choice) -> Self {
        choice.slot().map_or(Self::Pass, Self::Press)
    }
}

impl From<Press> for Input {
    fn from(press: Press) -> Self {
        Self {
            player: press.player,
            generation: press.generation,
            act: Act::Press(press.slot),
        }
    }
}
