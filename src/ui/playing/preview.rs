//! Showing on the field what the power-up under the pointer would do.

use std::sync::Arc;

use egui::{Rect, Stroke, StrokeKind, Ui, Vec2};

use crate::game::{Choice, Settings};
use crate::life::Area;
use crate::opponent::{Outlook, Prospect};
use crate::platform::text::with_commas;
use crate::ui::widgets::{Viewport, draw_hint, draw_prospect, fitted};
use crate::ui::{theme, words};

/// The part of a large field is shown over this share of the view.
const INSET_SHARE: f32 = 0.72;

/// What one choice would do, to be shown over the field.
pub struct Preview {
    pub outlook: Arc<Outlook>,
    pub choice: Choice,
    pub has_numbers: bool,
    /// Whether another tap would play it.
    pub awaits_tap: bool,
}

impl Preview {
    pub fn draw(&self, ui: &Ui, settings: &Settings, has_shapes: bool, viewport: Viewport) {
        let Some(prospect) = self.outlook.prospect(self.choice) else {
            return;
        };
        let (part, whole) = (self.outlook.now.size(), settings.shape.size);
        let painter = ui.painter_at(viewport.rect);
        let mut rect = viewport.field_rect(whole);
        if part != whole {
            let place = viewport.area_rect(Area {
                corner: self.outlook.corner,
                size: part,
            });
            let place = Rect::from_center_size(place.center(), place.size().max(Vec2::splat(11.0)));
            rect = fitted(viewport.rect.scale_from_center(INSET_SHARE), part);
            for frame in [place, rect] {
                painter.rect_stroke(frame, 2, Stroke::new(1.5, theme::ACCENT), StrokeKind::Outside);
            }
        }
        draw_prospect(&painter, rect, &self.outlook, prospect, has_shapes);
        let next = if self.awaits_tap {
            " Tap it again to play it."
        } else {
            ""
        };
        draw_hint(ui, viewport.rect, 2.0, &(self.caption(ui, settings, prospect) + next));
    }

    fn caption(&self, ui: &Ui, settings: &Settings, prospect: &Prospect) -> String {
        let Outlook { player, span, .. } = &*self.outlook;
        let player = words::player(ui.ctx(), settings, *player);
        let name = words::choice(ui.ctx(), settings, self.choice);
        let effect = if self.has_numbers && self.choice != Choice::Pass {
            format!(" ({})", words::against_not_firing(ui.ctx(), prospect.advice))
        } else {
            String::new()
        };
        if !settings.in_turns {
            let (start, length) = (with_commas(span.start), span.end - span.start);
            return format!(
                "{player}'s {name} at generation {start}: the field {length} generations on{effect}. Bright is gained, × is lost."
            );
        }
        let wait = self.choice.slot().map(|slot| settings.power_ups[slot].turns_to_ready());
        let price = wait
            .map(|turns| format!(" It is ready again in {turns} turns."))
            .unwrap_or_default();
        format!("With {player}'s {name}, after this turn{effect}.{price}")
    }
}
