//! Laying out a table whose columns have no known names. Most are a grid, perhaps with a heading row and an index column.

use std::collections::BTreeSet;
use std::ops::Range;

use super::columns::{Columns, INDEX_NAMES};
use super::grid::{End, Grid};
use super::record::Record;
use super::{Found, Layout, most_common};
use crate::formats::pattern::Line;
use crate::formats::pattern::cell_list::is_size_of;
use crate::formats::pattern::entries::Entry;
use crate::life::Point;

/// The rows of the first pattern among the first lines of a file, and what stands around them.
struct Block<'a> {
    rows: Vec<&'a Record>,
    /// The place of the first row among the lines.
    start: usize,
    heading: Option<usize>,
    /// The first column that holds cells.
    first_column: usize,
    has_index: bool,
    notices: Vec<String>,
}

/// Finds a grid, or a list of cells with no heading that names its columns.
pub fn find(sample: &[Line], records: &[Record], delimiter: u8) -> Option<Found> {
    let start = first_row(records)?;
    let rows = records[start..].iter().filter(|record| record.is_row).count();
    let is_other = |(line, record): &(&Line, &Record)| line.is_doubtful() && !record.is_row && record.width() > 0;
    if rows < 2 || rows < sample.iter().zip(records).filter(is_other).count() {
        return None;
    }
    let (last, end) = first_pattern(sample, records, start, delimiter);
    let mut block = Block {
        rows: records[start..=last].iter().filter(|record| record.is_row).collect(),
        start,
        heading: None,
        first_column: 0,
        has_index: false,
        notices: Vec::new(),
    };
    block.take_heading(sample, records);
    block.take_index(sample, records);
    let end = match end {
        End::AfterRows(rows) => End::AfterRows(rows - (block.start - start) as i64),
        end => end,
    };
    let layout = match block.as_list(sample) {
        Some(columns) => Layout::List(columns),
        None => Layout::Grid(block.as_grid(sample, delimiter, end)?),
    };
    Some(Found {
        layout,
        top: block.heading.unwrap_or(start),
        first_row: block.start,
        notices: block.notices,
    })
}

/// Gives the place of the first row, after any line or two that state the size.
fn first_row(records: &[Record]) -> Option<usize> {
    let width = most_common(records.iter().filter(|record| record.is_row).map(Record::width));
    let is_size = |record: &Record| {
        let is_side = |entry: Entry| entry.number().is_some_and(|side| side > 1);
        let is_too_large = record.filled().any(|entry| entry.state().is_none());
        let is_short = record.fields.len() < width || (is_too_large && record.width() < width);
        record.width() <= 2 && is_short && record.filled().all(is_side)
    };
    let mut rows = records
        .iter()
        .enumerate()
        .filter(|(_, record)| record.is_row)
        .enumerate();
    rows.find(|&(rank, (_, record))| rank >= 2 || !is_size(record))
        .map(|(_, (place, _))| place)
}

/// Gives the place of the last line that may belong to the first pattern, and how the reader is to find that end.
fn first_pattern(sample: &[Line], records: &[Record], start: usize, delimiter: u8) -> (usize, End) {
    let writes_dead_cells = records
        .iter()
        .any(|record| record.is_row && record.filled().any(is_dead));
    let is_blank_row = |place: usize| {
        let has_fields = delimiter == b'\t' || !sample[place].text.is_empty();
        !writes_dead_cells && has_fields && records[place].width() == 0
    };
    let run_from = |from: usize| {
        let length = (from..records.len()).take_while(|&place| records[place].is_row || is_blank_row(place));
        from..from + length.count()
    };
    let first = run_from(start);
    let Some(next) = (first.end..records.len()).find(|&place| records[place].is_row) else {
        return (first.end - 1, End::AtFirstGap);
    };
    let second = run_from(next);
    let between = || (first.end..next).map(|place| (&sample[place], &records[place]));
    let has_gap = between().any(|(line, record)| record.width() == 0 || line.is_comment());
    let has_title = between().any(|(_, record)| record.width() > 0);
    let is_damage = !has_gap && between().any(|(line, _)| line.is_doubtful());
    let width = |run: &Range<usize>| most_common(records[run.clone()].iter().map(|record| record.fields.len()));
    let is_alike =
        (first.len() == second.len() && first.len() > 2) || (second.end == records.len() && sample.len() > 1000);
    if first.len() > 1 && !is_damage && (is_alike || (has_gap && (has_title || width(&first) != width(&second)))) {
        (first.end - 1, End::AfterRows(first.len() as i64))
    } else {
        (records.len() - 1, End::WithTable)
    }
}

fn is_dead(entry: Entry) -> bool {
    entry.state() == Some(None)
}

