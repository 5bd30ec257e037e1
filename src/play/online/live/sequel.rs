//! What the players want to follow a match. The host carries out what both want, so proposals that cross do no harm.

use crate::net::{Commitments, Message, PlacementHash, Proposal};
use crate::play::online::context::PeerContext;

/// What both players have proposed to follow the match.
#[derive(Default)]
pub struct Sequel {
    /// All that this end has proposed, the latest last. The host may have acted on any of them.
    pub own: Vec<Proposal>,
    /// The rival's latest proposal.
    pub rivals: Option<Proposal>,
}

impl Sequel {
    pub fn new(commitments: &Commitments) -> Self {
        let proposals = commitments.proposals.iter().map(|&(proposal, _)| proposal);
        Self {
            own: proposals.filter(|proposal| proposal.is_sequel()).collect(),
            rivals: None,
        }
    }

    pub fn written_down(&self) -> impl Iterator<Item = (Proposal, PlacementHash)> {
        self.own.iter().map(|&proposal| (proposal, PlacementHash::default()))
    }

    pub fn propose(&mut self, proposal: Proposal, context: &mut PeerContext) {
        if self.own.last() != Some(&proposal) {
            self.own.retain(|&earlier| earlier != proposal);
            self.own.push(proposal);
            self.announce(context);
        }
    }

    pub fn announce(&self, context: &mut PeerContext) {
        if let Some(&proposal) = self.own.last() {
            context.say(Message::Proposal(proposal, PlacementHash::default()));
        }
    }

    /// Gives the proposal that both have made.
    pub fn shared(&self) -> Option<Proposal> {
        self.rivals.filter(|rivals| self.own.last() == Some(rivals))
    }
}
