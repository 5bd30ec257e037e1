//! A match on this computer alone.

use super::{Session, Upkeep};
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::PlayError;
use crate::play::runner::{Request, Runner, Setup, UnsavedMatch, View};

/// The session of a match whose players are all at this computer.
pub struct LocalSession(Runner);

impl LocalSession {
    pub fn new(setup: Setup) -> Self {
        Self(Runner::new(setup))
    }
}

impl Session for LocalSession {
    fn submit(&mut self, request: Request) {
        self.0.submit(request);
    }

    fn tick(&mut self, now: Moment) -> LocalFuture<'_, Result<Wake, PlayError>> {
        Box::pin(self.0.tick(now))
    }

    fn view(&self) -> View {
        self.0.view()
    }

    fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.0.close(now)
    }

    fn upkeep(&mut self) -> Upkeep<'_> {
        Upkeep::of(&mut self.0)
    }

    fn handle_blackout(&mut self) {
        self.0.count_down_again();
    }
}
