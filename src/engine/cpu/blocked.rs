//! Stepping a busy field: bands on all cores, and only the blocks near live cells.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::block::{BLOCK_WORDS, BlockVisit, DEPTH, cells_to_step};
use super::logic::Present;
use super::occupancy::{MOST_BANDS, Occupancy, Rect};
use super::strips::Strips;
use super::tiles::{Tile, Tiles};
use crate::engine::{AtExtinction, CENSUS_ROWS, EngineError, EngineKind, Snapshot, SyncEngine};
use crate::life::{Area, Cell, Grid, Population, Rules, Shape, Size, SparseGrid, WORD_CELLS, Word, copy_live};

thread_local! {
    static SCRATCH: RefCell<Box<Strips>> = RefCell::new(bytemuck::zeroed_box());
}

/// A field, and what lives in each of its blocks.
struct FieldCopy {
    /// The cells. They are shared with whoever draws them, and written only while they are not.
    grid: Arc<Grid>,
    blocks: Vec<Occupancy>,
    block_rows: u32,
}

impl FieldCopy {
    fn new(shape: Shape, block_rows: u32) -> Result<Self, EngineError> {
        let blocks = blocks_across(shape) * shape.size.height.div_ceil(block_rows) as usize;
        Ok(Self {
            grid: Arc::new(Grid::try_new(shape)?),
            blocks: vec![Occupancy::default(); blocks],
            block_rows,
        })
    }

    fn population(&self) -> Population {
        self.blocks.iter().flat_map(|block| block.populations).sum()
    }

    fn is_shared(&self) -> bool {
        Arc::strong_count(&self.grid) > 1
    }

    /// Each band of rows with its blocks and its top.
    fn bands(&mut self) -> impl IndexedParallelIterator<Item = (&mut [Word], &mut [Occupancy], u32)> {
        let (shape, block_rows) = (self.grid.shape(), self.block_rows);
        let words = Arc::make_mut(&mut self.grid)
            .words_mut()
            .par_chunks_mut(shape.words_per_row() * block_rows as usize);
        let bands = words.zip(self.blocks.par_chunks_mut(blocks_across(shape))).enumerate();
        bands.map(move |(index, (words, blocks))| (words, blocks, index as u32 * block_rows))
    }
}

fn blocks_across(shape: Shape) -> usize {
    shape.words_per_row().div_ceil(BLOCK_WORDS as usize)
}

/// Cuts a stretch of an axis at the borders of blocks, and gives each piece with its block's number.
fn pieces(stretch: Range<u32>, block: u32) -> impl Iterator<Item = (usize, Range<u32>)> + Clone {
    (stretch.start / block..stretch.end.div_ceil(block)).map(move |index| {
        (
            index as usize,
            stretch.start.max(index * block)..stretch.end.min((index + 1) * block),
        )
    })
}

pub struct BlockedEngine {
    level: Level,
    now: FieldCopy,
    next: FieldCopy,
    /// Copies that were still being drawn when their turn came to be written.
    spares: Vec<FieldCopy>,
}

impl BlockedEngine {
    pub fn start(shape: Shape, level: Level) -> Result<Self, EngineError> {
        // Tall blocks waste less on their halo, but there must be a few bands for each thread.
        let tall = MOST_BANDS * CENSUS_ROWS;
        let has_room = shape.size.height.div_ceil(tall) as usize >= 3 * rayon::current_num_threads();
        Self::with_block_rows(shape, level, if has_room { tall } else { CENSUS_ROWS })
    }

    pub fn with_block_rows(shape: Shape, level: Level, block_rows: u32) -> Result<Self, EngineError> {
        Ok(Self {
            level,
            now: FieldCopy::new(shape, block_rows)?,
            next: FieldCopy::new(shape, block_rows)?,
            spares: Vec::new(),
        })
    }

    pub fn grid(&self) -> &Grid {
        &self.now.grid
    }

    /// Gives rectangles that hold all the live cells. No two share a tile.
    pub fn occupied(&self) -> impl Iterator<Item = &Rect> {
        let bounds = self.now.blocks.iter().map(|block| &block.bounds);
        bounds.filter(|bounds| !bounds.is_empty())
    }

