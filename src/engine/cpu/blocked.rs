//! The CPU engine for fields of any size: bands on all cores, and only the blocks near live cells.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::block::{BLOCK_ROWS, BLOCK_WORDS, DEPTH, Occupancy, Planes, Rect, Visit};
use crate::engine::{AtExtinction, Engine, EngineError, EngineKind, copy_live};
use crate::life::{Grid, Population, Rules, Shape, WORD_CELLS, Word};

thread_local! {
    static SCRATCH: RefCell<Box<Planes>> = RefCell::new(bytemuck::zeroed_box());
}

/// A field, and what lives in each of its blocks.
struct FieldCopy {
    grid: Grid,
    blocks: Vec<Occupancy>,
}

impl FieldCopy {
    fn new(shape: Shape) -> Result<Self, EngineError> {
        let blocks = blocks_across(shape) * shape.size.height.div_ceil(BLOCK_ROWS) as usize;
        Ok(Self { grid: Grid::try_new(shape)?, blocks: vec![Occupancy::default(); blocks] })
    }

    fn population(&self) -> Population {
        self.blocks.iter().fold(Population::default(), |sum, block| sum + block.population)
    }

    /// Each band of rows with its blocks and its top.
    fn bands(&mut self) -> impl IndexedParallelIterator<Item = (&mut [Word], &mut [Occupancy], u32)> {
        let shape = self.grid.shape();
        let words = self.grid.words_mut().par_chunks_mut(shape.words_per_row() * BLOCK_ROWS as usize);
        let bands = words.zip(self.blocks.par_chunks_mut(blocks_across(shape))).enumerate();
        bands.map(|(index, (words, blocks))| (words, blocks, index as u32 * BLOCK_ROWS))
    }
}

fn blocks_across(shape: Shape) -> usize {
    shape.words_per_row().div_ceil(BLOCK_WORDS as usize)
}

/// Cuts a stretch of an axis at the borders of blocks, and gives each piece with its block's number.
fn pieces(stretch: Range<u32>, block: u32) -> impl Iterator<Item = (usize, Range<u32>)> + Clone {
    (stretch.start / block..stretch.end.div_ceil(block))
        .map(move |index| (index as usize, stretch.start.max(index * block)..stretch.end.min((index + 1) * block)))
}

pub struct BlockedEngine {
    level: Level,
    now: FieldCopy,
    next: FieldCopy,
}

impl BlockedEngine {
    pub fn start(grid: &Grid, level: Level) -> Result<Self, EngineError> {
        let mut engine = Self { level, now: FieldCopy::new(grid.shape())?, next: FieldCopy::new(grid.shape())? };
        engine.load(grid)?;
        Ok(engine)
    }

    /// For each block, what must be written: all that live cells can reach, and what is left over
    /// in the destination.
    fn work(&self, generations: usize) -> Vec<Rect> {
        let Shape { size, edges } = self.shape();
        let across = blocks_across(self.shape());
        let mut work: Vec<Rect> = self.next.blocks.iter().map(|block| block.bounds.clone()).collect();
        let widened =
            |span: Range<u32>| i64::from(span.start) - generations as i64..i64::from(span.end) + generations as i64;
        for Rect { words, rows } in self.now.blocks.iter().map(|block| &block.bounds).filter(|live| !live.is_empty()) {
            let cells = words.start * WORD_CELLS..size.width.min(words.end * WORD_CELLS);
            let columns = edges.cover(widened(cells), size.width).into_iter();
            let columns =
                columns.flat_map(|cells| pieces(cells.start / WORD_CELLS..cells.end.div_ceil(WORD_CELLS), BLOCK_WORDS));
            for (down, rows) in
                edges.cover(widened(rows.clone()), size.height).into_iter().flat_map(|rows| pieces(rows, BLOCK_ROWS))
            {
                for (along, words) in columns.clone() {
                    work[down * across + along].include(Rect { words, rows: rows.clone() });
                }
            }
        }
        work
    }

    /// Writes the field after the schedule into `next`.
    fn sweep(&mut self, schedule: &[Rules]) {
        let work = self.work(schedule.len());
        let (source, level) = (&self.now.grid, self.level);
        let bands = self.next.bands().zip(work.par_chunks(blocks_across(source.shape())));
        bands.for_each(|((band, blocks, top), work)| {
            for (block, rect) in blocks.iter_mut().zip(work).filter(|(_, rect)| !rect.is_empty()) {
                let visit = Visit { source, rect, schedule };
                *block = SCRATCH.with_borrow_mut(|planes| dispatch!(level, simd => visit.run(simd, planes, band, top)));
            }
        });
    }
}

impl Engine for BlockedEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Cpu
    }

    fn shape(&self) -> Shape {
        self.now.grid.shape()
    }

    fn population(&self) -> Population {
        self.now.population()
    }

    fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        let stride = grid.shape().words_per_row();
        self.now.bands().for_each(|(band, blocks, top)| {
            copy_live(&grid.words()[top as usize * stride..][..band.len()], band);
            blocks.fill(Occupancy::default());
            for (row, y) in band.chunks(stride).zip(top..) {
                for (index, (block, words)) in blocks.iter_mut().zip(row.chunks(BLOCK_WORDS as usize)).enumerate() {
                    block.add_row(y, index as u32 * BLOCK_WORDS, words);
                }
            }
        });
        Ok(())
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if schedule.is_empty() || at_extinction.stops(self.population()) {
            return Ok(0);
        }
        let mut length = schedule.len().min(DEPTH);
        self.sweep(&schedule[..length]);
        // The source is intact, so close in on the generation of an extinction by halves.
        while length > 1 && at_extinction.stops(self.next.population()) {
            length /= 2;
            self.sweep(&schedule[..length]);
        }
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(length)
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        Ok(self.now.grid.rows(rows).into())
    }
}
