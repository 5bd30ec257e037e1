//! A running session as a screen sees it: its latest view, and its field on screen.

use std::sync::Arc;

use crate::engine::EngineKind;
use crate::life::Shape;
use crate::play::{EngineSource, Frame, SessionHandle, SessionStart, View};
use crate::ui::services::Services;
use crate::ui::widgets::FieldView;

pub struct LiveField {
    pub session: SessionHandle,
    pub view: Arc<View>,
    pub engine: Option<EngineKind>,
    pub field: FieldView,
    /// The field that is on screen. One with no edges changes as it grows.
    shape: Shape,
}

impl LiveField {
    pub fn start(start: SessionStart, engine: EngineSource, services: &Services) -> Self {
        let session = SessionHandle::start(start, engine, &services.platform, services.closing.clone());
        let view = session.frame().view;
        let shape = view.settings.shape;
        let mut field = FieldView::new(shape.size);
        if shape.is_endless() {
            field.change_field(shape, shape);
            field.fit();
        }
        Self {
            field,
            shape,
            engine: None,
            view,
            session,
        }
    }

    /// Takes the latest that the session has to show. Gives the reason why it cannot go on, if there is one.
    pub fn refresh(&mut self) -> Option<String> {
        let Frame {
            view,
            picture,
            engine,
            failure,
        } = self.session.frame();
        let shape = picture.as_ref().map_or(self.shape, |picture| picture.snapshot.shape());
        if shape.is_endless() && shape != self.shape {
            self.field
                .change_field(std::mem::replace(&mut self.shape, shape), shape);
        }
        self.field.set_picture(picture, view.land.clone());
        self.view = view;
        self.engine = engine;
        failure.map(|error| self.view.saving.explain(error.to_string()))
    }
}
