//! The names that Catagolue gives to objects, such as `xq4_153`. The cells stand in strips of five rows.

use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::{Player, Point, set_bits};
use crate::platform::text::excerpt;

const STRIP_ROWS: i64 = 5;

pub struct Apgcode;

/// Gives the code that a line is, or that it holds as the address of an object's page. There, the rule follows it.
fn code_in(text: &str) -> Option<(&str, Option<&str>)> {
    let mut steps = text.split_once("/object/").map_or(text, |(_, rest)| rest).split('/');
    let code = steps.next()?.trim_matches('"');
    // The letter is `s` for a still life, `p` for an oscillator or `q` for a ship.
    let (number, _) = code.strip_prefix('x')?.strip_prefix(['s', 'p', 'q'])?.split_once('_')?;
    (number.parse::<u64>().is_ok() && !code.contains(' ')).then(|| (code, steps.next()))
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

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        let (code, rule) = code_in(&line.text).ok_or(Defect::NoApgcode)?;
        let (kind, cells) = code.split_once('_').unwrap_or_default();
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
                'z' => (at.x, at.y) = (0, at.y + STRIP_ROWS),
                _ => {
                    for row in set_bits(value_of(digit)?.into()) {
                        pattern.canvas.add(at.offset(0, row), 1, Player::Red)?;
                    }
                    at.x += 1;
                }
            }
        }
        let count = pattern.canvas.population().total();
        if let Some(Ok(number)) = kind.strip_prefix("xs").map(str::parse)
            && count != number
        {
            return Err(Defect::OtherStillLife(number, count));
        }
        pattern.header.set_name(code);
        rule.map_or(Ok(()), |rule| pattern.header.read_rule(rule))?;
        Ok(Flow::End)
    }
}
