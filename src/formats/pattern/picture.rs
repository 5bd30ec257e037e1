//! Rows of marks: plaintext, and the pictures and tables that people type.

use super::marks::CellMarks;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::Point;
use crate::platform::text::excerpt;

#[derive(Default)]
pub struct TypedPicture {
    marks: CellMarks,
    y: i64,
    rows: u64,
    /// Whether the line before was a row.
    is_in_rows: bool,
    live_mark: Option<char>,
    /// The first line that was left out after some rows. If more rows follow, it refuses the file.
    gap: Option<Defect>,
}

impl TypedPicture {
    pub fn new(marks: CellMarks) -> Self {
        Self {
            marks,
            ..Self::default()
        }
    }

    /// Gives the row with which a line starts, if a note follows it.
    fn row_before_note<'a>(&self, line: &'a Line) -> Option<&'a str> {
        let (row, _) = line.text.split_once("  ").or(line.text.split_once([' ', '\t']))?;
        if line.is_comment() && !line.starts_like_a_row_of_hashes() {
            return None;
        }
        let could_be_word = row.chars().all(char::is_alphanumeric) && !self.is_in_rows;
        (row.len() > 1 && !could_be_word && self.marks.is_row(row) && self.marks.live_marks(row).next().is_some())
            .then_some(row)
    }

    /// Whether a line is a decoration, such as `* * *`, that stands apart from the rows.
    fn is_ornament(&self, line: &Line) -> bool {
        !self.is_in_rows && self.marks.is_ornament(&line.text, self.rows > 0)
    }

    fn add_row(&mut self, line: &Line, row: &str, pattern: &mut Pattern) -> Result<(), Defect> {
        if let Some(gap) = self.gap.take() {
            return Err(gap);
        }
        self.live_mark = self.live_mark.or(self.marks.live_marks(row).next());
        let is_mixed = self
            .marks
            .live_marks(row)
            .any(|mark| Some(mark) != self.live_mark && !matches!(mark, 'A' | 'B'));
        if is_mixed {
            let notice = || format!("{} has a second mark, which was taken for live cells too", line.named());
            pattern.header.notices.add_once(notice);
        }
        for (state, x) in self.marks.cells(row, line.indent).into_iter().zip(0..) {
            pattern.canvas.set(Point { x, y: self.y }, state)?;
        }
        self.y += 1;
        self.rows += 1;
        self.is_in_rows = true;
        Ok(())
    }
}

impl Body for TypedPicture {
    fn is_data(&self, line: &Line) -> bool {
        let has_life = self.marks.is_row(&line.text) && self.marks.live_marks(&line.text).next().is_some();
        has_life || self.row_before_note(line).is_some()
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        let text = line.text.as_str();
        if text.is_empty() && self.marks.are_digits() && self.rows > 2 {
            // A program that prints each dead cell as a 0 prints no empty row, so another pattern may follow.
            return Ok(Flow::End);
        } else if text.is_empty() {
            self.y += 1;
            self.is_in_rows = false;
        } else if self.marks.is_row(text) && !self.is_ornament(line) {
            self.add_row(line, text, pattern)?;
        } else if let Some(row) = self.row_before_note(line)
            && !self.marks.is_row(text)
        {
            let notice = format!("{} was read as a row with a note after it", line.named());
            pattern.header.notices.add(notice);
            self.add_row(line, row, pattern)?;
        } else if line.is_comment()
            && (text.starts_with('!') || line.is_remark() || !text.contains(|c| self.marks.is_mark(c)))
        {
            pattern.header.read_description(text);
        } else if self.rows > 0 || !line.is_remark() {
            let cause = Defect::NoPictureRow(line.number, excerpt(text));
            // Before the first row, a line is a damaged one only if it is nearly all marks.
            let marks = text.chars().filter(|&c| self.marks.is_mark(c)).count();
            let is_nearly_row = 3 * marks >= 2 * text.chars().count()
                && self.marks.live_marks(text).next().is_some()
                && !self.marks.is_row(text);
            if !line.is_remark() && ((self.is_in_rows && marks > 0) || (self.rows == 0 && is_nearly_row)) {
                return Err(cause);
            }
            pattern.header.notices.leave_out(line);
            self.gap = self.gap.take().or((self.rows > 0).then_some(cause));
        }
        Ok(Flow::More)
    }

    fn may_be_empty(&self) -> bool {
        self.rows > 1
    }
}
