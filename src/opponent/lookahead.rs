//! What each power-up would gain at each generation to come, if nobody presses before.

use super::{Advice, FieldSample};
use crate::game::{Game, Press, Presses, Settings, Slot};
use crate::life::{Generation, PerPlayer, Player};

/// One generation of a player's lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneStep {
    pub generation: Generation,
    /// The advice for each slot. It is `None` where the power-up cannot be fired.
    pub advice: [Option<Advice>; Slot::ALL.len()],
}

/// A copy of the match that runs ahead of it.
pub struct Lookahead {
    sample: FieldSample,
    settings: Settings,
    presses: Presses,
    generation: Generation,
    /// The generation at which the copy ends, as far as that is known.
    last_generation: Generation,
}

impl Lookahead {
    pub fn new(game: &Game, sample: FieldSample) -> Self {
        Self {
            sample: sample.expecting(game.drops().at(game.generation), game.generation),
            settings: game.settings().clone(),
            presses: game.presses().latest(),
            generation: game.generation,
            last_generation: game.last_generation(),
        }
    }

    /// Gives the generation that it would judge next, or `None` if the match will be over by then.
    pub fn next_generation(&self) -> Option<Generation> {
        Some(self.generation).filter(|&next| next < self.last_generation)
    }

    /// Judges one generation for the players who want it, and moves on.
    pub fn step(&mut self, wanted: PerPlayer<bool>) -> PerPlayer<LaneStep> {
        let generation = self.generation;
        let span = generation..self.last_generation.min(generation + Advice::GENERATIONS);
        let undisturbed = self.presses.schedule(span.clone());
        let waited = self.sample.cells_after(&undisturbed, &self.settings);
        let advise = |player: Player, slot| {
            let mut presses = wanted[player].then(|| self.presses.clone())?;
            presses.add(Press::new(generation, player, slot)).ok()?;
            let fired = self.sample.cells_after(&presses.schedule(span.clone()), &self.settings);
            Some(Advice::compare(player, fired, waited))
        };
        let steps = PerPlayer::from_fn(|player| LaneStep {
            generation,
            advice: Slot::ALL.map(|slot| advise(player, slot)),
        });
        self.generation += 1;
        if !self.sample.follow(&undisturbed[..1], &self.settings) {
            self.last_generation = self.generation;
        }
        steps
    }
}
