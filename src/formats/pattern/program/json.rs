//! JSON as a tree.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Read};

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::tree::{Container, MOST_LEVELS, Tape};

/// Whether the text is a JSON object with a key, or would be if it went on.
pub fn is_object_or_starts_as_one(text: &str) -> bool {
    let has_key = text
        .trim_start()
        .strip_prefix('{')
        .is_some_and(|rest| rest.trim_start().starts_with('"'));
    has_key && serde_json::from_str::<IgnoredAny>(text).map_or_else(|error| error.is_eof(), |_| true)
}

/// Parses JSON, or gives `None` for other text and for JSON that is nested too deeply.
pub fn parse(text: &str) -> Option<Tape> {
    let line = Cell::new(1);
    let mut json = serde_json::Deserializer::from_reader(LineCounter {
        rest: text.as_bytes(),
        line: &line,
        is_at_line_end: false,
    });
    let mut tape = Tape::default();
    let reader = NodeReader {
        tape: &mut tape,
        line: &line,
        level: 0,
    };
    reader.deserialize(&mut json).and_then(|()| json.end()).ok()?;
    Some(tape)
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

/// Adds one value to a tape.
struct NodeReader<'a> {
    tape: &'a mut Tape,
    line: &'a Cell<u32>,
    level: usize,
}

impl NodeReader<'_> {
    fn inner<E: Error>(&mut self) -> Result<NodeReader<'_>, E> {
        if self.level == MOST_LEVELS {
            return Err(E::custom("too deep"));
        }
        Ok(NodeReader {
            tape: self.tape,
            line: self.line,
            level: self.level + 1,
        })
    }
}

impl<'de> DeserializeSeed<'de> for NodeReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for NodeReader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        self.tape.push_unknown(self.line.get());
        Ok(())
    }

    fn visit_bool<E>(self, flag: bool) -> Result<(), E> {
        self.tape.push_flag(self.line.get(), flag);
        Ok(())
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<(), E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E>(self, number: f64) -> Result<(), E> {
        self.tape.push_number(self.line.get(), number);
        Ok(())
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.tape.push_text(self.line.get(), text);
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let list = self.tape.open(self.line.get(), Container::List);
        while items.next_element_seed(self.inner()?)?.is_some() {}
        self.tape.close(list);
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        let object = self.tape.open(self.line.get(), Container::Object);
        while let Some(key) = entries.next_key::<String>()? {
            self.tape.push_text(self.line.get(), &key.to_lowercase());
            entries.next_value_seed(self.inner()?)?;
        }
        self.tape.close(object);
        Ok(())
    }
}
