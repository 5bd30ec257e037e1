//! The GPU engine: batches of fused sweeps over the tiles that are awake.

mod adding;
mod allowance;
mod check;
mod compiler;
mod counters;
mod editing;
mod findings;
mod kernel;
mod layout;
mod passes;
pub mod room;
mod survey;
#[cfg(test)]
mod tests;
mod textures;
mod trials;
mod tuner;
mod tuning;

#[cfg(feature = "desktop")]
use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use allowance::Allowance;
pub use check::Flaw;
use compiler::Compiler;
pub use counters::Side;
use counters::{MOST_SWEEPS, SweepCounters, SweepUniform, tile_population};
#[cfg(any(test, target_family = "wasm"))]
pub use findings::FINDINGS_FILE;
pub use findings::keep_findings_in;
#[cfg(feature = "desktop")]
use kernel::LOOK_AHEAD;
pub use kernel::Variant;
#[cfg(feature = "desktop")]
pub use kernel::masks;
use kernel::{Kernel, border_of, next_kernel, work_per_tile};
pub use layout::FieldLayout;
use passes::Passes;
use textures::Change;
#[cfg(program)]
pub use textures::Contents;
pub use textures::FieldTextures;
#[cfg(feature = "desktop")]
pub use trials::TimedTuning;
pub use tuning::Tuning;

use super::{AtExtinction, CENSUS_ROWS, EngineError, bands};
use crate::engine::device::{Gpu, GpuError};
use crate::life::land::Survey;
use crate::life::{Grid, Population, Rules, Shape, Size, Word, copy_live};

/// A window steps a field of up to this size one generation at a time: a sweep of it is over at once.
const LARGEST_UNFUSED: Size = Size::square(512);

struct Sweep {
    kernel: Kernel,
    uniform: SweepUniform,
    /// Whether the sweep must wake every tile near a live cell, since nothing is known about which are settled.
    rouse: bool,
}

pub struct GpuEngine {
    passes: Passes,
    tuning: Tuning,
    /// The kernels that sweeps may be planned with.
    kernels: Vec<Kernel>,
    compiler: Option<Compiler>,
    allowance: Allowance,
    population: Population,
    /// How many tiles the last sweep stepped, if it left word of which ones may sleep.
    awake_tiles: Option<u32>,
    /// The first of the rows in which no cell has ever lived, so that empty rows from there on need no upload.
    blank_from: u32,
}

impl GpuEngine {
    /// An engine with an empty field. A device that cannot take single steps rightly fails here.
    pub async fn start(gpu: &Gpu, shape: Shape) -> Result<Self, EngineError> {
        let tuning = Tuning::choose(gpu, shape).await?;
        for kernel in tuning.kernels().filter(|kernel| kernel.depth == 1) {
            let checked = tuning.variant(kernel, border_of(shape)).check_once(gpu).await;
            checked.map_err(|flaw| flaw.for_device(gpu))?;
        }
        Self::start_tuned(gpu, shape, tuning, layout::side_limit(gpu))
    }

    fn start_tuned(gpu: &Gpu, shape: Shape, tuning: Tuning, side_limit: u32) -> Result<Self, EngineError> {
        let too_large = EngineError::TooLargeForDevice(shape.size);
        let layout = FieldLayout::new(shape, tuning.tile_rows, side_limit).ok_or(too_large.clone())?;
        let _turn = gpu.take_memory_turn();
        let passes = match gpu.allocate(|| Passes::new(gpu, layout, tuning.workgroup_size)) {
            Err(GpuError::OutOfMemory) => return Err(too_large),
            passes => passes?,
        };
        Ok(Self {
            passes,
            tuning,
            // A kernel for one pair saves too little to be worth a wait for the compiler.
            kernels: tuning.kernels().filter(|kernel| !kernel.is_for_one_pair()).collect(),
            compiler: None,
            allowance: Allowance::ALONE,
            population: Population::default(),
            awake_tiles: None,
            blank_from: 0,
        })
    }

