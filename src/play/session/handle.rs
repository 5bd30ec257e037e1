//! A screen's or a command's end of a running session.

use super::worker::{EngineSource, SessionMail, SessionStart, SessionWorker};
use crate::game::MatchLog;
use crate::life::Grid;
use crate::platform::Platform;
use crate::play::task::{Closing, FieldUnavailable, Handle};

/// The way to a running match.
pub type SessionHandle = Handle<SessionWorker>;

impl SessionHandle {
    /// Runs a session in a task of its own, once `after` has finished.
    pub fn start(start: SessionStart, engine: EngineSource, platform: &Platform, after: Closing) -> Self {
        let backlog = after.backlog.clone();
        let handle = Self::spawn(start.session.view(), platform, after, |shared| {
            SessionWorker::new(start, backlog, shared)
        });
        handle.supply(engine);
        handle
    }

    /// Gives the session an engine, if it has none.
    pub fn supply(&self, engine: EngineSource) {
        self.post(SessionMail::Engine(engine));
    }

    /// Has the session let go of the graphics device, as soon as it can.
    pub fn release_device(&self) {
        self.post(SessionMail::ReleaseDevice);
    }

    /// Asks for the field that is on show once all earlier requests are answered.
    pub fn copy_field(&self) -> impl Future<Output = Result<Grid, FieldUnavailable>> + Send + use<> {
        let field = self.ask(SessionMail::CopyField);
        async { field.await? }
    }

    pub fn copy_log(&self) -> impl Future<Output = Result<MatchLog, FieldUnavailable>> + Send + use<> {
        self.ask(SessionMail::CopyLog)
    }
}
