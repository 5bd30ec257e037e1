//! Source code as a tree. It knows no language, only brackets, commas, keys and plain values.

use super::assembly::{Item, bracket, other, statements};
use super::tokens::{COMMENT_MARKS, Token, Tokens};
use super::tree::{MOST_LEVELS, Node, Tape};
use crate::formats::pattern::{Defect, PatternError};

/// The most items and fragments that the open brackets may hold. A run of values that are alike counts as one.
const MOST_PIECES: usize = 500_000;

/// One of the things between two commas.
enum Fragment<'a> {
    /// One value, or several numbers or several brackets with only blanks between them.
    Values(Tape),
    Word(u32, &'a str),
    Assign,
    Other(u32),
}

/// A bracket that is open, or the whole text.
#[derive(Default)]
struct Group<'a> {
    line: u32,
    closer: Option<char>,
    /// The pieces that the brackets around it hold.
    outer_pieces: usize,
    items: Vec<Item>,
    parts: Vec<Fragment<'a>>,
}

pub struct Parsed {
    /// The whole text as one value.
    pub tree: Tape,
    /// The first bracket with no partner. A list may then have lost its end, so nothing is to be trusted.
    pub imbalance: Option<PatternError>,
}

/// Parses source code. A comment's mark in one language is an operator in another, as `//` is in Python, and may then
/// hide a bracket. So a text whose brackets do not match is tried with each mark alone.
pub fn parse(text: &str) -> Result<Parsed, PatternError> {
    let parsed = parse_with(text, &COMMENT_MARKS)?;
    if parsed.imbalance.is_none() || !COMMENT_MARKS.iter().any(|mark| text.contains(mark)) {
        return Ok(parsed);
    }
    drop(parsed);
    for mark in COMMENT_MARKS {
        let other = parse_with(text, &[mark]);
        if other.as_ref().is_ok_and(|other| other.imbalance.is_none()) {
            return other;
        }
    }
    parse_with(text, &COMMENT_MARKS)
}

