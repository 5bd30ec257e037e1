//! A message as bytes, and the limits on what those bytes may say.
//!
//! Only the form is checked here. Whether the rules allow a message is for the match to say.

use super::{DropText, Greeting, Message, SealedDecision, Standing, Stop, Tally};
use crate::game::{Deed, Score, Settings};
use crate::life::Generation;

/// The most bytes that one message may have.
pub const LONGEST_MESSAGE: usize = 1 << 20;
/// The highest generation that can be named. No sum of such generations overflows.
pub(super) const LAST_GENERATION: Generation = 2 * Settings::MOST_GENERATIONS;
/// The most presses in one promise.
const MOST_PRESSES: usize = 1000;

/// Why some bytes are not a message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Malformed {
    #[error("a value is missing")]
    CutShort,
    #[error("that is no message")]
    Unreadable,
    #[error("a message goes on past its end")]
    Overlong,
    #[error("a number is out of range")]
    OutOfRange,
}

impl Message {
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_extend(self, Vec::new()).expect("memory takes any message")
    }

    /// Reads what a peer has sent.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Malformed> {
        match postcard::take_from_bytes::<Self>(bytes) {
            Ok((message, [])) if message.is_in_range() => Ok(message),
            Ok((_, [])) => Err(Malformed::OutOfRange),
            Ok(_) => Err(Malformed::Overlong),
            Err(postcard::Error::DeserializeUnexpectedEnd) => Err(Malformed::CutShort),
            Err(_) => Err(Malformed::Unreadable),
        }
    }

    /// Gives as few promises as hold these deeds, which are in order and all before `until`.
    pub fn promises(deeds: &[Deed], until: Generation) -> Vec<Self> {
        let mut promises = Vec::new();
        let (mut presses, mut drops, mut bytes) = (Vec::new(), Vec::new(), 0);
        for together in deeds.chunk_by(|one, next| one.generation() == next.generation()) {
            // One generation has at most two presses, and twice a player's bytes of drops.
            if presses.len() + 2 > MOST_PRESSES || bytes > DropText::MOST_BYTES {
                promises.push(Self::Promise {
                    until: together[0].generation(),
                    presses,
                    drops,
                });
                (presses, drops, bytes) = (Vec::new(), Vec::new(), 0);
            }
            for deed in together {
                match deed {
                    Deed::Press(press) => presses.push(*press),
                    Deed::Drop(drop) => {
                        bytes += DropText::bytes_of([drop]);
                        drops.push(DropText::of(drop));
                    }
                }
            }
        }
        promises.push(Self::Promise { until, presses, drops });
        promises
    }

    /// Whether its generations and counts are small enough that no sum of them overflows.
    fn is_in_range(&self) -> bool {
        match *self {
            Self::Greeting(Greeting::Terms(ref terms)) => is_count(terms.number) && is_tally(terms.tally),
            Self::Sync(Standing { tally, needs_from, .. }) => is_tally(tally) && needs_from.is_none_or(is_generation),
            Self::Promise { until, ref presses, .. } => {
                is_generation(until)
                    && presses.len() <= MOST_PRESSES
                    && presses.iter().all(|press| is_generation(press.generation))
            }
            Self::Ready(generation)
            | Self::Delay(generation)
            | Self::Chosen(generation)
            | Self::SealedChoice(generation, _)
            | Self::Reveal(SealedDecision { turn: generation, .. })
            | Self::Offer(generation)
            | Self::Count(generation)
            | Self::Stop(Stop { generation, .. })
            | Self::Check { generation, .. }
            | Self::CatchingUp(generation) => is_generation(generation),
            Self::Over(report) => is_generation(report.generation),
            Self::Standstill(standstill) => {
                is_count(standstill.round) && standstill.differs_at.is_none_or(is_generation)
            }
            Self::Pause(number) => is_count(number),
            Self::Audience(spectators) => u8::try_from(spectators).is_ok(),
            // Each is named, so that a new message cannot be forgotten here.
            Self::Greeting(_)
            | Self::Move(..)
            | Self::Undone(_)
            | Self::Proposal(..)
            | Self::SealedShare(_)
            | Self::Share(_)
            | Self::Point(_)
            | Self::Play
            | Self::Back
            | Self::Resume
            | Self::Insist
            | Self::Decline
            | Self::Say(_)
            | Self::Paused(_)
            | Self::Reopen
            | Self::Rematch(..)
            | Self::ProposeSettings(_)
            | Self::StartWith(..)
            | Self::TakeWin
            | Self::Leave => true,
        }
    }
}

fn is_generation(generation: Generation) -> bool {
    generation <= LAST_GENERATION
}

fn is_count(count: u32) -> bool {
    u16::try_from(count).is_ok()
}

fn is_tally(tally: Tally) -> bool {
    let is_score = |Score { wins, draws }| [wins.red, wins.blue, draws].into_iter().all(is_count);
    is_score(tally.score) && is_score(tally.unconfirmed)
}
