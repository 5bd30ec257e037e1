//! A match in play, and how it ends.

use super::{Entry, LogError, MatchLog, Press, Presses, Readiness, Settings, Slot};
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
    /// Over the network, a count that both agreed to.
    Esc,
    Limit,
    /// By this player.
    Resignation(Player),
    /// This player stayed away, and the other claimed the win.
    Abandonment(Player),
}

impl Reason {
    pub fn id(self) -> &'static str {
        match self {
            Self::Extinction => "extinction",
            Self::Esc => "esc",
            Self::Limit => "limit",
            Self::Resignation(_) => "resignation",
            Self::Abandonment(_) => "abandonment",
        }
    }

    /// Who loses, whatever the count.
    pub fn loser(self) -> Option<Player> {
        match self {
            Self::Resignation(player) | Self::Abandonment(player) => Some(player),
            Self::Extinction | Self::Esc | Self::Limit => None,
        }
    }

    /// Whether a player ended the match, rather than the rules.
    pub fn is_chosen(self) -> bool {
        !matches!(self, Self::Extinction | Self::Limit)
    }

    pub fn outcome(self, population: Population) -> Outcome {
        self.loser().map_or(Outcome::by_count(population), |loser| Outcome::Win(loser.rival()))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub outcome: Outcome,
    pub reason: Reason,
}

/// A match log, and a generation in it.
#[derive(Clone, Debug)]
pub struct Game {
    /// In a replay it also holds what lies ahead.
    log: MatchLog,
    pub generation: Generation,
    pub population: Population,
}

impl Game {
    /// At generation 0, with no field counted yet.
    pub fn new(log: MatchLog) -> Self {
        Self { log, generation: 0, population: Population::default() }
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

    pub fn apply(&mut self, entry: Entry) -> Result<(), LogError> {
        self.log.apply(entry)
    }

    /// A match that goes on from here, whatever came later.
    pub fn branch(&self) -> Self {
        Self { log: self.log.until(self.generation), ..*self }
    }

    /// The generation at which a player ended the match.
    fn stopped_at(&self) -> Option<Generation> {
        self.log.end().is_some_and(Reason::is_chosen).then(|| self.log.reached())
    }

    /// The generation that the match cannot pass.
    pub fn last_generation(&self) -> Generation {
        self.stopped_at().or(self.settings().limit).unwrap_or(Settings::MOST_GENERATIONS)
    }

    pub fn ending(&self) -> Option<Ending> {
        let reason = if !self.settings().sandbox && self.population.has_extinction() {
            Reason::Extinction
        } else if self.generation < self.last_generation() {
            return None;
        } else {
            self.log.end().filter(|reason| reason.is_chosen()).unwrap_or(Reason::Limit)
        };
        Some(Ending { outcome: reason.outcome(self.population), reason })
    }

    /// The power-ups that a player could fire now.
    pub fn ready_slots(&self, player: Player) -> impl Iterator<Item = Slot> {
        let press = move |slot| Press { generation: self.generation, player, slot };
        self.settings().power_ups.slots().filter(move |&slot| self.presses().check(press(slot)).is_ok())
    }

    /// The first generation at which a player could fire a power-up, unless they fire another first.
    pub fn ready_at(&self, player: Player, slot: Slot) -> Generation {
        let power_ups = &self.settings().power_ups;
        let wait = |other: Slot| match self.presses().readiness(player, other, self.generation) {
            Readiness::Active { left } if other == slot => left + power_ups[slot].cooldown,
            Readiness::Active { left } => left,
            Readiness::Cooling { left } if other == slot => left,
            Readiness::Cooling { .. } | Readiness::Ready => 0,
        };
        self.generation + Generation::from(power_ups.slots().map(wait).max().unwrap_or(0))
    }
}
