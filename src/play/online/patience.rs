//! How long the rival has kept the match waiting, at a stretch and all in all.

use std::time::Duration;

use super::context::PeerContext;
use crate::life::Generation;
use crate::platform::Moment;
use crate::play::runner::LinkView;

/// The fraction, one in so many, of the chosen speed at which a rival never runs up a debt.
const SLOWEST_SHARE: u32 = 4;

/// The clock that says when this end may halt the match.
#[derive(Default)]
pub struct Patience {
    /// The start of a wait in which no generation has passed.
    pub waiting_since: Option<Moment>,
    /// The waits so far, less the time that the generations have earned.
    debt: Duration,
    noted_at: Moment,
    generation: Generation,
    /// How far a rival who was started again has played its record, since the match last moved.
    pub caught_up_to: Generation,
}

fn earned_by(generations: Generation, context: &PeerContext) -> Duration {
    let generations = u32::try_from(generations).unwrap_or(u32::MAX);
    Duration::from_secs(SLOWEST_SHARE.into()) * generations / context.settings().nominal_rate() as u32
}

impl Patience {
    pub fn note(&mut self, is_waiting: bool, context: &PeerContext) {
        self.add_wait_so_far(context);
        let passed = context
            .generation()
            .saturating_sub(std::mem::replace(&mut self.generation, context.generation()));
        if passed > 0 {
            self.debt = self.debt.saturating_sub(earned_by(passed, context));
            self.waiting_since = None;
            self.caught_up_to = 0;
        }
        self.waiting_since = self.waiting_since.or(Some(context.now())).filter(|_| is_waiting);
    }

    fn add_wait_so_far(&mut self, context: &PeerContext) {
        let since = std::mem::replace(&mut self.noted_at, context.now());
        if self.waiting_since.is_some() {
            // A little more than a halt needs, so that it does not flicker, and soon goes when play is smooth again.
            let most = LinkView::PATIENCE + earned_by(2, context);
            self.debt = most.min(self.debt + context.now().since(since));
        }
    }

    /// Credits the rival with the generations that it has played again. That is no absence, if it goes at a fair speed.
    pub fn note_catching_up(&mut self, generation: Generation, context: &PeerContext) {
        self.add_wait_so_far(context);
        let earned = earned_by(generation.saturating_sub(self.caught_up_to), context);
        self.caught_up_to = self.caught_up_to.max(generation);
        self.debt = self.debt.saturating_sub(earned);
        self.waiting_since = self.waiting_since.map(|since| context.now().min(since + earned));
    }

    /// Gives the moment from which a halt is allowed, if things stay as they are.
    pub fn halt_at(&self) -> Option<Moment> {
        let left = LinkView::PATIENCE.saturating_sub(self.debt);
        (self.waiting_since.is_some() || left.is_zero()).then_some(self.noted_at + left)
    }
}
