//! One player's presses and drops in a match over the network, as far as they have named them.

use std::ops::Range;

use crate::game::{CellDrop, Deed, Drops, MatchLog, Press, Presses, Refusal, Settings};
use crate::life::{Generation, Player};
use crate::net::DropText;
use crate::play::online::foul::{Foul, require};

/// The deeds of one player. Each has been checked against the rules.
#[derive(Clone)]
pub struct Ledger {
    pub presses: Presses,
    pub drops: Drops,
}

impl Ledger {
    pub fn new(settings: &Settings) -> Self {
        Self {
            presses: Presses::of(settings),
            drops: Drops::of(settings),
        }
    }

    /// Adds a deed, which must not be earlier than the last of its kind.
    pub fn add(&mut self, deed: Deed) -> Result<(), Refusal> {
        let is_later = |last: Generation| last > deed.generation();
        match deed {
            Deed::Press(_) if self.presses.list().last().is_some_and(|last| is_later(last.generation)) => {
                Err(Refusal::Busy)
            }
            Deed::Drop(_) if self.drops.list().last().is_some_and(|last| is_later(last.generation)) => {
                Err(Refusal::Busy)
            }
            Deed::Press(press) => self.presses.add(press),
            Deed::Drop(drop) => self.drops.add(drop),
        }
    }

    pub fn within(&self, generations: Range<Generation>) -> Vec<Deed> {
        Deed::merged(self.presses.within(generations.clone()), self.drops.within(generations))
    }

    /// Gives the deeds of some generations that a log does not hold yet.
    pub fn unlogged(&self, generations: Range<Generation>, log: &MatchLog) -> Vec<Deed> {
        let drops = unlogged_drops(self.drops.within(generations.clone()), log);
        Deed::merged(&self.unlogged_presses(generations, log), &drops)
    }

    pub fn unlogged_presses(&self, generations: Range<Generation>, log: &MatchLog) -> Vec<Press> {
        let is_new = |press: &Press| log.presses().last_of(press.player, press.slot, press.generation) != Some(*press);
        self.presses
            .within(generations)
            .iter()
            .copied()
            .filter(is_new)
            .collect()
    }

    /// Adds all that the rival has promised for some generations or, if any of it breaks the rules, nothing.
    pub fn take(
        &mut self,
        rival: Player,
        span: Range<Generation>,
        presses: &[Press],
        drops: &[DropText],
        settings: &Settings,
    ) -> Result<(), Foul> {
        let (mut tried_presses, mut tried_drops) = (self.presses.latest(), self.drops.latest());
        let mut earliest = span.start;
        for &press in presses {
            require(press.player == rival, Foul::DeedForRival)?;
            require((earliest..span.end).contains(&press.generation), Foul::DeedInPast)?;
            tried_presses.add(press).map_err(Foul::RefusedPress)?;
            earliest = press.generation + 1;
        }
        earliest = span.start;
        for text in drops {
            // Each is paid for before the next is unpacked, so that what the rival has saved bounds the work.
            let drop = text.read(settings)?;
            require(drop.player == rival, Foul::DeedForRival)?;
            require((earliest..span.end).contains(&drop.generation), Foul::DeedInPast)?;
            earliest = drop.generation;
            tried_drops.add(drop).map_err(Foul::RefusedDrop)?;
        }
        let mut generations = tried_drops
            .list()
            .chunk_by(|one, next| one.generation == next.generation);
        require(
            generations.all(|drops| DropText::bytes_of(drops) <= DropText::MOST_BYTES),
            Foul::TooManyDrops,
        )?;
        for deed in Deed::merged(presses, tried_drops.list()) {
            self.add(deed).expect("each was tried");
        }
        Ok(())
    }
}

/// Gives those of one player's drops that a log does not hold yet. They must be all of their generations', in order.
pub fn unlogged_drops(drops: &[CellDrop], log: &MatchLog) -> Vec<CellDrop> {
    let generations = drops.chunk_by(|one, next| one.generation == next.generation);
    let new_ones = generations.flat_map(|together| {
        let logged = log.drops().at(together[0].generation).iter();
        together
            .iter()
            .skip(logged.filter(|drop| drop.player == together[0].player).count())
    });
    new_ones.cloned().collect()
}
