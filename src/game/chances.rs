//! The generations at which a player may press or drop.

use super::{Refusal, Settings, TURN};
use crate::life::Generation;

/// The generations of a match at which something can count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chances {
    /// The generations from one chance to the next: 1, or the length of a turn.
    spacing: Generation,
    closes_at: Option<Generation>,
}

impl Chances {
    pub const ALWAYS: Self = Self {
        spacing: 1,
        closes_at: None,
    };

    pub fn of(settings: &Settings) -> Self {
        Self {
            spacing: if settings.in_turns { TURN } else { 1 },
            closes_at: settings.closes_at(),
        }
    }

    /// Gives the first generation from this one on at which something could count, were the match long enough.
    pub fn next(self, generation: Generation) -> Generation {
        generation.next_multiple_of(self.spacing)
    }

    pub fn check(self, generation: Generation) -> Result<(), Refusal> {
        if self.closes_at.is_some_and(|start| generation >= start) {
            Err(Refusal::Closing)
        } else if !generation.is_multiple_of(self.spacing) {
            Err(Refusal::BetweenTurns)
        } else {
            Ok(())
        }
    }
}
