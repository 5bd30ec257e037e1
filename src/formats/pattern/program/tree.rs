//! The values in a program's text, each with its line.
//!
//! A file may hold sixteen million of them, so they lie one after another on a tape, where a digit takes four bytes.
//! Each starts with a word that holds its line and its tag. A container's next word is the length of its contents.

use crate::formats::pattern::Defect;
use crate::formats::pattern::entries::{TableEntry, whole};
use crate::formats::pattern::header::Header;

/// The deepest that brackets may be nested, which is as deep as a macrocell file's tree.
pub const MOST_LEVELS: usize = 120;

const TAG_BITS: u32 = 6;
/// The number of tags that stand for themselves, as whole numbers from 0 up.
const SMALL_NUMBERS: u32 = 50;
const NUMBER: u32 = 50;
const LONG_NUMBER: u32 = 51;
const FALSE: u32 = 52;
const TRUE: u32 = 53;
const TEXT: u32 = 54;

#[derive(Clone, Copy)]
pub enum Container {
    List = 55,
    /// Values with keys. Each key is a text in lower case, just before its value.
    Object,
    /// Anything else, such as a computation, with the values that stand in it.
    Other,
}

/// Any number of values, packed one after another.
#[derive(Default)]
pub struct Tape(Vec<u32>);

/// A container on a tape whose contents are still being added.
#[must_use]
pub struct OpenContainer(usize);

impl Tape {
    pub fn of(fill: impl FnOnce(&mut Self)) -> Self {
        let mut tape = Self::default();
        fill(&mut tape);
        tape
    }

    fn push_tag(&mut self, line: u32, tag: u32) {
        self.0.push(line.min(u32::MAX >> TAG_BITS) << TAG_BITS | tag);
    }

    /// Adds a number. One that is not whole is added as no plain value.
    pub fn push_number(&mut self, line: u32, number: f64) {
        let Some(number) = whole(number) else {
            return self.push_unknown(line);
        };
        let [low, high] = [number as u32, (number >> u32::BITS) as u32];
        if (0..SMALL_NUMBERS.into()).contains(&number) {
            self.push_tag(line, low);
        } else if i32::try_from(number).is_ok() {
            self.push_tag(line, NUMBER);
            self.0.push(low);
        } else {
            self.push_tag(line, LONG_NUMBER);
            self.0.extend([low, high]);
        }
    }

    pub fn push_flag(&mut self, line: u32, flag: bool) {
        self.push_tag(line, if flag { TRUE } else { FALSE });
    }

    pub fn push_text(&mut self, line: u32, text: &str) {
        self.push_tag(line, TEXT);
        self.0.push(text.len() as u32);
        let start = self.0.len();
        self.0.resize(start + text.len().div_ceil(4), 0);
        bytemuck::cast_slice_mut(&mut self.0[start..])[..text.len()].copy_from_slice(text.as_bytes());
    }

    pub fn push_unknown(&mut self, line: u32) {
        let other = self.open(line, Container::Other);
        self.close(other);
    }

    pub fn push(&mut self, node: Node<'_>) {
        self.0.extend(node.0);
    }

    /// Adds another tape's values. The longer one's memory is kept, so that a huge list is never held twice.
    pub fn append(&mut self, mut other: Self) {
        if other.0.len() > self.0.len() {
            other.0.splice(..0, self.0.iter().copied());
            *self = other;
        } else {
            self.0.extend(other.0);
        }
    }

    pub fn open(&mut self, line: u32, container: Container) -> OpenContainer {
        self.push_tag(line, container as u32);
        self.0.push(0);
        OpenContainer(self.0.len())
    }

    pub fn close(&mut self, OpenContainer(start): OpenContainer) {
        self.0[start - 1] = (self.0.len() - start) as u32;
    }

    /// Gives one container that holds these values.
    pub fn inside(self, line: u32, container: Container) -> Self {
        Self::of(|tape| {
            let opened = tape.open(line, container);
            tape.append(self);
            tape.close(opened);
        })
    }

    pub fn nodes(&self) -> Nodes<'_> {
        Nodes(&self.0)
    }

    /// Whether it holds more than one value.
    pub fn is_several(&self) -> bool {
        self.nodes().nth(1).is_some()
    }

    /// Gives the first value. The tape must have one.
    pub fn first(&self) -> Node<'_> {
        self.nodes().next().expect("it holds a value")
    }
}

/// Values that follow each other on a tape.
#[derive(Clone, Copy, Default)]
pub struct Nodes<'a>(&'a [u32]);

