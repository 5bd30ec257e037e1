//! What a player needs, besides the replay, to take a network match up again. It holds secrets, so it is a file apart.

use std::fmt;
use std::net::SocketAddr;
use std::str::FromStr;

use super::{Invite, Message, PlacementHash, Proposal, SeatKey, Stop, Terms};
use crate::formats::Words;
use crate::game::{Press, Rematch};
use crate::life::{Generation, Player};

const MAGIC: &str = "life-for-two seat";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// The host, with the address that it listens on.
    Host(SocketAddr),
    /// The host may or may not have given it the seat.
    Applicant,
    Guest,
}

impl Role {
    pub fn side(self, host_side: Player) -> Player {
        if let Self::Host(_) = self {
            host_side
        } else {
            host_side.rival()
        }
    }
}

/// What a player has told the rival, and the replay does not hold yet. It is written down before it is sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Commitments {
    /// How the host started this match, if it is a rematch.
    pub rematch: Option<Rematch>,
    pub proposals: Vec<(Proposal, PlacementHash)>,
    pub presses: Vec<Press>,
    /// No promise has gone further.
    pub ceiling: Generation,
    pub offer: Option<Generation>,
    pub stop: Option<Stop>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatRecord {
    pub role: Role,
    pub invite: Invite,
    pub key: SeatKey,
    pub terms: Terms,
    pub commitments: Commitments,
}

impl SeatRecord {
    pub const LONGEST: u64 = 1 << 20;
}

impl fmt::Display for SeatRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        match self.role {
            Role::Host(address) => writeln!(f, "host {address}")?,
            Role::Applicant => writeln!(f, "applicant")?,
            Role::Guest => writeln!(f, "guest")?,
        }
        writeln!(f, "{} {}", self.invite.address, self.key)?;
        writeln!(f, "{}", serde_json::json!(self.invite.code.as_str()))?;
        let Commitments {
            rematch,
            proposals,
            presses,
            ceiling,
            offer,
            stop,
        } = &self.commitments;
        let said = rematch
            .map(|kind| Message::Rematch(self.terms.number, kind))
            .into_iter();
        let said = said.chain(
            proposals
                .iter()
                .map(|&(proposal, placement_hash)| Message::Proposal(proposal, placement_hash)),
        );
        let said = said.chain([Message::Turn {
            until: *ceiling,
            presses: presses.clone(),
        }]);
        for message in said.chain(offer.map(Message::Offer)).chain(stop.map(Message::Stop)) {
            writeln!(f, "{message}")?;
        }
        writeln!(f, "terms {}", self.terms)
    }
}

impl FromStr for SeatRecord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut first = Words::of(text.strip_prefix(MAGIC).ok_or("it is no seat file")?);
        if first.parse::<u32>()? > VERSION {
            return Err("it is from a newer Life for Two: update the game".into());
        }
        let (head, terms) = text.split_once("\nterms ").ok_or("it is cut short")?;
        let terms: Terms = terms.parse()?;
        let [_, role, place, code, said @ ..] = &head.lines().collect::<Vec<_>>()[..] else {
            return Err("it is cut short".into());
        };
        let mut role = Words::of(role);
        let role = match role.text()? {
            "host" => Role::Host(role.parse()?),
            "applicant" => Role::Applicant,
            "guest" => Role::Guest,
            _ => return Err("the role is unknown".into()),
        };
        let mut place = Words::of(place);
        let code = serde_json::from_str::<String>(code)
            .map_err(|_| "the code is damaged")?
            .parse()?;
        let invite = Invite {
            address: place.parse()?,
            code,
        };
        let mut commitments = Commitments::default();
        for line in said {
            match Message::read(line, &terms.settings)? {
                Message::Rematch(_, kind) => commitments.rematch = Some(kind),
                Message::Proposal(proposal, placement_hash) => commitments.proposals.push((proposal, placement_hash)),
                Message::Turn { until, presses } => {
                    commitments.ceiling = until;
                    commitments.presses = presses;
                }
                Message::Offer(generation) => commitments.offer = Some(generation),
                Message::Stop(stop) => commitments.stop = Some(stop),
                _ => return Err("a line does not belong in it".into()),
            }
        }
        Ok(Self {
            role,
            invite,
            key: place.parse()?,
            terms,
            commitments,
        })
    }
}
