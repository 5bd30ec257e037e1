//! What is drawn over the sandbox's field: fresh paint, the selection, and what the pointer holds.

use egui::{Color32, CursorIcon, Painter, Rect, Response, Shape, Stroke, StrokeKind, Ui, Vec2};

use super::{CanvasContext, Drag, FreshPaint, SandboxCanvas};
use crate::life::{Extent, Player, Point, SparseGrid};
use crate::ui::sandbox::hand::DrawingTool;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::cell_shape;

/// The most held cells that are drawn one by one. More show as their outline alone.
const MOST_GHOST_CELLS: usize = 6000;

impl SandboxCanvas {
    /// Draws all that is not in the field itself. So a stroke shows in the frame in which it is made, however large the field.
    pub fn draw(&mut self, ui: &Ui, response: &Response, context: &CanvasContext<'_>) {
        let painter = ui.painter_at(context.viewport.rect);
        self.fresh.retain(|paint| paint.serial > context.view.commands_done);
        for FreshPaint { points, colour, .. } in &self.fresh {
            let (player, fill) = (colour.unwrap_or(Player::Red), colour.map_or(theme::DEAD, theme::colour));
            painter.extend(points.iter().map(|&point| cell_at(point, 1.5, player, fill, context)));
        }
        let selection = match self.drag {
            Some(Drag::Select { rectangle, .. }) => rectangle,
            _ => context.view.selection.filter(|_| context.hand.allows_selection()),
        };
        let tint = theme::ACCENT.gamma_multiply(if context.view.is_floating { 0.12 } else { 0.06 });
        for piece in selection.into_iter().flat_map(|whole| context.pieces_of(whole)) {
            draw_outline(&painter, context.on_screen(piece), tint, theme::ACCENT);
        }
        let needs_aim = context.hand.held.is_some() && Surroundings::of(ui.ctx()).is_touch;
        let aim = needs_aim.then(|| self.finger_aim.unwrap_or(context.viewport.rect.center()));
        if let Some(point) = response.hover_pos().or(aim).map(|position| context.point_at(position)) {
            ui.ctx().set_cursor_icon(self.draw_pointer(&painter, point, context));
        }
    }

    fn draw_pointer(&self, painter: &Painter, point: Point, context: &CanvasContext<'_>) -> CursorIcon {
        let hand = context.hand;
        match (&hand.held, hand.tool) {
            (Some(cells), _) => {
                let Some(place) = context.place_for(cells, point) else {
                    return CursorIcon::NotAllowed;
                };
                draw_held(painter, cells, place, context);
                CursorIcon::Default
            }
            (None, DrawingTool::Pan) => CursorIcon::Grab,
            (None, DrawingTool::Select) if matches!(self.drag, Some(Drag::Select { .. })) => CursorIcon::Crosshair,
            (None, DrawingTool::Select) if context.is_selected(point) => CursorIcon::Move,
            (None, DrawingTool::Select) => CursorIcon::Crosshair,
            (None, tool) => {
                let ink = if tool == DrawingTool::Draw {
                    theme::colour(hand.colour)
                } else {
                    theme::MUTED
                };
                let square = context.on_screen(Extent::of_cell(context.within_edges(point)));
                draw_outline(painter, square, Color32::TRANSPARENT, ink);
                CursorIcon::Crosshair
            }
        }
    }
}

fn at_least(rect: Rect, side: f32) -> Rect {
    Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(side)))
}

/// Gives the shape of a player's cell, which is no smaller than `side`.
fn cell_at(point: Point, side: f32, player: Player, fill: Color32, context: &CanvasContext<'_>) -> Shape {
    let square = at_least(context.on_screen(Extent::of_cell(point)), side);
    cell_shape(square, player, context.has_shapes, fill)
}

fn draw_outline(painter: &Painter, rect: Rect, fill: Color32, ink: Color32) {
    painter.rect(at_least(rect, 4.0), 2, fill, Stroke::new(1.5, ink), StrokeKind::Outside);
}

fn draw_held(painter: &Painter, cells: &SparseGrid, place: Extent, context: &CanvasContext<'_>) {
    let (shape, is_crowded) = (context.view.shape, cells.owned_cells().nth(MOST_GHOST_CELLS).is_some());
    if !is_crowded {
        painter.extend(cells.owned_cells().map(|(cell, player)| {
            let point = place.corner.offset(cell.x, cell.y);
            let wrapped = shape.cell_at(point).map_or(point, |cell| shape.on_plane(cell));
            cell_at(wrapped, 1.0, player, theme::colour(player).gamma_multiply(0.7), context)
        }));
    }
    let fill = theme::MUTED.gamma_multiply(if is_crowded { 0.25 } else { 0.0 });
    for piece in context.pieces_of(place) {
        draw_outline(painter, context.on_screen(piece), fill, theme::MUTED);
    }
}
