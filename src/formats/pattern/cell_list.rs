//! Life 1.06, and any other list of one live cell a line.

use super::header::{coordinate, next_point};
use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::{Player, Point};
use crate::platform::text::excerpt;

/// What starts a note after a pair.
const NOTE_MARKS: [&str; 6] = ["#", "//", "!", "%", "--", "("];

pub struct CellList;

fn words_in(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"']).filter(|part| !part.is_empty())
}

/// Gives the pair that a line starts with, if nothing but a marked note follows.
pub fn noted_pair(text: &str) -> Option<Point> {
    pair(without_note(text))
}

pub fn without_note(text: &str) -> &str {
    let note = NOTE_MARKS.iter().filter_map(|mark| text.find(mark)).min();
    note.map_or(text, |start| &text[..start])
}

/// Gives the pair that a line starts with, even if words with no mark follow it.
pub fn leading_pair(text: &str) -> Option<Point> {
    let words = text
        .find(|c: char| c.is_alphabetic() || c == ':')
        .filter(|&start| text[..start].ends_with([' ', '\t', ',', ';']));
    noted_pair(text).or_else(|| pair(&text[..words?]))
}

pub fn pair(text: &str) -> Option<Point> {
    let mut numbers = words_in(text).map(coordinate);
    let point = next_point(&mut numbers)?;
    numbers.next().is_none().then_some(point)
}

/// Whether the first pair of a list is the field's size. If the field is oblong, it must also lie apart from the cells.
pub fn is_size_of(size: Point, cells: impl ExactSizeIterator<Item = Point> + Clone) -> bool {
    const APART: i64 = 3;
    let all = |test: &dyn Fn(Point) -> bool| cells.clone().all(test);
    let is_inside = all(&|cell| (0..size.x).contains(&cell.x) && (0..size.y).contains(&cell.y));
    let is_plain = all(&|cell| cell.x.max(cell.y) < size.x.min(size.y))
        || all(&|cell| (size.x - cell.x).max(size.y - cell.y) >= APART);
    cells.len() > 1 && is_inside && is_plain
}

impl Body for CellList {
    fn is_data(&self, line: &Line) -> bool {
        leading_pair(&line.text).is_some()
    }

    /// Whether a line is prose. The words of a note do not make a damaged pair so.
    fn is_words(&self, line: &Line) -> bool {
        let start = without_note(&line.text);
        let is_damaged_pair = start != line.text
            && start.contains(|c: char| c.is_ascii_digit())
            && start.matches(char::is_alphabetic).count() < 3;
        line.is_remark() && !is_damaged_pair
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        // A spreadsheet writes an empty row as its separators.
        if line.text.contains(|c| !matches!(c, ',' | ';')) && !line.is_comment() {
            let cell = leading_pair(&line.text).ok_or_else(|| Defect::NoPair(excerpt(&line.text)))?;
            if noted_pair(&line.text).is_none() {
                let notice = format!("{} was read as a cell with a note after it", line.named());
                pattern.header.notices.add(notice);
            }
            pattern.canvas.add(cell, 1, Player::Red)?;
        }
        Ok(Flow::More)
    }

    /// Allows an empty list, since only one with a header is recognised without a pair.
    fn may_be_empty(&self) -> bool {
        true
    }
}
