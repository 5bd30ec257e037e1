//! Which of a file's first lines hold the first pattern of a table whose columns have no known names.

use std::ops::Range;

use super::grid::End;
use super::most_common;
use super::record::Record;
use crate::formats::pattern::Line;
use crate::formats::pattern::entries::TableEntry;

/// Gives the place of the first row, after any line or two that state the size.
pub fn first_row(records: &[Record]) -> Option<usize> {
    let width = most_common(records.iter().filter(|record| record.is_row).map(Record::width));
    let is_size = |record: &Record| {
        let is_side = |entry: TableEntry| entry.number().is_some_and(|side| side > 1);
        let is_too_large = record.filled().any(|entry| entry.state().is_none());
        let is_short = record.fields.len() < width || (is_too_large && record.width() < width);
        record.width() <= 2 && is_short && record.filled().all(is_side)
    };
    let mut rows = (0..records.len()).filter(|&place| records[place].is_row);
    let among_first_two = rows.by_ref().take(2).find(|&place| !is_size(&records[place]));
    among_first_two.or_else(|| rows.next())
}

/// Gives the lines that may belong to the pattern whose first row is at `start`, and how the reader is to find its end.
pub fn first_pattern(sample: &[Line], records: &[Record], start: usize, delimiter: u8) -> (Range<usize>, End) {
    let writes_dead_cells = records
        .iter()
        .any(|record| record.is_row && record.filled().any(TableEntry::is_dead));
    let is_blank_row = |place: usize| {
        let has_fields = delimiter == b'\t' || !sample[place].text.is_empty();
        !writes_dead_cells && has_fields && records[place].width() == 0
    };
    let rows_from = |from: usize| {
        let rows = (from..records.len()).take_while(|&place| records[place].is_row || is_blank_row(place));
        from..from + rows.count()
    };
    let first = rows_from(start);
    let Some(next) = (first.end..records.len()).find(|&place| records[place].is_row) else {
        return (first, End::AtFirstGap);
    };
    let second = rows_from(next);

    // More rows follow. What lies between tells whether they are a second pattern, or the rest of the first.
    let between = || (first.end..next).map(|place| (&sample[place], &records[place]));
    let has_gap = between().any(|(line, record)| record.width() == 0 || line.is_comment());
    let has_title = between().any(|(_, record)| record.width() > 0);
    let is_damage = !has_gap && between().any(|(line, _)| line.may_hold_cells());
    let width = |rows: &Range<usize>| most_common(records[rows.clone()].iter().map(|record| record.fields.len()));
    let is_as_tall = first.len() == second.len() && first.len() > 2;
    let is_cut_by_sample = second.end == records.len() && sample.len() > 1000;
    let is_set_apart = has_gap && (has_title || width(&first) != width(&second));
    if first.len() > 1 && !is_damage && (is_as_tall || is_cut_by_sample || is_set_apart) {
        (first.clone(), End::AfterRows(first.len() as i64))
    } else {
        (start..records.len(), End::WithTable)
    }
}
