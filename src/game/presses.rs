//! The accepted presses of a match. Every rule and cooldown, at any generation, follows from them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::chances::Chances;
use super::{Choice, PowerUps, Refusal, Settings, Slot};
use crate::life::{Generation, PerPlayer, Player, Rule, Rules};

/// The firing of one power-up by one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Press {
    pub generation: Generation,
    pub player: Player,
    pub slot: Slot,
}

impl Choice {
    pub fn press(self, player: Player, generation: Generation) -> Option<Press> {
        self.slot().map(|slot| Press::new(generation, player, slot))
    }
}

impl Press {
    pub fn new(generation: Generation, player: Player, slot: Slot) -> Self {
        Self {
            generation,
            player,
            slot,
        }
    }
}

/// How a player's power-up stands, with the generations that are left of that state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    Ready,
    Active { left: u32 },
    Cooling { left: u32 },
}

/// The accepted presses of a match, in order, with the power-ups that they fire.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Presses {
    power_ups: PowerUps,
    pub base_rule: Rule,
    chances: Chances,
    list: Vec<Press>,
    /// The generations of `list` again, by player and slot, for binary search.
    times: PerPlayer<[Vec<Generation>; Slot::ALL.len()]>,
}

impl Presses {
    pub fn new(power_ups: PowerUps) -> Self {
        Self {
            power_ups,
            base_rule: Rule::LIFE,
            chances: Chances::ALWAYS,
            list: Vec::new(),
            times: PerPlayer::default(),
        }
    }

    pub fn of(settings: &Settings) -> Self {
        Self {
            base_rule: settings.base_rule,
            chances: Chances::of(settings),
            ..Self::new(settings.power_ups.clone())
        }
    }

    /// Gives the first generation from this one on at which a press can count.
    pub fn next_chance(&self, generation: Generation) -> Generation {
        self.chances.next(generation)
    }

    pub fn list(&self) -> &[Press] {
        &self.list
    }

    /// Gives a player's last press of a power-up, at or before a generation.
    pub fn last_of(&self, player: Player, slot: Slot, generation: Generation) -> Option<Press> {
        let times = &self.times[player][slot.index()];
        let &generation = times[..times.partition_point(|&time| time <= generation)].last()?;
        Some(Press::new(generation, player, slot))
    }

    /// Gives a copy with only the presses that can still matter, for trying out later ones.
    pub fn latest(&self) -> Self {
        self.as_at(Generation::MAX)
    }

    fn as_at(&self, generation: Generation) -> Self {
        let last = |player, slot| {
            self.last_of(player, slot, generation)
                .map(|press| press.generation)
                .into_iter()
                .collect()
        };
        let times = PerPlayer::from_fn(|player| Slot::ALL.map(|slot| last(player, slot)));
        Self {
            power_ups: self.power_ups.clone(),
            list: Vec::new(),
            times,
            ..*self
        }
    }

    pub fn forget_from(&mut self, generation: Generation) {
        self.list.retain(|press| press.generation < generation);
        for times in self.times.red.iter_mut().chain(&mut self.times.blue) {
            times.retain(|&time| time < generation);
        }
    }

    pub fn readiness(&self, player: Player, slot: Slot, generation: Generation) -> Readiness {
        let Some(pressed) = self.last_of(player, slot, generation) else {
            return Readiness::Ready;
        };
        let power_up = &self.power_ups[slot];
        match u32::try_from(generation - pressed.generation) {
            Ok(age) if age < power_up.duration => Readiness::Active {
                left: power_up.duration - age,
            },
            Ok(age) if age < power_up.duration + power_up.cooldown => Readiness::Cooling {
                left: power_up.duration + power_up.cooldown - age,
            },
            _ => Readiness::Ready,
        }
    }

    pub fn active(&self, player: Player, generation: Generation) -> Option<Slot> {
        self.power_ups
            .slots()
            .find(|&slot| matches!(self.readiness(player, slot, generation), Readiness::Active { .. }))
    }

    /// Checks that a press would be accepted.
    pub fn check(&self, press: Press) -> Result<(), Refusal> {
        if press.slot.index() >= self.power_ups.list().len() {
            return Err(Refusal::Unknown);
        }
        self.chances.check(press.generation)?;
        if self.active(press.player, press.generation).is_some() {
            Err(Refusal::Busy)
        } else if self.readiness(press.player, press.slot, press.generation) != Readiness::Ready {
            Err(Refusal::Cooling)
        } else {
            Ok(())
        }
    }

    /// Accepts a press, or says why not. Presses must arrive in order of generation.
    pub fn add(&mut self, press: Press) -> Result<(), Refusal> {
        debug_assert!(self.list.last().is_none_or(|last| last.generation <= press.generation));
        self.check(press)?;
        self.list.push(press);
        self.times[press.player][press.slot.index()].push(press.generation);
        Ok(())
    }

    /// Gives the rules of the steps that start at these generations.
    pub fn schedule(&self, generations: Range<Generation>) -> Vec<Rules> {
        let rules_at = |generation| {
            Rules::from_fn(|player| {
                self.active(player, generation)
                    .map_or(self.base_rule, |slot| self.power_ups[slot].rule)
            })
        };
        generations.map(rules_at).collect()
    }
}

#[cfg(program)]
impl Presses {
    pub fn power_ups(&self) -> &PowerUps {
        &self.power_ups
    }

    pub fn up_to(&self, generation: Generation) -> &[Press] {
        &self.list[..self.list.partition_point(|press| press.generation <= generation)]
    }

    pub fn within(&self, generations: Range<Generation>) -> &[Press] {
        let index = |generation| self.list.partition_point(|press| press.generation < generation);
        &self.list[index(generations.start)..index(generations.end.max(generations.start))]
    }

    /// Gives the rules up to `end` as they would have been with one more press. Later presses stay, if they still can.
    pub fn schedule_with(&self, press: Press, end: Generation) -> Option<Vec<Rules>> {
        self.check(press).ok()?;
        self.schedule_choosing(press.player, press.slot.into(), press.generation..end)
    }

    /// Gives the rules of a span, had a player chosen this at its start, or `None` if that was not possible. The other
    /// presses stay, if they still can.
    pub fn schedule_choosing(&self, player: Player, choice: Choice, span: Range<Generation>) -> Option<Vec<Rules>> {
        let mut changed = self.as_at(span.start.saturating_sub(1));
        changed.forget_from(span.start);
        if let Some(press) = choice.press(player, span.start) {
            changed.add(press).ok()?;
        }
        for &other in self.within(span.clone()) {
            if (other.player, other.generation) != (player, span.start) {
                changed.add(other).ok();
            }
        }
        Some(changed.schedule(span))
    }

    /// Gives the presses of a player who holds these power-ups' keys down over a span. Each fires as soon as it can,
    /// and of two that can, the first.
    pub fn while_held(&self, player: Player, held: &[Slot], span: Range<Generation>) -> Vec<Press> {
        let mut later = self.latest();
        let tries = span.flat_map(|generation| held.iter().map(move |&slot| Press::new(generation, player, slot)));
        tries.filter(|&press| later.add(press).is_ok()).collect()
    }

    /// Spells a press as `--press` takes it.
    #[cfg(not(target_family = "wasm"))]
    pub fn describe(&self, press: Press) -> String {
        format!(
            "{}:{}:{}",
            press.generation,
            press.player.id(),
            self.power_ups[press.slot].name.to_lowercase()
        )
    }
}
