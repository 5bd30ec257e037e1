//! How a match ends.

use serde::{Deserialize, Serialize};

use crate::life::{Player, Population};

/// Who has won a match, if anybody has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    Win(Player),
    Draw,
}

impl Outcome {
    /// Gives the outcome of a count, in which more live cells win. That covers extinction too.
    pub fn by_count(population: Population) -> Self {
        Player::BOTH
            .into_iter()
            .find(|&player| population[player] > population[player.rival()])
            .map_or(Self::Draw, Self::Win)
    }

    #[cfg(feature = "desktop")]
    pub fn id(self) -> &'static str {
        match self {
            Self::Win(player) => player.id(),
            Self::Draw => "draw",
        }
    }
}

/// Why a match has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    Extinction,
    /// Somebody pressed Esc. Over the network, that is a count that both agreed to.
    Esc,
    Limit,
    /// This player has resigned.
    Resignation(Player),
    /// This player stayed away, and the other stopped the match. That is one end's word, so there is no outcome.
    Abandonment(Player),
}

impl Reason {
    pub fn id(self) -> &'static str {
        match self {
            Self::Extinction => "extinction",
            Self::Esc => "esc",
            Self::Limit => "limit",
            Self::Resignation(_) => "resignation",
            Self::Abandonment(_) => "abandonment",
        }
    }

    /// Gives the player who has resigned or stayed away.
    pub fn quitter(self) -> Option<Player> {
        match self {
            Self::Resignation(player) | Self::Abandonment(player) => Some(player),
            Self::Extinction | Self::Esc | Self::Limit => None,
        }
    }

    /// Whether a player ended the match, rather than the rules.
    pub fn is_chosen(self) -> bool {
        !matches!(self, Self::Extinction | Self::Limit)
    }

    /// Gives the outcome of a match that ends so with these cells, or `None` for an unconfirmed one.
    pub fn outcome(self, population: Population) -> Option<Outcome> {
        match self {
            Self::Abandonment(_) => None,
            Self::Resignation(loser) => Some(Outcome::Win(loser.rival())),
            Self::Extinction | Self::Esc | Self::Limit => Some(Outcome::by_count(population)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// Who has won, or `None` if the match is unconfirmed.
    pub outcome: Option<Outcome>,
    pub reason: Reason,
}
