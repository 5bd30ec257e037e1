//! What the players want to follow a match. The host carries out what both want, so wishes that cross do no harm.

use crate::life::{PerPlayer, Player};
use crate::net::{Message, PlacementHash, Proposal};
use crate::play::online::context::PeerContext;

pub struct Sequel {
    side: Player,
    /// Each player's latest.
    pub wishes: PerPlayer<Option<Proposal>>,
    /// All that this end has wished for. The host may have acted on any of them.
    own_so_far: Vec<Proposal>,
}

impl Sequel {
    pub fn new(side: Player, proposals: &[(Proposal, PlacementHash)]) -> Self {
        let own_so_far: Vec<_> = proposals
            .iter()
            .map(|&(wish, _)| wish)
            .filter(|wish| wish.is_sequel())
            .collect();
        let mut wishes = PerPlayer::default();
        wishes[side] = own_so_far.last().copied();
        Self {
            side,
            wishes,
            own_so_far,
        }
    }

    pub fn written_down(&self) -> impl Iterator<Item = (Proposal, PlacementHash)> {
        self.own_so_far.iter().map(|&wish| (wish, PlacementHash::default()))
    }

    pub fn has_wished_for(&self, wish: Proposal) -> bool {
        self.own_so_far.contains(&wish)
    }

    pub fn wish(&mut self, wish: Proposal, context: &mut PeerContext) {
        if self.wishes[self.side].replace(wish) != Some(wish) {
            self.own_so_far.retain(|&earlier| earlier != wish);
            self.own_so_far.push(wish);
            self.announce(context);
        }
    }

    pub fn announce(&self, context: &mut PeerContext) {
        if let Some(wish) = self.wishes[self.side] {
            context.say(&Message::Proposal(wish, PlacementHash::default()));
        }
    }

    pub fn shared(&self) -> Option<Proposal> {
        self.wishes.red.filter(|_| self.wishes.red == self.wishes.blue)
    }
}
