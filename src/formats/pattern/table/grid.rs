//! Reading the rows of a table that is a grid of cells.

use std::ops::Range;

use super::record::Record;
use super::unreadable;
use crate::formats::pattern::entries::TableEntry;
use crate::formats::pattern::{Defect, Flow, Line, Pattern};
use crate::life::Point;

/// Where the first pattern of a grid ends.
#[derive(Clone, Copy)]
pub enum End {
    /// It ends after so many rows, where the first lines show another pattern.
    AfterRows(i64),
    AtFirstGap,
    /// It ends with the table, since the gaps in the first lines are not between patterns.
    WithTable,
}

pub struct CellGrid {
    columns: Range<usize>,
    end: End,
    /// Whether dead cells are written out. An empty row then holds none, and a short one is in doubt.
    writes_dead_cells: bool,
    /// Whether most cells are numbers or words, so that a lone letter is damage.
    has_numbers: bool,
    y: i64,
    /// The number of a line that was no row, if the last one was such.
    gap: Option<u64>,
    live_mark: Option<String>,
}

impl CellGrid {
    pub fn new(columns: Range<usize>, end: End, writes_dead_cells: bool, has_numbers: bool) -> Self {
        Self {
            columns,
            end,
            writes_dead_cells,
            has_numbers,
            y: 0,
            gap: None,
            live_mark: None,
        }
    }

    /// Takes an empty line or a comment.
    pub fn pass_gap(&mut self, line: &Line) -> Flow {
        self.gap = (self.y > 0).then_some(line.number);
        match self.end {
            End::AtFirstGap if self.y > 0 => Flow::End,
            _ => Flow::More,
        }
    }

    pub fn read(&mut self, line: &Line, record: &Record, pattern: &mut Pattern) -> Result<Flow, Defect> {
        if record.width() == 0 && (self.writes_dead_cells || self.columns.start > 0) {
            return Ok(self.pass_gap(line));
        }
        for (column, x) in (self.columns.start..record.width()).zip(0..) {
            let (entry, text) = (record.entry(column), record.text(column));
            let is_second_mark = matches!(entry, TableEntry::Mark(Some(_)))
                && !self
                    .live_mark
                    .get_or_insert_with(|| text.into())
                    .eq_ignore_ascii_case(text);
            let is_stray_mark = matches!(entry, TableEntry::Mark(_)) && self.has_numbers;
            let state = entry.state().filter(|_| !is_second_mark && !is_stray_mark);
            let state = state.ok_or_else(|| unreadable(text, "a cell such as 0, 1, 2, true or false"))?;
            pattern.canvas.set(Point { x, y: self.y }, state)?;
        }
        let notices = &mut pattern.header.notices;
        if let Some(gap) = self.gap.take() {
            notices.add_once(|| format!("line {gap} holds no row, and the rows around it were joined"));
        }
        if self.writes_dead_cells && record.width() != self.columns.end && record.fields.len() != self.columns.end {
            notices.add_once(|| format!("line {} has a row of another length than the others", line.number));
        }
        self.y += 1;
        Ok(match self.end {
            End::AfterRows(rows) if self.y >= rows => Flow::End,
            _ => Flow::More,
        })
    }
}