/// Gives the greatest of some entries, if there are several and each is one more than the last.
fn counts_up_to(entries: impl Iterator<Item = Entry>) -> Option<i64> {
    let numbers: Vec<i64> = entries.map(Entry::number).collect::<Option<_>>()?;
    (numbers.len() > 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)).then(|| numbers[numbers.len() - 1])
}

impl Block<'_> {
    fn width(&self) -> usize {
        most_common(self.rows.iter().map(|row| row.width()))
    }

    fn cells(&self) -> impl Iterator<Item = Entry> {
        let rows = self.rows.iter();
        rows.flat_map(|row| row.entries.iter().skip(self.first_column).copied())
    }

    fn column(&self, place: usize) -> impl Iterator<Item = Entry> {
        self.rows.iter().map(move |row| row.entry(place))
    }

    /// The first column that is not blank in every row.
    fn first_used_column(&self) -> usize {
        let first_used = |row: &&Record| row.entries.iter().position(|&entry| entry != Entry::Blank);
        self.rows.iter().filter_map(first_used).min().unwrap_or(0)
    }

    /// Whether a 2 stands anywhere but in the first row and in one column.
    fn has_blue_beside(&self, column: usize) -> bool {
        let has_two = |row: &&Record| (0..row.width()).any(|at| at != column && row.entry(at) == Entry::Number(2));
        self.rows.iter().skip(1).any(has_two)
    }

    /// Takes a first row that numbers the columns, or else a line of names above the rows.
    fn take_heading(&mut self, sample: &[Line], records: &[Record]) {
        let (first, corner) = (self.rows[0], self.first_used_column());
        let has_corner = first.entry(corner).number().is_none();
        let numbers = || first.entries.iter().copied().skip(corner + usize::from(has_corner));
        let has_index = counts_up_to(self.column(corner).skip(1)).is_some();
        let is_heading = match (counts_up_to(numbers()), numbers().count()) {
            (None, _) => false,
            (Some(_), count) if has_index && (has_corner || count + 1 == self.width() - corner) => true,
            (Some(2), 3) => {
                let is_heading = !self.has_blue_beside(usize::MAX);
                let taken = if is_heading { "the columns' numbers" } else { "cells" };
                self.notices
                    .push(format!("{} was taken for {taken}", sample[self.start].named()));
                is_heading
            }
            (Some(_), count) => count > 2,
        };
        if is_heading && self.rows.len() > 1 {
            self.heading = Some(self.start);
            self.start += 1;
            self.rows.remove(0);
            return;
        }
        let is_name = |entry| matches!(entry, Entry::Text | Entry::Mark(_));
        self.heading = (0..self.start)
            .rfind(|&place| records[place].width() > 0)
            .filter(|&place| {
                let names = &records[place];
                let distinct: BTreeSet<&str> = (0..names.width()).map(|at| names.text(at)).collect();
                let is_as_wide = names.filled().count() > 1 && names.width() + 1 >= self.width();
                is_as_wide && names.filled().all(is_name) && distinct.len() >= names.filled().count()
            });
    }

    /// Takes a first column that numbers or names the rows.
    fn take_index(&mut self, sample: &[Line], records: &[Record]) {
        let column = self.first_used_column();
        let widest = self.rows.iter().map(|row| row.width()).max().unwrap_or(0);
        let heading = self.heading.map(|place| &records[place]);
        let is_unnamed = heading.is_some_and(|names| INDEX_NAMES.contains(&&*names.text(column).to_lowercase()));
        let is_shifted = heading.is_some_and(|names| names.width() + 1 == widest);
        let labels: BTreeSet<&str> = self.rows.iter().map(|row| row.text(column)).collect();
        let are_names = labels.len() == self.rows.len()
            && self
                .column(column)
                .all(|entry| matches!(entry, Entry::Text | Entry::Mark(_)))
            && self.column(column).filter(|&entry| entry == Entry::Text).count() > 1;
        let last_number = counts_up_to(self.column(column));
        let is_beyond_states = self.column(column).any(|entry| entry.state().is_none());
        let named = sample[self.start].named();
        let doubt = match last_number {
            _ if widest < column + 3 => return,
            _ if are_names => None,
            Some(_) if is_unnamed || is_shifted || is_beyond_states => None,
            None if is_unnamed && !labels.contains("") => Some("was taken for labels, though they are out of order"),
            Some(2) if self.rows.len() == 3 && self.has_blue_beside(column) => {
                return self.notices.push(format!(
                    "{named} starts a first column of 0, 1 and 2, which was taken for cells"
                ));
            }
            Some(2) if self.rows.len() == 3 => Some("was taken for the rows' numbers"),
            _ => return,
        };
        self.notices
            .extend(doubt.map(|doubt| format!("{named} starts a first column that {doubt}")));
        self.first_column = column + 1;
        self.has_index = true;
    }

    /// Two columns with other numbers than a grid's are x and y, and a third may hold each cell's state.
    fn as_list(&mut self, sample: &[Line]) -> Option<Columns> {
        let x = self.first_column.max(self.first_used_column());
        let mostly = |place: usize, test: fn(Entry) -> bool| {
            2 * self.column(place).filter(|&entry| test(entry)).count() > self.rows.len()
        };
        if ![x, x + 1]
            .into_iter()
            .all(|place| mostly(place, |entry| entry.number().is_some()))
        {
            return None;
        }
        let beyond = |most: i64| {
            let numbers = self.column(x).chain(self.column(x + 1)).filter_map(Entry::number);
            numbers.filter(|number| !(0..=most).contains(number)).count()
        };
        let has_states = mostly(x + 2, |entry| entry != Entry::Blank && entry.state().is_some());
        let has_words = mostly(x + 2, |entry| matches!(entry, Entry::Word(_)));
        let doubt = match self.width().checked_sub(x)? {
            2 if beyond(1) > 0 && !self.is_plain_pairs() => self.heading.is_some() || self.has_index,
            3 if has_states && (beyond(2) > 1 || has_words) => true,
            _ => return None,
        };
        let pair_in = |row: &&Record| {
            Some(Point {
                x: row.entry(x).number()?,
                y: row.entry(x + 1).number()?,
            })
        };
        let pairs: Vec<Point> = self.rows.iter().filter_map(pair_in).collect();
        if !doubt && pair_in(&self.rows[0]).is_some_and(|size| is_size_of(size, pairs[1..].iter().copied())) {
            self.notices
                .push(format!("{} was taken for the field's size", sample[self.start].named()));
            self.start += 1;
        }
        let order = if has_states { "x, y and state" } else { "x, y" };
        if doubt {
            let named = sample[self.start].named();
            self.notices.push(format!(
                "{named} and the rest were read as {order}, since no heading says"
            ));
        }
        Some(Columns::plain(x, self.width()))
    }

    /// Bare pairs of integers are Life 1.06.
    fn is_plain_pairs(&self) -> bool {
        let is_plain = |row: &&Record| {
            (0..row.width()).all(|at| match row.entry(at) {
                Entry::Number(_) => row.text(at).parse::<i64>().is_ok(),
                entry => !matches!(entry, Entry::Word(_)),
            })
        };
        let pairs = self.rows.iter().filter(|row| row.filled().count() == 2).count();
        let is_bare = !self.has_index && 2 * pairs > self.rows.len() && self.width() == self.first_used_column() + 2;
        is_bare && self.rows.iter().all(is_plain)
    }

    fn as_grid(&mut self, sample: &[Line], delimiter: u8, end: End) -> Option<Grid> {
        let count = |test: fn(Entry) -> bool| self.cells().filter(|&entry| test(entry)).count();
        let (filled, marks) = (
            count(|entry| entry != Entry::Blank),
            count(|entry| matches!(entry, Entry::Mark(_))),
        );
        let writes_dead_cells = count(|entry| entry != Entry::Blank && is_dead(entry)) > 0;
        // With no labels, marks and blanks for dead cells make a typed picture.
        let is_labelled = self.has_index || (self.heading.is_some() && delimiter != b' ');
        let is_picture = !is_labelled && (2 * marks >= filled.max(1) || (delimiter == b' ' && !writes_dead_cells));
        let is_mixed_picture = !is_labelled && marks > 0 && count(|entry| entry == Entry::Mark(None)) > 1;
        let has_pairs = self.is_plain_pairs() && self.first_used_column() == 0 && marks == 0;
        if is_picture || is_mixed_picture || has_pairs || 2 * count(|entry| entry.state().is_none()) > filled {
            return None;
        }
        let has_numbers = 2 * marks < filled && count(|entry| matches!(entry, Entry::Number(1) | Entry::Word(_))) > 0;
        let places: BTreeSet<_> = self
            .rows
            .iter()
            .map(|row| [0, 1].map(|at| row.entry(self.first_column + at).number()))
            .collect();
        let are_places =
            places.len() == self.rows.len() && places.iter().flatten().all(Option::is_some) && !self.has_index;
        let has_blue = self.cells().any(|entry| entry == Entry::Number(2));
        let columns = self.width().saturating_sub(self.first_column);
        if are_places && (columns == 2 || (columns == 3 && has_blue)) {
            let named = sample[self.start].named();
            self.notices.push(format!(
                "{named} and the rest were read as rows, though each could be a cell's x and y"
            ));
        }
        Some(Grid::new(
            self.first_column..self.width(),
            end,
            writes_dead_cells,
            has_numbers,
        ))
    }
}
