//! The one way into a match, whether the rival is at this keyboard or elsewhere.

#[cfg(test)]
mod tests;
mod worker;

pub use worker::{EngineSource, SessionHandle, SessionStart};

use super::runner::{Request, Runner, UnsavedMatch, View};
use crate::net::{LinkEvent, Order};
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::PlayError;

/// A match, as whoever drives it sees it. It has no thread, clock or socket, so any loop can drive it.
pub trait Session: Send {
    /// Queues a request. A later tick answers it with exactly one event.
    fn submit(&mut self, request: Request);

    /// Does one short piece of what is due, and says when there is more.
    /// After an error that [is a loss](PlayError::is_loss) it carries on, and wants a new engine.
    fn tick(&mut self, now: Moment) -> LocalFuture<'_, Result<Wake, PlayError>>;

    fn view(&self) -> View;

    /// Answers what is left, and saves the match. Gives the matches that their stores have not taken.
    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch>;

    /// Gives the runner, for its engine, its events and copies of the match. Requests and ticks go to the session.
    fn runner(&mut self) -> &mut Runner;

    /// Takes in what the network has heard.
    fn handle_link_event(&mut self, _: LinkEvent) {}

    /// Gives what the network is to do.
    fn poll_orders(&mut self) -> Vec<Order> {
        Vec::new()
    }

    /// Hears that the match cannot go on, just before [`close`](Self::close).
    fn handle_failure(&mut self) {}

    /// Hears that the players cannot see the field for a while.
    fn handle_blackout(&mut self) {}
}

/// A match whose players are all at this computer needs nothing but its runner.
impl Session for Runner {
    fn submit(&mut self, request: Request) {
        Runner::submit(self, request);
    }

    fn tick(&mut self, now: Moment) -> LocalFuture<'_, Result<Wake, PlayError>> {
        Box::pin(Runner::tick(self, now))
    }

    fn view(&self) -> View {
        Runner::view(self)
    }

    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        Runner::close(self, now)
    }

    fn runner(&mut self) -> &mut Runner {
        self
    }

    fn handle_blackout(&mut self) {
        self.count_down_again();
    }
}
