//! Showing where a move or a drop would land, and what it would cost.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::toolbox::Toolbox;
use crate::game::{Misplacement, Move, Placement, Sowing, Stamp, Tool};
use crate::life::{Cell, Player, Point, Shape};
use crate::platform::text::with_commas;
use crate::ui::theme;
use crate::ui::widgets::{Viewport, cell_shape, draw_pill, sentence};

/// The most cells of a stamp that are drawn one by one. A larger stamp shows as its outline.
const MOST_GHOST_CELLS: u64 = 6000;
/// The largest stamp that is checked on every frame. A larger one would make the pointer lag, so only its click is
/// checked.
const MOST_CHECKED_CELLS: u64 = 400_000;

/// Where a player's next move would land, with all that is needed to show it there.
pub struct Aim<'a> {
    pub ui: &'a Ui,
    pub viewport: Viewport,
    pub field: Shape,
    pub player: Player,
    pub centre: Cell,
}

impl Aim<'_> {
    /// Shows what the tool in hand would place, and what that would cost.
    pub fn show_move(&self, placement: &Placement, toolbox: &mut Toolbox, shapes: bool) {
        let left = placement.left()[self.player];
        if toolbox.tool == Tool::Sow {
            return self.show_sowing(toolbox.sowing(), left);
        }
        let (ghost, position) = (toolbox.ghost(left), format!("{}, {}", self.centre.x, self.centre.y));
        let verdict = match ghost.cost() {
            cost if cost > left => Err(Misplacement::TooDear { cost, left }),
            ..=MOST_CHECKED_CELLS if placement.mover() == Some(self.player) => placement.check(self.centre, &ghost),
            _ => Ok(()),
        };
        // What was just placed is no mistake, though the next player's preview lies on it.
        let is_on_last_move =
            toolbox.is_on_last_move(self.centre, ghost.size()) && verdict == Err(Misplacement::Occupied);
        let own = theme::colour(self.player);
        if toolbox.tool == Tool::Cell || is_on_last_move {
            let colour = verdict.map_or(theme::MUTED.gamma_multiply(0.4), |()| own);
            self.draw_ghost(&Stamp::single_cell(), shapes, colour);
            return self.draw_caption(&position, theme::MUTED);
        }
        let (remark, colour, ink) = match verdict {
            Ok(()) => (format!("costs {}", with_commas(ghost.cost())), own, theme::MUTED),
            Err(refusal) => (sentence(&refusal.to_string()), theme::WARNING, theme::WARNING),
        };
        if toolbox.tool == Tool::Colony && !self.is_detailed(&ghost) {
            self.draw_disc(toolbox.colony.side, colour);
        } else {
            self.draw_ghost(&ghost, shapes, colour);
        }
        self.draw_caption(&format!("{position}  ·  {remark}"), ink);
    }

    /// Draws the cells of a drop, or their outline where they are too many.
    pub fn draw_drop(&self, action: &Move, shapes: bool, colour: Color32) {
        match *action {
            Move::Sow(_, sowing) => self.draw_sowing(sowing, sowing.cells, colour),
            Move::Colony(_, colony) if self.viewport.cell_side() < 1.0 => self.draw_disc(colony.side, colour),
            _ => {
                if let Some((_, stamp)) = action.stamp(u64::MAX) {
                    self.draw_ghost(&stamp, shapes, colour);
                }
            }
        }
    }

    /// Draws a sowing's disc, with a dot where each colony would land, or each of the first few thousand.
    fn draw_sowing(&self, sowing: Sowing, left: u64, colour: Color32) {
        const MOST_DOTS: usize = 2500;
        const COLONY_SIDE: f32 = 9.0;
        let painter = self.ui.painter_at(self.viewport.rect);
        self.draw_disc(sowing.diameter, colour);
        let size = Vec2::splat((COLONY_SIDE * self.viewport.cell_side()).max(1.5));
        let rounding = if size.x > 3.0 { size.x / 2.0 } else { 0.0 };
        let spots = sowing.spots(self.field, self.centre);
        for spot in spots.take(sowing.colonies(left).min(MOST_DOTS)) {
            let dot = Rect::from_center_size(self.viewport.cell_rect(spot).center(), size);
            painter.rect_filled(dot, rounding, colour.gamma_multiply(0.6));
        }
    }

    fn show_sowing(&self, sowing: Sowing, left: u64) {
        self.draw_sowing(sowing, left, theme::colour(self.player));
        let turns = match left.div_ceil(sowing.cells) {
            ..=1 => "the last sowing".into(),
            turns => format!("{} sowings left", with_commas(turns)),
        };
        let cost = with_commas(sowing.cells.min(left));
        self.draw_caption(&format!("Costs {cost}  ·  {turns}"), theme::MUTED);
    }

    /// Draws a caption just above what is aimed, which reaches so many cells from its centre.
    pub fn draw_caption_beside(&self, text: &str, ink: Color32, reach: f32) {
        /// The room that a caption needs on each side of its anchor.
        const MARGIN: Vec2 = vec2(170.0, 34.0);
        let above = self.viewport.cell_rect(self.centre).center() - vec2(0.0, reach * self.viewport.cell_side() + 4.0);
        // The close-ups beside the field would cover a caption that stuck out of it.
        let shown = self.viewport.rect.intersect(self.viewport.field_rect(self.field.size));
        let room = shown.shrink2(MARGIN.min(shown.size() / 2.0));
        draw_pill(
            self.ui,
            above.max(room.min).min(room.max),
            Align2::CENTER_BOTTOM,
            text,
            ink,
            theme::CARD.gamma_multiply(0.85),
        );
    }

    fn draw_caption(&self, text: &str, ink: Color32) {
        let at = self.viewport.rect.left_bottom() + vec2(10.0, -10.0);
        draw_pill(self.ui, at, Align2::LEFT_BOTTOM, text, ink, theme::CARD);
    }

    /// Draws a disc for cells that are too many or too small to draw. It shows on both sides of an edge that wraps.
    fn draw_disc(&self, diameter: u32, colour: Color32) {
        let (viewport, field) = (self.viewport, self.field);
        let whole = viewport.field_rect(field.size);
        let painter = self.ui.painter_at(viewport.rect).with_clip_rect(whole);
        let radius = (diameter as f32 * viewport.cell_side() / 2.0).max(3.0);
        let outline = Stroke::new(1.5, colour.gamma_multiply(0.7));
        let copies: &[f32] = if field.edges.wraps() { &[-1.0, 0.0, 1.0] } else { &[0.0] };
        for copy in copies.iter().flat_map(|&x| copies.iter().map(move |&y| vec2(x, y))) {
            let middle = viewport.cell_rect(self.centre).center() + copy * whole.size();
            painter.circle(middle, radius, colour.gamma_multiply(0.2), outline);
        }
    }

    /// Whether a ghost shows its cells, rather than its outline.
    fn is_detailed(&self, stamp: &Stamp) -> bool {
        stamp.cost() <= MOST_GHOST_CELLS && self.viewport.cell_side() >= 1.0
    }

    /// Draws a held stamp where it would land. `colour` is the mover's, or a warning where the stamp cannot go.
    fn draw_ghost(&self, stamp: &Stamp, shapes: bool, colour: Color32) {
        let (viewport, field) = (self.viewport, self.field);
        let painter = self.ui.painter_at(viewport.rect);
        let corner = Point::from(self.centre).corner_of(stamp.size());
        let mut fill = colour.gamma_multiply(0.25);
        if self.is_detailed(stamp) {
            let cells = stamp
                .cells()
                .filter_map(|cell| field.locate(corner.offset(cell.x, cell.y)));
            let squares = cells.map(|cell| viewport.cell_rect(cell));
            painter.extend(squares.map(|square| cell_shape(square, self.player, shapes, colour.gamma_multiply(0.55))));
            fill = Color32::TRANSPARENT;
        }
        let outline = Stroke::new(1.5, colour.gamma_multiply(if stamp.cost() == 1 { 1.0 } else { 0.5 }));
        let span = |start: i64, length: u32, limit: u32| {
            let pieces = field.edges.cover(start..start + i64::from(length), limit);
            pieces.into_iter().filter(|span| !span.is_empty())
        };
        for columns in span(corner.x, stamp.size().width, field.size.width) {
            for rows in span(corner.y, stamp.size().height, field.size.height) {
                let rect = Rect::from_min_max(
                    viewport.to_screen([columns.start.into(), rows.start.into()]),
                    viewport.to_screen([columns.end.into(), rows.end.into()]),
                );
                let rect = Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(5.0)));
                painter.rect(rect, 3, fill, outline, StrokeKind::Outside);
            }
        }
    }
}
