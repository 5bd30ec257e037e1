//! The computer's offer to resign a hopeless match.

use crate::game::Game;
use crate::life::{Generation, Player};

/// A position is hopeless with less than one in this many of the live cells.
const HOPELESS_ONE_IN: u64 = 10;
/// The number of hopeless generations after which the computer offers to resign.
const PATIENCE: Generation = 60;

/// The computer's offer to resign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub by: Player,
    /// Whether the match stands still for the person's answer. If they play on, they can still take the win later.
    pub awaits_answer: bool,
}

/// The spirits of a computer that plays against a person.
pub struct Morale {
    computer: Player,
    /// Whether the match can stand still for an answer. Over the network it cannot.
    can_wait: bool,
    hopeless_since: Option<Generation>,
    pub offer: Option<Offer>,
}

impl Morale {
    pub fn new(computer: Player, can_wait: bool) -> Self {
        Self {
            computer,
            can_wait,
            hopeless_since: None,
            offer: None,
        }
    }

    /// Whether hopeless generations are being counted, so that each must be looked at.
    pub fn is_counting(&self) -> bool {
        self.hopeless_since.is_some() && self.offer.is_none()
    }

    /// Makes the offer if it is due. A computer that has recovered takes it back.
    pub fn follow(&mut self, game: &Game) {
        let is_hopeless = HOPELESS_ONE_IN * game.population[self.computer] < game.population.total();
        if !is_hopeless || game.ending().is_some() {
            *self = Self::new(self.computer, self.can_wait);
            return;
        }
        let since = *self.hopeless_since.get_or_insert(game.generation);
        if game.generation >= since + PATIENCE {
            self.offer.get_or_insert(Offer {
                by: self.computer,
                awaits_answer: self.can_wait,
            });
        }
    }
}
