//! Plain PBM: `P1`, the width and the height, and then the bits, with line breaks anywhere.

use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::{Player, Point};
use crate::platform::text::excerpt;

#[derive(Default)]
pub struct Pbm {
    has_begun: bool,
    /// The width, and then the height.
    sides: Vec<i64>,
    bits: i64,
}

fn words_in(line: &Line) -> impl Iterator<Item = &str> {
    line.text.split('#').next().unwrap_or_default().split_whitespace()
}

impl Pbm {
    /// Gives the line of the `P1`, if a size follows it. By itself it may be a title, for "period 1".
    pub fn start_in(sample: &[Line]) -> Option<usize> {
        let start = sample.iter().position(|line| words_in(line).next() == Some("P1"))?;
        let mut sides = sample[start..]
            .iter()
            .flat_map(words_in)
            .skip(1)
            .map(|word| word.parse::<u32>());
        let mut is_side = || sides.next().is_some_and(|side| side.is_ok_and(|side| side > 0));
        (is_side() && is_side()).then_some(start)
    }

    fn area(&self) -> i64 {
        self.sides.iter().fold(1, |area, &side| side.saturating_mul(area))
    }

    fn add_bit(&mut self, bit: char, pattern: &mut Pattern) -> Result<(), Defect> {
        if self.bits == self.area() {
            return Err(Defect::TooManyBits(self.sides[0], self.sides[1]));
        }
        let (x, y) = (self.bits % self.sides[0], self.bits / self.sides[0]);
        pattern
            .canvas
            .set(Point { x, y }, (bit == '1').then_some(Player::Red))?;
        self.bits += 1;
        Ok(())
    }
}

impl Body for Pbm {
    fn is_data(&self, line: &Line) -> bool {
        words_in(line).next().is_some()
            && words_in(line).all(|word| word.bytes().all(|byte| matches!(byte, b'0' | b'1')))
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        for word in words_in(line) {
            if !std::mem::replace(&mut self.has_begun, true) {
                continue;
            }
            if self.sides.len() < 2 {
                let side: u32 = word.parse().map_err(|_| Defect::NoPbmSize)?;
                self.sides.push(side.into());
            } else if word.contains(|bit| !matches!(bit, '0' | '1')) {
                return Err(Defect::NoBit(excerpt(word)));
            } else {
                word.chars().try_for_each(|bit| self.add_bit(bit, pattern))?;
            }
        }
        Ok(Flow::More)
    }

    fn finish(&mut self, _: &mut Pattern) -> Result<(), Defect> {
        if self.bits == self.area() {
            return Ok(());
        }
        Err(Defect::TooFewBits(self.bits as u64, self.area() as u64))
    }

    fn may_break_anywhere(&self) -> bool {
        true
    }

    fn may_be_empty(&self) -> bool {
        true
    }
}
