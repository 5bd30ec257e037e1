//! The data of an RLE file.

use super::canvas::Canvas;
use super::{Body, Flow, Line};
use crate::life::{Player, Point};
use crate::text::excerpt;

const LONGEST_RUN: i64 = 2_000_000_000;
/// No file within the limits comes near this by honest runs, and it keeps positions from overflowing.
const FARTHEST: i64 = 1 << 60;

#[derive(Default)]
pub struct Rle {
    odd_states_live: bool,
    at: Point,
    count: Option<i64>,
    /// After `p` to `y`, which start a state beyond `X`.
    prefixed: bool,
}

impl Rle {
    pub fn new(odd_states_live: bool) -> Self {
        Self { odd_states_live, ..Self::default() }
    }

    /// Whether a line could only be RLE, among the formats without a header.
    pub fn is_evident(text: &str) -> bool {
        let data = text.split('!').next().unwrap_or_default();
        let plausible = data
            .bytes()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'.' | b'$' | b'A'..=b'X' | b' ' | b'\t'));
        let tells = data.contains(['$', 'b', 'A', 'B'])
            || (data.contains(['o', '.']) && (text.contains('!') || data.contains(|c: char| c.is_ascii_digit())));
        plausible && tells && (data.contains('$') || !data.contains(|c| ('C'..='X').contains(&c)))
    }

    pub fn feed(&mut self, text: &str, canvas: &mut Canvas) -> Result<Flow, String> {
        for (index, byte) in text.bytes().enumerate() {
            let state = match byte {
                b' ' | b'\t' => continue,
                b'A'..=b'X' => byte - b'A' + 1 + 24 * u8::from(std::mem::take(&mut self.prefixed)),
                _ if self.prefixed => return Err("a letter from p to y must be followed by one from A to X".into()),
                b'b' | b'.' => 0,
                b'o' => 1,
                b'0'..=b'9' => {
                    let count = self.count.unwrap_or(0) * 10 + i64::from(byte - b'0');
                    self.count = Some(
                        Some(count)
                            .filter(|&count| count <= LONGEST_RUN)
                            .ok_or("run count too large: the limit is 2,000,000,000")?,
                    );
                    continue;
                }
                b'$' => {
                    self.at = Point { x: 0, y: FARTHEST.min(self.at.y + self.take_count()) };
                    continue;
                }
                b'p'..=b'y' => {
                    self.prefixed = true;
                    continue;
                }
                b'!' => return self.finish().map(|()| Flow::End),
                _ => return Err(format!("RLE data cannot hold \"{}\"", excerpt(&text[index..]))),
            };
            let length = self.take_count();
            if let Some(player) = self.owner(state)? {
                canvas.add(self.at, length, player)?;
            }
            self.at.x = FARTHEST.min(self.at.x + length);
        }
        Ok(Flow::More)
    }

    fn take_count(&mut self) -> i64 {
        self.count.take().unwrap_or(1).max(1)
    }

    fn owner(&self, state: u8) -> Result<Option<Player>, &'static str> {
        match state {
            _ if self.odd_states_live => Ok((state % 2 == 1).then_some(Player::Red)),
            0 => Ok(None),
            1 => Ok(Some(Player::Red)),
            2 => Ok(Some(Player::Blue)),
            _ => Err("the pattern has more than two live states, and this game has only RED (A or o) and BLUE (B)"),
        }
    }
}

impl Body for Rle {
    fn is_data(&self, line: &Line) -> bool {
        line.text.contains('$') && Self::is_evident(&line.text)
    }

    fn read(&mut self, line: &Line, canvas: &mut Canvas) -> Result<Flow, String> {
        match line.text.bytes().next() {
            Some(b'#') => Ok(Flow::More),
            Some(b'@') => Ok(Flow::End),
            _ => self.feed(&line.text, canvas),
        }
    }

    fn finish(&self) -> Result<(), String> {
        if self.count.is_some() || self.prefixed { Err("data cut off after a run count".into()) } else { Ok(()) }
    }
}