    /// Keeps submissions short enough for frames to be drawn between them.
    pub fn make_room_for_frames(&mut self) {
        // A software adapter draws with the cores that step, so slicing its work only adds to it.
        if !self.passes.gpu.is_software() {
            self.allowance = Allowance::BETWEEN_FRAMES;
        }
    }

    /// Readies the engine for a window: no step waits for a compiler, and frames fit between submissions.
    pub async fn share_with_frames(&mut self) -> Result<(), EngineError> {
        let gpu = self.passes.gpu.clone();
        self.make_room_for_frames();
        self.kernels.retain(|kernel| kernel.depth == 1);
        self.warm_up().await?;
        // The device keeps these, so that the first drop and the first survey do not wait for them.
        gpu.guarded(|| drop((adding::pipelines(&gpu), survey::pipeline(&gpu))))?;
        if self.shape().size.area() > LARGEST_UNFUSED.area() {
            let deep = self.tuning.kernels().filter(|kernel| kernel.depth > 1);
            let variants = deep.map(|kernel| self.variant_of(kernel));
            self.compiler = Some(Compiler::start(gpu, variants.collect()));
        }
        Ok(())
    }

    /// The most generations that one sweep takes.
    #[cfg(feature = "desktop")]
    pub fn deepest_sweep(&self) -> u32 {
        self.kernels.iter().map(|kernel| kernel.depth).max().unwrap_or(1)
    }

    pub(super) fn textures(&self) -> &Arc<FieldTextures> {
        &self.passes.textures
    }

    fn front(&self) -> Side {
        self.textures().contents().front
    }

    /// Compiles now, rather than at its first use, every kernel that would serve some part of a schedule best.
    #[cfg(feature = "desktop")]
    pub async fn warm_up_for(&mut self, schedule: &[Rules]) -> Result<(), EngineError> {
        let all: Vec<_> = self.tuning.kernels().collect();
        let stretches = (0..schedule.len()).flat_map(|start| {
            let ends = start + 1..=schedule.len().min(start + LOOK_AHEAD);
            ends.map(move |end| &schedule[start..end])
        });
        let best: HashSet<_> = stretches
            .map(|rules| next_kernel(rules, &all, self.tuning.tile_rows))
            .collect();
        self.kernels = all
            .into_iter()
            .filter(|kernel| kernel.depth == 1 || best.contains(kernel))
            .collect();
        self.warm_up().await
    }

    async fn warm_up(&mut self) -> Result<(), EngineError> {
        for kernel in self.kernels.clone() {
            if self.admit(kernel).await? {
                self.passes.warm_up(kernel).await?;
            }
        }
        Ok(())
    }

    fn variant_of(&self, kernel: Kernel) -> Variant {
        self.tuning.variant(kernel, border_of(self.shape()))
    }

    /// Readies a kernel for the field, and says whether it may step it. This is the only way there, so that none is
    /// unchecked. One that is wrong, or cannot be compiled, gives way to the shallower ones.
    async fn admit(&mut self, kernel: Kernel) -> Result<bool, EngineError> {
        if self.passes.has(kernel) {
            return Ok(true);
        }
        let (variant, gpu) = (self.variant_of(kernel), self.passes.gpu.clone());
        let flaw = match variant.check_once(&gpu).await {
            Ok(()) if self.passes.compile(variant).await? => return Ok(true),
            Ok(()) => Flaw::CannotCompile(variant),
            Err(flaw) => flaw,
        };
        if kernel.depth == 1 {
            return Err(flaw.for_device(&gpu));
        }
        log::info!("{} {flaw}", gpu.name());
        self.kernels.retain(|&usable| usable != kernel);
        Ok(false)
    }

