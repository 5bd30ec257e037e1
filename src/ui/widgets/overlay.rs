//! What is painted over the field.

use egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Response, Role, Sense, Ui, vec2};

use super::{announce, describe};
use crate::ui::theme;

const GLOW_WIDTH: f32 = 14.0;

/// Draws a short text on a rounded plate. It takes no clicks.
pub fn draw_pill(ui: &Ui, at: Pos2, anchor: Align2, text: &str, ink: Color32, fill: Color32) -> Response {
    let galley = ui
        .painter()
        .layout(text.into(), theme::bold(13.0), ink, ui.max_rect().width() - 30.0);
    let rect = anchor.anchor_size(at, galley.size() + vec2(22.0, 12.0));
    ui.painter().rect_filled(rect, 14, fill);
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    let response = ui.interact(rect, ui.scope_id().with(("pill", anchor, text)), Sense::hover());
    describe(&response, Role::Label, text);
    response
}

/// Draws a hint on a plate, this far above the bottom of an area.
pub fn draw_hint(ui: &Ui, area: Rect, lift: f32, text: &str) {
    let at = area.center_bottom() - vec2(0.0, lift);
    announce(&draw_pill(
        ui,
        at,
        Align2::CENTER_BOTTOM,
        text,
        theme::TEXT,
        theme::CONTROL,
    ));
}

/// Draws light that spreads out from the edges of a rectangle, so that it tints no cell.
/// `left` and `right` are its colours on each side.
pub fn draw_glow(ui: &Ui, rect: Rect, left: Color32, right: Color32) {
    let (mut mesh, outer) = (Mesh::default(), rect.expand(GLOW_WIDTH));
    let corners = [
        Align2::LEFT_TOP,
        Align2::RIGHT_TOP,
        Align2::RIGHT_BOTTOM,
        Align2::LEFT_BOTTOM,
    ];
    for (index, colour) in [left, right, right, left].into_iter().enumerate() {
        mesh.colored_vertex(corners[index].pos_in_rect(&rect), colour);
        mesh.colored_vertex(corners[index].pos_in_rect(&outer), Color32::TRANSPARENT);
        let (this, next) = (2 * index as u32, 2 * (index as u32 + 1) % 8);
        mesh.add_triangle(this, next, this + 1);
        mesh.add_triangle(next, next + 1, this + 1);
    }
    ui.painter().add(mesh);
}

/// Draws a figure with a small caption under it, as the top bars have.
pub fn draw_captioned(painter: &Painter, rect: Rect, anchor: Align2, figure: (&str, f32, Color32), caption: &str) {
    let (at, (text, size, ink)) = (anchor.pos_in_rect(&rect), figure);
    painter.text(at - vec2(0.0, 6.0), anchor, text, theme::bold(size), ink);
    painter.text(
        at + vec2(0.0, 11.0),
        anchor,
        caption,
        theme::regular(11.0),
        theme::MUTED,
    );
}
