//! The GPU engine: batches of fused sweeps over the tiles that are awake.

mod allowance;
mod counters;
mod kernel;
mod layout;
mod passes;
#[cfg(test)]
mod tests;
mod textures;
mod tuning;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use allowance::Allowance;
pub use counters::Side;
use counters::{MOST_SWEEPS, SweepCounters, SweepUniform, tile_population};
use kernel::Kernel;
pub use kernel::masks;
use layout::FieldLayout;
use passes::Passes;
pub use textures::{Contents, FieldTextures};
use tuning::Tuning;

use super::{AtExtinction, Engine, EngineError, EngineKind, Region, bands, split_rows};
use crate::gpu::{Gpu, GpuError};
use crate::life::{Grid, Population, Rules, Shape, Word};

/// Every device allows this, and drivers that allow more limit a texture's bytes instead.
const TEXTURE_SIDE: u32 = 8192;

struct Sweep {
    kernel: Kernel,
    uniform: SweepUniform,
    /// Nothing is known about which tiles are settled.
    rouse: bool,
}

pub struct GpuEngine {
    passes: Passes,
    tuning: Tuning,
    allowance: Allowance,
    population: Population,
    /// How many tiles the last sweep stepped, if it left word of which ones may sleep.
    awake_tiles: Option<u32>,
    /// Nothing has been loaded, so empty rows need no upload.
    blank: bool,
}

impl GpuEngine {
    pub fn start(gpu: &Gpu, grid: &Grid) -> Result<Self, EngineError> {
        let side_limit = gpu.device.limits().max_texture_dimension_2d.min(TEXTURE_SIDE);
        Self::start_tuned(gpu, grid, Tuning::choose(gpu, grid.size())?, side_limit)
    }

    fn start_tuned(gpu: &Gpu, grid: &Grid, tuning: Tuning, side_limit: u32) -> Result<Self, EngineError> {
        let too_large = EngineError::TooLargeForDevice(grid.size());
        let layout = FieldLayout::new(grid.shape(), tuning.tile_rows, side_limit).ok_or(too_large.clone())?;
        let passes = match gpu.allocate(|| Passes::new(gpu, layout, tuning.workgroup_size)) {
            Err(GpuError::OutOfMemory) => return Err(too_large),
            passes => passes?,
        };
        let mut engine = Self {
            passes,
            tuning,
            allowance: Allowance::ALONE,
            population: Population::default(),
            awake_tiles: None,
            blank: true,
        };
        engine.load(grid)?;
        Ok(engine)
    }

    /// Keeps submissions short enough for frames to be drawn between them.
    pub fn make_room_for_frames(&mut self) {
        self.allowance = Allowance::BETWEEN_FRAMES;
    }

    pub fn textures(&self) -> &Arc<FieldTextures> {
        &self.passes.textures
    }

    fn front(&self) -> Side {
        self.textures().contents().front
    }

    /// Compiles the kernels for batches up to a length now, rather than at their first use.
    pub fn warm_up(&mut self, longest_batch: usize) -> Result<(), EngineError> {
        for kernel in Kernel::all().filter(|kernel| kernel.depth as usize <= longest_batch) {
            self.passes.prepare(kernel)?;
            // Some drivers compile only at the first dispatch. This one lies past the end of any list.
            let past_the_end = self.textures().layout.tile_count();
            let sweep = SweepUniform::new(self.front(), &[], AtExtinction::CarryOn);
            self.passes.gpu.finish(self.passes.step_slice(sweep, kernel, past_the_end..past_the_end + 1))?;
        }
        Ok(())
    }

    /// Replaces some rows with those of a field of the same shape.
    pub fn load_rows(&mut self, grid: &Grid, rows: Range<u32>) -> Result<(), EngineError> {
        let (gpu, front, tile_rows) = (&self.passes.gpu, self.front(), self.tuning.tile_rows);
        for band in bands(grid.shape(), rows) {
            if self.blank && grid.rows(band.clone()).iter().all(|word| word.live() == 0) {
                continue;
            }
            gpu.guarded(|| self.textures().write(gpu, grid, band.clone()))?;
            let mut sweep = SweepUniform::new(front, &[], AtExtinction::CarryOn);
            sweep.first = band.start / tile_rows;
            let mut encoder = self.passes.begin_batch(&[sweep]);
            self.passes.recount(
                &mut encoder.begin_compute_pass(&Default::default()),
                &sweep,
                band.end.div_ceil(tile_rows) - sweep.first,
            );
            self.population = self.passes.finish(encoder, || self.textures().publish(front, false))?.population(front);
        }
        (self.blank, self.awake_tiles) = (false, None);
        Ok(())
    }

    /// As many sweeps as are likely to fit one submission, and their likely work. There is always one.
    fn plan(&self, mut schedule: &[Rules], at_extinction: AtExtinction) -> (Vec<Sweep>, u64) {
        let all_tiles = self.textures().layout.tile_count();
        let (mut sweeps, mut work, mut awake) = (Vec::new(), 0, self.awake_tiles);
        while !schedule.is_empty() && sweeps.len() < MOST_SWEEPS {
            let kernel = Kernel::next(schedule, self.tuning);
            awake = awake.filter(|_| !kernel.any_rule);
            // Listing tiles takes a little even when all of them sleep.
            let tiles = awake.map_or(all_tiles, |awake| awake + all_tiles / 512);
            let more = u64::from(tiles) * kernel.work_per_tile(self.tuning.tile_rows);
            if !sweeps.is_empty() && work + more > self.allowance.work() {
                break;
            }
            let (rules, rest) = schedule.split_at(kernel.depth as usize);
            let mut uniform = SweepUniform::new(self.front().after(sweeps.len()), rules, at_extinction);
            uniform.index = sweeps.len() as u32;
            let rouse = kernel.any_rule
                || sweeps.last().map_or(self.awake_tiles.is_none(), |last: &Sweep| last.kernel.any_rule);
            sweeps.push(Sweep { kernel, uniform, rouse });
            (schedule, work) = (rest, work + more);
        }
        (sweeps, work)
    }

