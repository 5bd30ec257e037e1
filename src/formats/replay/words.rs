//! Reading a line of values that are parted by spaces.

use std::iter::Peekable;
use std::str::{FromStr, SplitAsciiWhitespace};

use super::BadLine;
use crate::life::{Cell, PerPlayer};
use crate::platform::text::excerpt;

/// The values that are left of a line.
pub struct Words<'a>(Peekable<SplitAsciiWhitespace<'a>>);

impl<'a> Words<'a> {
    pub fn of(text: &'a str) -> Self {
        Self(text.split_ascii_whitespace().peekable())
    }

    pub fn has_more(&mut self) -> bool {
        self.0.peek().is_some()
    }

    pub fn text(&mut self) -> Result<&'a str, BadLine> {
        self.0.next().ok_or(BadLine::MissingValue)
    }

    pub fn parse<T: FromStr>(&mut self) -> Result<T, BadLine> {
        let text = self.text()?;
        text.parse().map_err(|_| BadLine::Value(excerpt(text)))
    }

    /// Reads a value that may be left out at the end of the line.
    #[cfg(program)]
    pub fn optional<T: FromStr>(&mut self) -> Result<Option<T>, BadLine> {
        self.has_more().then(|| self.parse()).transpose()
    }

    pub fn cell(&mut self) -> Result<Cell, BadLine> {
        Ok(Cell {
            x: self.parse()?,
            y: self.parse()?,
        })
    }

    /// Reads RED's value and then BLUE's.
    pub fn per_player<T: FromStr>(&mut self) -> Result<PerPlayer<T>, BadLine> {
        let (red, blue) = (self.parse()?, self.parse()?);
        Ok(PerPlayer { red, blue })
    }

    pub fn checksum(&mut self) -> Result<u32, BadLine> {
        u32::from_str_radix(self.text()?, 16).map_err(|_| BadLine::Checksum)
    }
}
