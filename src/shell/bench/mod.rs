//! Timing the engines on fixed workloads, beside a plain baseline shader.

mod baseline;
mod card;
mod played;
mod report;
mod trial;

use std::cell::Cell;
use std::time::{Duration, Instant};

pub use crate::shell::workload::Workload;
pub use card::CardReport;
pub use report::{Measurement, Report};
use trial::{Trial, WARM_UP};

use crate::engine::device::{Gpu, GpuError};
use crate::engine::gpu::GpuEngine;
use crate::engine::{Engine, EngineChoice, EngineError};
use crate::life::{Generation, Size};
use crate::platform::native::Wait;
use crate::play::PlayError;
use crate::shell::drivers::Drivers;

const USUAL_GENERATIONS: Generation = 500;
/// The longest that one run may take, unless its generations were asked for.
const PATIENCE: Duration = Duration::from_secs(3);
/// A bare benchmark starts no run that is likely to end later than this.
const DEADLINE_SECONDS: f64 = 50.0;

pub struct Options {
    pub size: Option<Size>,
    pub generations: Option<Generation>,
    pub workload: Option<Workload>,
    pub engine: EngineChoice,
    pub seed: u64,
}

impl Options {
    fn is_bare(&self) -> bool {
        self.size.is_none() && self.workload.is_none() && self.generations.is_none()
    }

    fn cases(&self) -> Vec<(Workload, Size)> {
        let is_reference = self.engine == EngineChoice::Reference;
        let size = self.size.or(is_reference.then_some(Size::square(512)));
        let workloads = self.workload.map_or(Workload::ALL.to_vec(), |workload| vec![workload]);
        let mut cases: Vec<_> = workloads
            .into_iter()
            .map(|workload| (workload, size.unwrap_or(workload.usual_size())))
            .collect();
        if self.is_bare() && !is_reference {
            // These fill a large GPU, and show what sleeping saves and how the cost of a cell grows.
            cases.extend([16_384, 32_768].map(|side| (Workload::Soup, Size::square(side))));
        }
        cases
    }
}

/// Measures every case that the options ask for. `progress` is told what is running and the share of it that is done.
pub fn run(options: &Options, drivers: &Drivers, progress: &dyn Fn(&str, f64)) -> Result<Report, PlayError> {
    let started = Instant::now();
    let mut report = Report::default();
    let gpu = match options.engine {
        EngineChoice::Gpu => Some(drivers.open_headless().map_err(EngineError::from)?),
        EngineChoice::Auto => drivers
            .open_headless()
            .map_err(|error| report.notices.push(error.to_string()))
            .ok(),
        EngineChoice::Cpu | EngineChoice::Reference => None,
    };
    report.adapter = gpu.as_ref().map_or_else(|| "none (CPU only)".into(), Gpu::name);
    let mut checking_rate = f64::INFINITY;
    for (workload, size) in options.cases() {
        // Verifying takes the CPU as many generations as the fastest engine ran.
        let checkable = (checking_rate * PATIENCE.as_secs_f64() / size.area() as f64) as Generation;
        let is_dense = matches!(workload, Workload::Soup | Workload::Power);
        let generations = options.generations.unwrap_or(if is_dense {
            checkable.clamp(28, USUAL_GENERATIONS)
        } else {
            USUAL_GENERATIONS
        });
        if options.is_bare()
            && is_dense
            && started.elapsed().as_secs_f64() + report.likely_seconds(size, checking_rate) > DEADLINE_SECONDS
        {
            report
                .notices
                .push(format!("left out {workload:?} on {size}, which would take too long here").to_lowercase());
            continue;
        }
        match run_case(
            options,
            drivers,
            gpu.as_ref(),
            (workload, size),
            generations,
            &mut report,
            progress,
        ) {
            Ok(rate) if is_dense && size.area() >= 1 << 24 => checking_rate = rate.unwrap_or(checking_rate),
            Ok(_) => {}
            // A match is drawn, so it needs an adapter whatever the engine.
            Err(PlayError::Engine(EngineError::Gpu(GpuError::NoAdapter(_)))) if options.workload.is_none() => report
                .notices
                .push("left out the match, which needs a graphics adapter to draw on".into()),
            Err(
                error @ (PlayError::OutOfMemory(_)
                | PlayError::Engine(EngineError::TooLargeForDevice(_) | EngineError::OutOfMemory(_))),
            ) if options.is_bare() => report.notices.push(error.to_string()),
            Err(error) => return Err(error),
        }
    }
    Ok(report)
}