    fn run_batch(&mut self, sweeps: &[Sweep]) -> Result<SweepCounters, GpuError> {
        let started = Instant::now();
        let uniforms: Vec<_> = sweeps.iter().map(|sweep| sweep.uniform).collect();
        let mut encoder = self.passes.begin_batch(&uniforms);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for sweep in sweeps {
            self.passes.list_tiles(&mut pass, &sweep.uniform, sweep.rouse);
            self.passes.step_all(&mut pass, &sweep.uniform, sweep.kernel);
        }
        drop(pass);
        let counters = self.passes.finish(encoder, || self.publish_after(sweeps))?;
        let work = |(sweep, tiles): (&Sweep, u32)| u64::from(tiles) * sweep.kernel.work_per_tile(self.tuning.tile_rows);
        self.allowance.learn(sweeps.iter().zip(counters.awake_count).map(work).sum(), started.elapsed());
        Ok(counters)
    }

    /// Runs a sweep that is too much for one submission. Frames between the slices show its source.
    fn run_sliced(&mut self, sweep: &Sweep) -> Result<SweepCounters, GpuError> {
        let mut encoder = self.passes.begin_batch(&[sweep.uniform]);
        self.passes.list_tiles(&mut encoder.begin_compute_pass(&Default::default()), &sweep.uniform, sweep.rouse);
        let mut counters = self.passes.finish(encoder, || self.textures().publish(sweep.uniform.source(), false))?;
        let (awake, work_per_tile) = (counters.awake_count[0], sweep.kernel.work_per_tile(self.tuning.tile_rows));
        let mut done = 0;
        while done < awake {
            let started = Instant::now();
            // Equal slices: a small last one would leave most of the device idle.
            let slices = (u64::from(awake - done) * work_per_tile).div_ceil(self.allowance.work()) as u32;
            let end = awake.min(done + (awake - done).div_ceil(slices).next_multiple_of(self.tuning.workgroup_size));
            counters = self.passes.finish(self.passes.step_slice(sweep.uniform, sweep.kernel, done..end), || ())?;
            self.allowance.learn(u64::from(end - done) * work_per_tile, started.elapsed());
            done = end;
        }
        self.publish_after(std::slice::from_ref(sweep));
        Ok(counters)
    }

    fn publish_after(&self, sweeps: &[Sweep]) {
        if let Some(last) = sweeps.last() {
            self.textures().publish(last.uniform.source().other(), last.kernel.depth == 1);
        }
    }
}

impl Engine for GpuEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Gpu
    }

    fn shape(&self) -> Shape {
        self.textures().layout.shape
    }

    fn population(&self) -> Population {
        self.population
    }

    fn load(&mut self, grid: &Grid) -> Result<(), EngineError> {
        self.load_rows(grid, grid.shape().rows())
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if schedule.is_empty() || at_extinction.stops(self.population) {
            return Ok(0);
        }
        let (mut sweeps, work) = self.plan(schedule, at_extinction);
        for sweep in &sweeps {
            self.passes.prepare(sweep.kernel)?;
        }
        let counters =
            if work > self.allowance.work() { self.run_sliced(&sweeps[0])? } else { self.run_batch(&sweeps)? };
        if counters.halted_at != 0 {
            sweeps.truncate(counters.halted_at as usize);
            self.publish_after(&sweeps);
        }
        let last = &sweeps[sweeps.len() - 1];
        let mut done: usize = sweeps.iter().map(|sweep| sweep.kernel.depth as usize).sum();
        self.population = counters.population(self.front());
        let extinct = at_extinction.stops(self.population);
        self.awake_tiles = (!last.kernel.any_rule && !extinct).then(|| counters.awake_count[sweeps.len() - 1]);

        // A colour never returns, so it died out somewhere in the last sweep, whose source is intact.
        if extinct && last.kernel.depth > 1 {
            self.textures().publish(last.uniform.source(), false);
            self.population = counters.population(self.front());
            done -= last.kernel.depth as usize;
            for rules in &schedule[done..done + last.kernel.depth as usize] {
                done += self.advance(&[*rules], at_extinction)?;
            }
        }
        Ok(done)
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        Ok(self.textures().read(&self.passes.gpu, rows)?.into())
    }

    fn census(&mut self) -> Result<Vec<Region>, EngineError> {
        let (counts, front) = (self.passes.read_tile_counts()?, self.front().index());
        let tile_rows = split_rows(self.shape().rows(), self.tuning.tile_rows);
        let mut regions = Vec::new();
        for (rows, tiles) in tile_rows.zip(counts.chunks(self.shape().words_per_row())) {
            let occupied = tiles.iter().enumerate().filter(|(_, sides)| sides[front] != 0);
            regions.extend(occupied.map(|(word, sides)| Region {
                word,
                rows: rows.clone(),
                population: tile_population(sides[front]),
            }));
        }
        Ok(regions)
    }
}
