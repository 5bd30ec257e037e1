//! How a match ends.

use crate::life::{Player, Population};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Player),
    Draw,
}

impl Outcome {
    /// More live cells win. That covers extinction too.
    pub fn by_count(population: Population) -> Self {
        Player::BOTH
            .into_iter()
            .find(|&player| population[player] > population[player.rival()])
            .map_or(Self::Draw, Self::Win)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Win(player) => player.id(),
            Self::Draw => "draw",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Extinction,
    /// Somebody pressed Esc. Over the network, that is a count that both agreed to.
    Esc,
    Limit,
    /// This player has resigned.
    Resignation(Player),
    /// This player stayed away, and the other stopped the match. The outcome is the claimant's, but scores nothing.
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

    /// Who loses, whatever the count.
    pub fn loser(self) -> Option<Player> {
        match self {
            Self::Resignation(player) | Self::Abandonment(player) => Some(player),
            Self::Extinction | Self::Esc | Self::Limit => None,
        }
    }

    /// Whether a player ended the match, rather than the rules.
    pub fn is_chosen(self) -> bool {
        !matches!(self, Self::Extinction | Self::Limit)
    }

    pub fn outcome(self, population: Population) -> Outcome {
        self.loser()
            .map_or(Outcome::by_count(population), |loser| Outcome::Win(loser.rival()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: Reason,
}

impl Ending {
    pub fn is_unconfirmed(self) -> bool {
        matches!(self.reason, Reason::Abandonment(_))
    }
}
