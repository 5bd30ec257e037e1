//! Which part of the field a viewport shows. Screen positions count from the viewport's centre.

use crate::life::{Area, Cell, Point, Size};

const LARGEST_CELL: f64 = 96.0;
/// The size of a cell in a close-up.
pub const CLOSE_CELL: f64 = 4.0;
/// A framed pattern's cells are no larger than this.
const LARGEST_FRAMED_CELL: f64 = 20.0;
/// The view of a framed pattern is this many times its size.
const FRAME_ROOM: f64 = 1.4;
/// The screen units that are left free around a field that fits.
const MARGIN: f64 = 12.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The field's width and height, in cells.
    sides: [f64; 2],
    viewport: [f64; 2],
    /// The middle of the view, in cells.
    centre: [f64; 2],
    /// Screen units for a cell. `None` keeps the whole field in view as the window changes.
    zoom: Option<f64>,
    /// Whether the field is a part of an endless plane, so that the view may leave it.
    is_endless: bool,
}

fn sides_of(size: Size) -> [f64; 2] {
    [size.width.into(), size.height.into()]
}

impl Camera {
    pub fn new(field: Size) -> Self {
        Self {
            sides: sides_of(field),
            viewport: [1.0; 2],
            centre: [0.0; 2],
            zoom: None,
            is_endless: false,
        }
    }

    /// Takes up a field of another size or kind, whose top-left cell lies at `corner` of the one before.
    /// What is in view stays where it is, as far as any edges allow.
    pub fn change_field(&mut self, field: Size, corner: Point, is_endless: bool) {
        self.zoom = self.zoom.or(is_endless.then(|| self.scale()));
        (self.sides, self.is_endless) = (sides_of(field), is_endless);
        self.centre = [self.centre[0] - corner.x as f64, self.centre[1] - corner.y as f64];
        self.zoom = self.zoom.filter(|&scale| scale > self.fitting_scale());
    }

    pub fn is_endless(&self) -> bool {
        self.is_endless
    }

    /// A fixed view with no margin. `pick` chooses between the scales that fit the width and the height.
    pub fn centred(field: Size, viewport: [f64; 2], pick: fn(f64, f64) -> f64) -> Self {
        let sides = sides_of(field);
        let zoom = Some(pick(viewport[0] / sides[0], viewport[1] / sides[1]));
        Self {
            viewport,
            centre: sides.map(|side| side / 2.0),
            zoom,
            ..Self::new(field)
        }
    }

    /// A fixed view of the cells around one.
    pub fn close_to(field: Size, viewport: [f64; 2], cell: Cell) -> Self {
        let sides = sides_of(field);
        let inside = |axis: usize, along: u32| {
            let half = (viewport[axis] / CLOSE_CELL).min(sides[axis]) / 2.0;
            f64::from(along).clamp(half, sides[axis] - half)
        };
        Self {
            viewport,
            centre: [inside(0, cell.x), inside(1, cell.y)],
            zoom: Some(CLOSE_CELL),
            ..Self::new(field)
        }
    }

    /// Zooms in on a cell, unless the view is closer already.
    pub fn visit(&mut self, cell: Cell) {
        self.zoom = Some(self.scale().max(CLOSE_CELL));
        self.look_at([cell.x.into(), cell.y.into()]);
    }

    fn framing_scale(&self, area: Area) -> f64 {
        let [across, down] = [0, 1].map(|axis| self.viewport[axis] / (FRAME_ROOM * sides_of(area.size)[axis]));
        across.min(down).min(LARGEST_FRAMED_CELL)
    }

    /// Shows an area with some room around it.
    pub fn frame(&mut self, area: Area) {
        self.zoom = Some(self.framing_scale(area)).filter(|&scale| scale > self.fitting_scale());
        let corner = [area.corner.x, area.corner.y].map(f64::from);
        self.look_at([0, 1].map(|axis| corner[axis] + sides_of(area.size)[axis] / 2.0));
    }

    /// Whether all of an area is in view, and not far smaller than it could be.
    pub fn shows_well(&self, area: Area) -> bool {
        let is_in_view = |cell: Cell| {
            let at = self.to_screen([cell.x, cell.y].map(|along| f64::from(along) + 0.5));
            (0..2).all(|axis| at[axis].abs() <= self.viewport[axis] / 2.0 - MARGIN)
        };
        is_in_view(area.corner) && is_in_view(area.last()) && 2.0 * self.scale() >= self.framing_scale(area)
    }

    /// The smallest scale. With no edges, it fits the largest that the field can become.
    fn fitting_scale(&self) -> f64 {
        let largest = [Size::LONGEST_SIDE.into(); 2];
        let sides = if self.is_endless { largest } else { self.sides };
        let [across, down] = [0, 1].map(|axis| (self.viewport[axis] - 2.0 * MARGIN).max(1.0) / sides[axis]);
        across.min(down).min(LARGEST_CELL)
    }

