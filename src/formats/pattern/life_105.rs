//! Life 1.05: blocks of rows, each at the position of its `#P` line.

use super::cell_list::pair;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::{Player, Point};
use crate::platform::text::excerpt;

#[derive(Default)]
pub struct Life105 {
    at: Point,
}

impl Life105 {
    pub fn is_row(text: &str) -> bool {
        !text.is_empty()
            && text
                .bytes()
                .all(|byte| matches!(byte, b'.' | b'O' | b'o' | b'*' | b' ' | b'\t'))
    }

    /// Gives what follows `#P`, if the line starts a block.
    pub fn block_start(text: &str) -> Option<&str> {
        text.strip_prefix("#P")
            .or(text.strip_prefix("#p"))
            .filter(|rest| !rest.starts_with(char::is_alphabetic))
    }
}

impl Body for Life105 {
    fn is_data(&self, line: &Line) -> bool {
        Self::is_row(&line.text) && line.text.contains(['O', '*'])
    }

    fn is_words(&self, line: &Line) -> bool {
        line.is_remark() && !line.starts_with_row(Self::is_row)
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        let text = line.text.as_str();
        if let Some(position) = Self::block_start(text) {
            let stated = if position.is_empty() {
                Some(Point::default())
            } else {
                pair(position)
            };
            self.at = stated.ok_or(Defect::BadBlockStart)?;
        } else if Self::is_row(text) {
            let cells = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).zip(0..);
            for (_, x) in cells.filter(|&(cell, _): &(u8, i64)| cell != b'.') {
                pattern.canvas.add(self.at.offset(x, 0), 1, Player::Red)?;
            }
            self.at.y += 1;
        } else if !text.is_empty() && !line.is_comment() {
            return Err(Defect::NoBlockRow(excerpt(text)));
        }
        Ok(Flow::More)
    }

    fn may_be_empty(&self) -> bool {
        true
    }
}