    /// Gives roughly how many cells a generation updates.
    pub fn cells_to_step(&self) -> u64 {
        self.occupied().map(cells_to_step).sum()
    }

    /// Gives roughly how many cells a generation would update in the field that some tiles hold.
    pub fn cells_to_step_for(&self, tiles: &Tiles) -> u64 {
        let mut bounds = vec![Rect::default(); self.now.blocks.len()];
        for rect in tiles.tiles().0.iter().map(|tile| tile.rect(self.shape().size)) {
            let down = (rect.rows.start / self.now.block_rows) as usize;
            bounds[down * blocks_across(self.shape()) + (rect.words.start / BLOCK_WORDS) as usize].include(rect);
        }
        bounds.iter().map(cells_to_step).sum()
    }

    /// Copies the field into tiles, or gives `None` if they would take too much memory.
    pub fn to_tiles(&self) -> Option<Tiles> {
        Tiles::copied(self.grid(), self.occupied(), self.level)
    }

    /// Replaces the field with the one that some tiles hold.
    pub fn copy_from(&mut self, tiles: &Tiles) -> Result<(), EngineError> {
        self.free_the_destination()?;
        let (shape, block_rows) = (self.shape(), self.now.block_rows);
        let (tiles, phase) = tiles.tiles();
        let mut by_band: Vec<Vec<&Tile>> = vec![Vec::new(); shape.size.height.div_ceil(block_rows) as usize];
        for tile in tiles.iter().filter(|tile| tile.phases[phase].population().total() > 0) {
            by_band[(tile.rect(shape.size).rows.start / block_rows) as usize].push(tile);
        }
        let stride = shape.words_per_row();
        self.next.bands().zip(by_band).for_each(|((band, blocks, top), tiles)| {
            for Rect { words, rows } in blocks.iter_mut().map(|block| std::mem::take(block).bounds) {
                for y in rows {
                    band[(y - top) as usize * stride..][words.start as usize..words.end as usize].fill(Word::default());
                }
            }
            for tile in tiles {
                let rect = tile.rect(shape.size);
                tile.paint(phase, &mut band[(rect.rows.start - top) as usize * stride..], stride);
                blocks[(rect.words.start / BLOCK_WORDS) as usize].add(rect, tile.phases[phase].population());
            }
        });
        std::mem::swap(&mut self.now, &mut self.next);
        Ok(())
    }

    /// Makes `next` a copy that nobody else is reading.
    fn free_the_destination(&mut self) -> Result<(), EngineError> {
        if self.next.is_shared() {
            let free = match self.spares.iter().position(|spare| !spare.is_shared()) {
                Some(index) => self.spares.swap_remove(index),
                None => FieldCopy::new(self.shape(), self.now.block_rows)?,
            };
            self.spares.push(std::mem::replace(&mut self.next, free));
        }
        Ok(())
    }

    /// Makes `now` a copy that nobody else is reading.
    fn free_the_field(&mut self) -> Result<(), EngineError> {
        if self.now.is_shared() {
            self.free_the_destination()?;
            self.sweep(&[]);
            std::mem::swap(&mut self.now, &mut self.next);
        }
        Ok(())
    }

