//! What a player needs, besides the replay, to take a network match up again. It holds secrets, so it is a file apart.

use super::{Invite, Place, PlacementHash, Proposal, Salt, Seal, SeatKey, Standstill, Stop, Terms};
use crate::game::{Choice, Press, Rematch};
use crate::life::{Generation, Player};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Host(Place),
    /// The host may or may not have given it the seat.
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
    /// How the host started this match, if it is a rematch.
    pub rematch: Option<Rematch>,
    pub proposals: Vec<(Proposal, PlacementHash)>,
    /// The share of a fill's seed that this end has sealed.
    pub share: Option<Salt>,
    pub rivals_sealed_share: Option<Seal>,
    pub presses: Vec<Press>,
    /// No promise has gone further.
    pub ceiling: Generation,
    /// The last choice that this end has sealed.
    pub choice: Option<(Generation, Choice, Salt)>,
    pub rivals_sealed_choice: Option<(Generation, Seal)>,
    /// The number of pauses that this end has had.
    pub pauses: u32,
    /// An offer that the rival has not answered.
    pub offer: Option<Generation>,
    pub count: Option<Generation>,
    pub stop: Option<Stop>,
    pub standstill: Standstill,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRecord {
    pub role: Role,
    pub invite: Invite,
    pub key: SeatKey,
    /// Every salt of this end follows from it.
    pub salt: Salt,
    pub terms: Terms,
    pub commitments: Commitments,
}

impl SeatRecord {
    pub const LONGEST: u64 = 1 << 20;
}
