//! The data of an RLE file.

use super::canvas::CellCanvas;
use super::states::States;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::Point;
use crate::platform::text::excerpt;

const LONGEST_RUN: i64 = 2_000_000_000;
/// The position at which runs stop counting, so that none overflows. No file within the limits comes near it.
const FARTHEST: i64 = 1 << 60;

#[derive(Default)]
pub struct Rle {
    states: States,
    has_ended: bool,
    at: Point,
    count: Option<i64>,
    /// Whether the last letter was one from `p` to `y`. Those start a state beyond `X`, or alone are a live cell.
    prefixed: bool,
}

impl Rle {
    pub fn new(states: States) -> Self {
        Self {
            states,
            ..Self::default()
        }
    }

    pub fn is_plausible(text: &str) -> bool {
        let data = text.split('!').next().unwrap_or_default();
        let is_state = |byte| matches!(byte, b'b' | b'o' | b'.' | b'A'..=b'X' | b'p'..=b'y');
        !data.is_empty()
            && data
                .bytes()
                .all(|byte| is_state(byte) || matches!(byte, b'0'..=b'9' | b'$' | b' ' | b'\t'))
    }

    /// Whether a line could only be RLE, among the formats without a header.
    pub fn is_evident(text: &str) -> bool {
        let data = text.split('!').next().unwrap_or_default();
        let is_short_form = !data.contains(|c| matches!(c, 'C'..='X' | 'p'..='y'));
        let has_count = data.contains(|c| ('2'..='9').contains(&c));
        let has_runs =
            data.contains(['b', 'o', 'A', 'B']) && (text.ends_with('!') || has_count) && !data.starts_with("Bo");
        Self::is_plausible(text)
            && ((data.contains('$') && data.contains(|c: char| c.is_alphabetic() || c == '.'))
                || (is_short_form && has_runs))
    }

    pub fn feed(&mut self, text: &str, canvas: &mut CellCanvas) -> Result<Flow, Defect> {
        for (index, byte) in text.bytes().enumerate() {
            if self.prefixed && !matches!(byte, b'A'..=b'X') {
                self.paint(1, canvas)?;
            }
            let state = match byte {
                b' ' | b'\t' => continue,
                b'A'..=b'X' => byte - b'A' + 1 + 24 * u8::from(std::mem::take(&mut self.prefixed)),
                b'b' | b'.' => 0,
                b'o' => 1,
                b'0'..=b'9' => {
                    let count = self.count.unwrap_or(0) * 10 + i64::from(byte - b'0');
                    if count > LONGEST_RUN {
                        return Err(Defect::RunTooLong);
                    }
                    self.count = Some(count);
                    continue;
                }
                b'$' => {
                    self.at = Point {
                        x: 0,
                        y: FARTHEST.min(self.at.y + self.take_count()),
                    };
                    continue;
                }
                b'p'..=b'y' => {
                    self.prefixed = true;
                    continue;
                }
                b'!' => {
                    self.has_ended = true;
                    return self.close(canvas).map(|()| Flow::End);
                }
                _ => return Err(Defect::NoRle(excerpt(&text[index..]))),
            };
            self.paint(state, canvas)?;
        }
        Ok(Flow::More)
    }

    fn paint(&mut self, state: u8, canvas: &mut CellCanvas) -> Result<(), Defect> {
        self.prefixed = false;
        let length = self.take_count();
        if let Some(player) = self.states.owner(state.into())? {
            canvas.add(self.at, length as u32, player)?;
        }
        self.at.x = FARTHEST.min(self.at.x + length);
        Ok(())
    }

    fn close(&mut self, canvas: &mut CellCanvas) -> Result<(), Defect> {
        if self.prefixed {
            self.paint(1, canvas)?;
        }
        if self.count.is_some() {
            Err(Defect::EndsInCount)
        } else {
            Ok(())
        }
    }

    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }
}

impl Body for Rle {
    fn is_data(&self, line: &Line) -> bool {
        line.text.contains('$') && Self::is_evident(&line.text)
    }

    /// Data may break anywhere, so only plain words end it.
    fn is_words(&self, line: &Line) -> bool {
        line.is_prose() || (!Self::is_plausible(&line.text) && line.is_remark())
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        match line.text.bytes().next() {
            Some(b'#') => Ok(Flow::More),
            Some(b'@') => Ok(Flow::End),
            _ => self.feed(&line.text, &mut pattern.canvas),
        }
    }

    fn finish(&mut self, pattern: &mut Pattern) -> Result<(), Defect> {
        self.close(&mut pattern.canvas)
    }

    fn may_break_anywhere(&self) -> bool {
        true
    }

    fn may_be_empty(&self) -> bool {
        self.has_ended
    }
}
