//! David Bell's format: rows of `O` and `.`, in which a number repeats the next mark.

use super::rle::Rle;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::platform::text::excerpt;

/// The reader of Bell's format, which takes each row for a line of RLE without its `$`.
#[derive(Default)]
pub struct Bell(Rle);

impl Bell {
    /// Whether a line says where the pattern starts, as `3k5h@!` does.
    pub fn is_move(text: &str) -> bool {
        text.strip_suffix("@!").is_some_and(|steps| {
            steps
                .bytes()
                .all(|byte| matches!(byte, b'0'..=b'9' | b'h' | b'j' | b'k' | b'l'))
        })
    }

    pub fn is_row(text: &str) -> bool {
        text.ends_with(['.', 'O']) && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'.' | b'O'))
    }

    pub fn is_evident(text: &str) -> bool {
        Self::is_move(text) || (Self::is_row(text) && text.contains('O') && text.contains(|c| ('2'..='9').contains(&c)))
    }
}

impl Body for Bell {
    fn is_data(&self, line: &Line) -> bool {
        Self::is_move(&line.text) || (Self::is_row(&line.text) && line.text.contains('O'))
    }

    fn is_words(&self, line: &Line) -> bool {
        line.is_remark() && !line.starts_with_row(Self::is_row)
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        if Self::is_move(&line.text) {
            if pattern.canvas.bounds().is_some() {
                return Err(Defect::LateMove);
            }
        } else if Self::is_row(&line.text) || line.text.is_empty() {
            self.0
                .feed(&format!("{}$", line.text.replace('O', "o")), &mut pattern.canvas)?;
        } else if !line.is_comment() {
            return Err(Defect::NoBellRow(excerpt(&line.text)));
        }
        Ok(Flow::More)
    }
}
