//! Source code as a tree. It knows no language, only brackets, commas, keys and plain values.

use super::tokens::{Token, Tokens};
use super::tree::{MOST_LEVELS, Node, Value};
use crate::formats::pattern::PatternError;

/// One of the things between two commas.
enum Part<'a> {
    Value(Node),
    Word(u32, &'a str),
    Assign,
    Other(u32),
}

/// What stands between two commas, taken together.
struct Item {
    key: Option<String>,
    /// The words before a bracket, as in `vec![…]` or `new Point(…)`.
    maker: String,
    node: Node,
    /// A semicolon follows.
    ends_row: bool,
}

/// A bracket that is open, or the whole text.
#[derive(Default)]
struct Group<'a> {
    line: u32,
    closer: Option<char>,
    items: Vec<Item>,
    parts: Vec<Part<'a>>,
}

pub struct Parsed {
    pub tree: Node,
    /// Where a bracket has no partner. A list may then have lost its end, so nothing is to be trusted.
    pub imbalance: Option<PatternError>,
}

pub fn parse(text: &str) -> Result<Parsed, PatternError> {
    let mut imbalance = None;
    let (mut outer, mut group): (Vec<Group<'_>>, _) = (Vec::new(), Group::default());
    let mut last_line = 1;
    for (line, token) in Tokens::of(text) {
        // Outside all brackets, a line is a statement.
        if outer.is_empty() && line != last_line && !matches!(group.parts.last(), Some(Part::Assign)) {
            group.end_item(false);
        }
        last_line = line;
        let value = |value| Part::Value(Node { line, value });
        match token {
            Token::Open(_) if outer.len() == MOST_LEVELS => {
                return Err(PatternError::AtLine(
                    line.into(),
                    format!("brackets are nested too deeply: the limit is {MOST_LEVELS} levels"),
                ));
            }
            Token::Open(closer) => outer.push(std::mem::replace(
                &mut group,
                Group {
                    line,
                    closer: Some(closer),
                    ..Group::default()
                },
            )),
            Token::Close(closer) => match outer.pop_if(|_| group.closer == Some(closer)) {
                Some(parent) => group = group.close_into(parent),
                None => {
                    // Prose has lone round brackets, as in "1)".
                    if closer != ')' || !outer.is_empty() {
                        imbalance.get_or_insert_with(|| {
                            PatternError::AtLine(line.into(), format!("\"{closer}\" closes no bracket"))
                        });
                    }
                    group.parts.push(Part::Other(line));
                }
            },
            Token::Comma | Token::Semicolon => group.end_at_separator(line, token == Token::Semicolon),
            Token::Assign => group.parts.push(Part::Assign),
            Token::Number(number) => group.parts.push(value(Value::of_number(number))),
            Token::Text(text) => group.parts.push(value(Value::Text(text.into()))),
            Token::Word(word) => group
                .parts
                .push(flag_in(word).map_or(Part::Word(line, word), |flag| value(Value::Flag(flag)))),
            Token::Other => group.parts.push(Part::Other(line)),
        }
    }
    while let Some(parent) = outer.pop() {
        let cause = format!("data cut off: the bracket on line {} is never closed", group.line);
        imbalance.get_or_insert(PatternError::AtLine(last_line.into(), cause));
        group = group.close_into(parent);
    }
    group.end_item(false);
    Ok(Parsed {
        tree: statements(group.items),
        imbalance,
    })
}

fn flag_in(word: &str) -> Option<bool> {
    match word.rsplit('.').next()?.to_ascii_lowercase().as_str() {
        "true" | "alive" | "live" => Some(true),
        "false" | "dead" => Some(false),
        _ => None,
    }
}

fn other(line: u32, nodes: impl IntoIterator<Item = Node>) -> Node {
    let can_hold_pattern = |node: &Node| !matches!(node.value, Value::Number(_) | Value::Flag(_));
    Node {
        line,
        value: Value::Other(nodes.into_iter().filter(can_hold_pattern).collect()),
    }
}

fn list(nodes: Vec<Node>, line: u32) -> Node {
    Node {
        line,
        value: Value::List(nodes.into()),
    }
}

impl<'a> Group<'a> {
    fn close_into(mut self, mut parent: Self) -> Self {
        self.end_item(false);
        parent.parts.push(Part::Value(self.into_node()));
        parent
    }

    /// Two commas in a row leave a hole, which nobody can be sure of.
    fn end_at_separator(&mut self, line: u32, ends_row: bool) {
        if self.parts.is_empty() && self.closer.is_some() && !ends_row {
            self.parts.push(Part::Other(line));
        }
        self.end_item(ends_row);
    }

    fn end_item(&mut self, ends_row: bool) {
        let mut parts = std::mem::take(&mut self.parts);
        let key = parts
            .iter()
            .rposition(|part| matches!(part, Part::Assign))
            .map(|assign| {
                let before: Vec<_> = parts.drain(..=assign).collect();
                self.take_key(before)
            });
        let is_plain = |part: &Part<'_>| {
            matches!(part, Part::Value(_))
                || matches!(part, Part::Word(_, word) if word.chars().count() == 1 && *word != "&")
        };
        let is_bracket = |part: &Part<'_>| {
            matches!(
                part,
                Part::Value(Node {
                    value: Value::List(_) | Value::Object(_),
                    ..
                })
            )
        };
        let has_maker = parts.last().is_some_and(is_bracket)
            && matches!(parts.first(), Some(Part::Word(..)))
            && parts
                .iter()
                .all(|part| matches!(part, Part::Word(..)) || is_bracket(part));
        let mut item = |key, maker, node| {
            self.items.push(Item {
                key,
                maker,
                node,
                ends_row: false,
            })
        };
        if has_maker
            && parts
                .iter()
                .rev()
                .skip(1)
                .all(|part| !matches!(part, Part::Value(node) if node.children().nth(1).is_some()))
        {
            let maker = parts
                .iter()
                .filter_map(|part| {
                    if let Part::Word(_, word) = part {
                        Some(*word)
                    } else {
                        None
                    }
                })
                .collect();
            item(
                key,
                maker,
                parts.pop().and_then(Part::into_node).expect("it is a bracket"),
            );
        } else if parts.iter().all(is_plain) && (key.is_none() || parts.len() == 1) {
            // Some languages part their values by blanks alone.
            parts
                .into_iter()
                .filter_map(Part::into_node)
                .for_each(|node| item(key.clone(), String::new(), node));
        } else {
            let line = parts.first().and_then(Part::line).unwrap_or(self.line);
            item(
                key,
                String::new(),
                other(line, parts.into_iter().filter_map(Part::into_node)),
            );
        }
        if let Some(last) = self.items.last_mut() {
            last.ends_row |= ends_row;
        }
    }

    /// Gives the name before an assignment. Brackets there may end an earlier statement, and so are kept.
    fn take_key(&mut self, parts: Vec<Part<'a>>) -> String {
        let name_of = |part: &Part<'_>| match part {
            Part::Word(_, word) => Some(word.to_lowercase()),
            Part::Value(node) => node.text().map(str::to_lowercase),
            Part::Assign | Part::Other(_) => None,
        };
        let key = parts.iter().rev().find_map(name_of).unwrap_or_default();
        for node in parts
            .into_iter()
            .filter_map(Part::into_node)
            .filter(|node| node.children().nth(1).is_some())
        {
            self.items.push(Item {
                key: Some(String::new()),
                maker: String::new(),
                node,
                ends_row: false,
            });
        }
        key
    }

    fn into_node(self) -> Node {
        let Self { line, items, .. } = self;
        if !items.is_empty() && items.iter().all(|item| item.key.is_some()) {
            return object(items, line);
        }
        let is_scalar = |item: &Item| matches!(item.node.value, Value::Number(_) | Value::Flag(_));
        let has_rows = items.iter().any(|item| item.ends_row) && !items[0].ends_row && items.iter().all(is_scalar);
        if has_rows {
            let mut rows: Vec<Vec<Node>> = vec![Vec::new()];
            for item in items {
                rows.last_mut().expect("there is one").push(item.node);
                rows.extend(item.ends_row.then(Vec::new));
            }
            let rows = rows
                .into_iter()
                .filter_map(|row| row.first().map(|first| first.line).map(|line| list(row, line)));
            return list(rows.collect(), line);
        }
        list(alike(items), line)
    }
}

