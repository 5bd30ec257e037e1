//! What a press is worth, for a person to read.

use crate::game::{Settings, TURN};
use crate::life::{Generation, PerPlayer, Player};

/// How much better or worse a press leaves its player than not firing would.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Advice {
    /// The change in the player's lead, in cells.
    pub gain: i64,
    /// The lead that firing leaves.
    pub lead: i64,
    pub wipes_out: bool,
    pub wipes_out_rival: bool,
}

impl Advice {
    /// The number of generations after a press at which the cells are counted, in real time.
    pub const GENERATIONS: Generation = 16;

    /// Gives the number of generations after a press at which the cells are counted. In turns, that is at the next
    /// choice.
    pub fn horizon(settings: &Settings) -> Generation {
        if settings.in_turns { TURN } else { Self::GENERATIONS }
    }

    /// Makes the advice from the live cells in the two futures.
    pub(super) fn compare(player: Player, fired: PerPlayer<f64>, waited: PerPlayer<f64>) -> Self {
        let lead = |cells: PerPlayer<f64>| cells[player] - cells[player.rival()];
        let dies = |player| fired[player] == 0.0 && waited[player] > 0.0;
        Self {
            gain: (lead(fired) - lead(waited)).round() as i64,
            lead: lead(fired).round() as i64,
            wipes_out: dies(player),
            wipes_out_rival: dies(player.rival()),
        }
    }

    pub fn is_gain(self) -> bool {
        self.gain > 0 && !self.wipes_out
    }

    /// Gives a key to rank by. Nothing costs more than the match.
    pub fn worth(self) -> (bool, i64) {
        (!self.wipes_out, self.gain)
    }
}
