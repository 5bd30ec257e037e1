//! A small picture of a stamp.

use egui::{Color32, Painter, Rect, Vec2, vec2};

use crate::game::Stamp;
use crate::ui::theme;

/// Of a larger stamp, only some cells are drawn.
const MOST_CELLS: usize = 600;

pub fn draw_thumbnail(painter: &Painter, rect: Rect, stamp: &Stamp, colour: Color32) {
    painter.rect_filled(rect, 4, theme::BACKGROUND);
    let cells = vec2(stamp.size().width as f32, stamp.size().height as f32);
    let side = ((rect.size() - Vec2::splat(6.0)) / cells)
        .min_elem()
        .min(rect.height() / 5.0);
    let corner = rect.center() - cells * side / 2.0;
    let gap = if side >= 3.0 { 1.0 } else { 0.0 };
    for cell in stamp.cells().step_by(1 + stamp.cost() as usize / MOST_CELLS) {
        painter.rect_filled(
            Rect::from_min_size(
                corner + vec2(cell.x as f32, cell.y as f32) * side,
                Vec2::splat((side - gap).max(0.7)),
            ),
            0,
            colour,
        );
    }
}
