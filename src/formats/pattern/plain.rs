//! The formats that spell out each cell: plaintext, Life 1.05 and Life 1.06.

use super::canvas::Canvas;
use super::header::coordinate;
use super::{Body, Flow, Line};
use crate::life::{Player, Point};
use crate::text::excerpt;

/// Rows of dots and live cells.
pub struct Picture {
    at: Point,
    /// Life 1.05: `#P` starts a block, and an empty line is not a row.
    in_blocks: bool,
}

impl Picture {
    pub fn plaintext() -> Self {
        Self { at: Point::default(), in_blocks: false }
    }

    pub fn life_105() -> Self {
        Self { at: Point::default(), in_blocks: true }
    }

    pub fn is_row(text: &str) -> bool {
        !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'.' | b'O' | b'o' | b'*' | b' ' | b'\t'))
    }

    /// What follows `#P`, if the line starts a block.
    pub fn block_start(text: &str) -> Option<&str> {
        text.strip_prefix("#P").or(text.strip_prefix("#p")).filter(|rest| !rest.starts_with(char::is_alphabetic))
    }
}

impl Body for Picture {
    fn is_data(&self, line: &Line) -> bool {
        Self::is_row(&line.text) && line.text.contains(['O', '*'])
    }

    fn is_sign_off(&self, line: &Line) -> bool {
        !line.text.is_empty() && !line.text.starts_with(['.', 'O', 'o', '*'])
    }

    fn read(&mut self, line: &Line, canvas: &mut Canvas) -> Result<Flow, String> {
        let text = line.text.as_str();
        if line.continued {
            return Err("pattern too large: the line is far longer than a field is wide".into());
        }
        if let Some(position) = Self::block_start(text).filter(|_| self.in_blocks) {
            self.at = if position.is_empty() {
                Point::default()
            } else {
                pair(position).ok_or("#P must be followed by an x y pair")?
            };
        } else if Self::is_row(text) || (text.is_empty() && !self.in_blocks) {
            let cells = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).zip(0..);
            for (_, x) in cells.filter(|&(cell, _): &(u8, i64)| cell != b'.') {
                canvas.add(self.at.offset(x, 0), 1, Player::Red)?;
            }
            self.at.y += 1;
        } else if !text.is_empty() && !text.starts_with(['!', '#']) {
            return Err(format!("\"{}\" is not a row of dead (.) and live (O or *) cells", excerpt(text)));
        }
        Ok(Flow::More)
    }
}

/// Life 1.06: one live cell a line.
pub struct CellList;

pub fn pair(text: &str) -> Option<Point> {
    let mut numbers = text.split([' ', '\t', ',']).filter(|part| !part.is_empty()).map(coordinate);
    let point = Point { x: numbers.next()??, y: numbers.next()?? };
    numbers.next().is_none().then_some(point)
}

impl Body for CellList {
    fn is_data(&self, line: &Line) -> bool {
        pair(&line.text).is_some()
    }

    fn read(&mut self, line: &Line, canvas: &mut Canvas) -> Result<Flow, String> {
        if !line.text.is_empty() && !line.text.starts_with('#') {
            let cell = pair(&line.text)
                .ok_or_else(|| format!("line {} is not an x y pair: \"{}\"", line.number, excerpt(&line.text)))?;
            canvas.add(cell, 1, Player::Red)?;
        }
        Ok(Flow::More)
    }
}
