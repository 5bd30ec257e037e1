//! The size and edges of a field, and positions on it.

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Random, WORD_CELLS, Word};
use crate::platform::text::with_commas;

/// A position inside a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Cell {
    pub x: u32,
    pub y: u32,
}

impl Cell {
    /// Gives the cell that lies so far to the east and to the south.
    pub fn offset(self, east: u32, south: u32) -> Self {
        let (x, y) = (self.x + east, self.y + south);
        Self { x, y }
    }

    /// Gives where the cell goes when a field of this size is turned half way round.
    pub fn half_turned(self, field: Size) -> Self {
        let (x, y) = (field.width - 1 - self.x, field.height - 1 - self.y);
        Self { x, y }
    }
}

/// A position that may lie beyond a field's edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

impl Point {
    pub fn offset(self, x: impl Into<i64>, y: impl Into<i64>) -> Self {
        Self {
            x: self.x + x.into(),
            y: self.y + y.into(),
        }
    }

    /// The top-left corner of a rectangle centred here.
    pub fn corner_of(self, size: Size) -> Self {
        self.offset(-i64::from(size.width / 2), -i64::from(size.height / 2))
    }
}

impl From<Cell> for Point {
    fn from(cell: Cell) -> Self {
        Self {
            x: cell.x.into(),
            y: cell.y.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const LONGEST_SIDE: u32 = 65_536;
    pub const FIELD_SIDES: RangeInclusive<u32> = 3..=Self::LONGEST_SIDE;

    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    pub fn area(self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Whether the field is big enough to average out the luck of single patterns, so that land and rhythm decide.
    pub fn is_big(self) -> bool {
        self.area() > Self::square(256).area()
    }

    pub fn fits_in(self, outer: Self) -> bool {
        self.width <= outer.width && self.height <= outer.height
    }

    pub fn min(self, other: Self) -> Self {
        Self::new(self.width.min(other.width), self.height.min(other.height))
    }

    /// Accepts a length as a field's width or height.
    pub fn check_side(side: u64) -> Result<u32, BadSize> {
        u32::try_from(side)
            .ok()
            .filter(|side| Self::FIELD_SIDES.contains(side))
            .ok_or(BadSize::OutOfRange)
    }
}

impl Random {
    /// Gives any cell of a field.
    pub fn cell_in(&mut self, field: Size) -> Cell {
        self.corner_for(Size::square(1), field)
    }

    /// Gives any top-left cell at which a rectangle lies wholly on a field.
    pub fn corner_for(&mut self, rectangle: Size, field: Size) -> Cell {
        let x = self.below(field.width - rectangle.width + 1);
        let y = self.below(field.height - rectangle.height + 1);
        Cell { x, y }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", with_commas(self.width), with_commas(self.height))
    }
}

/// Why a text or a length gives no field's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadSize {
    #[error("a size is written WIDTHxHEIGHT, such as 64x48")]
    Malformed,
    #[error("a side of the field must be from 3 to 65,536 cells")]
    OutOfRange,
}

impl FromStr for Size {
    type Err = BadSize;

    /// Reads a field's size, such as `64x48`.
    fn from_str(text: &str) -> Result<Self, BadSize> {
        let side = |digits: &str| Self::check_side(digits.trim().parse().map_err(|_| BadSize::Malformed)?);
        let (width, height) = text.split_once(['x', 'X', '×']).ok_or(BadSize::Malformed)?;
        Ok(Self::new(side(width)?, side(height)?))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Opposite edges meet.
    Torus,
    /// Everything outside stays dead.
    Plane,
    /// There are no edges. The field is the part of an endless plane that holds the cells, and its engine grows it.
    Endless {
        /// Where the field's top-left cell lies on the plane.
        corner: Point,
    },
}

impl Edges {
    pub fn wrapping(wrap: bool) -> Self {
        if wrap { Self::Torus } else { Self::Plane }
    }

    pub fn wraps(self) -> bool {
        self == Self::Torus
    }

    /// Where a position lands on an axis of this length, if anywhere.
    pub fn locate(self, position: i64, length: u32) -> Option<u32> {
        if (0..length.into()).contains(&position) {
            Some(position as u32)
        } else {
            self.wraps().then(|| position.rem_euclid(length.into()) as u32)
        }
    }

    /// The one or two stretches of an axis that a span covers. Either may be empty.
    pub fn cover(self, span: Range<i64>, length: u32) -> [Range<u32>; 2] {
        let whole = i64::from(length);
        if !self.wraps() {
            return [span.start.clamp(0, whole) as u32..span.end.clamp(0, whole) as u32, 0..0];
        }
        if span.end - span.start >= whole {
            return [0..length, 0..0];
        }
        let start = span.start.rem_euclid(whole);
        let end = start + (span.end - span.start);
        [start as u32..end.min(whole) as u32, 0..(end - whole).max(0) as u32]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    pub size: Size,
    pub edges: Edges,
}

impl Shape {
    pub const fn torus(size: Size) -> Self {
        Self {
            size,
            edges: Edges::Torus,
        }
    }

    pub const fn plane(size: Size) -> Self {
        Self {
            size,
            edges: Edges::Plane,
        }
    }

    /// The cell at a point, after wrapping.
    pub fn locate(self, point: Point) -> Option<Cell> {
        let x = self.edges.locate(point.x, self.size.width)?;
        let y = self.edges.locate(point.y, self.size.height)?;
        Some(Cell { x, y })
    }

    /// Gives the distance in a straight line, across an edge if that is shorter.
    pub fn distance(self, one: Cell, other: Cell) -> u64 {
        let along = |direct: u32, side: u32| {
            u64::from(if self.edges.wraps() {
                direct.min(side - direct)
            } else {
                direct
            })
        };
        let across = along(one.x.abs_diff(other.x), self.size.width);
        let down = along(one.y.abs_diff(other.y), self.size.height);
        (across * across + down * down).isqrt()
    }

    pub fn words_per_row(self) -> usize {
        self.size.width.div_ceil(WORD_CELLS) as usize
    }

    pub fn rows(self) -> Range<u32> {
        0..self.size.height
    }

    /// The rows that these words fill, from `top` on.
    pub fn rows_from(self, top: u32, words: &[Word]) -> Range<u32> {
        top..top + (words.len() / self.words_per_row()) as u32
    }

    /// The memory that one copy of the field takes.
    pub fn bytes(self) -> u64 {
        (self.words_per_row() * size_of::<Word>()) as u64 * u64::from(self.size.height)
    }
}