/// Measures one workload on each engine, and gives the speed of its verification.
fn run_case(
    options: &Options,
    drivers: &Drivers,
    gpu: Option<&Gpu>,
    (workload, size): (Workload, Size),
    generations: Generation,
    report: &mut Report,
    progress: &dyn Fn(&str, f64),
) -> Result<Option<f64>, PlayError> {
    let stage = |engine: &str| {
        let label = format!("{workload:?} on {size}, {engine}").to_lowercase();
        progress(&label, 0.0);
        move |share| progress(&label, share)
    };
    let patience = if options.generations.is_some() {
        Duration::MAX
    } else {
        PATIENCE
    };
    let screen = match gpu {
        _ if workload != Workload::Match => None,
        Some(gpu) => Some(gpu.clone()),
        None => Some(drivers.open_headless().map_err(EngineError::from)?),
    };
    if let Some(screen) = &screen {
        report.adapter = screen.name();
    }
    let mut trial = Trial::new(workload, size, options.seed, generations, patience)?;
    if let Some(gpu) = gpu {
        // At four bytes a cell the baseline cannot hold the largest fields, and its speed does not depend on the size.
        let baseline_size = size.min(Size::square(if gpu.is_software() { 4096 } else { 8000 }));
        if workload != Workload::Sparse && !report.has_baseline(workload, baseline_size) {
            let progress = stage("baseline");
            report.add(
                Trial::new(workload, baseline_size, options.seed, generations, patience)?
                    .measure_baseline(gpu, &progress)?,
            );
        }
    }
    let shape = trial.start.shape();
    // Every workload's presses repeat sooner than this.
    let usual_rules = workload.presses(2 * WARM_UP).schedule(0..2 * WARM_UP);
    let deepest_sweep = Cell::new(None);
    let start = |choice: EngineChoice| -> Result<Engine, EngineError> {
        let (EngineChoice::Gpu, Some(gpu)) = (choice, gpu) else {
            return Ok(choice.start_without_gpu(shape)?.into());
        };
        let mut engine = GpuEngine::start(gpu, shape).wait()?;
        engine.warm_up_for(&usual_rules).wait()?;
        deepest_sweep.set(Some(engine.deepest_sweep()));
        if screen.is_some() {
            engine.make_room_for_frames();
        }
        Ok(engine.into())
    };
    let choices = match options.engine {
        EngineChoice::Auto if gpu.is_some() => vec![EngineChoice::Gpu, EngineChoice::Cpu],
        EngineChoice::Auto => vec![EngineChoice::Cpu],
        choice => vec![choice],
    };
    for choice in choices {
        let progress = stage(&format!("{choice:?}"));
        let measured = if let Some(screen) = &screen {
            trial.measure_match(screen, || start(choice), &progress)?
        } else {
            let mut engine = start(choice)?;
            engine.load(&trial.start).wait()?;
            trial.measure(engine, &progress)?
        };
        report.add(Measurement {
            deepest_sweep: deepest_sweep.take(),
            ..measured
        });
    }
    Ok(trial.checking_rate)
}

impl Report {
    /// How long a dense case would take, by the engines' speeds so far.
    fn likely_seconds(&self, size: Size, checking_rate: f64) -> f64 {
        let warm_up = size.area() as f64 * WARM_UP as f64;
        let first = |engine| self.results.iter().find(|result| result.engine == engine);
        let each = |result: &Measurement| {
            warm_up / result.cell_updates_per_second + 2.0 * warm_up / checking_rate + 1.5 * PATIENCE.as_secs_f64()
        };
        ["gpu", "cpu"].into_iter().filter_map(first).map(each).sum()
    }
}
