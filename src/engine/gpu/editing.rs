//! Changing the GPU engine's field other than by a step.

use std::ops::Range;

use super::GpuEngine;
use super::adding::{self, Addition};
use super::counters::SweepUniform;
use super::textures::Change;
use crate::engine::{AtExtinction, EngineError, bands};
use crate::life::{Grid, SparseGrid, Word};

impl GpuEngine {
    pub async fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        if top >= self.blank_from && words.iter().all(|word| word.live() == 0) {
            return Ok(());
        }
        let gpu = &self.passes.gpu;
        gpu.guarded(|| self.textures().write(gpu, top, words))?;
        self.edit(self.shape().rows_from(top, words), &[]).await
    }

    pub async fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        for rows in bands(self.shape(), self.shape().rows()) {
            self.write_rows(rows.start, grid.rows(rows)).await?;
        }
        Ok(())
    }

    pub async fn add_cells(&mut self, cells: &SparseGrid) -> Result<(), EngineError> {
        let additions: Vec<_> = cells.live_words().map(Addition::new).collect();
        for some in additions.chunks(adding::MOST_WORDS) {
            self.edit(some[0].y..some[some.len() - 1].y + 1, some).await?;
        }
        Ok(())
    }

    /// Makes some additions, and counts again the rows that they or an upload have changed. No tile sleeps after that.
    async fn edit(&mut self, rows: Range<u32>, additions: &[Addition]) -> Result<(), EngineError> {
        self.blank_from = self.blank_from.max(rows.end);
        self.awake_tiles = None;
        let front = self.front();
        let mut sweep = SweepUniform::new(front, &[], AtExtinction::CarryOn);
        sweep.first = rows.start / self.tuning.tile_rows;
        let tile_rows = rows.end.div_ceil(self.tuning.tile_rows) - sweep.first;
        let mut encoder = self.passes.begin_batch(&[sweep]);
        if !additions.is_empty() {
            adding::add(self.textures(), additions, &mut encoder)?;
        }
        self.passes
            .recount(&mut encoder.begin_compute_pass(&Default::default()), &sweep, tile_rows);
        let publish = || self.textures().publish(front, Change::Jump);
        self.population = self.passes.finish(encoder, publish).await?.population(front);
        Ok(())
    }
}
