//! The small pictures beside a field: the minimap, and the close-ups of its fronts.

use std::time::Duration;

use egui::{Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::viewport::{Viewport, pair};
use super::{CLOSE_UPS, FieldView, MINIMAP};
use crate::platform::Moment;
use crate::ui::render::{Camera, Style};
use crate::ui::widgets::{close_ups, describe};
use crate::ui::{theme, words};

const MINIMAP_SIDE: f32 = 140.0;
const MINIMAP_HOLD: Duration = Duration::from_millis(100);

impl FieldView {
    /// Shows the busiest fronts at the scale of cells, in the margins beside the whole field. A click goes there.
    pub fn show_close_ups(&mut self, ui: &mut Ui, main: Viewport, style: Style, is_running: bool, now: Moment) {
        let frames =
            close_ups::frames(main.rect, main.field_rect(self.shape.size)).filter(|_| self.shows_whole_field());
        let Some((frames, land)) = frames.zip(self.land.as_ref()) else {
            return;
        };
        let fronts = self
            .close_ups
            .update(&land.fronts, land.generation, self.shape.size, is_running, now);
        for (margin, (rect, front)) in frames.into_iter().zip(fronts).enumerate() {
            let Some(front) = front else { continue };
            let near = Viewport {
                rect,
                camera: Camera::close_to(self.shape.size, pair(rect.size()), front),
            };
            let picture = &self.pictures[CLOSE_UPS + margin];
            near.paint(ui, self.shape.size, picture, Style { land: None, ..style });
            let response = ui.interact(rect, ui.scope_id().with(("close-up", margin)), Sense::CLICK);
            describe(&response, Role::Button, ["Western front", "Eastern front"][margin]);
            let ink = if response.hovered() { theme::TEXT } else { theme::MUTED };
            draw_tie(ui, main, near, ink);
            if response.on_hover_cursor(egui::CursorIcon::ZoomIn).clicked() {
                self.visit(front);
                ui.request_repaint();
            }
        }
    }

    /// Gives the minimap's place. It has one whenever the field does not fit.
    pub fn minimap_rect(&self, main: Viewport) -> Option<Rect> {
        let cells = vec2(self.shape.size.width as f32, self.shape.size.height as f32);
        let frame_size = (cells * MINIMAP_SIDE / cells.max_elem()).max(Vec2::splat(12.0));
        (!main.camera.shows_whole_field())
            .then(|| Rect::from_min_size(main.rect.right_top() + vec2(-frame_size.x - 14.0, 14.0), frame_size))
    }

    /// Shows the minimap, on which a click moves the camera, and gives its viewport.
    pub fn show_minimap(&mut self, ui: &mut Ui, main: Viewport, style: Style) -> Option<Viewport> {
        let rect = self.minimap_rect(main)?;
        let map = Viewport {
            rect,
            camera: Camera::centred(self.shape.size, pair(rect.size()), f64::min),
        };

        ui.painter().rect(
            rect.expand(3.0),
            4,
            theme::BACKGROUND,
            Stroke::new(1.0, theme::MUTED),
            StrokeKind::Inside,
        );
        let plain = Style {
            hold: style.hold.max(MINIMAP_HOLD),
            land: style.land,
            ..Style::default()
        };
        map.paint(ui, self.shape.size, &self.pictures[MINIMAP], plain);
        let seen = Rect::from_min_max(
            map.to_screen(main.to_field(main.rect.min)),
            map.to_screen(main.to_field(main.rect.max)),
        );
        // A view that has left a field with no edges shows at the side that it lies beyond.
        let seen = Rect::from_min_max(rect.clamp(seen.min), rect.clamp(seen.max));
        let marker = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(5.0))).intersect(rect);
        ui.painter()
            .rect_stroke(marker, 1, Stroke::new(1.5, theme::ACCENT), StrokeKind::Middle);

        let response = ui.interact(rect, ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
        describe(&response, Role::Canvas, "Minimap");
        if let Some(pointer) = response.interact_pointer_pos() {
            self.camera.look_at(map.to_field(pointer));
            ui.request_repaint();
        }
        Some(map)
    }
}

/// Frames a close-up and its place on the map, and joins the two.
fn draw_tie(ui: &Ui, main: Viewport, near: Viewport, ink: egui::Color32) {
    let [first, last] = [near.rect.min, near.rect.max].map(|corner| main.to_screen(near.to_field(corner)));
    let place = Rect::from_center_size(first.lerp(last, 0.5), (last - first).max(Vec2::splat(11.0)));
    let is_left = near.rect.center().x < main.rect.center().x;
    let ends = if is_left {
        [near.rect.right_center(), place.left_center()]
    } else {
        [near.rect.left_center(), place.right_center()]
    };
    let painter = ui.painter();
    // The dark stroke keeps the light one plain on any land.
    for stroke in [
        Stroke::new(3.5, theme::BACKGROUND.gamma_multiply(0.6)),
        Stroke::new(1.5, theme::ACCENT),
    ] {
        painter.line_segment(ends, stroke);
        painter.rect_stroke(place, 2, stroke, StrokeKind::Middle);
    }
    painter.rect_stroke(near.rect, 2, Stroke::new(1.5, ink), StrokeKind::Outside);
    // Nearer than this, the map is only a faint tint.
    let shows_map = main.cell_side() < 1.2;
    let caption = match (is_left, shows_map) {
        (true, true) => "A western front.\nBright land was just taken",
        (true, false) => "A western front",
        (false, _) => words::for_mouse_or_finger(
            ui.ctx(),
            "An eastern front.\nClick or N to go there",
            "An eastern front.\nTap to go there",
        ),
    };
    let below = near.rect.center_bottom() + vec2(0.0, 8.0);
    for (line, offset) in caption.lines().zip([0.0, 16.0]) {
        painter.text(
            below + vec2(0.0, offset),
            egui::Align2::CENTER_TOP,
            line,
            theme::regular(theme::SMALL),
            ink,
        );
    }
}
