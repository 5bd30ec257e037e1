//! Finding the lists in a tree that are patterns.

use std::ops::RangeInclusive;

use super::items::{mark_of, marks_of, pair_of, point_of};
use super::tree::{Node, Nodes, Value};
use crate::formats::pattern::rle::Rle;
use crate::formats::pattern::rows::is_known_mark;
use crate::life::Point;

const WIDTH_KEYS: [&str; 5] = ["width", "cols", "columns", "w", "size"];
/// The number of a list's first items from which its kind is told.
const TELLING_ITEMS: usize = 4096;
/// The number of candidates after which the search ends.
const MOST_CANDIDATES: usize = 1000;

/// How a list or a text holds a pattern.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    /// Each item is a row, as a list or as a string.
    Rows(Nodes<'a>),
    /// Each item is an x and a y, and perhaps a state.
    Pairs(Nodes<'a>),
    /// Each item names its coordinates.
    Points(Nodes<'a>),
    /// All the cells are in one list, and a row has so many.
    Flat(Nodes<'a>, usize),
    /// One string holds the rows, with line ends between them.
    Lines(&'a str),
    Rle(&'a str),
}

/// Something that is meant as a pattern. It may still be damaged.
pub struct Candidate<'a> {
    pub kind: Kind<'a>,
    pub lines: RangeInclusive<u64>,
    /// Roughly the number of characters that it takes.
    pub weight: usize,
    /// The object that it stands in, which may hold its name and its rule.
    pub owner: Option<Node<'a>>,
}

impl Candidate<'_> {
    /// Whether it is the ring of neighbours with which many programs count them.
    pub fn is_kernel(&self) -> bool {
        matches!(self.kind, Kind::Rows(rows) if rows.map(|row| marks_of(row).unwrap_or_default()).eq(["111", "101", "111"]))
    }

    /// Whether it is a pattern even beside a far larger one. A few numbers may as well be sizes or settings.
    pub fn is_beyond_doubt(&self) -> bool {
        match self.kind {
            Kind::Rows(mut rows) => rows.any(|row| marks_of(row).is_ok_and(|marks| marks.contains(|mark| mark != '0'))),
            Kind::Pairs(mut cells) => cells.nth(2).is_some(),
            Kind::Points(_) | Kind::Lines(_) | Kind::Rle(_) => true,
            Kind::Flat(..) => false,
        }
    }
}

/// Finds all that is meant as a pattern, in the order of the text.
pub fn find_candidates(tree: Node<'_>) -> Vec<Candidate<'_>> {
    let mut found = Vec::new();
    search(tree, None, &mut found);
    found
}

fn search<'a>(node: Node<'a>, owner: Option<Node<'a>>, found: &mut Vec<Candidate<'a>>) {
    let kind = match node.value() {
        _ if found.len() == MOST_CANDIDATES => return,
        Value::List(items) => kind_of_list(items, owner),
        Value::Text(text) => kind_of_text(text),
        _ => None,
    };
    if let Some(kind) = kind {
        found.push(Candidate {
            kind,
            lines: node.line().into()..=node.last_line().into(),
            weight: weight_of(node),
            owner,
        });
        return;
    }
    let owner = matches!(node.value(), Value::Object).then_some(node);
    node.children().for_each(|child| search(child, owner, found));
}

fn weight_of(node: Node<'_>) -> usize {
    2 + node.text().map_or(0, str::len) + node.children().map(weight_of).sum::<usize>()
}

fn kind_of_list<'a>(items: Nodes<'a>, owner: Option<Node<'_>>) -> Option<Kind<'a>> {
    let first = || items.take(TELLING_ITEMS);
    let length = first().count();
    let count = |test: fn(Node<'_>) -> bool| first().filter(|&item| test(item)).count();
    let is_most = |count: usize| count >= 2 && 2 * count >= length;
    let rows = count(|item| marks_of(item).is_ok_and(|marks| marks.len() > 1));
    let pairs: Vec<Point> = first().filter_map(pair_of).map(|(point, _)| point).collect();
    // Three numbers are a row, unless several are too large for that. One may be damage.
    let least_pairs = rows + 2 * usize::from(count(|item| item.children().nth(2).is_some()) > 0);
    if is_most(count(|item| point_of(item).is_some())) {
        Some(Kind::Points(items))
    } else if is_most(pairs.len()) && pairs.len() >= least_pairs && !are_rather_rows(&pairs, items) {
        (!are_offsets_of_neighbours(&pairs)).then_some(Kind::Pairs(items))
    } else if is_most(rows) || (length == 1 && rows == 1 && first().all(|only| only.children().nth(2).is_some())) {
        Some(Kind::Rows(items))
    } else if is_most(count(|item| mark_of(item).is_some())) {
        // With no width beside it, the lines of the text may show one.
        let line = first().next()?.line();
        let stated = owner.and_then(|owner| usize::try_from(owner.get(&WIDTH_KEYS)?.number()?).ok());
        let width = stated.unwrap_or_else(|| items.take_while(|item| item.line() == line).count());
        (width >= 2 && { items }.nth(width).is_some()).then_some(Kind::Flat(items, width))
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

/// Whether pairs of 0 and 1 are a picture two cells wide. That repeats its rows, while nobody lists a cell twice.
fn are_rather_rows(first: &[Point], mut all: Nodes<'_>) -> bool {
    let is_row = |pair: &Point| (0..=1).contains(&pair.x) && (0..=1).contains(&pair.y);
    let repeats = |(index, pair): (usize, &Point)| first[..index].contains(pair);
    first.iter().all(is_row)
        && first.iter().enumerate().any(repeats)
        && all.all(|item| pair_of(item).is_none_or(|(pair, _)| is_row(&pair)))
}

/// Whether pairs are the eight neighbours of a cell. Most programs for Life have that list, and it is not their
/// pattern.
fn are_offsets_of_neighbours(pairs: &[Point]) -> bool {
    pairs.len() == 8 && pairs.iter().all(|pair| pair.x.abs().max(pair.y.abs()) == 1)
}
