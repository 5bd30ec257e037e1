//! The matches between people who have names, from which each pair's score follows.

use serde::{Deserialize, Serialize};

use crate::game::{Name, Outcome, Score, Settings};
use crate::life::{PerPlayer, Player};

/// One match between two people.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bout {
    /// The winner's name first, if there was one.
    players: [Name; 2],
    drawn: bool,
}

/// Gives the names of a match's players, if they are two different people.
pub fn rivals(settings: &Settings) -> Option<PerPlayer<&Name>> {
    let name_of = |player: Player| {
        settings.names[player]
            .as_ref()
            .filter(|_| settings.seats[player].is_human())
    };
    let (red, blue) = (name_of(Player::Red)?, name_of(Player::Blue)?);
    (!red.is_like(blue)).then_some(PerPlayer { red, blue })
}

impl Bout {
    pub fn new(rivals: PerPlayer<&Name>, outcome: Outcome) -> Self {
        let first = if let Outcome::Win(winner) = outcome {
            winner
        } else {
            Player::Red
        };
        Self {
            players: [rivals[first].clone(), rivals[first.rival()].clone()],
            drawn: outcome == Outcome::Draw,
        }
    }

    /// Gives its outcome by the colours that two people have now, or `None` if it was not between them.
    fn outcome_for(&self, rivals: PerPlayer<&Name>) -> Option<Outcome> {
        let [first, second] = &self.players;
        let is_first = |&player: &Player| first.is_like(rivals[player]) && second.is_like(rivals[player.rival()]);
        let first = Player::BOTH.into_iter().find(is_first)?;
        Some(if self.drawn { Outcome::Draw } else { Outcome::Win(first) })
    }

    /// Adds up the bouts between two people, whichever colours they had.
    pub fn score<'a>(bouts: impl Iterator<Item = &'a Self>, rivals: PerPlayer<&Name>) -> Score {
        let mut score = Score::default();
        bouts
            .filter_map(|bout| bout.outcome_for(rivals))
            .for_each(|outcome| score.add(outcome));
        score
    }
}
