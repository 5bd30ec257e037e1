//! JSON as a tree.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Read};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::tree::{MOST_LEVELS, Node, Value};

/// Whether the text is a JSON object with a key, or would be if it went on.
pub fn is_object_or_starts_as_one(text: &str) -> bool {
    let has_key = text
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    has_key && serde_json::from_str::<IgnoredAny>(text).map_or_else(|error| error.is_eof(), |_| true)
}

/// Gives `None` for text that is not JSON, or is nested too deeply.
pub fn parse(text: &str) -> Option<Node> {
    let line = Cell::new(1);
    let mut json = serde_json::Deserializer::from_reader(LineCounter {
        rest: text.as_bytes(),
        line: &line,
        is_at_line_end: false,
    });
    let tree = NodeReader { line: &line, level: 0 }.deserialize(&mut json).ok()?;
    json.end().ok().map(|()| tree)
}

/// Hands out one byte at a time, and keeps the line of the last one.
struct LineCounter<'a> {
    rest: &'a [u8],
    line: &'a Cell<u32>,
    is_at_line_end: bool,
}

impl Read for LineCounter<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.rest.by_ref().take(1).read(buffer)?;
        if count == 1 && std::mem::replace(&mut self.is_at_line_end, buffer[0] == b'\n') {
            self.line.set(self.line.get() + 1);
        }
        Ok(count)
    }
}

#[derive(Clone, Copy)]
struct NodeReader<'a> {
    line: &'a Cell<u32>,
    level: usize,
}

impl NodeReader<'_> {
    fn leaf<E>(self, value: Value) -> Result<Node, E> {
        Ok(Node {
            line: self.line.get(),
            value,
        })
    }

    fn deeper<E: Error>(self) -> Result<Self, E> {
        if self.level == MOST_LEVELS {
            return Err(E::custom("too deep"));
        }
        Ok(Self {
            level: self.level + 1,
            ..self
        })
    }
}

impl<'de> DeserializeSeed<'de> for NodeReader<'_> {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Node, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NodeReader<'_> {
    type Value = Node;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Node, E> {
        self.leaf(Value::Other(Box::default()))
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Node, E> {
        self.leaf(Value::Flag(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Node, E> {
        self.leaf(Value::of_number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Node, E> {
        self.leaf(Value::of_number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Node, E> {
        self.leaf(Value::of_number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Node, E> {
        self.leaf(Value::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Node, A::Error> {
        let (line, inner) = (self.line.get(), self.deeper()?);
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Node {
            line,
            value: Value::List(items.into()),
        })
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Node, A::Error> {
        let (line, inner) = (self.line.get(), self.deeper()?);
        let mut entries = Vec::new();
        while let Some(key) = object.next_key::<String>()? {
            entries.push((key.to_lowercase(), object.next_value_seed(inner)?));
        }
        Ok(Node {
            line,
            value: Value::Object(entries.into()),
        })
    }
}
