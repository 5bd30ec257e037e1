//! A match on this computer alone.

use super::{Session, Upkeep};
use crate::engine::EngineError;
use crate::life::Generation;
use crate::platform::{LocalFuture, Moment, Wake};
use crate::play::runner::{PlayError, Request, Runner, Setup, UnsavedMatch, View};

pub struct LocalSession(Runner);

impl LocalSession {
    pub fn new(setup: Setup) -> Self {
        Self(Runner::new(setup))
    }

    /// Runs a script to its last generation, and ends its log with a checksum. `progress` is told each generation.
    /// Time stands still, so the log depends on nothing but the inputs.
    /// After [`PlayError::Stopped`], the log and the field are whole up to the generation that it names.
    pub async fn run_to_the_end(&mut self, mut progress: impl FnMut(Generation)) -> Result<(), PlayError> {
        let stop = loop {
            match self.0.tick(Moment::START).await {
                Ok(Wake::Now) => progress(self.0.game().generation),
                Ok(_) => break None,
                Err(PlayError::Engine(EngineError::NoRoom(cause))) => break Some(cause.at(self.0.game().generation)),
                Err(error) => return Err(error),
            }
        };
        self.0.seal(Moment::START).await?;
        stop.map_or(Ok(()), |stop| Err(PlayError::Stopped(stop)))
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
