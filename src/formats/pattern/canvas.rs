//! Collecting live cells before their extent is known, at two bits a cell where there are any.

use std::collections::HashMap;

use super::Defect;
use crate::life::{
    Cell, Extent, OutOfMemory, Player, Point, Population, Shape, Size, SparseBuilder, SparseGrid, Word, low_bits,
};

const CHUNK_WORDS: usize = 8;
const CHUNK_CELLS: i64 = 64 * CHUNK_WORDS as i64;

/// The live cells that have been read so far, anywhere on the plane.
#[derive(Clone, Default)]
pub struct CellCanvas {
    /// Stretches of rows, each with its first cell.
    chunks: Vec<(Point, [Word; CHUNK_WORDS])>,
    index: HashMap<(i64, i64), usize>,
    last_used: usize,
    /// The long runs, which are not drawn yet, so that a few bytes cannot claim much memory and then be refused.
    long_runs: Vec<(Point, i64, Player)>,
    bounds: Option<Extent>,
    population: Population,
}

impl CellCanvas {
    pub fn population(&self) -> Population {
        self.population
    }

    /// Gives the smallest rectangle that holds the live cells, if there are any.
    pub fn bounds(&self) -> Option<Extent> {
        self.bounds
    }

    /// Brings a cell to life if its state is a live one. A dead one changes nothing.
    pub fn set(&mut self, cell: Point, state: Option<Player>) -> Result<(), Defect> {
        state.map_or(Ok(()), |player| self.add(cell, 1, player))
    }

    /// Brings a run of cells to life.
    pub fn add(&mut self, start: Point, length: u32, player: Player) -> Result<(), Defect> {
        let run = Extent {
            corner: start,
            size: Size::new(length, 1),
        };
        let bounds = self.bounds.map_or(run, |bounds| bounds.union(run));
        if !bounds.size.fits_in(Size::square(Size::LONGEST_SIDE)) {
            return Err(Defect::TooWide);
        }
        self.bounds = Some(bounds);
        let length = i64::from(length);
        if length >= CHUNK_CELLS {
            self.long_runs.push((start, length, player));
            self.population[player] += length as u64;
            return Ok(());
        }
        let (mut x, end) = (start.x, start.x + length);
        while x < end {
            let bit = x & 63;
            let cells = (64 - bit).min(end - x);
            let word = &mut self.chunk(Point {
                x: x & -CHUNK_CELLS,
                y: start.y,
            })?[(x & (CHUNK_CELLS - 1)) as usize / 64];
            let fresh = low_bits(cells as u32) << bit & !word.live();
            word.merge(Word::of(player, fresh));
            self.population[player] += u64::from(fresh.count_ones());
            x += cells;
        }
        Ok(())
    }

    fn chunk(&mut self, start: Point) -> Result<&mut [Word; CHUNK_WORDS], Defect> {
        if self.chunks.get(self.last_used).is_none_or(|(at, _)| *at != start) {
            self.chunks
                .try_reserve(1)
                .and(self.index.try_reserve(1))
                .map_err(|_| Defect::OutOfMemory)?;
            self.last_used = *self.index.entry((start.x, start.y)).or_insert_with(|| {
                self.chunks.push((start, Default::default()));
                self.chunks.len() - 1
            });
        }
        Ok(&mut self.chunks[self.last_used].1)
    }

    /// Whether every live cell is on a field whose top-left cell lies at `corner`.
    pub fn fits(&self, corner: Point, size: Size) -> bool {
        self.bounds
            .is_none_or(|bounds| Extent { corner, size }.contains(bounds))
    }

    /// Draws the cells on a field, which they must [fit](Self::fits).
    pub fn draw(self, corner: Point, shape: Shape) -> Result<SparseGrid, OutOfMemory> {
        let live_words = |words: &[Word]| words.iter().filter(|word| word.live() != 0).count();
        let in_chunks: usize = self.chunks.iter().map(|(_, words)| live_words(words) + 1).sum();
        let in_runs: usize = self
            .long_runs
            .iter()
            .map(|&(_, length, _)| length as usize / 64 + 2)
            .sum();
        let mut grid = SparseBuilder::new(shape);
        grid.reserve(in_chunks + in_runs)?;
        let mut put = |start: Point, word: Word| {
            if word.live() != 0 {
                let lead = word.live().trailing_zeros();
                let cell = Cell {
                    x: (start.x + i64::from(lead) - corner.x) as u32,
                    y: (start.y - corner.y) as u32,
                };
                grid.add_word(cell, word.map(|bits| bits >> lead));
            }
        };
        for (start, words) in self.chunks {
            words
                .into_iter()
                .zip((0..).step_by(64))
                .for_each(|(word, x): (_, i64)| put(start.offset(x, 0), word));
        }
        for (start, length, player) in self.long_runs {
            (0..length)
                .step_by(64)
                .for_each(|x| put(start.offset(x, 0), Word::of(player, low_bits((length - x) as u32))));
        }
        Ok(grid.finish())
    }
}
