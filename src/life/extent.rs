//! The endless plane, and where a field lies on it.

use super::{Area, Cell, Edges, Point, Shape, Size, SparseGrid, WORD_CELLS};

/// A rectangle of the plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    /// The top-left cell.
    pub corner: Point,
    pub size: Size,
}

impl Extent {
    /// The rectangle of one cell.
    #[cfg(program)]
    pub fn of_cell(corner: Point) -> Self {
        Self {
            corner,
            size: Size::square(1),
        }
    }

    /// The point just beyond the bottom-right cell.
    fn end(self) -> Point {
        self.corner.offset(self.size.width, self.size.height)
    }

    /// Gives the smallest extent that holds both. A side that no `u32` can hold is cut to the longest that one can.
    pub fn union(self, other: Self) -> Self {
        let corner = Point {
            x: self.corner.x.min(other.corner.x),
            y: self.corner.y.min(other.corner.y),
        };
        let side = |start: i64, end: i64| u32::try_from(end - start).unwrap_or(u32::MAX);
        let size = Size::new(
            side(corner.x, self.end().x.max(other.end().x)),
            side(corner.y, self.end().y.max(other.end().y)),
        );
        Self { corner, size }
    }

    pub fn contains(self, inner: Self) -> bool {
        self.margins_around(inner).is_some()
    }

    /// Gives the fewest columns and the fewest rows between an inner one and an edge, or `None` if it is not inside.
    pub fn margins_around(self, inner: Self) -> Option<Size> {
        let least = |before: i64, after: i64| u32::try_from(before.min(after)).ok();
        Some(Size::new(
            least(inner.corner.x - self.corner.x, self.end().x - inner.end().x)?,
            least(inner.corner.y - self.corner.y, self.end().y - inner.end().y)?,
        ))
    }

    /// The dead columns and rows that a field with no edges likes on each side of cells that span this much.
    /// They are in proportion, so that a growing pattern is moved ever more rarely.
    pub fn usual_margins(self) -> Size {
        const LEAST: u32 = 256;
        Size::new(LEAST.max(self.size.width / 4), LEAST.max(self.size.height / 4))
    }
}

impl Shape {
    /// A field with no edges that covers just this part of the plane.
    pub fn covering(Extent { corner, size }: Extent) -> Self {
        Self {
            size,
            edges: Edges::Endless { corner },
        }
    }

    /// A field with no edges, whose middle is the plane's.
    pub fn endless(size: Size) -> Self {
        let corner = Point::default().corner_of(size);
        Self::covering(Extent { corner, size })
    }

    /// A field with no edges that has the usual room around some cells. They must fit the largest field.
    pub fn endless_around(cells: Extent) -> Self {
        Self::endless_with_margins(cells, cells.usual_margins(), Size::square(0))
    }

    /// A field with no edges that has these margins around some cells, as far as the largest field has room for them,
    /// and is at least of a certain size.
    pub fn endless_with_margins(cells: Extent, margins: Size, least: Size) -> Self {
        let side = |span: u32, margin: u32, least: u32| {
            let wanted = (span + 2 * margin).next_multiple_of(WORD_CELLS);
            wanted.max(least).min(Size::LONGEST_SIDE)
        };
        let size = Size::new(
            side(cells.size.width, margins.width, least.width),
            side(cells.size.height, margins.height, least.height),
        );
        let spare = Size::new(size.width - cells.size.width, size.height - cells.size.height);
        let corner = cells.corner.corner_of(spare);
        Self::covering(Extent { corner, size })
    }

    pub fn is_endless(self) -> bool {
        matches!(self.edges, Edges::Endless { .. })
    }

    /// Where the top-left cell lies on the plane. A field with edges is centred, as in Golly.
    pub fn corner(self) -> Point {
        match self.edges {
            Edges::Endless { corner } => corner,
            Edges::Torus | Edges::Plane => Point::default().corner_of(self.size),
        }
    }

    /// The part of the plane that the field covers.
    pub fn extent(self) -> Extent {
        self.extent_of(Area::whole(self.size))
    }

    /// The part of the plane that an area of the field covers.
    pub fn extent_of(self, area: Area) -> Extent {
        Extent {
            corner: self.on_plane(area.corner),
            size: area.size,
        }
    }

    /// The area of the field that a part of the plane covers, if it lies wholly on it.
    #[cfg(program)]
    pub fn area_of(self, extent: Extent) -> Option<Area> {
        let corner = self.cell_at(extent.corner).filter(|_| self.extent().contains(extent))?;
        Some(Area {
            corner,
            size: extent.size,
        })
    }

    pub fn on_plane(self, cell: Cell) -> Point {
        self.corner().offset(cell.x, cell.y)
    }

    /// A point of the plane, counted from the field's top left. It may lie outside the field.
    pub fn on_field(self, point: Point) -> Point {
        let corner = self.corner();
        point.offset(-corner.x, -corner.y)
    }

    /// The cell at a point of the plane, after wrapping.
    #[cfg(program)]
    pub fn cell_at(self, point: Point) -> Option<Cell> {
        self.locate(self.on_field(point))
    }
}

impl SparseGrid {
    /// Gives the smallest part of the plane that holds the live cells, or `None` if there are none.
    pub fn extent(&self) -> Option<Extent> {
        self.bounds().map(|bounds| self.shape().extent_of(bounds))
    }

    /// Gives another field with the same cells at the same points of the plane. They must all fit.
    pub fn reframed(&self, shape: Shape) -> Self {
        self.placed(shape, shape.on_field(self.shape().corner()))
    }
}
