//! Laying out a table whose columns have no known names.
//!
//! A heading row and an index column are taken off first. What is left is a list of pairs, a grid, or no table at all.

use std::collections::BTreeSet;

use super::columns::{Columns, INDEX_NAMES};
use super::grid::{CellGrid, End};
use super::record::Record;
use super::span::{first_pattern, first_row};
use super::{FoundTable, TableLayout, most_common};
use crate::formats::pattern::Line;
use crate::formats::pattern::cell_list::is_size_of;
use crate::formats::pattern::entries::TableEntry;
use crate::life::Point;

/// The rows of a table's first pattern, and what has been worked out about them so far.
struct UnnamedTable<'a> {
    sample: &'a [Line],
    rows: Vec<&'a Record>,
    /// The place of the first row among the lines.
    start: usize,
    /// The place of the line that names or numbers the columns.
    heading: Option<usize>,
    /// The column that names or numbers the rows.
    index: Option<usize>,
    notices: Vec<String>,
}

/// Finds a grid, or a list of cells with no heading that names its columns.
pub fn find(sample: &[Line], records: &[Record], delimiter: u8) -> Option<FoundTable> {
    let start = first_row(records)?;
    let rows = records[start..].iter().filter(|record| record.is_row).count();
    let is_other = |(line, record): &(&Line, &Record)| line.may_hold_cells() && !record.is_row && record.width() > 0;
    if rows < 2 || rows < sample.iter().zip(records).filter(is_other).count() {
        return None;
    }
    let (lines, mut end) = first_pattern(sample, records, start, delimiter);
    let mut block = UnnamedTable {
        sample,
        rows: records[lines].iter().filter(|record| record.is_row).collect(),
        start,
        heading: None,
        index: None,
        notices: Vec::new(),
    };
    if block.numbers_its_columns() && block.rows.len() > 1 {
        block.heading = Some(start);
        block.start += 1;
        block.rows.remove(0);
        if let End::AfterRows(rows) = &mut end {
            *rows -= 1;
        }
    } else {
        let above = (0..start).rfind(|&place| records[place].width() > 0);
        block.heading = above.filter(|&place| block.are_column_names(&records[place]));
    }
    block.index = block.find_index(block.heading.map(|place| &records[place]));
    let layout = match block.as_list() {
        Some(columns) => TableLayout::List(columns),
        None => TableLayout::Grid(block.as_grid(delimiter, end)?),
    };
    Some(FoundTable {
        layout,
        top: block.heading.unwrap_or(start),
        first_row: block.start,
        notices: block.notices,
    })
}

/// Gives the greatest of some entries, if there are several and each is one more than the last.
fn counts_up_to(entries: impl Iterator<Item = TableEntry>) -> Option<i64> {
    let numbers: Vec<i64> = entries.map(TableEntry::number).collect::<Option<_>>()?;
    (numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)).then(|| numbers[numbers.len() - 1])
}

fn is_name(entry: TableEntry) -> bool {
    matches!(entry, TableEntry::Text | TableEntry::Mark(_))
}

