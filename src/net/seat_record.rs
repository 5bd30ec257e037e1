//! What a player needs, besides the replay, to take a network match up again. It holds secrets, so it is a file apart.

use std::fmt;
use std::str::FromStr;

use super::{Invite, Message, Place, PlacementHash, Proposal, Salt, Seal, SeatKey, Standstill, Stop, Terms};
use crate::formats::Words;
use crate::game::{Choice, Press, Reason, Rematch};
use crate::life::{Generation, Player};

const MAGIC: &str = "life-for-two seat";
const VERSION: u32 = 2;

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

impl Commitments {
    /// Each is written as the message that tells of it.
    fn as_messages(&self, number: u32) -> impl Iterator<Item = Message> {
        let single = [
            self.rematch.map(|kind| Message::Rematch(number, kind)),
            self.share.map(Message::Share),
            self.rivals_sealed_share.map(Message::SealedShare),
            Some(Message::Turn {
                until: self.ceiling,
                presses: self.presses.clone(),
            }),
            self.choice
                .map(|(generation, choice, salt)| Message::Reveal(generation, choice, salt)),
            self.rivals_sealed_choice
                .map(|(generation, seal)| Message::SealedChoice(generation, seal)),
            Some(Message::Pause(self.pauses)),
            self.offer.map(Message::Offer),
            self.count.map(Message::Count),
            self.stop.map(Message::Stop),
            Some(Message::Standstill(self.standstill)),
        ];
        let proposals = self
            .proposals
            .iter()
            .map(|&(proposal, hash)| Message::Proposal(proposal, hash));
        single.into_iter().flatten().chain(proposals)
    }

    fn add(&mut self, message: Message) -> Result<(), String> {
        match message {
            Message::Rematch(_, kind) => self.rematch = Some(kind),
            Message::Proposal(proposal, placement_hash) => self.proposals.push((proposal, placement_hash)),
            Message::Share(share) => self.share = Some(share),
            Message::SealedShare(seal) => self.rivals_sealed_share = Some(seal),
            Message::Turn { until, presses } => {
                self.ceiling = until;
                self.presses = presses;
            }
            Message::Reveal(generation, choice, salt) => self.choice = Some((generation, choice, salt)),
            Message::SealedChoice(generation, seal) => self.rivals_sealed_choice = Some((generation, seal)),
            Message::Pause(number) => self.pauses = number,
            Message::Offer(generation) => self.offer = Some(generation),
            Message::Count(generation) => self.count = Some(generation),
            // In version 1 this accepted an offer. That has lapsed, as any offer does when the link breaks.
            Message::Stop(Stop {
                reason: Reason::Esc, ..
            }) => {}
            Message::Stop(stop) => self.stop = Some(stop),
            Message::Standstill(standstill) => self.standstill = standstill,
            _ => return Err("a line does not belong in it".into()),
        }
        Ok(())
    }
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

impl fmt::Display for SeatRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}")?;
        let (role, place) = match &self.role {
            Role::Host(Place::Local(address)) => ("host".into(), address.map(|address| format!(" {address}"))),
            Role::Host(Place::Internet(key, relay)) => (
                format!("internet-host {key}"),
                relay.as_ref().map(|relay| format!(" {relay}")),
            ),
            Role::Applicant => ("applicant".into(), None),
            Role::Guest => ("guest".into(), None),
        };
        writeln!(f, "{role}{}", place.unwrap_or_default())?;
        writeln!(f, "{} {} {}", self.invite.address, self.key, self.salt)?;
        writeln!(f, "{}", serde_json::json!(self.invite.code.as_str()))?;
        for message in self.commitments.as_messages(self.terms.number) {
            writeln!(f, "{message}")?;
        }
        writeln!(f, "terms {}", self.terms)
    }
}

fn read_role(line: &str) -> Result<Role, String> {
    let mut words = Words::of(line);
    Ok(match words.text()? {
        "host" => Role::Host(Place::Local(words.optional()?)),
        "internet-host" => Role::Host(Place::Internet(words.parse()?, words.optional()?)),
        "applicant" => Role::Applicant,
        "guest" => Role::Guest,
        _ => return Err("the role is unknown".into()),
    })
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
        let mut place = Words::of(place);
        let code = serde_json::from_str::<String>(code).map_err(|_| "the code is damaged")?;
        let mut commitments = Commitments::default();
        for line in said {
            commitments.add(Message::read(line, &terms.settings)?)?;
        }
        Ok(Self {
            role: read_role(role)?,
            invite: Invite {
                address: place.parse()?,
                code: code.parse()?,
            },
            key: place.parse()?,
            // Version 1 has none, and had sealed nothing.
            salt: place.optional()?.unwrap_or_else(Salt::made_up),
            terms,
            commitments,
        })
    }
}
