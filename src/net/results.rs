//! What becomes of a match between two machines, which have no referee.

use std::fmt;

use crate::formats::Words;
use crate::game::{MatchLog, Outcome, Score};
use crate::life::{Generation, PerPlayer, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// It follows from both players' inputs.
    Counted(Outcome),
    /// It rests on one machine's word. The outcome only says who was ahead.
    Unconfirmed(Outcome),
}

impl Finish {
    /// Gives `None` while the log has no end.
    pub fn of(log: &MatchLog) -> Option<Self> {
        let (reason, population) = (log.end()?, log.checkpoints().last()?.population);
        let unconfirmed = Self::Unconfirmed(Outcome::by_count(population));
        Some(reason.outcome(population).map_or(unconfirmed, Self::Counted))
    }

    pub fn is_counted(self) -> bool {
        matches!(self, Self::Counted(_))
    }

    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, String> {
        let kind = match words.text()? {
            "counted" => Self::Counted,
            "unconfirmed" => Self::Unconfirmed,
            _ => return Err("a result is counted or unconfirmed".into()),
        };
        Ok(kind(match words.text()? {
            "draw" => Outcome::Draw,
            player => Outcome::Win(
                player
                    .parse::<crate::life::Player>()
                    .map_err(|error| error.to_string())?,
            ),
        }))
    }
}

impl fmt::Display for Finish {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Counted(outcome) => write!(f, "counted {}", outcome.id()),
            Self::Unconfirmed(outcome) => write!(f, "unconfirmed {}", outcome.id()),
        }
    }
}

/// The results of a run of matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// A tally of the first protocol has only the score.
    pub(super) fn read(words: &mut Words<'_>) -> Result<Self, String> {
        let score = read_score(words)?;
        let unconfirmed = words.has_more().then(|| read_score(words)).transpose()?;
        Ok(Self {
            score,
            unconfirmed: unconfirmed.unwrap_or_default(),
        })
    }
}

/// No run is this long, and no sum of such counts overflows.
pub(super) fn read_count(words: &mut Words<'_>) -> Result<u32, String> {
    Ok(words.parse::<u16>()?.into())
}

fn read_score(words: &mut Words<'_>) -> Result<Score, String> {
    Ok(Score {
        wins: PerPlayer {
            red: read_count(words)?,
            blue: read_count(words)?,
        },
        draws: read_count(words)?,
    })
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |Score { wins, draws }| format!("{} {} {draws}", wins.red, wins.blue);
        write!(f, "{} {}", text(self.score), text(self.unconfirmed))
    }
}

/// Whether a match stands still with no result. It only ever grows, so two ends agree once each has heard the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standstill {
    /// A halt makes it odd, and playing on makes it even again.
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Soundness {
    /// There was no reason to try.
    Unchecked,
    Sound,
    Faulty,
}

/// One end's account of how the match has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinalReport {
    pub generation: Generation,
    pub finish: Finish,
    pub soundness: Soundness,
}