    /// Gives for each block what must be written, which is all that live cells can reach and what is left over in the
    /// destination. Gives the colours that can reach it too.
    fn work(&self, generations: usize) -> Vec<(Rect, Present)> {
        let Shape { size, edges } = self.shape();
        let across = blocks_across(self.shape());
        let left_over = |block: &Occupancy| (block.bounds.clone(), Present::both(false));
        let mut work: Vec<_> = self.next.blocks.iter().map(left_over).collect();
        let widened =
            |span: Range<u32>| i64::from(span.start) - generations as i64..i64::from(span.end) + generations as i64;
        for block in self.now.blocks.iter().filter(|block| !block.bounds.is_empty()) {
            let Rect { words, rows } = &block.bounds;
            let population: Population = block.populations.into_iter().sum();
            let cells = words.start * WORD_CELLS..size.width.min(words.end * WORD_CELLS);
            let columns = edges.cover(widened(cells), size.width).into_iter();
            let columns =
                columns.flat_map(|cells| pieces(cells.start / WORD_CELLS..cells.end.div_ceil(WORD_CELLS), BLOCK_WORDS));
            for (down, rows) in edges
                .cover(widened(rows.clone()), size.height)
                .into_iter()
                .flat_map(|rows| pieces(rows, self.now.block_rows))
            {
                for (along, words) in columns.clone() {
                    let (rect, present) = &mut work[down * across + along];
                    rect.include(Rect {
                        words,
                        rows: rows.clone(),
                    });
                    *present = Present::from_fn(|player| present[player] || population[player] > 0);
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
            for (block, &(ref rect, present)) in blocks.iter_mut().zip(work).filter(|(_, (rect, _))| !rect.is_empty()) {
                let visit = BlockVisit {
                    source,
                    rect,
                    present,
                    schedule,
                };
                *block = SCRATCH.with_borrow_mut(|strips| dispatch!(level, simd => visit.run(simd, strips, band, top)));
            }
        });
    }
}

impl SyncEngine for BlockedEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Cpu
    }

    fn shape(&self) -> Shape {
        self.now.grid.shape()
    }

    fn population(&self) -> Population {
        self.now.population()
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.free_the_field()?;
        let stride = self.shape().words_per_row();
        let rows = self.shape().rows_from(top, words);
        copy_live(words, Arc::make_mut(&mut self.now.grid).rows_mut(rows.clone()));
        let block_rows = self.now.block_rows;
        let touched = self
            .now
            .bands()
            .filter(|&(_, _, top)| top < rows.end && rows.start < top + block_rows);
        touched.for_each(|(band, blocks, top)| {
            blocks.fill(Occupancy::default());
            for (row, y) in band.chunks(stride).zip(top..) {
                for (index, (block, words)) in blocks.iter_mut().zip(row.chunks(BLOCK_WORDS as usize)).enumerate() {
                    block.add_row(y, index as u32 * BLOCK_WORDS, words);
                }
            }
        });
        Ok(())
    }

    fn add_cells(&mut self, cells: &SparseGrid) -> Result<(), EngineError> {
        self.free_the_field()?;
        let (stride, block_rows) = (self.shape().words_per_row(), self.now.block_rows);
        self.now.bands().for_each(|(band, blocks, top)| {
            for (west, added) in cells.live_words_in(top..top + block_rows) {
                let column = west.x / WORD_CELLS;
                let word = &mut band[(west.y - top) as usize * stride + column as usize];
                let born = added.outside(*word);
                word.merge(born);
                blocks[(column / BLOCK_WORDS) as usize].add_row(west.y, column, &[born]);
            }
        });
        Ok(())
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if schedule.is_empty() || at_extinction.stops(self.population()) {
            return Ok(0);
        }
        let mut length = schedule.len().min(DEPTH);
        self.free_the_destination()?;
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

    fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        let across = blocks_across(self.shape());
        let count_band = |band: u32| {
            let blocks = &self.now.blocks[(band * CENSUS_ROWS / self.now.block_rows) as usize * across..][..across];
            blocks
                .iter()
                .map(|block| block.populations[(band % MOST_BANDS) as usize])
                .sum()
        };
        Ok((0..self.shape().size.height.div_ceil(CENSUS_ROWS))
            .map(count_band)
            .collect())
    }

    fn occupied_areas(&mut self) -> Result<Vec<Area>, EngineError> {
        let area_of = |Rect { words, rows }: &Rect| Area {
            corner: Cell {
                x: words.start * WORD_CELLS,
                y: rows.start,
            },
            size: Size::new(words.len() as u32 * WORD_CELLS, rows.len() as u32),
        };
        Ok(self.occupied().map(area_of).collect())
    }

    fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        Ok(Snapshot::Cells(self.now.grid.clone()))
    }
}