    async fn plan_with_admitted_kernels(
        &mut self,
        schedule: &[Rules],
        at_extinction: AtExtinction,
    ) -> Result<(Vec<Sweep>, u64), EngineError> {
        if let Some(compiler) = &self.compiler {
            self.kernels.extend(compiler.take_ready());
        }
        'planning: loop {
            let (sweeps, work) = self.plan(schedule, at_extinction);
            for sweep in &sweeps {
                if !self.admit(sweep.kernel).await? {
                    continue 'planning;
                }
            }
            return Ok((sweeps, work));
        }
    }

    /// As many sweeps as are likely to fit one submission, and their likely work. There is always one.
    fn plan(&self, mut schedule: &[Rules], at_extinction: AtExtinction) -> (Vec<Sweep>, u64) {
        let all_tiles = self.textures().layout.tile_count();
        let (mut sweeps, mut work, mut awake) = (Vec::new(), 0, self.awake_tiles);
        while !schedule.is_empty() && sweeps.len() < MOST_SWEEPS {
            let kernel = next_kernel(schedule, &self.kernels, self.tuning.tile_rows);
            if !kernel.lets_tiles_sleep() {
                awake = None;
            }
            // Listing tiles takes a little even when all of them sleep.
            let tiles = awake.map_or(all_tiles, |awake| awake + all_tiles / 512);
            let more = u64::from(tiles) * work_per_tile(kernel, self.tuning.tile_rows);
            if !sweeps.is_empty() && work + more > self.allowance.work() {
                break;
            }
            let (rules, rest) = schedule.split_at(kernel.depth as usize);
            let mut uniform = SweepUniform::new(self.front().after(sweeps.len()), rules, at_extinction);
            uniform.index = sweeps.len() as u32;
            let rouse = !kernel.lets_tiles_sleep()
                || sweeps.last().map_or(self.awake_tiles.is_none(), |last: &Sweep| {
                    !last.kernel.lets_tiles_sleep()
                });
            sweeps.push(Sweep { kernel, uniform, rouse });
            (schedule, work) = (rest, work + more);
        }
        (sweeps, work)
    }

    async fn run_batch(&mut self, sweeps: &[Sweep]) -> Result<SweepCounters, GpuError> {
        let started = self.passes.gpu.platform.now();
        let uniforms: Vec<_> = sweeps.iter().map(|sweep| sweep.uniform).collect();
        let mut encoder = self.passes.begin_batch(&uniforms);
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for sweep in sweeps {
            self.passes.list_tiles(&mut pass, &sweep.uniform, sweep.rouse);
            self.passes.step_all(&mut pass, &sweep.uniform, sweep.kernel);
        }
        drop(pass);
        let counters = self.passes.finish(encoder, || self.publish_after(sweeps)).await?;
        let work =
            |(sweep, tiles): (&Sweep, u32)| u64::from(tiles) * work_per_tile(sweep.kernel, self.tuning.tile_rows);
        self.allowance.learn(
            sweeps.iter().zip(counters.awake_count).map(work).sum(),
            self.passes.gpu.platform.now().since(started),
        );
        Ok(counters)
    }

    /// Runs a sweep that is too much for one submission. Frames between the slices show its source.
    async fn run_sliced(&mut self, sweep: &Sweep) -> Result<SweepCounters, GpuError> {
        let mut encoder = self.passes.begin_batch(&[sweep.uniform]);
        self.passes.list_tiles(
            &mut encoder.begin_compute_pass(&Default::default()),
            &sweep.uniform,
            sweep.rouse,
        );
        let mut counters = self
            .passes
            .finish(encoder, || {
                self.textures().publish(sweep.uniform.source(), Change::Jump)
            })
            .await?;
        let (awake, tile_work) = (
            counters.awake_count[0],
            work_per_tile(sweep.kernel, self.tuning.tile_rows),
        );
        let mut done = 0;
        while done < awake {
            let started = self.passes.gpu.platform.now();
            // Equal slices: a small last one would leave most of the device idle.
            let slices = (u64::from(awake - done) * tile_work).div_ceil(self.allowance.work()) as u32;
            let end = awake.min(
                done + (awake - done)
                    .div_ceil(slices)
                    .next_multiple_of(self.tuning.workgroup_size),
            );
            counters = self
                .passes
                .finish(self.passes.step_slice(sweep.uniform, sweep.kernel, done..end), || ())
                .await?;
            self.allowance.learn(
                u64::from(end - done) * tile_work,
                self.passes.gpu.platform.now().since(started),
            );
            done = end;
        }
        self.publish_after(std::slice::from_ref(sweep));
        Ok(counters)
    }

    fn publish_after(&self, sweeps: &[Sweep]) {
        if let Some(last) = sweeps.last() {
            let change = if last.kernel.depth == 1 {
                Change::OneStep
            } else {
                Change::Jump
            };
            self.textures().publish(last.uniform.source().other(), change);
        }
    }
}

