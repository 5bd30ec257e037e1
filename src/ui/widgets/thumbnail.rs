//! A small picture of a stamp.

use std::collections::BTreeSet;

use egui::emath::GuiRounding;
use egui::{Color32, Mesh, Painter, Rect, Vec2, vec2};

use crate::game::Stamp;
use crate::ui::theme;

/// The most cells that are looked at. Of a larger stamp, only some are.
const MOST_CELLS: usize = 2000;

pub fn draw_thumbnail(painter: &Painter, rect: Rect, stamp: &Stamp, colour: Color32) {
    painter.rect_filled(rect, 4, theme::BACKGROUND);
    let cells = vec2(stamp.size().width as f32, stamp.size().height as f32);
    let side = ((rect.size() - Vec2::splat(6.0)) / cells)
        .min_elem()
        .min(rect.height() / 5.0);
    let corner = rect.center() - cells * side / 2.0;
    let shown = stamp.cells().step_by(1 + stamp.cost() as usize / MOST_CELLS);
    let places = shown.map(|cell| vec2(cell.x as f32, cell.y as f32) * side);
    if side >= 3.0 {
        for place in places {
            painter.rect_filled(Rect::from_min_size(corner + place, Vec2::splat(side - 1.0)), 0, colour);
        }
        return;
    }
    // Smoothed edges would leave nothing of so small a square, so these cover whole pixels.
    let scale = painter.pixels_per_point();
    let pixels: BTreeSet<[u32; 2]> = places
        .map(|place| [place.x, place.y].map(|along| (along * scale).round() as u32))
        .collect();
    let (corner, dot) = (corner.round_to_pixels(scale), (side * scale).round().max(1.0) / scale);
    let mut mesh = Mesh::default();
    for [x, y] in pixels {
        let place = corner + vec2(x as f32, y as f32) / scale;
        mesh.add_colored_rect(Rect::from_min_size(place, Vec2::splat(dot)), colour);
    }
    painter.add(mesh);
}
