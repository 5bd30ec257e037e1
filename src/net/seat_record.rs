//! What a player needs, besides the replay, to take a network match up again. It holds secrets, so it is a file apart.

use super::{
    DropText, Invite, Place, PlacementHash, Proposal, Salt, Seal, SealedDecision, SeatKey, Standstill, Stop, Terms,
};
use crate::game::Press;
use crate::life::{Generation, Player};

/// How a player came by their seat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Host(Place),
    /// A guest who has asked for the seat, and has not heard whether the host gave it.
    Applicant,
    Guest,
}

impl Role {
    pub fn is_host(&self) -> bool {
        matches!(self, Self::Host(_))
    }

    pub fn side(&self, host_side: Player) -> Player {
        if self.is_host() { host_side } else { host_side.rival() }
    }
}

/// What a player is bound by, and the replay does not hold yet. It is written down before it is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commitments {
    /// The proposal on which the host started this match, unless it is the first.
    pub rematch: Option<Proposal>,
    pub proposals: Vec<(Proposal, PlacementHash)>,
    /// The share of a fill's seed that this end has sealed.
    pub share: Option<Salt>,
    pub rivals_sealed_share: Option<Seal>,
    pub presses: Vec<Press>,
    /// This end's drops from the replay's last generation on, of which the replay may hold some.
    pub drops: Vec<DropText>,
    /// The generation beyond which this end has promised nothing.
    pub ceiling: Generation,
    /// The last choice that this end has sealed.
    pub choice: Option<SealedDecision>,
    pub rivals_sealed_choice: Option<(Generation, Seal)>,
    /// The number of pauses that this end has had.
    pub pauses: u32,
    /// An offer that the rival has not answered.
    pub offer: Option<Generation>,
    pub count: Option<Generation>,
    pub stop: Option<Stop>,
    pub standstill: Standstill,
}

/// The contents of a seat's file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRecord {
    pub role: Role,
    pub invite: Invite,
    pub key: SeatKey,
    /// The secret from which every salt of this end follows.
    pub salt: Salt,
    pub terms: Terms,
    pub commitments: Commitments,
}

impl SeatRecord {
    /// The most bytes of a seat's file that are read.
    pub const LONGEST: u64 = 1 << 20;
}