impl Part<'_> {
    fn line(&self) -> Option<u32> {
        match *self {
            Self::Value(Node { line, .. }) | Self::Word(line, _) | Self::Other(line) => Some(line),
            Self::Assign => None,
        }
    }

    /// A name of one letter often stands for a live or a dead cell.
    fn into_node(self) -> Option<Node> {
        match self {
            Self::Value(node) => Some(node),
            Self::Word(line, word) => Some(Node {
                line,
                value: Value::Text(word.into()),
            }),
            Self::Assign | Self::Other(_) => None,
        }
    }
}

fn object(items: Vec<Item>, line: u32) -> Node {
    let entries = items.into_iter().map(|item| (item.key.unwrap_or_default(), item.node));
    Node {
        line,
        value: Value::Object(entries.collect()),
    }
}

/// Gives a list's values. One that is made in another way than most, such as `make_row(1)` among rows, is no plain value.
fn alike(items: Vec<Item>) -> Vec<Node> {
    let is_common = |maker: &&String| 2 * items.iter().filter(|item| item.maker == **maker).count() > items.len();
    let usual = items
        .iter()
        .take(3)
        .map(|item| &item.maker)
        .find(is_common)
        .cloned()
        .unwrap_or_default();
    let as_value = |item: Item| {
        if item.maker == usual && item.key.is_none() {
            item.node
        } else {
            other(item.node.line, [item.node])
        }
    };
    items.into_iter().map(as_value).collect()
}

/// The whole text is an object of its variables. Brackets on lines of their own, as a program prints them, are one list.
fn statements(mut items: Vec<Item>) -> Node {
    let is_printed = |item: &Item| {
        item.key.is_none() && item.maker.is_empty() && matches!(item.node.value, Value::List(_) | Value::Object(_))
    };
    if let Some((first, last)) = items
        .iter()
        .position(is_printed)
        .zip(items.iter().rposition(is_printed))
    {
        // Damage may stand at either end too. Words there are only a remark.
        let is_damaged = |item: &&Item| {
            item.key.is_none()
                && matches!(item.node.value, Value::Other(_))
                && item.node.children().any(|child| child.children().next().is_some())
        };
        let start = first - items[..first].iter().rev().take_while(is_damaged).count();
        let end = last + items[last + 1..].iter().take_while(is_damaged).count();
        if start < end {
            let line = items[start].node.line;
            let node = list(alike(items.drain(start..=end).collect()), line);
            items.insert(
                start,
                Item {
                    key: None,
                    maker: String::new(),
                    node,
                    ends_row: false,
                },
            );
        }
    }
    match <[Item; 1]>::try_from(items) {
        Ok([only]) => only.node,
        Err(items) => object(items, 1),
    }
}
