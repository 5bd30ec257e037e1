//! What the players see of each other that has no bearing on the match: pointers, remarks and the audience.

use std::time::Duration;

use super::context::PeerContext;
use super::foul::{Foul, require};
use crate::life::{Cell, PerPlayer, Player};
use crate::net::{Message, Remark};
use crate::platform::Moment;
use crate::play::runner::{Declined, LinkView};

const POINTER_INTERVAL: Duration = Duration::from_millis(50);
/// The least time between two remarks. Those that come faster are dropped.
const REMARK_INTERVAL: Duration = Duration::from_secs(2);

/// Both players' pointers and remarks, and the number of spectators.
#[derive(Default)]
pub struct Presence {
    pub own_pointer: Option<Cell>,
    pub rivals_pointer: Option<Cell>,
    /// The pointer that the rival was last told of, and when it may be told again.
    shown_pointer: (Option<Cell>, Moment),
    remarks: PerPlayer<Option<(Remark, Moment)>>,
    /// The number of spectators that the host has last named on this connection.
    pub audience: usize,
}

impl Presence {
    pub fn lose_link(&mut self) {
        self.rivals_pointer = None;
        self.shown_pointer.0 = None;
        self.audience = 0;
    }

    pub fn show_pointer(&mut self, context: &mut PeerContext) {
        let pointer = self.own_pointer;
        if pointer != self.shown_pointer.0 && context.is_time(self.shown_pointer.1) {
            context.say(Message::Point(pointer));
            self.shown_pointer = (pointer, context.now() + POINTER_INTERVAL);
        }
    }

    pub fn take_pointer(&mut self, cell: Option<Cell>, context: &PeerContext) -> Result<(), Foul> {
        let size = context.settings().shape.size;
        require(
            cell.is_none_or(|cell| cell.x < size.width && cell.y < size.height),
            Foul::PointerOffField,
        )?;
        self.rivals_pointer = cell;
        Ok(())
    }

    pub fn tell_of_audience(&mut self, spectators: usize, context: &mut PeerContext) {
        if std::mem::replace(&mut self.audience, spectators) != spectators {
            context.say(Message::Audience(spectators));
        }
    }

    fn has_just_spoken(&self, player: Player, interval: Duration, now: Moment) -> bool {
        self.remarks[player].is_some_and(|(_, at)| now < at + interval)
    }

    pub fn say(&mut self, side: Player, remark: Remark, context: &mut PeerContext) -> Result<(), Declined> {
        if self.has_just_spoken(side, REMARK_INTERVAL, context.now()) {
            return Err(Declined::NotNow);
        }
        self.remarks[side] = Some((remark, context.now()));
        context.say(Message::Say(remark));
        Ok(())
    }

    pub fn take_remark(&mut self, rival: Player, remark: Remark, now: Moment) {
        // The network may have brought two closer together.
        if !self.has_just_spoken(rival, REMARK_INTERVAL / 2, now) {
            self.remarks[rival] = Some((remark, now));
        }
    }

    pub fn show(&self, link: &mut LinkView) {
        link.rivals_pointer = self.rivals_pointer;
        link.remarks = self.remarks;
        link.spectators = link.spectators.max(self.audience);
    }
}
