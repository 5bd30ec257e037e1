//! A table that lists cells: x, y and perhaps whether each lives, or whose it is.

use std::collections::BTreeSet;

use super::record::Record;
use super::{FoundTable, TableLayout, most_common, unreadable};
use crate::formats::pattern::cell_list::without_note;
use crate::formats::pattern::entries::{ColumnRole, ListedCells, TableEntry};
use crate::formats::pattern::{Defect, Flow, Line, Pattern};
use crate::life::Player;
use crate::platform::text::excerpt;

/// What a column that only counts the rows is called.
pub const INDEX_NAMES: [&str; 8] = ["", "id", "index", "idx", "n", "no", "#", "unnamed: 0"];

/// The reader of a table's rows, where each row is one cell.
pub struct Columns {
    /// The column of each role, in the order of [`ColumnRole::ALL`].
    places: [Option<usize>; 6],
    /// The number of columns. Whatever stands beyond them is a note.
    width: usize,
    /// The heading's text, which starts the next pattern if it comes again.
    heading: Option<String>,
    pub cells: ListedCells,
}

/// Finds a list under a heading that names its columns for x and y.
pub fn find(sample: &[Line], records: &[Record], delimiter: u8) -> Option<FoundTable> {
    let (top, names, rows) = records.iter().enumerate().find_map(|(top, heading)| {
        let (names, rows) = names_and_rows(heading, &sample[top + 1..], &records[top + 1..], delimiter)?;
        Some((top, names, rows))
    })?;
    let mut columns = Columns {
        places: ColumnRole::ALL.map(|role| role.find_among(names.iter().copied())),
        heading: Some(sample[top].text.clone()),
        ..Columns::plain(0, names.len())
    };
    // A column of colours that this game lacks, such as black, says nothing of the players.
    let names_an_owner = |&place: &usize| {
        let owner = |row: &&Record| TableEntry::under(ColumnRole::Owner, row.text(place));
        rows.iter()
            .map(owner)
            .any(|owner| owner != TableEntry::Blank && owner.state().is_some())
    };
    let owner = &mut columns.places[ColumnRole::Owner as usize];
    *owner = owner.filter(names_an_owner);

    let mut notices = Vec::new();
    for (place, name) in names.iter().enumerate() {
        let entries = || rows.iter().map(|row| row.entry(place));
        let is_index = INDEX_NAMES.contains(&&*name.to_lowercase()) && (place == 0 || !name.is_empty());
        if columns.places.contains(&Some(place)) || is_index || entries().all(|entry| entry == TableEntry::Blank) {
            continue;
        }
        let has_blue = entries().any(|entry| entry == TableEntry::Word(Some(Player::Blue)));
        let role = if has_blue { ColumnRole::Owner } else { ColumnRole::Alive };
        let filled = || entries().filter(|&entry| entry != TableEntry::Blank);
        let holds_states = 2 * filled().filter(|entry| entry.state().is_some()).count() > filled().count()
            && filled().all(|entry| entry.state().is_some() || entry.number().is_none());
        let is_free = columns.places[role as usize].is_none()
            && (has_blue || columns.places[ColumnRole::Owner as usize].is_none());
        let is_taken = holds_states && is_free && filled().any(|entry| entry.state().flatten().is_some());
        if is_taken {
            columns.places[role as usize] = Some(place);
        }
        let (line, name) = (sample[top].number, excerpt(name));
        notices.push(match is_taken {
            true => format!("line {line}: the column \"{name}\" was taken for each cell's state"),
            false => format!("line {line}: the column \"{name}\" was left out"),
        });
    }
    Some(FoundTable {
        layout: TableLayout::List(columns),
        top,
        first_row: top + 1,
        notices,
    })
}

