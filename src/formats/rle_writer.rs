//! Writing a field as RLE.

use std::io::{self, Write};

use super::RULE_NAME;
use crate::life::{Grid, Player, Point, Size, WORD_CELLS};

/// Writes the whole field, with its position and edges, so that it opens again exactly as it is.
pub fn write_rle(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = grid.size();
    let Point { x, y } = Point::default().corner_of(grid.size());
    let topology = if grid.shape().edges.wraps() { 'T' } else { 'P' };
    writeln!(out, "#CXRLE Pos={x},{y}\nx = {width}, y = {height}, rule = {RULE_NAME}:{topology}{width},{height}")?;
    write_data(grid, 70, out)?;
    writeln!(out)
}

/// The data alone, on one line.
pub fn rle_data(grid: &Grid) -> String {
    let mut bytes = Vec::new();
    write_data(grid, usize::MAX, &mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("RLE is ASCII")
}

fn write_data(grid: &Grid, longest_line: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut runs = Runs { out, longest_line, line: Vec::new() };
    let mut written_y = 0;
    for y in grid.shape().rows() {
        let row = grid.row(y);
        let Some(last) = row.iter().rposition(|word| word.live() != 0) else { continue };
        runs.put(y - written_y, b'$')?;
        written_y = y;
        let (mut state, mut start) = (None, 0);
        for (word, x) in row[..=last].iter().zip((0..).step_by(WORD_CELLS as usize)) {
            // A run starts wherever a cell differs from the one to its west.
            let starts = Player::BOTH
                .map(|player| word.bits(player) ^ (word.bits(player) << 1 | u64::from(state == Some(player))));
            for bit in crate::life::set_bits(starts[0] | starts[1]) {
                runs.put(x + bit - start, symbol(state))?;
                (state, start) = (word.owner(bit), x + bit);
            }
        }
        if state.is_some() {
            runs.put((last as u32 + 1) * WORD_CELLS - start, symbol(state))?;
        }
    }
    runs.put(1, b'!')?;
    runs.out.write_all(&runs.line)
}

fn symbol(state: Option<Player>) -> u8 {
    match state {
        None => b'.',
        Some(Player::Red) => b'A',
        Some(Player::Blue) => b'B',
    }
}

/// Breaks lines between runs, never inside one.
struct Runs<'a> {
    out: &'a mut dyn Write,
    longest_line: usize,
    line: Vec<u8>,
}

impl Runs<'_> {
    fn put(&mut self, count: u32, symbol: u8) -> io::Result<()> {
        if count == 0 {
            return Ok(());
        }
        let digits = if count == 1 { 0 } else { count.ilog10() + 1 };
        if self.line.len() + digits as usize >= self.longest_line {
            self.line.push(b'\n');
            self.out.write_all(&self.line)?;
            self.line.clear();
        }
        self.line.extend((0..digits).rev().map(|place| b'0' + (count / 10u32.pow(place) % 10) as u8));
        self.line.push(symbol);
        Ok(())
    }
}
