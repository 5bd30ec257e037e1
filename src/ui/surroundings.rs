//! What any widget may need to know of where the screens are shown. The window notes it before each frame.

use egui::{Context, Id};

use crate::play::files::Site;

/// The kind of input and of shell that the screens are shown with.
#[derive(Clone, Default)]
pub struct Surroundings {
    /// Whether the player last used a finger, and so may have no keys.
    pub is_touch: bool,
    /// Whether the screens are on a web page, which has no folders to show.
    pub is_page: bool,
    /// Whether the device has a sheet from which a link can be sent.
    pub can_share: bool,
    /// Whether the browser refuses to keep what is written.
    pub is_storage_failing: bool,
    /// Where links lead. Without it, none is offered.
    pub site: Option<Site>,
}

fn id() -> Id {
    Id::unique("surroundings")
}

impl Surroundings {
    pub fn of(ctx: &Context) -> Self {
        ctx.data(|data| data.get_temp(id())).unwrap_or_default()
    }

    pub fn note(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(id(), self));
    }

    pub fn stamps_label(&self) -> &'static str {
        if self.is_page {
            "Export my stamps"
        } else {
            "Show my stamps folder"
        }
    }
}
