//! Reinforcements: the cells that the players earn during a match, and the drops on which they spend them.

use std::ops::Range;

use super::chances::Chances;
use super::{CellDrop, Misplacement, Refusal, SettingError, Settings};
#[cfg(program)]
use super::{Preset, TURN};
use crate::life::{Generation, PerPlayer, Player, Shape};

impl Settings {
    /// Accepts a number of generations as the period of reinforcements on a field.
    pub fn check_period(period: Generation, field: Shape) -> Result<Generation, SettingError> {
        if field.is_endless() {
            return Err(SettingError::EndlessReinforcements);
        }
        Self::check_limit(period).map_err(|_| SettingError::Period)
    }

    /// Gives the cells that each player earns in a period.
    pub fn income(&self) -> u64 {
        self.starting_cells.div_ceil(4)
    }

    /// Gives the first generation after this one at which the players have more to spend, if there is one.
    pub fn next_income(&self, generation: Generation) -> Option<Generation> {
        let earned_at = (generation + 1).next_multiple_of(self.reinforcements?);
        Some(Chances::of(self).next(earned_at)).filter(|&at| at < self.open_until())
    }
}

#[cfg(program)]
impl Settings {
    /// Gives the period that the window's switch sets: five seconds at the starting speed, or two turns.
    pub fn usual_period(&self) -> Generation {
        const SECONDS: Generation = 5;
        if self.in_turns {
            return 2 * TURN;
        }
        let of_preset = Preset::nearest_to(self.shape.size).speed().number().into();
        SECONDS * self.rate().unwrap_or(of_preset)
    }

    /// Switches reinforcements on, with the usual period, or off.
    pub fn with_reinforcements(self, is_on: bool) -> Self {
        Self {
            reinforcements: is_on.then(|| self.usual_period()),
            ..self
        }
    }

    /// Makes a change to the pace. Reinforcements that had the usual period get the one that is usual afterwards.
    pub fn keeping_usual_period(self, change: impl FnOnce(Self) -> Self) -> Self {
        if self.reinforcements == Some(self.usual_period()) {
            change(self).with_reinforcements(true)
        } else {
            change(self)
        }
    }
}

/// The accepted drops of a match, in order. What each player has saved, at any generation, follows from them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drops {
    field: Shape,
    chances: Chances,
    period: Option<Generation>,
    income: u64,
    /// The most that a player can save.
    most: u64,
    list: Vec<CellDrop>,
    /// The generation of each of a player's drops, with what they had left after it.
    balances: PerPlayer<Vec<(Generation, u64)>>,
}

impl Drops {
    pub fn of(settings: &Settings) -> Self {
        Self {
            field: settings.shape,
            chances: Chances::of(settings),
            period: settings.reinforcements,
            income: settings.income(),
            most: settings.starting_cells,
            list: Vec::new(),
            balances: PerPlayer::default(),
        }
    }

    pub fn list(&self) -> &[CellDrop] {
        &self.list
    }

    pub fn within(&self, generations: Range<Generation>) -> &[CellDrop] {
        let index = |generation| self.list.partition_point(|drop| drop.generation < generation);
        &self.list[index(generations.start)..index(generations.end.max(generations.start))]
    }

    pub fn at(&self, generation: Generation) -> &[CellDrop] {
        self.within(generation..generation + 1)
    }

    /// Gives the cells that a player has saved at a generation, after the drops that they have made in it.
    pub fn saved(&self, player: Player, generation: Generation) -> u64 {
        let Some(period) = self.period else { return 0 };
        let balances = &self.balances[player];
        let earlier = &balances[..balances.partition_point(|&(time, _)| time <= generation)];
        let (since, left) = earlier.last().copied().unwrap_or_default();
        let earned = (generation / period - since / period).saturating_mul(self.income);
        left.saturating_add(earned).min(self.most)
    }

    /// Gives a copy with only what can still matter, for trying out later drops.
    pub fn latest(&self) -> Self {
        Self {
            list: Vec::new(),
            balances: PerPlayer::from_fn(|player| Vec::from_iter(self.balances[player].last().copied())),
            ..*self
        }
    }

    /// Gives such a copy with some more drops, as far as they are accepted.
    pub fn latest_with<'a>(&self, more: impl IntoIterator<Item = &'a CellDrop>) -> Self {
        let mut drops = self.latest();
        for drop in more {
            drops.add(drop.clone()).ok();
        }
        drops
    }

    pub fn forget_from(&mut self, generation: Generation) {
        self.list.retain(|drop| drop.generation < generation);
        for player in Player::BOTH {
            self.balances[player].retain(|&(time, _)| time < generation);
        }
    }

    /// Checks that a drop would be accepted.
    pub fn check(&self, drop: &CellDrop) -> Result<(), Refusal> {
        self.period.ok_or(Refusal::NoReinforcements)?;
        self.chances.check(drop.generation)?;
        let (cost, left) = (drop.cost(), self.saved(drop.player, drop.generation));
        if cost > left {
            return Err(Misplacement::TooDear { cost, left }.into());
        }
        Ok(drop.check_fit(self.field)?)
    }

    /// Accepts a drop, or says why not. Drops must arrive in order of generation.
    pub fn add(&mut self, drop: CellDrop) -> Result<(), Refusal> {
        debug_assert!(self.list.last().is_none_or(|last| last.generation <= drop.generation));
        self.check(&drop)?;
        let left = self.saved(drop.player, drop.generation) - drop.cost();
        self.balances[drop.player].push((drop.generation, left));
        self.list.push(drop);
        Ok(())
    }
}

#[cfg(test)]
mod tests;
