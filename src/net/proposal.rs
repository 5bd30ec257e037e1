//! The things that happen only when both players have asked for them.

use serde::{Deserialize, Serialize};

use super::SettingsHash;
use crate::game::{Move, Rematch};

/// Something that one player asks for, and cannot do alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proposal {
    /// Takes the proposer's last move back. The rival's program grants it unasked, unless its player has moved.
    Undo,
    Fill,
    Continents,
    Play,
    Rematch(Rematch),
    /// Goes on with a match that a player has halted.
    PlayOn,
    /// A match with the other settings that the host has put forward.
    Settings(SettingsHash),
}

impl Proposal {
    /// Gives the proposal that a move needs, if it needs one.
    pub fn behind(action: &Move) -> Option<Self> {
        match action {
            Move::Fill { .. } => Some(Self::Fill),
            Move::Continents { .. } => Some(Self::Continents),
            _ => None,
        }
    }

    /// Gives the move that carries out a proposal to fill, with this seed.
    pub fn fill(self, seed: u64) -> Option<Move> {
        match self {
            Self::Fill => Some(Move::Fill { seed }),
            Self::Continents => Some(Move::Continents { seed }),
            _ => None,
        }
    }

    pub fn is_fill(self) -> bool {
        matches!(self, Self::Fill | Self::Continents)
    }

    /// Whether it is about what follows a match, rather than about its placement.
    pub fn is_sequel(self) -> bool {
        matches!(self, Self::Rematch(_) | Self::PlayOn | Self::Settings(_))
    }
}
