//! The score over a run of rematches.

use serde::{Deserialize, Serialize};

use super::Outcome;
use crate::life::PerPlayer;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    pub wins: PerPlayer<u32>,
    pub draws: u32,
}

impl Score {
    pub fn add(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Win(player) => self.wins[player] += 1,
            Outcome::Draw => self.draws += 1,
        }
    }
}
