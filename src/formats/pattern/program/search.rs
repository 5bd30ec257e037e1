//! Finding the lists in a tree that are patterns, and reading them.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::tree::{Node, Value};
use crate::formats::pattern::cell_list::pair;
use crate::formats::pattern::rle::Rle;
use crate::formats::pattern::rows::{Row, is_known_mark, paint_rows};
use crate::formats::pattern::{Body, PatternError, Reading};
use crate::life::{Player, Point};

const X_KEYS: [&str; 4] = ["x", "col", "column", "c"];
const Y_KEYS: [&str; 3] = ["y", "row", "r"];
const STATE_KEYS: [&str; 7] = ["alive", "isalive", "is_alive", "live", "state", "value", "active"];
const WIDTH_KEYS: [&str; 5] = ["width", "cols", "columns", "w", "size"];

#[derive(Clone, Copy)]
enum Kind<'a> {
    /// Each item is a row, as a list or as a string.
    Rows(&'a [Node]),
    Pairs(&'a [Node]),
    /// Each item names its coordinates.
    Points(&'a [Node]),
    /// All the cells are in one list, and a row has so many.
    Flat(&'a [Node], usize),
    /// One string holds the rows, with line ends between them.
    Lines(&'a str),
    Rle(&'a str),
}

/// Something that is meant as a pattern. It may still be damaged.
pub struct Candidate<'a> {
    kind: Kind<'a>,
    pub lines: RangeInclusive<u64>,
    /// Roughly the number of characters that it takes.
    pub weight: usize,
}

/// Gives them in the order of the text.
pub fn find_candidates(tree: &Node) -> Vec<Candidate<'_>> {
    let mut found = Vec::new();
    search(tree, None, &mut found);
    found
}

/// `width` is what the object around it says of that.
fn search<'a>(node: &'a Node, width: Option<i64>, found: &mut Vec<Candidate<'a>>) {
    let kind = match &node.value {
        Value::List(items) => kind_of_list(items, width),
        Value::Text(text) => kind_of_text(text),
        _ => None,
    };
    if let Some(kind) = kind {
        found.push(Candidate {
            kind,
            lines: node.line.into()..=node.last_line().into(),
            weight: weight_of(node),
        });
        return;
    }
    let width = node.get(&WIDTH_KEYS).and_then(Node::number);
    node.children().for_each(|child| search(child, width, found));
}

fn weight_of(node: &Node) -> usize {
    2 + node.text().map_or(0, str::len) + node.children().map(weight_of).sum::<usize>()
}

fn kind_of_list(items: &[Node], width: Option<i64>) -> Option<Kind<'_>> {
    let count = |test: fn(&Node) -> bool| items.iter().filter(|item| test(item)).count();
    let is_most = |count: usize| count >= 2 && 2 * count >= items.len();
    let rows = count(|item| marks_of(item).is_ok_and(|marks| marks.len() > 1));
    let pairs: Vec<Point> = items.iter().filter_map(pair_of).collect();
    if is_most(count(|item| point_of(item).is_some())) {
        Some(Kind::Points(items))
    } else if is_most(pairs.len()) && pairs.len() >= rows && !are_rather_rows(&pairs) {
        (!are_offsets_of_neighbours(&pairs)).then_some(Kind::Pairs(items))
    } else if is_most(rows) || matches!(items, [only] if rows == 1 && only.children().nth(2).is_some()) {
        Some(Kind::Rows(items))
    } else if is_most(count(|item| mark_of(item).is_some())) {
        // With no width beside it, the lines of the text may show one.
        let on_first_line = items.iter().take_while(|item| item.line == items[0].line).count();
        let width = width
            .and_then(|width| usize::try_from(width).ok())
            .unwrap_or(on_first_line);
        (2..items.len()).contains(&width).then_some(Kind::Flat(items, width))
    } else {
        None
    }
}

fn kind_of_text(text: &str) -> Option<Kind<'_>> {
    if text.ends_with('!') && text.contains('$') && Rle::is_evident(&text.replace('\n', "")) {
        return Some(Kind::Rle(text));
    }
    let is_picture = text.trim().contains('\n') && text.lines().flat_map(str::chars).all(is_known_mark);
    is_picture.then_some(Kind::Lines(text))
}

/// Nobody lists a cell twice, but a picture two cells wide repeats its rows.
fn are_rather_rows(pairs: &[Point]) -> bool {
    let distinct: BTreeSet<_> = pairs.iter().map(|pair| (pair.x, pair.y)).collect();
    distinct.len() < pairs.len()
        && distinct
            .iter()
            .all(|&(x, y)| (0..=1).contains(&x) && (0..=1).contains(&y))
}

/// Most programs for Life have this list, and it is not their pattern.
fn are_offsets_of_neighbours(pairs: &[Point]) -> bool {
    pairs.len() == 8 && pairs.iter().all(|pair| pair.x.abs().max(pair.y.abs()) == 1)
}

