//! A power-up as a large button for a finger.

use std::f32::consts::PI;

use egui::epaint::TextShape;
use egui::{Color32, FontId, Response, Ui, Vec2, vec2};

use super::power_bar::PowerBar;
use crate::ui::theme;

/// The pad of one power-up.
pub struct TouchPad<'a> {
    pub bar: PowerBar<'a>,
    /// Whether it is turned round, for a player who sits across the screen.
    pub is_upside_down: bool,
}

impl TouchPad<'_> {
    pub fn show(self, ui: &mut Ui, size: Vec2) -> Response {
        let Self { bar, is_upside_down } = self;
        let (name, response) = bar.allocate(ui, size);
        let rect = response.rect;
        bar.draw_bar(ui.painter(), rect, is_upside_down);
        let (angle, sign) = if is_upside_down { (PI, -1.0) } else { (0.0, 1.0) };
        let painter = ui.painter_at(rect);
        let write = |below_centre: f32, text: String, font: FontId, ink: Color32| {
            let galley = painter.layout_no_wrap(text, font, ink);
            let start = rect.center() + sign * (vec2(0.0, below_centre) - galley.size() / 2.0);
            painter.add(TextShape::new(start, galley, ink).with_angle(angle));
        };
        write(-10.0, name, theme::bold(theme::LARGE), bar.ink());
        let (remark, ink) = bar.remark();
        write(15.0, remark, theme::regular(13.0), ink);
        response
    }
}
