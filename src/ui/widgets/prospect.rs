//! A picture of what a choice would do: the field afterwards, with one player's gains and losses marked.

use egui::{Color32, Mesh, Painter, Rect, Sense, Stroke, Ui, Vec2, vec2};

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

/// Draws marks in their squares. The many small ones go into a single mesh.
fn draw_marks(painter: &Painter, marks: impl IntoIterator<Item = (Mark, Rect)>, has_shapes: bool) {
    let mut small = Mesh::default();
    for (mark, square) in marks {
        let owned = match mark {
            Mark::Gained(player) => Some((player, theme::colour(player))),
            Mark::Kept(player) => Some((player, theme::faded_colour(player, 0.6))),
            Mark::Rivals(player) => Some((player, theme::faded_colour(player, 0.32))),
            Mark::Lost => None,
        };
        match (owned, square.width() >= DETAILED_SIDE) {
            (Some((player, colour)), true) => drop(painter.add(cell_shape(square, player, has_shapes, colour))),
            (Some((_, colour)), false) => small.add_colored_rect(square, colour),
            (None, true) => {
                let (cross, stroke) = (square.shrink(0.3 * square.width()), Stroke::new(1.2, LOST));
                painter.line_segment([cross.left_top(), cross.right_bottom()], stroke);
                painter.line_segment([cross.right_top(), cross.left_bottom()], stroke);
            }
            (None, false) => small.add_colored_rect(square.shrink(0.25 * square.width()), LOST),
        }
    }
    painter.add(small);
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
    let living = prospect
        .field
        .live_cells()
        .map(|(cell, owner)| match outlook.now.get(cell) {
            _ if owner != player => (Mark::Rivals(owner), square(cell)),
            Some(before) if before == player => (Mark::Kept(player), square(cell)),
            _ => (Mark::Gained(player), square(cell)),
        });
    let is_lost = |&(cell, owner): &(Cell, Player)| owner == player && prospect.field.get(cell) != Some(player);
    let lost = outlook
        .now
        .live_cells()
        .filter(is_lost)
        .map(|(cell, _)| (Mark::Lost, square(cell)));
    painter.rect_filled(rect, 0, theme::DEAD);
    draw_marks(painter, living.chain(lost), has_shapes);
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
        draw_marks(ui.painter(), [(mark, square)], has_shapes);
        ui.label(theme::muted(meaning).size(theme::SMALL));
        ui.add_space(6.0);
    }
}