/// These are the methods of [`Engine`](super::Engine).
impl GpuEngine {
    pub fn shape(&self) -> Shape {
        self.textures().layout.shape
    }

    pub fn population(&self) -> Population {
        self.population
    }

    pub async fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if schedule.is_empty() || at_extinction.stops(self.population) {
            return Ok(0);
        }
        self.blank_from = u32::MAX;
        let (mut sweeps, work) = self.plan_with_admitted_kernels(schedule, at_extinction).await?;
        let counters = if work > self.allowance.work() {
            self.run_sliced(&sweeps[0]).await?
        } else {
            self.run_batch(&sweeps).await?
        };
        if counters.halted_at != 0 {
            sweeps.truncate(counters.halted_at as usize);
            self.publish_after(&sweeps);
        }
        let last = &sweeps[sweeps.len() - 1];
        let mut done: usize = sweeps.iter().map(|sweep| sweep.kernel.depth as usize).sum();
        self.population = counters.population(self.front());
        let extinct = at_extinction.stops(self.population);
        self.awake_tiles = (last.kernel.lets_tiles_sleep() && !extinct).then(|| counters.awake_count[sweeps.len() - 1]);

        // A colour never returns, so it died out somewhere in the last sweep, whose source is intact.
        if extinct && last.kernel.depth > 1 {
            self.textures().publish(last.uniform.source(), Change::Jump);
            self.population = counters.population(self.front());
            done -= last.kernel.depth as usize;
            for rules in &schedule[done..done + last.kernel.depth as usize] {
                done += Box::pin(self.advance(&[*rules], at_extinction)).await?;
            }
        }
        Ok(done)
    }

    pub async fn read_rows(&mut self, rows: Range<u32>) -> Result<Vec<Word>, EngineError> {
        Ok(self.textures().read(&self.passes.gpu, rows).await?)
    }

    pub async fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        let front = self.front().index();
        let tiles_in_band = self.shape().words_per_row() * (CENSUS_ROWS / self.tuning.tile_rows) as usize;
        let count_band = |tiles: &[[u32; 2]]| tiles.iter().map(|sides| tile_population(sides[front])).sum();
        Ok(self
            .passes
            .read_tile_counts()
            .await?
            .chunks(tiles_in_band)
            .map(count_band)
            .collect())
    }

    pub async fn survey(&mut self) -> Result<Survey, EngineError> {
        Ok(survey::survey(self.textures()).await?)
    }

    pub async fn run(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        let mut done = 0;
        while done < schedule.len() && !at_extinction.stops(self.population) {
            done += self.advance(&schedule[done..], at_extinction).await?;
        }
        Ok(done)
    }

    pub async fn read(&mut self) -> Result<Grid, EngineError> {
        let mut grid = Grid::try_new(self.shape())?;
        for rows in bands(self.shape(), self.shape().rows()) {
            copy_live(&self.read_rows(rows.clone()).await?, grid.rows_mut(rows));
        }
        Ok(grid)
    }
}
