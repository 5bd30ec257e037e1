//! The power-ups whose keys or pads are held down.

use crate::game::{Choice, Slot};
use crate::life::{PerPlayer, Player};

/// The keys and the pads that are down.
#[derive(Default)]
pub struct Held {
    /// The position of each key, with what it fires.
    keys: Vec<(String, (Player, Slot))>,
    pub pads: Vec<(Player, Slot)>,
}

impl Held {
    pub fn press(&mut self, position: &str, player: Player, choice: Choice) {
        self.release(position);
        self.keys
            .extend(choice.slot().map(|slot| (position.into(), (player, slot))));
    }

    pub fn release(&mut self, position: &str) {
        self.keys.retain(|(down, _)| down != position);
    }

    /// Gives each player's power-ups, in the order in which they were taken hold of.
    pub fn slots(&self) -> PerPlayer<Vec<Slot>> {
        let mut slots = PerPlayer::<Vec<Slot>>::default();
        for &(player, slot) in self.keys.iter().map(|(_, fired)| fired).chain(&self.pads) {
            if !slots[player].contains(&slot) {
                slots[player].push(slot);
            }
        }
        slots
    }
}
