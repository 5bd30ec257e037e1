//! What becomes of a match between two machines, which have no referee.

use serde::{Deserialize, Serialize};

use crate::game::{MatchLog, Outcome, Score};
use crate::life::{Generation, PerPlayer, Player};

/// The result of a match, and whether it enters the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    /// A result that follows from both players' inputs.
    Counted(Outcome),
    /// A result that rests on one machine's word. The outcome only says who was ahead.
    Unconfirmed(Outcome),
}

impl Finish {
    /// Gives the result in a log, or `None` while the log has no end.
    pub fn of(log: &MatchLog) -> Option<Self> {
        let (reason, population) = (log.end()?, log.checkpoints().last()?.population);
        let unconfirmed = Self::Unconfirmed(Outcome::by_count(population));
        Some(reason.outcome(population).map_or(unconfirmed, Self::Counted))
    }

    pub fn is_counted(self) -> bool {
        matches!(self, Self::Counted(_))
    }
}

/// The results of a run of matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    pub score: Score,
    /// Who was ahead in the matches that never enter the score.
    pub unconfirmed: Score,
}

impl Tally {
    pub fn with(mut self, finish: Option<Finish>) -> Self {
        match finish {
            Some(Finish::Counted(outcome)) => self.score.add(outcome),
            Some(Finish::Unconfirmed(outcome)) => self.unconfirmed.add(outcome),
            None => {}
        }
        self
    }
}

/// Whether a match stands still with no result. It only ever grows, so two ends agree once each has heard the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standstill {
    /// The number of halts and of agreements to play on. It is odd while the match is halted.
    pub round: u32,
    /// Who has halted in this round.
    pub halted_by: PerPlayer<bool>,
    /// The first generation at which the fields are known to differ. Nothing is played on after that.
    pub differs_at: Option<Generation>,
}

impl Standstill {
    pub fn is_halted(self) -> bool {
        self.round % 2 == 1
    }

    pub fn stops_play(self) -> bool {
        self.is_halted() || self.differs_at.is_some()
    }

    /// Gives the next round, in which this player has halted the match.
    pub fn with_halt_by(self, player: Player) -> Self {
        Self {
            halted_by: PerPlayer::from_fn(|halter| halter == player),
            ..self.next_round()
        }
    }

    pub fn next_round(self) -> Self {
        Self {
            round: self.round + 1,
            halted_by: PerPlayer::default(),
            ..self
        }
    }

    /// Gives what follows from knowing both standstills.
    pub fn merged_with(self, other: Self) -> Self {
        let round = self.round.max(other.round);
        let has_halt = |end: &Self, player| end.round == round && end.halted_by[player];
        Self {
            round,
            halted_by: PerPlayer::from_fn(|player| has_halt(&self, player) || has_halt(&other, player)),
            differs_at: self.differs_at.into_iter().chain(other.differs_at).min(),
        }
    }
}

/// What playing its own record again on the processor has shown one end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Soundness {
    /// There was no reason to try.
    Unchecked,
    Sound,
    Faulty,
}

/// One end's account of how the match has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FinalReport {
    pub generation: Generation,
    pub finish: Finish,
    pub soundness: Soundness,
}
