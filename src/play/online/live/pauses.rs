//! Pausing both sides. Each player's pause is their own to end, so messages that cross can do no harm.

use std::time::Duration;

use crate::life::Player;
use crate::net::Message;
use crate::platform::Moment;
use crate::play::online::context::PeerContext;
use crate::play::online::foul::{Foul, require};
use crate::play::runner::{Declined, LinkView, PauseView};

/// The time after which the other player may end a pause too.
const PROTECTED: Duration = Duration::from_secs(10);

/// Both players' pauses.
#[derive(Default)]
pub struct Pauses {
    /// The moment at which this end asked for a pause.
    own: Option<Moment>,
    pub used: u32,
    /// The number and the start of the rival's latest. One that is announced again after a break gets no new time.
    rivals_latest: (u32, Moment),
    is_rival_pausing: bool,
    /// Whether this end has asked the rival to end their pause.
    has_insisted: bool,
}

fn end_of(since: Moment, context: &PeerContext) -> Option<Moment> {
    context.terms().has_time_limits.then_some(since + LinkView::PAUSE_TIME)
}

impl Pauses {
    pub fn new(used: u32) -> Self {
        Self {
            used,
            ..Self::default()
        }
    }

    fn rivals(&self) -> Option<Moment> {
        self.is_rival_pausing.then_some(self.rivals_latest.1)
    }

    pub fn asker(&self, side: Player) -> Option<Player> {
        self.own.map(|_| side).or(self.rivals().map(|_| side.rival()))
    }

    pub fn left(&self, context: &PeerContext) -> Option<u32> {
        context
            .terms()
            .has_time_limits
            .then(|| LinkView::PAUSES.saturating_sub(self.used))
    }

    pub fn shown(&self, side: Player, context: &PeerContext) -> Option<PauseView> {
        let since = self.own.or(self.rivals())?;
        Some(PauseView {
            by: self.asker(side)?,
            free_at: self.own.unwrap_or(since + PROTECTED),
            ends_at: end_of(since, context),
        })
    }

    pub fn announce(&self, context: &mut PeerContext) {
        if self.own.is_some() {
            context.say(Message::Pause(self.used));
        }
    }

    pub fn toggle(&mut self, context: &mut PeerContext) -> Result<(), Declined> {
        match (self.own, self.rivals()) {
            (Some(_), _) => self.resume(context),
            (None, Some(since)) if context.now() < since + PROTECTED => return Err(Declined::NotNow),
            (None, Some(_)) => {
                self.has_insisted = true;
                context.say(Message::Insist);
            }
            (None, None) if self.left(context) == Some(0) => return Err(Declined::NoPausesLeft),
            (None, None) => {
                self.own = Some(context.now());
                self.used = (self.used + 1).min(u16::MAX.into());
                self.announce(context);
            }
        }
        Ok(())
    }

    pub fn resume(&mut self, context: &mut PeerContext) {
        if self.own.take().is_some() {
            context.say(Message::Resume);
        }
    }

    pub fn end_own_if_due(&mut self, context: &mut PeerContext) {
        if self
            .own
            .and_then(|since| end_of(since, context))
            .is_some_and(|end| context.is_time(end))
        {
            self.resume(context);
        }
    }

    pub fn take_pause(&mut self, number: u32, context: &PeerContext) -> Result<(), Foul> {
        require(
            !context.terms().has_time_limits || number <= LinkView::PAUSES,
            Foul::NoPauseLeft,
        )?;
        if number > self.rivals_latest.0 {
            self.rivals_latest = (number, context.now());
        }
        self.is_rival_pausing = true;
        Ok(())
    }

    pub fn end_rivals(&mut self) {
        self.is_rival_pausing = false;
        self.has_insisted = false;
    }

    /// Ends this end's pause at the rival's request. One that comes too early is stale, or not allowed.
    pub fn take_insistence(&mut self, context: &mut PeerContext) {
        if self.own.is_some_and(|since| context.now() >= since + PROTECTED) {
            self.resume(context);
        }
    }

    /// Whether the rival's pause should have ended.
    pub fn is_rivals_overdue(&self, context: &mut PeerContext) -> bool {
        let end = self.rivals().and_then(|since| end_of(since, context));
        self.has_insisted || end.is_some_and(|end| context.is_time(end))
    }
}
