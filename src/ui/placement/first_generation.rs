//! Marking what the first generation will change, during placement.

use std::ops::Range;

use egui::{Painter, Stroke, vec2};

use crate::life::{Cell, Grid, Player, Point, Rules, WORD_CELLS, low_bits, reference, set_bits};
use crate::ui::theme;
use crate::ui::widgets::Viewport;

const SMALLEST_MARKED_CELL: f32 = 7.0;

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
    let mut grid = Grid::new(crate::life::Shape::torus(crate::life::Size::square(9)));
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
