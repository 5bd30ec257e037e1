//! The messages of a match.

use super::{FinalReport, Remark, Salt, Seal, Standstill, Tally};
use crate::formats::replay::move_text;
use crate::game::{Choice, Move, Press, Reason, Rematch};
use crate::life::{Cell, Generation, Player};

/// The most bytes that one message may have.
pub const LONGEST_MESSAGE: usize = 1 << 20;

/// A checksum of the moves so far, which says what placement a message is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PlacementHash(pub u32);

impl PlacementHash {
    pub fn after(self, action: &Move) -> Self {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.0);
        hasher.update(move_text(action).as_bytes());
        Self(hasher.finalize())
    }
}

/// What one player cannot do alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proposal {
    /// The rival's program grants it unasked, unless its player has moved.
    Undo,
    Fill,
    Continents,
    Play,
    Rematch(Rematch),
    /// Goes on with a match that a halt has stopped.
    PlayOn,
}

const WISHES: [(Proposal, &str); 8] = [
    (Proposal::Undo, "undo"),
    (Proposal::Fill, "fill"),
    (Proposal::Continents, "continents"),
    (Proposal::Play, "play"),
    (Proposal::Rematch(Rematch::Afresh), "rematch"),
    (Proposal::Rematch(Rematch::SameOpening), "same-opening"),
    (Proposal::Rematch(Rematch::ColoursSwapped), "swap-colours"),
    (Proposal::PlayOn, "play-on"),
];

impl Proposal {
    /// The one that a move needs.
    pub fn behind(action: &Move) -> Option<Self> {
        match action {
            Move::Fill { .. } => Some(Self::Fill),
            Move::Continents { .. } => Some(Self::Continents),
            _ => None,
        }
    }

    pub fn is_fill(self) -> bool {
        matches!(self, Self::Fill | Self::Continents)
    }

    /// Whether it is about what follows a match, rather than about its placement.
    pub fn is_sequel(self) -> bool {
        matches!(self, Self::Rematch(_) | Self::PlayOn)
    }

    pub fn id(self) -> &'static str {
        WISHES
            .iter()
            .find(|(proposal, _)| *proposal == self)
            .expect("every wish is listed")
            .1
    }

    pub(super) fn with_id(id: &str) -> Result<Self, String> {
        let found = WISHES.iter().find(|(_, known)| *known == id);
        Ok(found.ok_or("the wish is unknown")?.0)
    }
}

/// An end that a player has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop {
    pub generation: Generation,
    pub reason: Reason,
}

/// Where a player stands when a connection or a match starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// The number of the match.
    pub number: u32,
    /// The results before it.
    pub tally: Tally,
    pub moves: usize,
    pub placement_hash: PlacementHash,
    /// The first generation of which the rival's presses are not known. It is `None` until play has begun.
    pub needs_from: Option<Generation>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Message {
    Sync(Standing),
    /// A move, with the number of moves before it.
    Move(usize, Move),
    /// Moves have been taken back, and this many are left.
    Undone(usize),
    Proposal(Proposal, PlacementHash),
    /// The sender will make the fill that both have proposed, and is bound to their share of its seed.
    SealedShare(Seal),
    /// The sender's share of that seed.
    Share(Salt),
    Point(Option<Cell>),
    Play,
    /// Esc in the opening countdown.
    Back,
    /// The sender stands at this generation, and is ready for a countdown.
    Ready(Generation),
    /// From the host: this many generations pass before a press counts.
    Delay(Generation),
    /// The sender's last presses before a generation. No others will come.
    Turn {
        until: Generation,
        presses: Vec<Press>,
    },
    /// The sender has a choice for the turn at this generation, and may still change it.
    Chosen(Generation),
    SealedChoice(Generation, Seal),
    /// It opens the seal, and counts as a promise for the whole turn.
    Reveal(Generation, Choice, Salt),
    /// The sender's pause with this number, counted from 1 in each match.
    Pause(u32),
    Resume,
    /// Asks the rival to end their pause.
    Insist,
    /// The sender offers a count, and promises no more than this until it is answered.
    Offer(Generation),
    Decline,
    /// The offer is accepted, and the match ends at this generation.
    Count(Generation),
    Stop(Stop),
    Check {
        generation: Generation,
        checksum: u32,
    },
    /// It follows all that the sender has had to repeat, and every change.
    Standstill(Standstill),
    /// The sender has been started again, and has played its record up to this generation.
    CatchingUp(Generation),
    /// The sender's match has finished, and its last check is sent.
    Over(FinalReport),
    Say(Remark),
    /// From the host: the number of spectators.
    Audience(usize),
    /// To a spectator: who holds the match up.
    Paused(Option<Player>),
    /// To a spectator: the match goes on after all.
    Reopen,
    /// The host starts a rematch, which has this number.
    Rematch(u32, Rematch),
    Leave,
}

impl Message {
    /// Gives as few turns as stay well within the size of a message. The presses are in order, and all before `until`.
    pub fn turns(mut presses: &[Press], until: Generation) -> Vec<Self> {
        const MOST_PRESSES: usize = 1000;
        let mut turns = Vec::new();
        while let Some(first_left_out) = presses.get(MOST_PRESSES) {
            let until = first_left_out.generation;
            let (sent, rest) = presses.split_at(presses.partition_point(|press| press.generation < until));
            turns.push(Self::Turn {
                until,
                presses: sent.to_vec(),
            });
            presses = rest;
        }
        turns.push(Self::Turn {
            until,
            presses: presses.to_vec(),
        });
        turns
    }
}