impl UnnamedTable<'_> {
    /// Adds a notice of a guess, which starts by naming the first row.
    fn note(&mut self, guess: &str) {
        let first_row = self.sample[self.start].named();
        self.notices.push(format!("{first_row} {guess}"));
    }

    /// Gives the width of most rows.
    fn width(&self) -> usize {
        most_common(self.rows.iter().map(|row| row.width()))
    }

    fn column(&self, place: usize) -> impl Iterator<Item = TableEntry> {
        self.rows.iter().map(move |row| row.entry(place))
    }

    /// Gives the first column that is not blank in every row.
    fn first_used_column(&self) -> usize {
        let first_used = |row: &&Record| row.entries.iter().position(|&entry| entry != TableEntry::Blank);
        self.rows.iter().filter_map(first_used).min().unwrap_or(0)
    }

    /// Gives the first column that can hold cells, which is the one after any index.
    fn first_column(&self) -> usize {
        self.index.map_or(0, |index| index + 1)
    }

    /// Counts the entries from the first column of cells on that pass a test.
    fn count(&self, test: impl Fn(TableEntry) -> bool) -> usize {
        let cells = self
            .rows
            .iter()
            .flat_map(|row| row.entries.iter().skip(self.first_column()));
        cells.filter(|&&entry| test(entry)).count()
    }

    /// Whether a 2 stands below the first row and outside this column. If so, 0, 1 and 2 may be cells rather than labels.
    fn has_blue_beside(&self, column: Option<usize>) -> bool {
        let has_two =
            |row: &&Record| (0..row.width()).any(|at| Some(at) != column && row.entry(at) == TableEntry::Number(2));
        self.rows.iter().skip(1).any(has_two)
    }

    /// Whether the first row only counts the columns.
    fn numbers_its_columns(&mut self) -> bool {
        let (first, corner) = (self.rows[0], self.first_used_column());
        let has_corner = first.entry(corner).number().is_none();
        let numbers = || first.entries.iter().copied().skip(corner + usize::from(has_corner));
        let has_index = counts_up_to(self.column(corner).skip(1)).is_some();
        match (counts_up_to(numbers()), numbers().count()) {
            (None, _) => false,
            (Some(_), count) if has_index && (has_corner || count + 1 == self.width() - corner) => true,
            (Some(2), 3) if self.has_blue_beside(None) => {
                self.note("was taken for cells");
                false
            }
            (Some(2), 3) => {
                self.note("was taken for the columns' numbers");
                true
            }
            (Some(_), count) => count > 2,
        }
    }

    /// Whether a line above the rows gives each column a name of its own.
    fn are_column_names(&self, names: &Record) -> bool {
        let distinct: BTreeSet<&str> = (0..names.width()).map(|at| names.text(at)).collect();
        let is_as_wide = names.filled().count() > 1 && names.width() + 1 >= self.width();
        is_as_wide && names.filled().all(is_name) && distinct.len() >= names.filled().count()
    }

    /// Gives the first column that is used, if it only names or numbers the rows.
    fn find_index(&mut self, heading: Option<&Record>) -> Option<usize> {
        let column = self.first_used_column();
        let widest = self.rows.iter().map(|row| row.width()).max();
        let widest = widest.filter(|&widest| widest >= column + 3)?;
        let is_called_so = heading.is_some_and(|names| INDEX_NAMES.contains(&&*names.text(column).to_lowercase()));
        let lacks_name = heading.is_some_and(|names| names.width() + 1 == widest);
        let is_beyond_states = self.column(column).any(|entry| entry.state().is_none());
        let labels: BTreeSet<&str> = self.rows.iter().map(|row| row.text(column)).collect();
        let are_names = labels.len() == self.rows.len()
            && self.column(column).all(is_name)
            && self.column(column).filter(|&entry| entry == TableEntry::Text).count() > 1;
        match counts_up_to(self.column(column)) {
            _ if are_names => {}
            Some(_) if is_called_so || lacks_name || is_beyond_states => {}
            None if is_called_so && !labels.contains("") => {
                self.note("starts a first column that was taken for labels, though they are out of order");
            }
            Some(2) if self.rows.len() == 3 && self.has_blue_beside(Some(column)) => {
                self.note("starts a first column of 0, 1 and 2, which was taken for cells");
                return None;
            }
            Some(2) if self.rows.len() == 3 => self.note("starts a first column that was taken for the rows' numbers"),
            _ => return None,
        }
        Some(column)
    }

    /// Lays the rows out as a list, if two columns hold other numbers than a grid's. A third may hold each cell's state.
    fn as_list(&mut self) -> Option<Columns> {
        let x = self.first_column().max(self.first_used_column());
        let mostly = |place: usize, test: fn(TableEntry) -> bool| {
            2 * self.column(place).filter(|&entry| test(entry)).count() > self.rows.len()
        };
        let is_number = |entry: TableEntry| entry.number().is_some();
        if !mostly(x, is_number) || !mostly(x + 1, is_number) {
            return None;
        }
        let beyond = |most: i64| {
            let numbers = self.column(x).chain(self.column(x + 1)).filter_map(TableEntry::number);
            numbers.filter(|number| !(0..=most).contains(number)).count()
        };
        let has_states = mostly(x + 2, |entry| entry != TableEntry::Blank && entry.state().is_some());
        let has_words = mostly(x + 2, |entry| matches!(entry, TableEntry::Word(_)));
        let is_guess = match self.width().checked_sub(x)? {
            2 if beyond(1) > 0 && !self.is_life_106() => self.heading.is_some() || self.index.is_some(),
            3 if has_states && (beyond(2) > 1 || has_words) => true,
            _ => return None,
        };
        if is_guess {
            let order = if has_states { "x, y and state" } else { "x, y" };
            self.note(&format!("and the rest were read as {order}, since no heading says"));
        } else if self.starts_with_size(x) {
            self.note("was taken for the field's size");
            self.start += 1;
        }
        Some(Columns::plain(x, self.width()))
    }

    /// Whether the first pair of a list, whose x is in this column, is the size of the field.
    fn starts_with_size(&self, column: usize) -> bool {
        let cells: Vec<Point> = self.rows[1..].iter().filter_map(|row| row.pair(column)).collect();
        let first = self.rows[0].pair(column);
        first.is_some_and(|size| is_size_of(size, cells.into_iter()))
    }

    /// Whether the rows are bare pairs of integers, which are left to the reader of Life 1.06.
    fn is_life_106(&self) -> bool {
        let is_plain = |row: &&Record| {
            (0..row.width()).all(|at| match row.entry(at) {
                TableEntry::Number(_) => row.text(at).parse::<i64>().is_ok(),
                entry => !matches!(entry, TableEntry::Word(_)),
            })
        };
        let pairs = self.rows.iter().filter(|row| row.filled().count() == 2).count();
        let is_two_wide = 2 * pairs > self.rows.len() && self.width() == self.first_used_column() + 2;
        self.index.is_none() && is_two_wide && self.rows.iter().all(is_plain)
    }

    /// Lays the rows out as a grid, unless they are a typed picture, Life 1.06, or mostly no cells at all.
    fn as_grid(&mut self, delimiter: u8, end: End) -> Option<CellGrid> {
        let filled = self.count(|entry| entry != TableEntry::Blank);
        let marks = self.count(|entry| matches!(entry, TableEntry::Mark(_)));
        let writes_dead_cells = self.count(|entry| entry != TableEntry::Blank && entry.is_dead()) > 0;
        let is_labelled = self.index.is_some() || (self.heading.is_some() && delimiter != b' ');
        let looks_typed = 2 * marks >= filled.max(1)
            || (delimiter == b' ' && !writes_dead_cells)
            || self.count(|entry| entry == TableEntry::Mark(None)) > 1;
        let are_pairs = self.is_life_106() && self.first_used_column() == 0 && marks == 0;
        if (looks_typed && !is_labelled) || are_pairs || 2 * self.count(|entry| entry.state().is_none()) > filled {
            return None;
        }
        if self.could_be_list() {
            self.note("and the rest were read as rows, though each could be a cell's x and y");
        }
        let has_numbers =
            2 * marks < filled && self.count(|entry| matches!(entry, TableEntry::Number(1) | TableEntry::Word(_))) > 0;
        Some(CellGrid::new(
            self.first_column()..self.width(),
            end,
            writes_dead_cells,
            has_numbers,
        ))
    }

    /// Whether a grid is so narrow, and its rows so different, that each could be the place of a cell.
    fn could_be_list(&self) -> bool {
        let places = self.rows.iter().filter_map(|row| row.pair(0));
        let places: BTreeSet<_> = places.map(|Point { x, y }| (x, y)).collect();
        let is_narrow =
            self.width() == 2 || (self.width() == 3 && self.count(|entry| entry == TableEntry::Number(2)) > 0);
        self.index.is_none() && is_narrow && places.len() == self.rows.len()
    }
}
