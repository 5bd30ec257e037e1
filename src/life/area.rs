//! A rectangle of cells.

use std::ops::Range;

use super::{Cell, Size, Word};
#[cfg(program)]
use super::{Point, WORD_CELLS, low_bits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The top-left cell.
    pub corner: Cell,
    pub size: Size,
}

impl Area {
    pub fn whole(size: Size) -> Self {
        Self {
            corner: Cell::default(),
            size,
        }
    }

    /// Gives the smallest area that holds two cells.
    pub fn spanning(one: Cell, other: Cell) -> Self {
        Self {
            corner: Cell {
                x: one.x.min(other.x),
                y: one.y.min(other.y),
            },
            size: Size::new(one.x.abs_diff(other.x) + 1, one.y.abs_diff(other.y) + 1),
        }
    }

    /// Gives the smallest area that holds the live cells of a word, which must have some.
    pub fn of_live_cells(west: Cell, word: Word) -> Self {
        let [first, last] = [word.live().trailing_zeros(), word.live().ilog2()].map(|bit| Cell {
            x: west.x + bit,
            ..west
        });
        Self::spanning(first, last)
    }

    pub fn columns(self) -> Range<u32> {
        self.corner.x..self.corner.x + self.size.width
    }

    pub fn rows(self) -> Range<u32> {
        self.corner.y..self.corner.y + self.size.height
    }

    /// The bottom-right cell.
    pub fn last(self) -> Cell {
        Cell {
            x: self.columns().end - 1,
            y: self.rows().end - 1,
        }
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.columns().contains(&cell.x) && self.rows().contains(&cell.y)
    }

    pub fn union(self, other: Self) -> Self {
        let first = Self::spanning(self.corner, other.corner).corner;
        Self::spanning(first, Self::spanning(self.last(), other.last()).last())
    }
}

#[cfg(program)]
impl Area {
    pub fn of(columns: Range<u32>, rows: Range<u32>) -> Self {
        let (x, y) = (columns.start, rows.start);
        Self {
            corner: Cell { x, y },
            size: Size::new(columns.len() as u32, rows.len() as u32),
        }
    }

    /// Gives the area of a size that starts as near to a point as it can inside a field, or `None` if it is larger.
    pub fn inside(field: Size, corner: Point, size: Size) -> Option<Self> {
        let clamp = |at: i64, side: u32, whole: u32| Some(at.clamp(0, whole.checked_sub(side)?.into()) as u32);
        let corner = Cell {
            x: clamp(corner.x, size.width, field.width)?,
            y: clamp(corner.y, size.height, field.height)?,
        };
        Some(Self { corner, size })
    }

    /// Gives the indices of the words of a row that it touches.
    pub fn words(self) -> Range<usize> {
        (self.corner.x / WORD_CELLS) as usize..self.columns().end.div_ceil(WORD_CELLS) as usize
    }

    pub fn middle(self) -> Point {
        Point::from(self.corner).offset(self.size.width / 2, self.size.height / 2)
    }

    /// Gives the bits of the word that starts at a cell, for those of its cells that are inside.
    pub fn mask(self, west: Cell) -> u64 {
        let before = |x: u32| low_bits(x.saturating_sub(west.x).min(WORD_CELLS));
        if self.rows().contains(&west.y) {
            before(self.columns().end) & !before(self.corner.x)
        } else {
            0
        }
    }
}
