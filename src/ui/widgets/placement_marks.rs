//! What is drawn over the field during placement: the held ghost, and the cells that will die at once.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{Viewport, cell_shape};
use crate::game::Stamp;
use crate::life::{Cell, Grid, Player, Point, Rules, Shape, WORD_CELLS, reference, set_bits};
use crate::ui::theme;

/// A stamp with more cells shows as its outline.
const MOST_GHOST_CELLS: u64 = 6000;
const SMALLEST_MARKED_CELL: f32 = 7.0;

/// `colour` is the mover's, or a warning where the stamp cannot go.
pub fn draw_ghost(
    painter: &Painter,
    viewport: Viewport,
    field: Shape,
    centre: Cell,
    stamp: &Stamp,
    (player, shapes): (Player, bool),
    colour: Color32,
) {
    let (corner, side) = (Point::from(centre).corner_of(stamp.size()), viewport.cell_side());
    let is_detailed = stamp.cost() <= MOST_GHOST_CELLS && side >= 1.0;
    if is_detailed {
        let cells = stamp.cells().filter_map(|cell| field.locate(corner.offset(cell.x, cell.y)));
        painter.extend(
            cells.map(|cell| cell_shape(viewport.cell_rect(cell), player, shapes, colour.gamma_multiply(0.55))),
        );
    }
    let span = |start: i64, length: u32, limit: u32| {
        field.edges.cover(start..start + i64::from(length), limit).into_iter().filter(|span| !span.is_empty())
    };
    for columns in span(corner.x, stamp.size().width, field.size.width) {
        for rows in span(corner.y, stamp.size().height, field.size.height) {
            let rect = Rect::from_min_max(
                viewport.to_screen([columns.start.into(), rows.start.into()]),
                viewport.to_screen([columns.end.into(), rows.end.into()]),
            );
            let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(5.0)));
            let fill = if is_detailed { Color32::TRANSPARENT } else { colour.gamma_multiply(0.25) };
            painter.rect(
                rect,
                3,
                fill,
                Stroke::new(1.5, colour.gamma_multiply(if stamp.cost() == 1 { 1.0 } else { 0.5 })),
                StrokeKind::Outside,
            );
        }
    }
}

/// Crosses the visible cells that die in the first generation.
pub fn draw_doomed_cells(painter: &Painter, viewport: Viewport, grid: &Grid) {
    if viewport.cell_side() < SMALLEST_MARKED_CELL {
        return;
    }
    // Casts clamp at 0.
    let [first, last] =
        [viewport.rect.min, viewport.rect.max].map(|corner| viewport.to_field(corner).map(|along| along as u32));
    let arm = viewport.cell_side() * 0.14;
    let stroke = Stroke::new((viewport.cell_side() * 0.08).max(1.0), theme::BACKGROUND.gamma_multiply(0.8));
    for y in first[1]..grid.size().height.min(last[1] + 1) {
        for x in (first[0]..grid.size().width.min(last[0] + 1)).step_by(WORD_CELLS as usize) {
            let live = set_bits(grid.word_at(Cell { x, y }.into()).live()).map(|bit| Cell { x: x + bit, y });
            for cell in live
                .filter(|&cell| cell.x < grid.size().width && reference::next_cell(grid, cell, Rules::LIFE).is_none())
            {
                let centre = viewport.cell_rect(cell).center();
                for diagonal in [vec2(arm, arm), vec2(arm, -arm)] {
                    painter.line_segment([centre - diagonal, centre + diagonal], stroke);
                }
            }
        }
    }
}
