//! From positions on screen to points of the sandbox's plane, and back.

use egui::{Pos2, Rect};

use crate::life::{Extent, Point, Shape, SparseGrid};
use crate::play::sandbox::{SandboxHandle, SandboxView, parts_on, place_on};
use crate::ui::sandbox::hand::Hand;
use crate::ui::widgets::Viewport;

/// What the canvas works on, but does not own.
pub struct CanvasContext<'a> {
    pub hand: &'a Hand,
    pub sandbox: &'a SandboxHandle,
    pub viewport: Viewport,
    /// The view that goes with the field on show.
    pub view: &'a SandboxView,
    pub has_shapes: bool,
}

impl CanvasContext<'_> {
    /// Gives a point of the plane. A drag that leaves the view stays at its edge.
    pub(super) fn point_at(&self, position: Pos2) -> Point {
        let [x, y] = self
            .viewport
            .to_field(self.viewport.rect.clamp(position))
            .map(|along| along.floor() as i64);
        self.view.shape.corner().offset(x, y)
    }

    /// Gives the nearest point that is not beyond an edge.
    pub(super) fn within_edges(&self, point: Point) -> Point {
        if self.view.shape.is_endless() {
            return point;
        }
        place_on(Shape::plane(self.view.shape.size), Extent::of_cell(point)).map_or(point, |spot| spot.corner)
    }

    /// Gives where held cells would go.
    pub(super) fn place_for(&self, cells: &SparseGrid, point: Point) -> Option<Extent> {
        let (corner, size) = (self.within_edges(point).corner_of(cells.size()), cells.size());
        place_on(self.view.shape, Extent { corner, size })
    }

    /// Gives a rectangle as it is seen, which on a torus may be in up to four pieces.
    pub(super) fn pieces_of(&self, rectangle: Extent) -> Vec<Extent> {
        let shape = self.view.shape;
        if shape.is_endless() {
            return vec![rectangle];
        }
        let parts = parts_on(shape, rectangle).into_iter();
        parts.map(|part| shape.extent_of(part.on_field)).collect()
    }

    pub(super) fn is_selected(&self, point: Point) -> bool {
        let mut pieces = self.view.selection.into_iter().flat_map(|whole| self.pieces_of(whole));
        pieces.any(|piece| piece.contains(Extent::of_cell(point)))
    }

    pub(super) fn on_screen(&self, Extent { corner, size }: Extent) -> Rect {
        let Point { x, y } = self.view.shape.on_field(corner);
        let first = [x, y].map(|along| along as f64);
        let end = [first[0] + f64::from(size.width), first[1] + f64::from(size.height)];
        Rect::from_min_max(self.viewport.to_screen(first), self.viewport.to_screen(end))
    }
}
