//! A match in play.

use super::{Drops, Ending, Entry, LogError, MatchLog, Press, Presses, Readiness, Reason, Settings, Slot};
use crate::life::{Generation, Player, Population};

/// A match at one generation: its log, how far it has got, and the live cells there.
#[derive(Clone, Debug)]
pub struct Game {
    /// All that has happened. In a replay it also holds what lies ahead.
    log: MatchLog,
    pub generation: Generation,
    pub population: Population,
}

impl Game {
    /// Makes a game at generation 0, with no field counted yet.
    pub fn new(log: MatchLog) -> Self {
        Self {
            log,
            generation: 0,
            population: Population::default(),
        }
    }

    pub fn log(&self) -> &MatchLog {
        &self.log
    }

    pub fn settings(&self) -> &Settings {
        self.log.settings()
    }

    pub fn presses(&self) -> &Presses {
        self.log.presses()
    }

    pub fn drops(&self) -> &Drops {
        self.log.drops()
    }

    /// Gives the cells that a player has saved by now.
    pub fn saved(&self, player: Player) -> u64 {
        self.drops().saved(player, self.generation)
    }

    pub fn apply(&mut self, entry: Entry) -> Result<(), LogError> {
        self.log.apply(entry)
    }

    /// Gives a match that goes on from here, whatever came later.
    #[cfg(not(target_family = "wasm"))]
    pub fn branch(&self) -> Self {
        Self {
            log: self.log.until(self.generation),
            ..*self
        }
    }

    /// Gives the generation at which a player ended the match.
    fn stopped_at(&self) -> Option<Generation> {
        self.log
            .end()
            .is_some_and(Reason::is_chosen)
            .then(|| self.log.reached())
    }

    /// Gives the generation that the match cannot pass.
    pub fn last_generation(&self) -> Generation {
        self.stopped_at()
            .or(self.settings().limit)
            .unwrap_or(Settings::MOST_GENERATIONS)
    }

    pub fn ending(&self) -> Option<Ending> {
        let reason = if !self.settings().is_open_ended && self.population.has_extinction() {
            Reason::Extinction
        } else if self.generation < self.last_generation() {
            return None;
        } else {
            self.log
                .end()
                .filter(|reason| reason.is_chosen())
                .unwrap_or(Reason::Limit)
        };
        Some(Ending {
            outcome: reason.outcome(self.population),
            reason,
        })
    }

    /// Gives the power-ups that a player could fire now.
    pub fn ready_slots(&self, player: Player) -> impl Iterator<Item = Slot> {
        let press = move |slot| Press::new(self.generation, player, slot);
        self.settings()
            .power_ups
            .slots()
            .filter(move |&slot| self.presses().check(press(slot)).is_ok())
    }

    /// Gives the first generation at which a player could fire a power-up, unless they fire another first.
    pub fn ready_at(&self, player: Player, slot: Slot) -> Generation {
        let power_ups = &self.settings().power_ups;
        let wait = |other: Slot| match self.presses().readiness(player, other, self.generation) {
            Readiness::Active { left } if other == slot => left + power_ups[slot].cooldown,
            Readiness::Active { left } => left,
            Readiness::Cooling { left } if other == slot => left,
            Readiness::Cooling { .. } | Readiness::Ready => 0,
        };
        let longest_wait = Generation::from(power_ups.slots().map(wait).max().unwrap_or(0));
        self.presses().next_chance(self.generation + longest_wait)
    }
}
