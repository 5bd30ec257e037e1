//! The values in a program's text, each with its line.

use crate::formats::pattern::header::Header;

/// The same as for a macrocell file.
pub const MOST_LEVELS: usize = 120;

pub struct Node {
    pub line: u32,
    pub value: Value,
}

pub enum Value {
    /// A whole number.
    Number(i64),
    Flag(bool),
    Text(Box<str>),
    List(Box<[Node]>),
    /// The keys are in lower case.
    Object(Box<[(String, Node)]>),
    /// Anything else, such as a computation, with the values that stand in it.
    Other(Box<[Node]>),
}

impl Node {
    pub fn children(&self) -> impl DoubleEndedIterator<Item = &Self> {
        let (items, entries): (&[Self], &[(String, Self)]) = match &self.value {
            Value::List(items) | Value::Other(items) => (items, &[]),
            Value::Object(entries) => (&[], entries),
            Value::Number(_) | Value::Flag(_) | Value::Text(_) => (&[], &[]),
        };
        items.iter().chain(entries.iter().map(|(_, node)| node))
    }

    /// Gives an object's value under the first of these keys that it has.
    pub fn get(&self, keys: &[&str]) -> Option<&Self> {
        let Value::Object(entries) = &self.value else {
            return None;
        };
        keys.iter()
            .find_map(|wanted| entries.iter().find(|(key, _)| key == wanted))
            .map(|(_, node)| node)
    }

    pub fn number(&self) -> Option<i64> {
        match &self.value {
            Value::Number(number) => Some(*number),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn last_line(&self) -> u32 {
        self.children().next_back().map_or(self.line, Self::last_line)
    }

    /// Takes the name, the description and the rule from beside the cells.
    pub fn describe(&self, header: &mut Header) -> Result<(), String> {
        let text_of = |keys| self.get(keys).and_then(Self::text);
        text_of(&["name", "title"])
            .into_iter()
            .for_each(|name| header.set_name(name));
        text_of(&["description", "comment"])
            .into_iter()
            .for_each(|comment| header.add_comment(comment));
        text_of(&["rule"]).map_or(Ok(()), |rule| header.read_rule(rule))
    }
}

impl Value {
    /// Programs write whole numbers with a point too. One too large to be a coordinate counts as none.
    pub fn of_number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 1e15 {
            Self::Number(number as i64)
        } else {
            Self::Other(Box::default())
        }
    }
}
