//! Running the field ahead under planned presses.

use super::FieldSample;
use crate::engine::SyncEngine;
use crate::game::{Game, Readiness, Slot};
use crate::life::{Generation, PerPlayer, Player, Rules};

/// The most generations that a forecast looks ahead.
const FARTHEST: usize = 32;

/// One player's future presses, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan(pub Vec<(Generation, Slot)>);

impl Plan {
    pub fn single(generation: Generation, slot: Slot) -> Self {
        Self(vec![(generation, slot)])
    }

    pub fn first_after(&self, generation: Generation) -> Option<Generation> {
        self.0.iter().map(|&(when, _)| when).find(|&when| when > generation)
    }

    pub fn first_at(&self, generation: Generation) -> Option<Slot> {
        self.0
            .first()
            .filter(|(when, _)| *when == generation)
            .map(|&(_, slot)| slot)
    }
}

/// The live cells that a forecast expects for the player and the rival. They are estimates where the field is sampled.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExpectedCells {
    pub own: f64,
    pub rival: f64,
}

impl ExpectedCells {
    /// Gives a share from 0, wiped out, to 1. It ranks as the ratio of own cells to the rival's does.
    pub fn share(self) -> f64 {
        if self.own + self.rival == 0.0 {
            0.5
        } else {
            self.own / (self.own + self.rival)
        }
    }
}

/// The future as one player can work it out: from the field and the cooldown bars.
pub struct Forecast<'a> {
    game: &'a Game,
    sample: &'a FieldSample,
    pub player: Player,
    /// The rules ahead if nobody presses again.
    undisturbed: [Rules; FARTHEST],
}

impl<'a> Forecast<'a> {
    pub fn new(game: &'a Game, sample: &'a FieldSample, player: Player) -> Self {
        let mut undisturbed = [Rules::both(game.settings().base_rule); FARTHEST];
        for player in Player::BOTH {
            for slot in game.settings().power_ups.slots() {
                if let Readiness::Active { left } = game.presses().readiness(player, slot, game.generation) {
                    undisturbed
                        .iter_mut()
                        .take(left as usize)
                        .for_each(|rules| rules[player] = game.settings().power_ups[slot].rule);
                }
            }
        }
        Self {
            game,
            sample,
            player,
            undisturbed,
        }
    }

    pub fn now(&self) -> Generation {
        self.game.generation
    }

    pub fn is_sampled(&self) -> bool {
        !self.sample.is_whole()
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.game.settings().power_ups.slots()
    }

    /// Gives the number of generations until the limit.
    pub fn time_left(&self) -> usize {
        let limit = self.game.settings().limit.unwrap_or(Generation::MAX);
        limit.saturating_sub(self.now()).try_into().unwrap_or(usize::MAX)
    }

    /// Gives the first generation at which a press could follow a plan.
    pub fn earliest(&self, player: Player, plan: &Plan, slot: Slot) -> Generation {
        let power_ups = &self.game.settings().power_ups;
        let after = |&(when, other): &(Generation, Slot)| {
            let cooldown = if other == slot { power_ups[slot].cooldown } else { 0 };
            when + Generation::from(power_ups[other].duration + cooldown)
        };
        plan.0
            .iter()
            .map(after)
            .fold(self.game.ready_at(player, slot), Generation::max)
    }

    /// Gives the live cells under both plans at each horizon. The horizons count from now, and must rise.
    pub fn run<const N: usize>(&self, own: &Plan, rival: &Plan, horizons: [usize; N]) -> [ExpectedCells; N] {
        let mut schedule = self.undisturbed;
        let plans = PerPlayer::from_fn(|player| if player == self.player { own } else { rival });
        for player in Player::BOTH {
            for &(when, slot) in &plans[player].0 {
                let power_up = &self.game.settings().power_ups[slot];
                let affected = schedule
                    .iter_mut()
                    .skip((when - self.now()) as usize)
                    .take(power_up.duration as usize);
                affected.for_each(|rules| rules[player] = power_up.rule);
            }
        }
        let at_extinction = self.sample.at_extinction(self.game.settings());
        let mut tallies = [ExpectedCells::default(); N];
        for (patch, weight) in &self.sample.patches {
            let (mut patch, mut done) = (patch.clone(), 0);
            for (tally, horizon) in tallies.iter_mut().zip(horizons) {
                patch.follow(&schedule[done..horizon], at_extinction);
                done = horizon;
                tally.own += weight * patch.population()[self.player] as f64;
                tally.rival += weight * patch.population()[self.player.rival()] as f64;
            }
        }
        tallies
    }
}