    /// Screen units for a cell.
    pub fn scale(&self) -> f64 {
        self.zoom.unwrap_or_else(|| self.fitting_scale())
    }

    pub fn set_viewport(&mut self, viewport: [f64; 2]) {
        self.viewport = viewport;
        self.keep_field_in_view();
    }

    pub fn fit(&mut self) {
        self.zoom = None;
        self.keep_field_in_view();
    }

    pub fn shows_whole_field(&self) -> bool {
        let middle = self.to_screen(self.sides.map(|side| side / 2.0));
        let off_centre = if self.is_endless { middle } else { [0.0; 2] };
        (0..2).all(|axis| self.sides[axis] * self.scale() + 2.0 * off_centre[axis].abs() <= self.viewport[axis])
    }

    /// Zooms by a factor, and keeps the cell under `anchor` where it is.
    pub fn zoom_by(&mut self, factor: f64, anchor: [f64; 2]) {
        let held = self.to_field(anchor);
        let scale = (self.scale() * factor).min(LARGEST_CELL);
        self.zoom = (scale > self.fitting_scale()).then_some(scale);
        self.look_at([0, 1].map(|axis| held[axis] - anchor[axis] / self.scale()));
    }

    /// Drags the field by a distance on screen.
    pub fn pan_by(&mut self, distance: [f64; 2]) {
        self.look_at(self.to_field(distance.map(|along| -along)));
    }

    pub fn look_at(&mut self, centre: [f64; 2]) {
        self.centre = centre;
        self.keep_field_in_view();
    }

    /// Moves the view back if it has left the field. Zoomed in, any cell can come to the centre, so that zooming on an
    /// edge does not slide away.
    fn keep_field_in_view(&mut self) {
        if self.is_endless {
            return;
        }
        let closeness = (self.scale() / self.fitting_scale() - 1.0).clamp(0.0, 1.0);
        for (centre, side) in self.centre.iter_mut().zip(self.sides) {
            let middle = side / 2.0;
            *centre = centre.clamp(middle * (1.0 - closeness), middle * (1.0 + closeness));
        }
    }

    pub fn to_field(self, screen: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.centre[axis] + screen[axis] / self.scale())
    }

    pub fn to_screen(self, field: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (field[axis] - self.centre[axis]) * self.scale())
    }

    pub fn cell_at(&self, screen: [f64; 2]) -> Option<Cell> {
        let [x, y] = self.to_field(screen);
        let inside = (0.0..self.sides[0]).contains(&x) && (0.0..self.sides[1]).contains(&y);
        inside.then_some(Cell {
            x: x as u32,
            y: y as u32,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_from_the_whole_field_to_single_cells() {
        let mut camera = Camera::new(Size::square(65_536));
        camera.set_viewport([1000.0, 600.0]);
        assert!(camera.shows_whole_field());
        let pointer = [271.0, -250.0];
        let cell = camera.cell_at(pointer);
        (0..80).for_each(|_| camera.zoom_by(1.2, pointer));
        assert_eq!((camera.cell_at(pointer), camera.scale()), (cell, LARGEST_CELL));
        (0..80).for_each(|_| camera.zoom_by(1.0 / 1.2, pointer));
        assert_eq!(camera.to_screen([32_768.0; 2]), [0.0; 2]);
    }

    #[test]
    fn a_field_with_no_edges_grows_under_a_view_that_holds_still_and_may_leave_it() {
        let mut camera = Camera::new(Size::square(512));
        camera.set_viewport([800.0, 600.0]);
        camera.change_field(Size::square(512), Point::default(), true);
        camera.look_at([-900.0, 20.0]);
        let (before, scale) = (camera.to_screen([7.0, 9.0]), camera.scale());
        camera.change_field(Size::new(2048, 1024), Point { x: -700, y: 40 }, true);
        camera.set_viewport([800.0, 600.0]);
        assert_eq!((camera.to_screen([707.0, -31.0]), camera.scale()), (before, scale));
        assert_eq!(camera.to_field([0.0; 2]), [-200.0, -20.0]);
    }

    #[test]
    fn the_field_cannot_be_panned_out_of_sight() {
        let mut camera = Camera::new(Size::new(48, 32));
        camera.set_viewport([800.0, 600.0]);
        camera.zoom_by(4.0, [0.0; 2]);
        camera.pan_by([1e6, -1e6]);
        assert_eq!(camera.cell_at([1.0, -1.0]), Some(Cell { x: 0, y: 31 }));
    }
}
