//! A running session as a screen sees it: its latest view, and its field on screen.

use std::sync::Arc;

use crate::engine::EngineKind;
use crate::game::MatchLog;
use crate::play::{EngineSource, FieldUnavailable, PlayError, SessionHandle, SessionStart, View};
use crate::ui::services::Services;
use crate::ui::shell::Answer;
use crate::ui::widgets::FieldView;

/// A match as far as it has been played, for a shell to report.
pub struct PlayedMatch {
    pub log: Answer<Result<MatchLog, FieldUnavailable>>,
    pub engine: EngineKind,
}

/// A running session, its latest view, and its field on screen.
pub struct LiveField {
    pub session: SessionHandle,
    pub view: Arc<View>,
    pub engine: Option<EngineKind>,
    pub field: FieldView,
}

impl LiveField {
    pub fn start(start: SessionStart, engine: EngineSource, services: &Services) -> Self {
        let session = SessionHandle::start(start, engine, &services.platform, services.closing.clone());
        let view = session.frame().view;
        let mut field = FieldView::new(view.settings.shape);
        field.fit();
        Self {
            field,
            engine: None,
            view,
            session,
        }
    }

    /// Gives the match so far, or `None` before its field is set up. Call it before the session is stopped.
    pub fn played_match(&self) -> Option<PlayedMatch> {
        Some(PlayedMatch {
            engine: self.engine?,
            log: Box::pin(self.session.copy_log()),
        })
    }

    /// Takes the latest that the session has to show. Gives the reason why it cannot go on, if there is one.
    pub fn refresh(&mut self) -> Option<Arc<PlayError>> {
        let frame = self.session.frame();
        let shape = frame.picture.as_ref().map(|picture| picture.snapshot.shape());
        if let Some(shape) = shape.filter(|shape| shape.is_endless()) {
            self.field.change_field(shape);
        }
        self.field.set_picture(frame.picture, frame.view.land.clone());
        self.view = frame.view;
        self.engine = frame.engine;
        frame.failure
    }
}
