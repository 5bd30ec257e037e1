//! Bringing the cells of a list to life. An item that cannot be read refuses the whole.

use super::items::{entry_in, in_role, mark_of, marks_of, pair_of};
use super::search::{Candidate, Kind};
use super::tree::{Node, Nodes};
use crate::formats::pattern::entries::{ColumnRole, ListedCells, State};
use crate::formats::pattern::rle::Rle;
use crate::formats::pattern::rows::{MarkedRow, paint_rows};
use crate::formats::pattern::{Body, Defect, Pattern, PatternError};
use crate::life::{Player, Point};
use crate::platform::text::excerpt;

impl Candidate<'_> {
    pub fn read(&self, pattern: &mut Pattern) -> Result<(), PatternError> {
        let line = *self.lines.start();
        match self.kind {
            Kind::Rows(items) => read_rows(items, pattern),
            Kind::Flat(cells, width) => read_flat(cells, width, pattern),
            Kind::Points(items) => read_points(items, pattern),
            Kind::Pairs(items) => {
                pattern.header.notices.add(format!(
                    "line {line} starts pairs that were read as x, y. If they are row, column, the pattern is mirrored"
                ));
                let length = { items }.next().map(|first| first.children().count());
                for item in items {
                    let cell = pair_of(item).filter(|_| Some(item.children().count()) == length);
                    let cell = cell.ok_or_else(|| Defect::ListItem("an x, y pair").at(item.line()))?;
                    add(item, cell, pattern)?;
                }
                Ok(())
            }
            Kind::Lines(text) => {
                let row_of = |marks: &str| MarkedRow {
                    line,
                    marks: marks.into(),
                };
                paint_rows(text.trim_matches('\n').lines().map(row_of), pattern)
            }
            Kind::Rle(text) => {
                let mut rle = Rle::new(pattern.header.states);
                let fed = rle.feed(&text.replace('\n', ""), &mut pattern.canvas);
                fed.and_then(|_| rle.finish(pattern)).map_err(|defect| defect.at(line))
            }
        }
    }
}

fn read_rows(items: Nodes<'_>, pattern: &mut Pattern) -> Result<(), PatternError> {
    if let Some(line) = { items }.find_map(|item| marks_of(item).err()) {
        return Err(Defect::ListItem("a row of cells").at(line));
    }
    let rows = items.map(|item| MarkedRow {
        line: item.line().into(),
        marks: marks_of(item).unwrap_or_default(),
    });
    if let Some(first) = rows.clone().next()
        && rows.clone().all(|row| row.marks.len() == 3)
        && rows.clone().any(|row| row.marks.contains('2'))
    {
        let line = first.line;
        let notice = format!("line {line} starts lists that were read as rows, though they could be x, y and state");
        pattern.header.notices.add(notice);
    }
    paint_rows(rows, pattern)
}

fn read_flat(cells: Nodes<'_>, width: usize, pattern: &mut Pattern) -> Result<(), PatternError> {
    let stray = { cells }.find(|&cell| mark_of(cell).is_none());
    if let Some(cell) = stray.or_else(|| { cells }.nth(cells.count() / width * width)) {
        return Err(Defect::ShortRow(width).at(cell.line()));
    }
    let mut rest = cells;
    let rows = std::iter::from_fn(move || {
        let line = { rest }.next()?.line().into();
        let marks = rest.by_ref().take(width).filter_map(mark_of).collect();
        Some(MarkedRow { line, marks })
    });
    if let Some(MarkedRow { line, .. }) = rows.clone().next() {
        let notice = format!("line {line} starts one long list, which was cut into rows of {width}");
        pattern.header.notices.add(notice);
    }
    paint_rows(rows, pattern)
}

fn read_points(items: Nodes<'_>, pattern: &mut Pattern) -> Result<(), PatternError> {
    // Colours that this game lacks, such as black, say nothing of the players.
    let has_owners =
        { items }.any(|item| entry_in(item, ColumnRole::Owner).is_some_and(|owner| owner.state().is_some()));
    let mut cells = ListedCells::default();
    for item in items {
        let line = item.line();
        let places = ColumnRole::ALL.map(|role| {
            role.find_among(item.keys())
                .filter(|_| role != ColumnRole::Owner || has_owners)
        });
        let entry = |role| places[role as usize].and_then(|_| entry_in(item, role));
        // A stray quote makes one object of two.
        let is_one_cell = item.keys().filter(|&key| key == "x").count() < 2 && item.keys().all(|key| !key.is_empty());
        let cell = cells.read(entry).filter(|_| is_one_cell);
        let cell = cell.ok_or_else(|| Defect::ListItem("a cell with x and y").at(line))?;
        // A key of no known meaning is in doubt only where its value could say that the cell is not a live red one.
        let is_in_doubt = |&(place, (key, value)): &(usize, (&str, Node<'_>))| {
            let says_otherwise = value.entry().state().is_some_and(|state| state != Some(Player::Red));
            !places.contains(&Some(place)) && !matches!(key, "id" | "index" | "i" | "age") && says_otherwise
        };
        let notices = &mut pattern.header.notices;
        if let Some((_, (key, _))) = item.keys().zip(item.children()).enumerate().find(is_in_doubt) {
            notices.add_once(|| format!("line {line}: the key \"{}\" was left out", excerpt(key)));
        }
        let series = in_role(item, ColumnRole::Series);
        let series = series.map(|node| node.text().map_or_else(|| format!("{:?}", node.entry()), str::to_owned));
        if series.is_none_or(|series| cells.is_in_first_series(&series, line.into(), notices)) {
            add(item, cell, pattern)?;
        }
    }
    cells.finish(pattern);
    Ok(())
}

fn add(item: Node<'_>, (point, state): (Point, State), pattern: &mut Pattern) -> Result<(), PatternError> {
    pattern
        .canvas
        .set(point, state)
        .map_err(|defect| defect.at(item.line()))
}