/// Gives the name of each column and the rows below, if this is a heading and most lines under it have an x and a y.
fn names_and_rows<'a>(
    heading: &'a Record,
    lines: &[Line],
    below: &'a [Record],
    delimiter: u8,
) -> Option<(Vec<&'a str>, Vec<&'a Record>)> {
    let mut names: Vec<&str> = (0..heading.width()).map(|place| heading.text(place)).collect();
    if delimiter == b' ' && names.first() == Some(&"#") {
        names.remove(0);
    }
    let place_of = |role: ColumnRole, names: &[&str]| role.find_among(names.iter().copied());
    place_of(ColumnRole::X, &names).and(place_of(ColumnRole::Y, &names))?;
    let width = most_common(below.iter().filter(|row| row.is_row).map(Record::width));
    // R and a printed data frame give no name to the column that names the rows.
    let starts = || below.iter().filter(|row| row.is_row).map(|row| row.text(0));
    if width == names.len() + 1 && starts().collect::<BTreeSet<_>>().len() == starts().count() {
        names.insert(0, "");
    }
    // A sentence may speak of x and y too.
    if delimiter == b' ' && width != names.len() {
        return None;
    }
    let places = [place_of(ColumnRole::X, &names)?, place_of(ColumnRole::Y, &names)?];
    let is_cell = |row: &Record| places.iter().all(|&place| coordinate(row, place).number().is_some());
    let rows: Vec<&Record> = below.iter().filter(|row| is_cell(row)).collect();
    let is_other = |(line, row): &(&Line, &Record)| line.may_hold_cells() && row.width() > 0 && !is_cell(row);
    let is_mostly_cells = !rows.is_empty() && rows.len() >= lines.iter().zip(below).filter(is_other).count();
    // Under a heading of just x and y, rows that cannot be read are still this table's.
    let is_plain_heading = delimiter != b' ' && names.len() == 2 && below.first().is_some_and(|row| row.is_row);
    (is_mostly_cells || is_plain_heading).then_some((names, rows))
}

fn coordinate(row: &Record, place: usize) -> TableEntry {
    match row.entry(place) {
        TableEntry::Text => TableEntry::of(without_note(row.text(place))),
        entry => entry,
    }
}

impl Columns {
    /// Lays out columns with no names: x and y from `first` on, and each cell's state if the table is wider than that.
    pub fn plain(first: usize, width: usize) -> Self {
        let mut places = [None; 6];
        for (role, place) in [ColumnRole::X, ColumnRole::Y, ColumnRole::Alive]
            .into_iter()
            .zip(first..width)
        {
            places[role as usize] = Some(place);
        }
        Self {
            places,
            width,
            heading: None,
            cells: ListedCells::default(),
        }
    }

    fn coordinates(&self) -> impl Iterator<Item = usize> {
        [ColumnRole::X, ColumnRole::Y]
            .into_iter()
            .filter_map(|role| self.places[role as usize])
    }

    /// Whether a line with words in it is one of the table's all the same.
    pub fn could_be_row(&self, record: &Record) -> bool {
        let has_coordinate = self.coordinates().any(|place| record.entry(place).number().is_some());
        let names_x_and_y = [ColumnRole::X, ColumnRole::Y]
            .iter()
            .all(|role| role.find_among(record.fields.iter()).is_some());
        record.fields.len() > 1 && (has_coordinate || names_x_and_y) && record.width() <= self.width
    }

    pub fn read(&mut self, line: &Line, record: &Record, pattern: &mut Pattern) -> Result<Flow, Defect> {
        if self.heading.as_ref() == Some(&line.text) {
            return Ok(Flow::End);
        }
        let places = self.places;
        let entry = |role: ColumnRole| match role {
            ColumnRole::X | ColumnRole::Y => places[role as usize].map(|place| coordinate(record, place)),
            _ => places[role as usize].map(|place| TableEntry::under(role, record.text(place))),
        };
        let Some((point, state)) = self.cells.read(entry) else {
            return Err(self.blame(record));
        };
        let notices = &mut pattern.header.notices;
        if record.width() > self.width {
            notices.add_once(|| {
                format!(
                    "{} has more columns than the table, and those were left out",
                    line.named()
                )
            });
        }
        let series = places[ColumnRole::Series as usize].map(|place| record.text(place));
        if series.is_none_or(|series| self.cells.is_in_first_series(series, line.number, notices)) {
            pattern.canvas.set(point, state)?;
        }
        Ok(Flow::More)
    }

    /// Names the field of a row that cannot be read.
    fn blame(&self, record: &Record) -> Defect {
        let text_in = |role: ColumnRole| self.places[role as usize].map(|place| record.text(place));
        let mut states = [ColumnRole::Alive, ColumnRole::Dead].into_iter().filter_map(text_in);
        if let Some(place) = self
            .coordinates()
            .find(|&place| coordinate(record, place).number().is_none())
        {
            unreadable(record.text(place), "a whole number")
        } else if let Some(text) = states.find(|text| TableEntry::of(text).state().is_none()) {
            unreadable(text, "a state such as 0, 1, true or false")
        } else {
            unreadable(text_in(ColumnRole::Owner).unwrap_or_default(), "red, blue, 1 or 2")
        }
    }
}