impl<'a> Iterator for Nodes<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let length = match self.0.first()? % (1 << TAG_BITS) {
            0..SMALL_NUMBERS | FALSE | TRUE => 1,
            NUMBER => 2,
            LONG_NUMBER => 3,
            TEXT => 2 + (self.0[1] as usize).div_ceil(4),
            _ => 2 + self.0[1] as usize,
        };
        let (node, rest) = self.0.split_at(length);
        self.0 = rest;
        Some(Node(node))
    }
}

/// One value on a tape.
#[derive(Clone, Copy)]
pub struct Node<'a>(&'a [u32]);

pub enum Value<'a> {
    /// A whole number.
    Number(i64),
    Flag(bool),
    Text(&'a str),
    List(Nodes<'a>),
    Object,
    Other,
}

impl<'a> Node<'a> {
    fn tag(self) -> u32 {
        self.0[0] % (1 << TAG_BITS)
    }

    pub fn line(self) -> u32 {
        self.0[0] >> TAG_BITS
    }

    pub fn value(self) -> Value<'a> {
        match self.tag() {
            number @ 0..SMALL_NUMBERS => Value::Number(number.into()),
            NUMBER => Value::Number((self.0[1] as i32).into()),
            LONG_NUMBER => Value::Number(i64::from(self.0[1]) | i64::from(self.0[2]) << u32::BITS),
            flag @ (FALSE | TRUE) => Value::Flag(flag == TRUE),
            TEXT => {
                let bytes = &bytemuck::cast_slice(&self.0[2..])[..self.0[1] as usize];
                Value::Text(std::str::from_utf8(bytes).expect("it was written from a text"))
            }
            tag if tag == Container::List as u32 => Value::List(self.contents()),
            tag if tag == Container::Object as u32 => Value::Object,
            _ => Value::Other,
        }
    }

    fn contents(self) -> Nodes<'a> {
        Nodes(if self.tag() > TEXT { &self.0[2..] } else { &[] })
    }

    pub fn is_scalar(self) -> bool {
        self.tag() < TEXT
    }

    pub fn is_list_or_object(self) -> bool {
        matches!(self.value(), Value::List(_) | Value::Object)
    }

    /// Gives the values in a container, without their keys.
    pub fn children(self) -> impl Iterator<Item = Self> + Clone {
        let keys = usize::from(self.tag() == Container::Object as u32);
        self.contents().skip(keys).step_by(1 + keys)
    }

    /// Gives the keys of an object. Any other value has none.
    pub fn keys(self) -> impl Iterator<Item = &'a str> + Clone {
        let is_object = self.tag() == Container::Object as u32;
        let contents = if is_object { self.contents() } else { Nodes::default() };
        contents.step_by(2).filter_map(Self::text)
    }

    /// Gives an object's value under the first of these keys that it has.
    pub fn get(self, keys: &[&str]) -> Option<Self> {
        let place = keys
            .iter()
            .find_map(|&wanted| self.keys().position(|key| key == wanted))?;
        self.children().nth(place)
    }

    /// Gives what the value would be in a table, where a number may be written as a text.
    pub fn entry(self) -> TableEntry {
        match self.value() {
            Value::Number(number) => TableEntry::Number(number),
            Value::Flag(flag) => TableEntry::of(if flag { "true" } else { "false" }),
            Value::Text(text) => TableEntry::of(text),
            Value::List(_) | Value::Object | Value::Other => TableEntry::Unusable,
        }
    }

    pub fn number(self) -> Option<i64> {
        self.entry().number()
    }

    pub fn text(self) -> Option<&'a str> {
        if let Value::Text(text) = self.value() {
            Some(text)
        } else {
            None
        }
    }

    pub fn last_line(self) -> u32 {
        self.children().last().map_or(self.line(), Self::last_line)
    }

    /// Takes the name, the description and the rule from beside the cells.
    pub fn describe(self, header: &mut Header) -> Result<(), Defect> {
        let text_of = |keys| self.get(keys).and_then(Self::text);
        if let Some(name) = text_of(&["name", "title"]) {
            header.set_name(name);
        }
        if let Some(comment) = text_of(&["description", "comment"]).filter(|_| header.about.comments.is_empty()) {
            header.add_comment(comment);
        }
        let rule = text_of(&["rule", "rulestring"]).filter(|_| header.rule.is_none());
        rule.map_or(Ok(()), |rule| header.read_rule(rule))
    }
}
