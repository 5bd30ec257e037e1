//! How the engine is being used, and what blocks and tiles each cost at that pace.
//!
//! A visit to a tile costs much the same however many generations it takes. So tiles that pay in a long run may not pay in
//! a window, which steps a generation at a time and reads each.

use super::{block, tiles};

// Costs for each cell, in about a picosecond of two cores. Only their ratios matter.
const BLOCK_GENERATION: u64 = 5;
const BLOCK_VISIT: u64 = 20;
const TILE_VISIT: u64 = 210;
/// Whoever reads the field needs every tile copied into blocks, even those that sleep.
const TILE_COPY: u64 = 200;

/// What has been asked of the engine over some time, whichever way it has stepped.
#[derive(Clone, Copy, Default)]
pub struct Pace {
    pub generations: u64,
    block_visits: u64,
    tile_visits: u64,
    reads: u64,
}

impl Pace {
    /// Counts one call that takes some generations.
    pub fn add_steps(&mut self, generations: usize) {
        self.generations += generations as u64;
        self.block_visits += generations.div_ceil(block::DEPTH) as u64;
        self.tile_visits += generations.div_ceil(tiles::DEPTH) as u64;
    }

    /// Counts the first read of a generation.
    pub fn add_read(&mut self) {
        self.reads += 1;
    }

    pub fn cost_in_blocks(self, cells: u64) -> u64 {
        cells * (BLOCK_GENERATION * self.generations + BLOCK_VISIT * self.block_visits)
    }

    /// Takes the cells of the tiles that are awake, and of all the tiles.
    pub fn cost_in_tiles(self, awake_cells: u64, cells: u64) -> u64 {
        awake_cells * TILE_VISIT * self.tile_visits + cells * TILE_COPY * self.reads
    }
}
