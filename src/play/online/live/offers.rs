//! Offering to end the match by a count.
//!
//! An offer holds the match until it is answered, so both see the very field that would be counted. The one who accepts
//! needs nothing more from the other.

use crate::life::{Generation, Player};
use crate::net::Message;
use crate::platform::Moment;
use crate::play::online::context::PeerContext;
use crate::play::runner::{Deadline, Declined, LinkView};

/// The most offers of one player in a match. Each holds the match, so they are limited as pauses are.
const MOST_OFFERS: u32 = 3;

/// Both players' offers of a count.
#[derive(Default)]
pub struct Offers {
    /// What this end had promised when it made an offer that is not answered yet.
    pub own: Option<Generation>,
    /// When this end's offer lapses. It is `None` if that was made on an earlier connection.
    own_ends_at: Option<Moment>,
    rivals_ends_at: Option<Moment>,
    is_accepted: bool,
    made: u32,
    received: u32,
}

impl Offers {
    pub fn new(own: Option<Generation>) -> Self {
        Self { own, ..Self::default() }
    }

    /// Gives who offers, and until when. If both do, it is the rival.
    pub fn shown(&self, side: Player) -> Option<Deadline> {
        let of = |player, at: Option<Moment>| Some(Deadline { player, at: at? });
        of(side.rival(), self.rivals_ends_at).or(of(side, self.own_ends_at))
    }

    pub fn holds_match(&self) -> bool {
        self.own.is_some() || self.has_rivals()
    }

    pub fn has_rivals(&self) -> bool {
        self.rivals_ends_at.is_some()
    }

    pub fn lose_link(&mut self) {
        self.own_ends_at = None;
        self.rivals_ends_at = None;
        self.is_accepted = false;
    }

    /// Drops an offer from an earlier connection, once the rival has had its chance to repeat an acceptance.
    pub fn drop_stale(&mut self) {
        if self.own_ends_at.is_none() {
            self.own = None;
        }
    }

    pub fn make(&mut self, promised: Generation, context: &mut PeerContext) -> Result<(), Declined> {
        if context.terms().has_time_limits && self.made >= MOST_OFFERS {
            return Err(Declined::NoOffersLeft);
        }
        self.made += 1;
        self.own = Some(promised);
        self.own_ends_at = Some(context.now() + LinkView::OFFER_TIME);
        context.say(Message::Offer(promised));
        Ok(())
    }

    pub fn take_offer(&mut self, context: &mut PeerContext) {
        self.received += 1;
        self.rivals_ends_at.get_or_insert(context.now() + LinkView::OFFER_TIME);
        if context.terms().has_time_limits && self.received > MOST_OFFERS {
            self.decline(context).ok();
        }
    }

    pub fn close_own(&mut self) {
        self.own = None;
        self.own_ends_at = None;
    }

    pub fn accept(&mut self) -> Result<(), Declined> {
        self.is_accepted = self.has_rivals();
        self.is_accepted.then_some(()).ok_or(Declined::NotNow)
    }

    /// Whether this end accepts the rival's offer. Two offers that cross accept each other.
    pub fn is_agreed(&self) -> bool {
        self.has_rivals() && (self.is_accepted || self.own.is_some())
    }

    pub fn decline(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        self.rivals_ends_at.take().ok_or(Declined::NotNow)?;
        self.is_accepted = false;
        context.say(Message::Decline);
        Ok(())
    }

    pub fn decline_if_due(&mut self, context: &mut PeerContext) {
        if self.rivals_ends_at.is_some_and(|end| context.is_time(end)) {
            self.decline(context).ok();
        }
    }

    /// Whether the rival should have answered.
    pub fn is_answer_overdue(&self, context: &mut PeerContext) -> bool {
        self.own.is_some() && self.own_ends_at.is_none_or(|end| context.is_time(end))
    }
}
