//! Pictures that programs print: in a frame, or with all their rows on one line.

use super::lines::Line;
use super::marks::{DEAD, LIVE};
use super::rows::{MarkedRow, is_known_mark, paint_rows};
use super::{Defect, Pattern, PatternError};
use crate::platform::text::excerpt;

const BARS: [char; 3] = ['|', '│', '║'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Printed {
    Framed,
    OneLine,
}

impl Printed {
    /// Gives the kind that most of a file's lines are of, prose apart.
    pub fn of(sample: &[Line]) -> Option<Self> {
        [Self::Framed, Self::OneLine].into_iter().find(|kind| {
            let rows = sample.iter().filter(|line| kind.rows_in(&line.text).is_some()).count();
            let others = sample
                .iter()
                .filter(|line| line.may_hold_cells() && !kind.is_part(line))
                .count();
            match kind {
                Self::OneLine => rows == 1 && others == 0,
                Self::Framed => rows > others.max(1),
            }
        })
    }

    fn is_part(self, line: &Line) -> bool {
        self.rows_in(&line.text).is_some() || (self == Self::Framed && is_border(&line.text))
    }

    fn rows_in(self, text: &str) -> Option<Vec<String>> {
        match self {
            Self::Framed => framed_row(text).map(|row| vec![row]),
            Self::OneLine => rows_on_one_line(text),
        }
    }

    pub fn read(self, lines: &[Line], pattern: &mut Pattern) -> Result<(), PatternError> {
        let first = lines.iter().position(|line| self.is_part(line)).unwrap_or(0);
        let last = lines.iter().rposition(|line| self.is_part(line)).unwrap_or(0);
        let mut rows = Vec::new();
        for (index, line) in lines
            .iter()
            .enumerate()
            .filter(|(_, line)| !line.text.is_empty() && !line.is_comment())
        {
            let is_inside = (first..=last).contains(&index);
            let is_damaged_end =
                (index + 1 == first || index == last + 1) && self == Self::Framed && line.text.contains(BARS);
            match self.rows_in(&line.text) {
                Some(found) => rows.extend(found.into_iter().map(|marks| MarkedRow {
                    line: line.number,
                    marks,
                })),
                None if self.is_part(line) => {}
                None if is_inside || is_damaged_end => {
                    return Err(Defect::NoPrintedRow(excerpt(&line.text)).at(line.number));
                }
                None if line.may_hold_cells() => pattern.header.notices.leave_out(line),
                None => {}
            }
        }
        let guess = match self {
            Self::Framed => "starts a frame, and what is inside it was read as the cells",
            Self::OneLine => "was read as several rows",
        };
        pattern.header.notices.add(format!("{} {guess}", lines[first].named()));
        paint_rows(rows.into_iter(), pattern)
    }
}

fn is_border(text: &str) -> bool {
    let is_line = |c: char| matches!(c, '+' | '-' | '=' | '_' | ':' | ' ' | '|' | '\u{2500}'..='\u{257f}');
    text.chars().all(is_line) && text.contains(['-', '=', '_', '─', '═'])
}

/// Gives the marks between a line's outer bars. With bars between the cells too, each column is one cell.
fn framed_row(text: &str) -> Option<String> {
    let inside = text.strip_prefix(BARS)?.strip_suffix(BARS)?;
    let column = |column: &str| {
        if column.trim().is_empty() {
            Some(' ')
        } else {
            column.trim().parse().ok()
        }
    };
    let row: String = if inside.contains(BARS) {
        inside.split(BARS).map(column).collect::<Option<_>>()?
    } else {
        inside.into()
    };
    row.chars().all(is_known_mark).then_some(row)
}

/// Gives a line's groups of marks as rows, if there are several and most are as long as each other.
fn rows_on_one_line(text: &str) -> Option<Vec<String>> {
    let rows: Vec<String> = text
        .split([' ', ',', ';', '/', '|'])
        .map(|row| row.replace('"', ""))
        .filter(|row| !row.is_empty())
        .collect();
    let width = rows.get(rows.len() / 2)?.chars().count();
    let even = rows.iter().filter(|row| row.chars().count() == width).count();
    let has_both = text.contains(|c| DEAD.contains(c)) && text.contains(|c| LIVE.contains(c) && c != '0');
    let are_marks = rows.iter().flat_map(|row| row.chars()).all(is_known_mark);
    (even > 2 && 2 * even > rows.len() && width > 1 && has_both && are_marks).then_some(rows)
}
