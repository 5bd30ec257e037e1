//! A picture of what a choice would do: the field afterwards, with one player's gains and losses marked.

use egui::{Color32, Mesh, Painter, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};

use super::cell_shape;
use crate::life::{Cell, Player, Size};
use crate::opponent::{Outlook, Prospect};
use crate::ui::theme;

/// The side in points below which a cell is drawn as a plain square.
const DETAILED_SIDE: f32 = 7.0;
/// The colour of a lost cell. It is a grey with no blue in it, so that it is nobody's colour.
const LOST: Color32 = Color32::from_rgb(150, 146, 134);

#[derive(Clone, Copy)]
enum Mark {
    Gained(Player),
    Kept(Player),
    Lost,
    /// A cell of the rival, who has this colour.
    Rivals(Player),
}

/// Collects the marks of one picture. The many small ones go into a single mesh.
struct ProspectMarks {
    has_shapes: bool,
    squares: Mesh,
    shapes: Vec<Shape>,
}

impl ProspectMarks {
    fn new(has_shapes: bool) -> Self {
        Self {
            has_shapes,
            squares: Mesh::default(),
            shapes: Vec::new(),
        }
    }

    fn add(&mut self, mark: Mark, square: Rect) {
        let is_detailed = square.width() >= DETAILED_SIDE;
        let (player, colour) = match mark {
            Mark::Gained(player) => (player, theme::colour(player)),
            Mark::Kept(player) => (player, theme::faded_colour(player, 0.6)),
            Mark::Rivals(player) => (player, theme::faded_colour(player, 0.32)),
            Mark::Lost if is_detailed => return self.add_cross(square.shrink(0.3 * square.width())),
            Mark::Lost => {
                return self
                    .squares
                    .add_colored_rect(square.shrink(0.25 * square.width()), LOST);
            }
        };
        if is_detailed {
            self.shapes.push(cell_shape(square, player, self.has_shapes, colour));
        } else {
            self.squares.add_colored_rect(square, colour);
        }
    }

    fn add_cross(&mut self, cross: Rect) {
        for ends in [
            [cross.left_top(), cross.right_bottom()],
            [cross.right_top(), cross.left_bottom()],
        ] {
            self.shapes.push(Shape::line_segment(ends, Stroke::new(1.2, LOST)));
        }
    }

    fn paint(self, painter: &Painter) {
        painter.add(self.squares);
        painter.extend(self.shapes);
    }
}

/// Gives the largest rectangle in the middle of `room` that has a field's proportions.
pub fn fitted(room: Rect, field: Size) -> Rect {
    let cells = vec2(field.width as f32, field.height as f32);
    Rect::from_center_size(room.center(), cells * (room.size() / cells).min_elem().max(0.0))
}

/// Draws what a choice would do, in a rectangle that has the proportions of the outlook's field.
pub fn draw_prospect(painter: &Painter, rect: Rect, outlook: &Outlook, prospect: &Prospect, has_shapes: bool) {
    let side = rect.width() / outlook.now.size().width as f32;
    let square =
        |cell: Cell| Rect::from_min_size(rect.min + side * vec2(cell.x as f32, cell.y as f32), Vec2::splat(side));
    let player = outlook.player;
    let mut marks = ProspectMarks::new(has_shapes);
    for (cell, owner) in prospect.field.live_cells() {
        let mark = match outlook.now.get(cell) {
            _ if owner != player => Mark::Rivals(owner),
            Some(before) if before == player => Mark::Kept(player),
            _ => Mark::Gained(player),
        };
        marks.add(mark, square(cell));
    }
    for (cell, owner) in outlook.now.live_cells() {
        if owner == player && prospect.field.get(cell) != Some(player) {
            marks.add(Mark::Lost, square(cell));
        }
    }
    painter.rect_filled(rect, 0, theme::DEAD);
    marks.paint(painter);
}

/// Says what the marks mean, in one player's colours.
pub fn show_prospect_legend(ui: &mut Ui, player: Player, has_shapes: bool) {
    let entries = [
        (Mark::Gained(player), "gained"),
        (Mark::Kept(player), "kept"),
        (Mark::Lost, "lost"),
        (Mark::Rivals(player.rival()), "the rival's"),
    ];
    ui.spacing_mut().item_spacing.x = 4.0;
    for (mark, meaning) in entries {
        let (square, _) = ui.allocate_exact_size(Vec2::splat(12.0), Sense::hover());
        let mut marks = ProspectMarks::new(has_shapes);
        marks.add(mark, square);
        marks.paint(ui.painter());
        ui.label(theme::muted(meaning).size(theme::SMALL));
        ui.add_space(6.0);
    }
}
