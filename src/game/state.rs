//! A match in play, and how it ends.

use super::{Press, Presses, Refusal, Settings, Slot};
use crate::life::{Generation, Player, Population};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Player),
    Draw,
}

impl Outcome {
    /// More live cells win. That covers extinction too.
    pub fn by_count(population: Population) -> Self {
        Player::BOTH
            .into_iter()
            .find(|&player| population[player] > population[player.rival()])
            .map_or(Self::Draw, Self::Win)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Win(player) => player.id(),
            Self::Draw => "draw",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Extinction,
    Esc,
    Limit,
}

impl Reason {
    pub const ALL: [Self; 3] = [Self::Extinction, Self::Esc, Self::Limit];

    pub fn id(self) -> &'static str {
        match self {
            Self::Extinction => "extinction",
            Self::Esc => "esc",
            Self::Limit => "limit",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub settings: Settings,
    /// A script or a replay also holds presses that lie ahead.
    pub presses: Presses,
    pub generation: Generation,
    pub population: Population,
    /// The generation at which Esc ends the match.
    pub esc_at: Option<Generation>,
}

impl Game {
    pub fn new(settings: Settings, population: Population) -> Self {
        Self { presses: Presses::new(settings.power_ups.clone()), settings, generation: 0, population, esc_at: None }
    }

    /// The generation that the match cannot pass.
    pub fn last_generation(&self) -> Generation {
        [self.settings.limit, self.esc_at].into_iter().flatten().min().unwrap_or(Settings::MOST_GENERATIONS)
    }

    pub fn ending(&self) -> Option<Ending> {
        let reason = if !self.settings.sandbox && self.population.has_extinction() {
            Reason::Extinction
        } else if self.generation < self.last_generation() {
            return None;
        } else if self.esc_at == Some(self.generation) {
            Reason::Esc
        } else {
            Reason::Limit
        };
        Some(Ending { outcome: Outcome::by_count(self.population), reason })
    }

    /// Presses a power-up now.
    pub fn press(&mut self, player: Player, slot: Slot) -> Result<(), Refusal> {
        if self.ending().is_some() {
            return Err(Refusal::NotRunning);
        }
        self.presses.add(Press { generation: self.generation, player, slot })
    }

    /// The power-ups that a player could fire now.
    pub fn ready_slots(&self, player: Player) -> impl Iterator<Item = Slot> {
        let press = move |slot| Press { generation: self.generation, player, slot };
        self.settings.power_ups.slots().filter(move |&slot| self.presses.check(press(slot)).is_ok())
    }
}
