//! Rows whose bounds are certain, because quotes, brackets or a frame mark them. Only their marks are in doubt.

use std::collections::BTreeSet;

use super::marks::{DEAD, LIVE};
use super::{Defect, Pattern, PatternError};
use crate::life::{Player, Point};
use crate::platform::text::excerpt;

#[derive(Clone)]
pub struct MarkedRow {
    pub line: u64,
    /// The row's marks, one for each cell.
    pub marks: String,
}

pub fn is_known_mark(mark: char) -> bool {
    DEAD.contains(mark) || LIVE.contains(mark) || matches!(mark, ' ' | 'B')
}

/// Brings the cells of rows to life. They may use one mark for dead cells, and one for live ones, or else A and B, or 1
/// and 2, for the two colours. A row with any other is refused.
pub fn paint_rows(rows: impl Iterator<Item = MarkedRow> + Clone, pattern: &mut Pattern) -> Result<(), PatternError> {
    let mut used = BTreeSet::new();
    rows.clone().for_each(|row| used.extend(row.marks.chars()));
    // Beside another mark for a dead cell, blanks only space the cells out.
    let dead = DEAD.chars().find(|mark| used.contains(mark)).unwrap_or(' ');
    let uses_only = |colours: &str| used.iter().all(|&mark| colours.contains(mark) || mark == dead);
    let has_colours = uses_only("AB ") || uses_only("12 ");
    let is_cell = |&mark: &char| mark != ' ' || dead == ' ';
    let length = |row: &MarkedRow| row.marks.chars().filter(is_cell).count();
    let first_length = rows.clone().next().map(|row| length(&row));
    if let Some(odd) = rows.clone().find(|row| Some(length(row)) != first_length) {
        let notice = format!("line {} has a row of another length than the first", odd.line);
        pattern.header.notices.add(notice);
    }
    let mut live = None;
    for (row, y) in rows.zip(0..) {
        let cells = row.marks.chars().filter(is_cell);
        for (mark, x) in cells.zip(0..).filter(|&(mark, _)| mark != dead) {
            let player = match mark {
                'B' | '2' if has_colours => Player::Blue,
                _ if LIVE.contains(mark) && *live.get_or_insert(mark) == mark => Player::Red,
                _ => return Err(Defect::ThirdMark(excerpt(&mark.to_string())).at(row.line)),
            };
            let added = pattern.canvas.add(Point { x, y }, 1, player);
            added.map_err(|defect| defect.at(row.line))?;
        }
    }
    Ok(())
}
