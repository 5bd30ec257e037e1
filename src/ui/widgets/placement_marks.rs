//! What is drawn over the field during placement: the held ghost, and what the first generation will change.

use std::ops::Range;

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{Viewport, cell_shape};
use crate::game::{Sowing, Stamp};
use crate::life::{Cell, Grid, Player, Point, Rules, Shape, WORD_CELLS, low_bits, reference, set_bits};
use crate::ui::theme;

/// The most cells of a stamp that are drawn one by one. A larger stamp shows as its outline.
const MOST_GHOST_CELLS: u64 = 6000;
const SMALLEST_MARKED_CELL: f32 = 7.0;

/// Draws a disc for cells that are too many or too small to draw. It shows on both sides of an edge that wraps.
pub fn draw_disc(painter: &Painter, viewport: Viewport, field: Shape, centre: Cell, diameter: u32, colour: Color32) {
    let whole = viewport.field_rect(field.size);
    let painter = painter.with_clip_rect(whole);
    let radius = (diameter as f32 * viewport.cell_side() / 2.0).max(3.0);
    let copies: &[f32] = if field.edges.wraps() { &[-1.0, 0.0, 1.0] } else { &[0.0] };
    for shift in copies
        .iter()
        .flat_map(|&x| copies.iter().map(move |&y| vec2(x, y) * whole.size()))
    {
        let middle = viewport.cell_rect(centre).center() + shift;
        painter.circle(
            middle,
            radius,
            colour.gamma_multiply(0.2),
            Stroke::new(1.5, colour.gamma_multiply(0.7)),
        );
    }
}

/// Draws a sowing's disc, with a dot where each colony would land, or each of the first few thousand.
pub fn draw_sowing(
    painter: &Painter,
    viewport: Viewport,
    field: Shape,
    centre: Cell,
    sowing: Sowing,
    left: u64,
    colour: Color32,
) {
    const MOST_DOTS: usize = 2500;
    const COLONY_SIDE: f32 = 9.0;
    draw_disc(painter, viewport, field, centre, sowing.diameter, colour);
    let size = Vec2::splat((COLONY_SIDE * viewport.cell_side()).max(1.5));
    for spot in sowing.spots(field, centre).take(sowing.colonies(left).min(MOST_DOTS)) {
        let dot = Rect::from_center_size(viewport.cell_rect(spot).center(), size);
        painter.rect_filled(
            dot,
            if size.x > 3.0 { size.x / 2.0 } else { 0.0 },
            colour.gamma_multiply(0.6),
        );
    }
}

/// Whether a ghost shows its cells, rather than its outline.
pub fn is_detailed(viewport: Viewport, stamp: &Stamp) -> bool {
    stamp.cost() <= MOST_GHOST_CELLS && viewport.cell_side() >= 1.0
}

/// Draws a held stamp where it would land. `colour` is the mover's, or a warning where the stamp cannot go.
pub fn draw_ghost(
    painter: &Painter,
    viewport: Viewport,
    field: Shape,
    centre: Cell,
    stamp: &Stamp,
    (player, shapes): (Player, bool),
    colour: Color32,
) {
    let corner = Point::from(centre).corner_of(stamp.size());
    let is_detailed = is_detailed(viewport, stamp);
    if is_detailed {
        let cells = stamp
            .cells()
            .filter_map(|cell| field.locate(corner.offset(cell.x, cell.y)));
        painter.extend(
            cells.map(|cell| cell_shape(viewport.cell_rect(cell), player, shapes, colour.gamma_multiply(0.55))),
        );
    }
    let span = |start: i64, length: u32, limit: u32| {
        field
            .edges
            .cover(start..start + i64::from(length), limit)
            .into_iter()
            .filter(|span| !span.is_empty())
    };
    for columns in span(corner.x, stamp.size().width, field.size.width) {
        for rows in span(corner.y, stamp.size().height, field.size.height) {
            let rect = Rect::from_min_max(
                viewport.to_screen([columns.start.into(), rows.start.into()]),
                viewport.to_screen([columns.end.into(), rows.end.into()]),
            );
            let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(5.0)));
            let fill = if is_detailed {
                Color32::TRANSPARENT
            } else {
                colour.gamma_multiply(0.25)
            };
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

/// Shows the first generation on the visible cells: a cross on each that dies, and a dot where one is born.
pub fn draw_first_generation(painter: &Painter, viewport: Viewport, grid: &Grid) {
    let side = viewport.cell_side();
    if side < SMALLEST_MARKED_CELL {
        return;
    }
    // Casts clamp at 0.
    let [first, last] =
        [viewport.rect.min, viewport.rect.max].map(|corner| viewport.to_field(corner).map(|along| along as u32));
    let arm = side * 0.14;
    let stroke = Stroke::new((side * 0.08).max(1.0), theme::BACKGROUND.gamma_multiply(0.8));
    for (cell, next) in changes(grid, first[0]..last[0] + 1, first[1]..last[1] + 1) {
        let centre = viewport.cell_rect(cell).center();
        if let Some(player) = next {
            painter.circle_filled(centre, side * 0.16, theme::colour(player).gamma_multiply(0.8));
            continue;
        }
        for diagonal in [vec2(arm, arm), vec2(arm, -arm)] {
            painter.line_segment([centre - diagonal, centre + diagonal], stroke);
        }
    }
}

/// Gives the cells of a rectangle that the first generation changes, each with its next owner.
fn changes(grid: &Grid, columns: Range<u32>, rows: Range<u32>) -> Vec<(Cell, Option<Player>)> {
    let mut changes = Vec::new();
    for y in rows.start..rows.end.min(grid.size().height) {
        for x in (columns.start..columns.end.min(grid.size().width)).step_by(WORD_CELLS as usize) {
            let around = (0..9).map(|index| Point::from(Cell { x, y }).offset(index % 3 - 1, index / 3 - 1));
            let near_life = around.fold(0, |bits, start| bits | grid.word_at(start).live());
            let cells = set_bits(near_life & low_bits(grid.size().width - x)).map(|bit| Cell { x: x + bit, y });
            let next = cells.map(|cell| (cell, reference::next_cell(grid, cell, Rules::LIFE)));
            changes.extend(next.filter(|&(cell, next)| next != grid.get(cell)));
        }
    }
    changes
}

#[test]
fn a_blinker_across_the_edge_shows_two_deaths_and_two_births() {
    let mut grid = Grid::new(Shape::torus(crate::life::Size::square(9)));
    for y in 3..6 {
        grid.set(Cell { x: 0, y }, Some(Player::Blue));
    }
    let born = Some(Player::Blue);
    let expected = [(0, 3, None), (1, 4, born), (8, 4, born), (0, 5, None)];
    assert_eq!(
        changes(&grid, 0..99, 0..99),
        expected.map(|(x, y, next)| (Cell { x, y }, next))
    );
}
