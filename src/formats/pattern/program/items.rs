//! What an item of a list is as a cell, a row, a pair or a point.

use super::tree::{Node, Value};
use crate::formats::pattern::cell_list::pair;
use crate::formats::pattern::entries::{ColumnRole, State, TableEntry};
use crate::formats::pattern::header::next_point;
use crate::formats::pattern::rows::is_known_mark;
use crate::life::{Player, Point};

/// Gives an object's value in a role.
pub fn in_role(item: Node<'_>, role: ColumnRole) -> Option<Node<'_>> {
    item.children().nth(role.find_among(item.keys())?)
}

pub fn entry_in(item: Node<'_>, role: ColumnRole) -> Option<TableEntry> {
    let node = in_role(item, role)?;
    Some(
        node.text()
            .map_or_else(|| node.entry(), |text| TableEntry::under(role, text)),
    )
}

pub fn mark_of(cell: Node<'_>) -> Option<char> {
    let digit = |entry: TableEntry| {
        entry
            .state()
            .map(|state| state.map_or('0', |player| ['1', '2'][player.index()]))
    };
    match cell.value() {
        Value::Text(text) if text.chars().count() == 1 && text.starts_with(is_known_mark) => text.parse().ok(),
        Value::Object if point_of(cell).is_none() => {
            mark_of(in_role(cell, ColumnRole::Alive).or(in_role(cell, ColumnRole::Owner))?)
        }
        _ => digit(Some(cell.entry()).filter(|entry| matches!(entry, TableEntry::Number(_) | TableEntry::Word(_)))?),
    }
}

/// Gives a row's marks, or the line of what is no cell.
pub fn marks_of(row: Node<'_>) -> Result<String, u32> {
    match row.value() {
        Value::List(cells) => cells.map(|cell| mark_of(cell).ok_or(cell.line())).collect(),
        Value::Text(text) if text.chars().all(|c| is_known_mark(c) || matches!(c, ',' | '2')) => {
            Ok(text.replace(',', ""))
        }
        _ => Err(row.line()),
    }
}

/// Reads an x and a y, and a state if one follows.
pub fn pair_of(item: Node<'_>) -> Option<(Point, State)> {
    const RED: State = Some(Player::Red);
    match item.value() {
        Value::List(mut numbers) => {
            let point = next_point(&mut numbers.by_ref().map(Node::number))?;
            let state = numbers.next().map_or(Some(RED), |state| state.entry().state())?;
            numbers.next().is_none().then_some((point, state))
        }
        Value::Text(text) => Some((pair(text)?, RED)),
        _ => None,
    }
}

pub fn point_of(item: Node<'_>) -> Option<Point> {
    Some(Point {
        x: in_role(item, ColumnRole::X)?.number()?,
        y: in_role(item, ColumnRole::Y)?.number()?,
    })
}