fn mark_of(cell: &Node) -> Option<char> {
    match &cell.value {
        Value::Number(0) | Value::Flag(false) => Some('0'),
        Value::Number(1) | Value::Flag(true) => Some('1'),
        Value::Text(text) => text.parse().ok().filter(|&mark| is_known_mark(mark)),
        Value::Object(_) if point_of(cell).is_none() => mark_of(cell.get(&STATE_KEYS)?),
        _ => None,
    }
}

/// Gives a row's marks, or the line of what is no cell.
fn marks_of(row: &Node) -> Result<String, u32> {
    match &row.value {
        Value::List(cells) => cells.iter().map(|cell| mark_of(cell).ok_or(cell.line)).collect(),
        Value::Text(text) if text.chars().all(|c| is_known_mark(c) || c == ',') => Ok(text.replace(',', "")),
        _ => Err(row.line),
    }
}

fn pair_of(item: &Node) -> Option<Point> {
    match &item.value {
        Value::List(numbers) if numbers.len() == 2 => Some(Point {
            x: numbers[0].number()?,
            y: numbers[1].number()?,
        }),
        Value::Text(text) => pair(text),
        _ => None,
    }
}

/// Gives the cell, and whether it lives.
fn point_of(item: &Node) -> Option<(Point, bool)> {
    let point = Point {
        x: item.get(&X_KEYS)?.number()?,
        y: item.get(&Y_KEYS)?.number()?,
    };
    let state = item
        .get(&STATE_KEYS)
        .map_or(Some('1'), mark_of)
        .filter(|mark| matches!(mark, '0' | '1'))?;
    Some((point, state == '1'))
}

fn unreadable(line: u32, expected: &str) -> PatternError {
    PatternError::AtLine(
        line.into(),
        format!("this cannot be read as {expected}, so the pattern would not be whole"),
    )
}

impl Candidate<'_> {
    pub fn read(&self, reading: &mut Reading) -> Result<(), PatternError> {
        let line = *self.lines.start();
        match self.kind {
            Kind::Rows(items) => read_rows(items, reading),
            Kind::Flat(cells, width) => read_flat(cells, width, reading),
            Kind::Points(items) => read_cells(items, point_of, "a cell with x and y", reading),
            Kind::Pairs(items) => {
                reading.header.notices.add(format!(
                    "line {line} starts pairs that were read as x, y. If they are row, column, the pattern is mirrored"
                ));
                read_cells(items, |item| Some((pair_of(item)?, true)), "an x, y pair", reading)
            }
            Kind::Lines(text) => paint_rows(
                &text
                    .trim_matches('\n')
                    .lines()
                    .map(|marks| Row {
                        line,
                        marks: marks.into(),
                    })
                    .collect::<Vec<_>>(),
                reading,
            ),
            Kind::Rle(text) => {
                let mut rle = Rle::default();
                let fed = rle.feed(&text.replace('\n', ""), &mut reading.canvas);
                fed.and_then(|_| rle.finish(reading))
                    .map_err(|cause| PatternError::AtLine(line, cause))
            }
        }
    }
}

fn read_rows(items: &[Node], reading: &mut Reading) -> Result<(), PatternError> {
    let row_of = |item: &Node| {
        let marks = marks_of(item).map_err(|line| unreadable(line, "a row of cells"))?;
        Ok(Row {
            line: item.line.into(),
            marks,
        })
    };
    let rows = items.iter().map(row_of).collect::<Result<Vec<_>, PatternError>>()?;
    paint_rows(&rows, reading)
}

fn read_flat(cells: &[Node], width: usize, reading: &mut Reading) -> Result<(), PatternError> {
    let row_of = |cells: &[Node]| {
        let marks = cells
            .iter()
            .map(|cell| mark_of(cell).ok_or(cell.line))
            .collect::<Result<_, _>>();
        let marks = marks.and_then(|marks| {
            if cells.len() == width {
                Ok(marks)
            } else {
                Err(cells[0].line)
            }
        });
        Ok(Row {
            line: cells[0].line.into(),
            marks: marks.map_err(|line| unreadable(line, &format!("a row of {width} cells")))?,
        })
    };
    let rows = cells
        .chunks(width)
        .map(row_of)
        .collect::<Result<Vec<_>, PatternError>>()?;
    reading.header.notices.add(format!(
        "line {} starts one long list, which was cut into rows of {width}",
        cells[0].line
    ));
    paint_rows(&rows, reading)
}

fn read_cells(
    items: &[Node],
    cell_of: fn(&Node) -> Option<(Point, bool)>,
    expected: &str,
    reading: &mut Reading,
) -> Result<(), PatternError> {
    for item in items {
        if let (cell, true) = cell_of(item).ok_or_else(|| unreadable(item.line, expected))? {
            reading
                .canvas
                .add(cell, 1, Player::Red)
                .map_err(|cause| PatternError::AtLine(item.line.into(), cause.into()))?;
        }
    }
    Ok(())
}
