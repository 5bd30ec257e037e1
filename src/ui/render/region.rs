//! The part of a field that a picture reads.

use super::scene::Framing;
use crate::life::{Cell, Size, WORD_CELLS};
use std::ops::Range;

/// A rectangle of a field that starts at a whole word. It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub corner: Cell,
    pub size: Size,
}

impl Region {
    /// All that a picture can read, rounded out to multiples of `grain`.
    pub fn in_view(field: Size, framing: Framing, margin: u32, grain: u32) -> Self {
        let cover = |axis: usize, length: u32| {
            let first = (framing.origin[axis] - f64::from(margin)) as u32;
            let last = (framing.origin[axis] + framing.span(axis) + f64::from(margin)) as u32;
            let start = first.min(length - 1) / grain * grain;
            start..(last.min(length) + 1).next_multiple_of(grain).min(length)
        };
        let (columns, rows) = (cover(0, field.width), cover(1, field.height));
        Self {
            corner: Cell {
                x: columns.start,
                y: rows.start,
            },
            size: Size::new(columns.len() as u32, rows.len() as u32),
        }
    }

    pub fn rows(self) -> Range<u32> {
        self.corner.y..self.corner.y + self.size.height
    }

    pub fn words(self) -> Range<usize> {
        let first = (self.corner.x / WORD_CELLS) as usize;
        first..first + self.size.width.div_ceil(WORD_CELLS) as usize
    }
}
