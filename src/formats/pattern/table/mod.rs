//! Tables from spreadsheets, numpy, pandas and R: a grid of cells, or a list with a cell in each row.
//!
//! `columns` and `unnamed` work out from the first lines how a table is laid out. Its rows are then read one at a time.

mod columns;
mod grid;
mod record;
mod span;
mod unnamed;

use std::cell::RefCell;

use columns::Columns;
use grid::CellGrid;
use record::{DELIMITERS, Record, Splitter};

use super::entries::{ColumnRole, TableEntry};
use super::notices::Notices;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::platform::text::excerpt;

enum TableLayout {
    Grid(CellGrid),
    List(Columns),
}

/// A table's layout, and where it stands among the first lines.
struct FoundTable {
    layout: TableLayout,
    /// The place of its heading, or else of its first row.
    top: usize,
    first_row: usize,
    notices: Vec<String>,
}

/// The one reader of tables, for grids and for lists of cells.
pub struct CsvTable {
    splitter: RefCell<Splitter>,
    layout: TableLayout,
}

impl CsvTable {
    /// Gives the place of the first row and the reader, if the first lines of a file are a table.
    pub fn start_in(sample: &[Line], notices: &mut Notices) -> Option<(usize, Self)> {
        let is_used = |&delimiter: &u8| {
            let has_it = |line: &&Line| line.text.as_bytes().contains(&delimiter);
            let is_in_row = sample.iter().filter(has_it).any(|line| !line.is_remark());
            let starts_with_it = |line: &&Line| delimiter == b'\t' && is_in_row && line.leading_tabs > 0;
            sample
                .iter()
                .filter(|line| has_it(line) || starts_with_it(line))
                .nth(1)
                .is_some()
        };
        let mut readings: Vec<(Splitter, Vec<Record>)> = Vec::new();
        for mut splitter in DELIMITERS.into_iter().filter(is_used).map(Splitter::new) {
            let records = sample.iter().map(|line| splitter.split(line)).collect();
            readings.push((splitter, records));
        }
        // The delimiter that leaves the most rows of nothing but values is the table's.
        let is_clean =
            |record: &&Record| record.fields.len() > 1 && record.is_row && !record.entries.contains(&TableEntry::Text);
        readings.sort_by_key(|(_, records)| std::cmp::Reverse(records.iter().filter(is_clean).count()));
        let under_heading = |(place, (splitter, records)): (usize, &(Splitter, Vec<Record>))| {
            Some((place, columns::find(sample, records, splitter.delimiter)?))
        };
        let (place, found) = readings.iter().enumerate().find_map(under_heading).or_else(|| {
            let (splitter, records) = readings.first()?;
            Some((0, unnamed::find(sample, records, splitter.delimiter)?))
        })?;

        let (splitter, records) = readings.swap_remove(place);
        for (line, record) in sample.iter().zip(&records).take(found.top) {
            if record.is_row || (line.may_hold_cells() && record.width() > 0) {
                notices.leave_out(line);
            }
        }
        found.notices.into_iter().for_each(|notice| notices.add(notice));
        let table = Self {
            splitter: RefCell::new(splitter),
            layout: found.layout,
        };
        Some((found.first_row, table))
    }

    /// Whether a line names columns for x and y.
    pub fn could_be_heading(text: &str) -> bool {
        let names = || text.split([',', ';', ' ', '\t']);
        [ColumnRole::X, ColumnRole::Y]
            .iter()
            .all(|role| role.find_among(names()).is_some())
    }
}

/// Makes the defect of a field that holds something other than what its column needs.
fn unreadable(text: &str, expected: &'static str) -> Defect {
    let found = excerpt(text);
    Defect::TableEntry { found, expected }
}

/// Gives the value that is the most common, or the greatest of those that are.
fn most_common(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    let longest = values.chunk_by(usize::eq).max_by_key(|run| run.len());
    longest.map_or(0, |run| run[0])
}

impl Body for CsvTable {
    fn is_data(&self, line: &Line) -> bool {
        // Nearly every row is plain numbers, and is not cut twice for this.
        let is_plain = line.text.contains([',', ';', '\t', ' ']) && !line.text.contains(char::is_alphabetic);
        if is_plain && line.text.starts_with(|c: char| c.is_ascii_digit()) {
            return true;
        }
        let record = self.splitter.borrow_mut().split(line);
        record.is_row || matches!(&self.layout, TableLayout::List(columns) if columns.could_be_row(&record))
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        let splitter = self.splitter.get_mut();
        let record = splitter.split(line);
        let is_comment = line.is_comment() && !(record.is_row && record.text(0) == "#");
        if is_comment {
            pattern.header.read_description(&line.text);
        }
        match &mut self.layout {
            TableLayout::Grid(grid) if is_comment || (line.text.is_empty() && splitter.delimiter != b'\t') => {
                Ok(grid.pass_gap(line))
            }
            TableLayout::Grid(grid) => grid.read(line, &record, pattern),
            TableLayout::List(_) if line.is_comment() || record.width() == 0 => Ok(Flow::More),
            TableLayout::List(columns) => columns.read(line, &record, pattern),
        }
    }

    fn finish(&mut self, pattern: &mut Pattern) -> Result<(), Defect> {
        if let TableLayout::List(columns) = &self.layout {
            columns.cells.finish(pattern);
        }
        Ok(())
    }

    fn may_be_empty(&self) -> bool {
        true
    }
}
