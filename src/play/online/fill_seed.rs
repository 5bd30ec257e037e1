//! The seed of a fill, which comes from both players.
//!
//! The one who makes the move seals a share, and gets the other's in return. From then on nothing but that fill can
//! follow. A share depends only on its player's salt and the placement, so breaking the link gives no second try.

use super::context::PeerContext;
use super::foul::{Foul, require};
use crate::life::Player;
use crate::net::{Commitments, Message, PlacementHash, Salt, Seal};

/// The shares and seals that have been exchanged for the present placement's fill.
#[derive(Default)]
pub struct FillSeed {
    /// The share that this end has sealed.
    sealed: Option<Salt>,
    has_said_seal: bool,
    rivals_seal: Option<Seal>,
    rivals_share: Option<Salt>,
}

/// Gives this end's share of the seed for a placement.
pub fn own_share(placement: PlacementHash, context: &PeerContext) -> Salt {
    context.match_salt().derive(format_args!("fill {:08x}", placement.0))
}

impl FillSeed {
    pub fn recalled(commitments: &Commitments) -> Self {
        Self {
            sealed: commitments.share,
            rivals_seal: commitments.rivals_sealed_share,
            ..Self::default()
        }
    }

    pub fn write_into(&self, commitments: &mut Commitments) {
        commitments.share = self.sealed;
        commitments.rivals_sealed_share = self.rivals_seal;
    }

    pub fn start_over(&mut self) {
        self.has_said_seal = false;
    }

    pub fn is_under_way(&self) -> bool {
        self.sealed.is_some() || self.rivals_seal.is_some()
    }

    /// Does the part of the player who makes the move. It gives the seed once the rival has answered, and then reveals
    /// this end's share.
    pub fn draw(&mut self, side: Player, placement: PlacementHash, context: &mut PeerContext) -> Option<u64> {
        let share = *self.sealed.get_or_insert_with(|| own_share(placement, context));
        if !std::mem::replace(&mut self.has_said_seal, true) {
            context.say(Message::SealedShare(Seal::of_share(side, share)));
        }
        let seed = share.seed_with(self.rivals_share?);
        context.say(Message::Share(share));
        Some(seed)
    }

    pub fn take_seal(&mut self, seal: Seal, placement: PlacementHash, context: &mut PeerContext) -> Result<(), Foul> {
        require(*self.rivals_seal.get_or_insert(seal) == seal, Foul::ChangedShare)?;
        context.say(Message::Share(own_share(placement, context)));
        Ok(())
    }

    pub fn take_share(&mut self, share: Salt) {
        if self.is_under_way() {
            self.rivals_share = Some(share);
        }
    }

    /// Gives the seed that both shares make, once the rival has shown the share that it sealed.
    pub fn agreed(&self, maker: Player, placement: PlacementHash, context: &PeerContext) -> Result<u64, Foul> {
        let share = self
            .rivals_share
            .filter(|&share| self.rivals_seal == Some(Seal::of_share(maker, share)));
        Ok(share.ok_or(Foul::ChosenSeed)?.seed_with(own_share(placement, context)))
    }
}
