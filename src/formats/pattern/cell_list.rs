//! Life 1.06, and any other list of one live cell a line.

use super::header::coordinate;
use super::{Body, Flow, Line, Reading};
use crate::life::{Player, Point};
use crate::text::excerpt;

pub struct CellList;

pub fn pair(text: &str) -> Option<Point> {
    let mut numbers = text
        .split([' ', '\t', ',', ';', '"'])
        .filter(|part| !part.is_empty())
        .map(coordinate);
    let point = Point {
        x: numbers.next()??,
        y: numbers.next()??,
    };
    numbers.next().is_none().then_some(point)
}

impl Body for CellList {
    fn is_data(&self, line: &Line) -> bool {
        pair(&line.text).is_some()
    }

    fn read(&mut self, line: &Line, reading: &mut Reading) -> Result<Flow, String> {
        // A spreadsheet writes an empty row as its separators.
        if line.text.contains(|c| !matches!(c, ',' | ';')) && !line.is_comment() {
            let cell = pair(&line.text)
                .ok_or_else(|| format!("line {} is not an x y pair: \"{}\"", line.number, excerpt(&line.text)))?;
            reading.canvas.add(cell, 1, Player::Red)?;
        }
        Ok(Flow::More)
    }

    /// Only a list with a header can have no line.
    fn may_be_empty(&self) -> bool {
        true
    }
}
