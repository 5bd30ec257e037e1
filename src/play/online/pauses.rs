//! Pausing both sides. Each player's pause is their own to end, so messages that cross can do no harm.

use std::time::Duration;

use super::context::PeerContext;
use crate::life::Player;
use crate::net::Message;
use crate::platform::Moment;
use crate::play::runner::Declined;

/// After this long, the other player may end it too.
const PROTECTED: Duration = Duration::from_secs(10);

pub struct Pauses {
    side: Player,
    /// The moment at which this end asked for a pause.
    own: Option<Moment>,
    rivals: Option<Moment>,
    /// This end has asked the rival to end theirs.
    pub has_insisted: bool,
}

impl Pauses {
    pub fn new(side: Player) -> Self {
        Self {
            side,
            own: None,
            rivals: None,
            has_insisted: false,
        }
    }

    pub fn asker(&self) -> Option<Player> {
        self.shown().map(|(asker, _)| asker)
    }

    /// Who asked, and from when on this end may resume.
    pub fn shown(&self) -> Option<(Player, Moment)> {
        let rivals = self.rivals.map(|since| (self.side.rival(), since + PROTECTED));
        self.own.map(|since| (self.side, since)).or(rivals)
    }

    pub fn announce(&self, context: &mut PeerContext) {
        context.say(&Message::Paused(self.own.map(|_| self.side)));
    }

    pub fn toggle(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        match (self.own, self.rivals) {
            (None, Some(since)) if context.now < since + PROTECTED => return Err(Declined::NotNow),
            (None, Some(_)) => {
                self.has_insisted = true;
                context.say(&Message::Insist);
            }
            (own, _) => {
                self.own = own.is_none().then_some(context.now);
                self.announce(context);
            }
        }
        Ok(())
    }

    pub fn set_rivals(&mut self, is_paused: bool, now: Moment) {
        self.rivals = if is_paused { self.rivals.or(Some(now)) } else { None };
        self.has_insisted &= is_paused;
    }

    /// One that comes too early was meant for an earlier pause, or is not allowed.
    pub fn take_insistence(&mut self, context: &mut PeerContext) {
        if self.own.take_if(|since| context.now >= *since + PROTECTED).is_some() {
            self.announce(context);
        }
    }
}
