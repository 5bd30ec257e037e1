//! The names that Catagolue gives to objects, such as `xq4_153`. The cells stand in strips of five rows.

use super::{Body, Defect, Flow, Line, Reading};
use crate::life::{Player, Point, set_bits};
use crate::platform::text::excerpt;

const STRIP_ROWS: i64 = 5;

#[derive(Default)]
pub struct Apgcode;

/// Splits a code into its kind (`s`, `p` or `q`, for still life, oscillator or ship), its number and its cells.
fn parts_of(word: &str) -> Option<(char, u64, &str)> {
    let (kind, cells) = word.strip_prefix('x')?.split_once('_')?;
    let number = kind.strip_prefix(['s', 'p', 'q'])?.parse().ok()?;
    Some((kind.chars().next()?, number, cells))
}

/// Gives the code that a line is, or that it holds as the address of an object's page. There, the rule follows it.
fn code_in(text: &str) -> Option<(&str, Option<&str>)> {
    let mut steps = text.split_once("/object/").map_or(text, |(_, rest)| rest).split('/');
    let code = steps.next()?.trim_matches('"');
    parts_of(code)
        .filter(|_| !code.contains(' '))
        .map(|_| (code, steps.next()))
}

impl Apgcode {
    /// Gives the line of a code, unless other lines may be cells. Then it is only their title.
    pub fn start_in(sample: &[Line]) -> Option<usize> {
        let is_code = |line: &Line| code_in(&line.text).is_some();
        sample
            .iter()
            .position(is_code)
            .filter(|_| sample.iter().all(|line| is_code(line) || !line.may_hold_cells()))
    }
}

impl Body for Apgcode {
    fn is_data(&self, line: &Line) -> bool {
        code_in(&line.text).is_some()
    }

    fn read(&mut self, line: &Line, reading: &mut Reading) -> Result<Flow, Defect> {
        let (code, rule) = code_in(&line.text).ok_or(Defect::NoApgcode)?;
        let (kind, number, cells) = parts_of(code).ok_or(Defect::NoApgcode)?;
        let malformed = || Defect::BrokenApgcode(excerpt(code));
        let value_of = |digit: char| {
            digit
                .to_digit(36)
                .filter(|_| !digit.is_uppercase())
                .ok_or_else(malformed)
        };
        let (mut at, mut digits) = (Point::default(), cells.chars());
        while let Some(digit) = digits.next() {
            match digit {
                'w' => at.x += 2,
                'x' => at.x += 3,
                'y' => at.x += 4 + i64::from(value_of(digits.next().ok_or_else(malformed)?)?),
                'z' => {
                    at = Point {
                        x: 0,
                        y: at.y + STRIP_ROWS,
                    }
                }
                _ => {
                    for row in set_bits(value_of(digit)?.into()) {
                        reading.canvas.add(at.offset(0, row), 1, Player::Red)?;
                    }
                    at.x += 1;
                }
            }
        }
        let count = reading.canvas.population().total();
        if kind == 's' && count != number {
            return Err(Defect::OtherStillLife(number, count));
        }
        reading.header.set_name(code);
        rule.map_or(Ok(()), |rule| reading.header.read_rule(rule))?;
        Ok(Flow::End)
    }
}
