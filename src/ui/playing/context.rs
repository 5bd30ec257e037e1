//! What every part of the match screen draws from.

use super::preview::Preview;
use crate::learn::Progress;
use crate::platform::Moment;
use crate::play::View;
use crate::ui::action::Actions;
use crate::ui::options::Preferences;
use crate::ui::theme;

/// The height of a narrow window's top bar, and of the field's margins.
const NARROW_CHROME_HEIGHT: f32 = 110.0;

/// What the parts of the match screen draw from in one frame, and where they put their actions.
pub struct MatchContext<'a> {
    pub view: &'a View,
    pub preferences: &'a Preferences,
    pub record: &'a Progress,
    /// The time on the session's clock, which the moments in the view go by.
    pub now: Moment,
    pub today: jiff::Timestamp,
    pub actions: &'a mut Actions,
    /// The outlook to show on the field. A panel sets it for what is under the pointer.
    pub preview: Option<Preview>,
}

impl MatchContext<'_> {
    /// Gives the height that a narrow window has for panels, once the field fills its width. A wide one has none to spare.
    pub fn spare_height(&self, ctx: &egui::Context) -> f32 {
        let (window, field) = (ctx.viewport_rect().size(), self.view.settings.shape.size);
        let spare = window.y - NARROW_CHROME_HEIGHT - window.x * field.height as f32 / field.width as f32;
        if theme::is_narrow(ctx) { spare.max(0.0) } else { 0.0 }
    }
}
