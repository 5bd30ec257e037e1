//! What the players want to follow a match. The host carries out what both want, so proposals that cross do no harm.

use crate::life::{PerPlayer, Player};
use crate::net::{Message, PlacementHash, Proposal};
use crate::play::online::context::PeerContext;

/// What both players have proposed to follow the match.
pub struct Sequel {
    side: Player,
    /// Each player's latest proposal.
    pub proposals: PerPlayer<Option<Proposal>>,
    /// All that this end has proposed. The host may have acted on any of them.
    own_so_far: Vec<Proposal>,
}

impl Sequel {
    pub fn new(side: Player, proposals: &[(Proposal, PlacementHash)]) -> Self {
        let own_so_far: Vec<_> = proposals
            .iter()
            .map(|&(proposal, _)| proposal)
            .filter(|proposal| proposal.is_sequel())
            .collect();
        let mut proposals = PerPlayer::default();
        proposals[side] = own_so_far.last().copied();
        Self {
            side,
            proposals,
            own_so_far,
        }
    }

    pub fn written_down(&self) -> impl Iterator<Item = (Proposal, PlacementHash)> {
        self.own_so_far
            .iter()
            .map(|&proposal| (proposal, PlacementHash::default()))
    }

    pub fn has_proposed(&self, proposal: Proposal) -> bool {
        self.own_so_far.contains(&proposal)
    }

    pub fn propose(&mut self, proposal: Proposal, context: &mut PeerContext) {
        if self.proposals[self.side].replace(proposal) != Some(proposal) {
            self.own_so_far.retain(|&earlier| earlier != proposal);
            self.own_so_far.push(proposal);
            self.announce(context);
        }
    }

    pub fn announce(&self, context: &mut PeerContext) {
        if let Some(proposal) = self.proposals[self.side] {
            context.say(Message::Proposal(proposal, PlacementHash::default()));
        }
    }

    /// Gives the proposal that both have made.
    pub fn shared(&self) -> Option<Proposal> {
        self.proposals.red.filter(|_| self.proposals.red == self.proposals.blue)
    }
}