fn parse_with(text: &str, comment_marks: &[&str]) -> Result<Parsed, PatternError> {
    let mut imbalance = None;
    let (mut outer, mut group): (Vec<Group<'_>>, _) = (Vec::new(), Group::default());
    let mut last_line = 1;
    for (line, token) in Tokens::of(text, comment_marks) {
        // Outside all brackets, a line is a statement.
        if outer.is_empty() && line != last_line && !matches!(group.parts.last(), Some(Fragment::Assign)) {
            group.end_item(false);
        }
        last_line = line;
        match token {
            _ if group.pieces() > MOST_PIECES => return Err(Defect::TooIntricate.at(line)),
            Token::Open(_) if outer.len() == MOST_LEVELS => return Err(Defect::TooDeep.at(line)),
            Token::Open(closer) => {
                let inner = Group {
                    line,
                    closer: Some(closer),
                    outer_pieces: group.pieces(),
                    ..Group::default()
                };
                outer.push(std::mem::replace(&mut group, inner));
            }
            Token::Close(closer) => match outer.pop_if(|_| group.closer == Some(closer)) {
                Some(parent) => group = group.close_into(parent),
                None => {
                    // Prose has lone round brackets, as in "1)".
                    if closer != ')' || !outer.is_empty() {
                        imbalance.get_or_insert(Defect::StrayBracket(closer).at(line));
                    }
                    group.parts.push(Fragment::Other(line));
                }
            },
            Token::Comma | Token::Semicolon => group.end_at_separator(line, token == Token::Semicolon),
            Token::Assign => group.parts.push(Fragment::Assign),
            Token::Number(number) => group.add_value(Tape::of(|tape| tape.push_number(line, number))),
            Token::Text(text) => group.add_value(Tape::of(|tape| tape.push_text(line, text))),
            Token::Word(word) => match flag_in(word) {
                Some(flag) => group.add_value(Tape::of(|tape| tape.push_flag(line, flag))),
                None => group.parts.push(Fragment::Word(line, word)),
            },
            Token::Other => group.parts.push(Fragment::Other(line)),
        }
    }
    while let Some(parent) = outer.pop() {
        imbalance.get_or_insert(Defect::OpenBracket(group.line).at(last_line));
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

fn has_several_children(node: Node<'_>) -> bool {
    node.children().nth(1).is_some()
}

/// Whether two runs of values may become one: all are numbers and flags, all are brackets, or all are texts.
fn are_alike(one: &Tape, other: &Tape) -> bool {
    let kind = |tape: &Tape| {
        let first = tape.first();
        (first.is_scalar(), first.is_list_or_object(), first.text().is_some())
    };
    kind(one) == kind(other)
}

/// Whether the parts are one bracket after the words that make it, as in `vec![…]` or `new int[3][] {…}`.
fn is_made_bracket(parts: &[Fragment<'_>]) -> bool {
    let is_bracket = |part: &Fragment<'_>| part.first_value().is_some_and(Node::is_list_or_object);
    let [Fragment::Word(..), between @ .., last] = parts else {
        return false;
    };
    let is_of_type = |part: &Fragment<'_>| is_bracket(part) && !part.first_value().is_some_and(has_several_children);
    is_bracket(last) && between.iter().all(|part| part.word().is_some() || is_of_type(part))
}

impl<'a> Group<'a> {
    fn pieces(&self) -> usize {
        self.outer_pieces + self.items.len() + self.parts.len()
    }

    fn add_value(&mut self, value: Tape) {
        match &mut self.parts[..] {
            [Fragment::Values(run)] if are_alike(run, &value) && value.first().text().is_none() => run.append(value),
            _ => self.parts.push(Fragment::Values(value)),
        }
    }

    fn add_item(&mut self, item: Item) {
        let continues = |last: &&mut Item| {
            let is_keyless = last.key.is_none() && item.key.is_none();
            // Outside all brackets, only printed rows are one thing.
            let is_in_list = self.closer.is_some() || item.is_printed();
            is_keyless
                && is_in_list
                && !last.ends_row
                && last.maker == item.maker
                && are_alike(&last.values, &item.values)
        };
        match self.items.last_mut().filter(continues) {
            Some(last) => last.values.append(item.values),
            None => self.items.push(item),
        }
    }

    fn close_into(mut self, mut parent: Self) -> Self {
        self.end_item(false);
        parent.add_value(bracket(self.items, self.line));
        parent
    }

    /// Ends an item at a comma or a semicolon. Two commas in a row leave a hole, which is no plain value.
    fn end_at_separator(&mut self, line: u32, ends_row: bool) {
        if self.parts.is_empty() && self.closer.is_some() && !ends_row {
            self.parts.push(Fragment::Other(line));
        }
        self.end_item(ends_row);
    }

    /// Makes an item of the fragments since the last separator.
    fn end_item(&mut self, ends_row: bool) {
        let mut parts = std::mem::take(&mut self.parts);
        let key = parts
            .iter()
            .rposition(|part| matches!(part, Fragment::Assign))
            .map(|assign| {
                let before: Vec<_> = parts.drain(..=assign).collect();
                self.take_key(before)
            });
        let is_single = matches!(&parts[..], [only] if !only.is_several());
        if is_made_bracket(&parts) {
            let maker = parts.iter().filter_map(Fragment::word).collect();
            let values = parts.pop().and_then(Fragment::into_values).expect("it is a bracket");
            self.add_item(Item {
                maker,
                ..Item::new(key, values)
            });
        } else if parts.iter().all(Fragment::is_plain) && (key.is_none() || is_single) {
            // Some languages part their values by blanks alone.
            for values in parts.into_iter().filter_map(Fragment::into_values) {
                self.add_item(Item::new(key.clone(), values));
            }
        } else {
            let line = parts.first().and_then(Fragment::line).unwrap_or(self.line);
            self.add_item(Item::new(
                key,
                other(line, parts.into_iter().filter_map(Fragment::into_values)),
            ));
        }
        if let Some(last) = self.items.last_mut() {
            last.ends_row |= ends_row;
        }
    }

    /// Gives the name before an assignment. Brackets there may end an earlier statement, and so are kept.
    fn take_key(&mut self, parts: Vec<Fragment<'a>>) -> String {
        let name_of = |part: &Fragment<'_>| {
            part.word()
                .or(part.first_value().and_then(Node::text))
                .map(str::to_lowercase)
        };
        let key = parts.iter().rev().find_map(name_of).unwrap_or_default();
        for values in parts.into_iter().filter_map(Fragment::into_values) {
            if values
                .nodes()
                .flat_map(|node| node.children().take(1).chain([node]))
                .any(has_several_children)
            {
                self.items.push(Item::new(Some(String::new()), values));
            }
        }
        key
    }
}

impl<'a> Fragment<'a> {
    fn first_value(&self) -> Option<Node<'_>> {
        if let Self::Values(values) = self {
            Some(values.first())
        } else {
            None
        }
    }

    fn is_several(&self) -> bool {
        matches!(self, Self::Values(values) if values.is_several())
    }

    /// Whether it is values, or a name of one letter that stands for one.
    fn is_plain(&self) -> bool {
        matches!(self, Self::Values(_)) || self.word().is_some_and(|word| word.chars().count() == 1 && word != "&")
    }

    fn word(&self) -> Option<&'a str> {
        if let Self::Word(_, word) = self {
            Some(word)
        } else {
            None
        }
    }

    fn line(&self) -> Option<u32> {
        match self {
            Self::Values(values) => Some(values.first().line()),
            Self::Word(line, _) | Self::Other(line) => Some(*line),
            Self::Assign => None,
        }
    }

    /// Gives the fragment as values. A word becomes a text, since one letter often stands for a live or a dead cell.
    fn into_values(self) -> Option<Tape> {
        match self {
            Self::Values(values) => Some(values),
            Self::Word(line, word) => Some(Tape::of(|tape| tape.push_text(line, word))),
            Self::Assign | Self::Other(_) => None,
        }
    }
}
