//! Running the field ahead under planned presses.

use super::FieldSample;
use crate::engine::SyncEngine;
use crate::game::{Game, Press, Readiness, Slot};
use crate::life::{Generation, PerPlayer, Player, Rules};

/// The most generations that a forecast looks ahead.
const FARTHEST: usize = 48;

/// One player's future presses, in order.
pub type Plan = Vec<Press>;

/// The future as one player can work it out: from the field and the cooldown bars.
pub struct Forecast<'a> {
    pub game: &'a Game,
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
        !self.sample.is_whole
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.game.settings().power_ups.slots()
    }

    /// Gives the number of generations until the limit.
    pub fn time_left(&self) -> usize {
        let limit = self.game.settings().limit.unwrap_or(Generation::MAX);
        limit.saturating_sub(self.now()).try_into().unwrap_or(usize::MAX)
    }

    /// Gives the number of generations in which anybody can still act.
    pub fn time_to_act(&self) -> usize {
        let left = self.game.settings().open_until().saturating_sub(self.now());
        left.try_into().unwrap_or(usize::MAX)
    }

    /// Gives the first generation at which a press could follow a plan.
    pub fn earliest(&self, player: Player, plan: &[Press], slot: Slot) -> Generation {
        let power_ups = &self.game.settings().power_ups;
        let after = |press: &Press| {
            let cooldown = if press.slot == slot {
                power_ups[slot].cooldown
            } else {
                0
            };
            press.generation + Generation::from(power_ups[press.slot].duration + cooldown)
        };
        let ready_at = self.game.ready_at(player, slot);
        plan.iter().map(after).fold(ready_at, Generation::max)
    }

    /// Gives a player's simplest plans: waiting, and firing each power-up at the first chance.
    pub fn next_moves(&self, player: Player) -> Vec<Plan> {
        let soonest = |slot| vec![Press::new(self.earliest(player, &[], slot), player, slot)];
        [Plan::new()].into_iter().chain(self.slots().map(soonest)).collect()
    }

    /// Gives the live cells under both plans at each horizon. The horizons count from now, and must rise. The cells are
    /// estimates where the field is sampled.
    pub fn run<const N: usize>(&self, own: &[Press], rival: &[Press], horizons: [usize; N]) -> [PerPlayer<f64>; N] {
        let mut schedule = self.undisturbed;
        let open_until = self.game.settings().open_until();
        for press in own.iter().chain(rival).filter(|press| press.generation < open_until) {
            let power_up = &self.game.settings().power_ups[press.slot];
            let later = schedule.iter_mut().skip((press.generation - self.now()) as usize);
            for rules in later.take(power_up.duration as usize) {
                rules[press.player] = power_up.rule;
            }
        }
        let at_extinction = self.sample.at_extinction(self.game.settings());
        let mut tallies = [PerPlayer::<f64>::default(); N];
        for (patch, weight) in &self.sample.patches {
            let (mut patch, mut done) = (patch.clone(), 0);
            for (tally, horizon) in tallies.iter_mut().zip(horizons) {
                patch.follow(&schedule[done..horizon], at_extinction);
                done = horizon;
                tally.red += weight * patch.population().red as f64;
                tally.blue += weight * patch.population().blue as f64;
            }
        }
        tallies
    }

    /// Gives the player's share of the cells of a [run](Self::run), from 0, wiped out, to 1. It ranks as the ratio of
    /// own cells to the rival's does.
    pub fn shares<const N: usize>(&self, own: &[Press], rival: &[Press], horizons: [usize; N]) -> [f64; N] {
        self.run(own, rival, horizons).map(|cells| {
            let total = cells.red + cells.blue;
            if total == 0.0 { 0.5 } else { cells[self.player] / total }
        })
    }
}
