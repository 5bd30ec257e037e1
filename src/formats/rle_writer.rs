//! Writing a field as RLE.

use std::io::{self, Write};

use super::RULE_NAME;
use crate::life::{Cell, Grid, Player, Point, Size, SparseGrid, WORD_CELLS, Word, set_bits};

/// Writes the whole field, with its position and edges, so that it opens again exactly as it is.
pub fn write_rle(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = grid.size();
    let Point { x, y } = Point::default().corner_of(grid.size());
    let topology = if grid.shape().edges.wraps() { 'T' } else { 'P' };
    writeln!(
        out,
        "#CXRLE Pos={x},{y}\nx = {width}, y = {height}, rule = {RULE_NAME}:{topology}{width},{height}"
    )?;
    write_data(grid.live_words(), 70, out)?;
    writeln!(out)
}

/// A one-colour pattern, as any Life program reads it. The name must be one line.
pub fn write_stamp(name: &str, grid: &SparseGrid, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = grid.size();
    let mut data = Vec::new();
    write_data(grid.live_words(), 70, &mut data)?;
    let data = String::from_utf8_lossy(&data).replace('.', "b").replace('A', "o");
    writeln!(out, "#N {name}\nx = {width}, y = {height}, rule = B3/S23\n{data}")
}

/// The data alone, on one line.
pub fn rle_data(grid: &SparseGrid) -> String {
    let mut bytes = Vec::new();
    write_data(grid.live_words(), usize::MAX, &mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("RLE is ASCII")
}

/// `words` are those that hold a live cell, in reading order.
fn write_data(words: impl Iterator<Item = (Cell, Word)>, longest_line: usize, out: &mut dyn Write) -> io::Result<()> {
    let mut runs = Runs {
        out,
        longest_line,
        line: Vec::new(),
    };
    // The run that is not written yet, and the end of the last word.
    let mut state = None;
    let mut start = 0;
    let mut end = Cell::default();
    for (west, word) in words {
        if west != end && state.is_some() {
            runs.put(end.x - start, symbol(state.take()))?;
            start = end.x;
        }
        if west.y > end.y {
            runs.put(west.y - end.y, b'$')?;
            start = 0;
        }
        // A run starts wherever a cell differs from the one to its west.
        let changes = |player| word.bits(player) ^ (word.bits(player) << 1 | u64::from(state == Some(player)));
        for bit in set_bits(changes(Player::Red) | changes(Player::Blue)) {
            runs.put(west.x + bit - start, symbol(state))?;
            state = word.owner(bit);
            start = west.x + bit;
        }
        end = Cell {
            x: west.x + WORD_CELLS,
            ..west
        };
    }
    if state.is_some() {
        runs.put(end.x - start, symbol(state))?;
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
        self.line.extend(
            (0..digits)
                .rev()
                .map(|place| b'0' + (count / 10u32.pow(place) % 10) as u8),
        );
        self.line.push(symbol);
        Ok(())
    }
}
