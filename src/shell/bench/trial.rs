//! Timing one engine on one field, and verifying what it computed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::baseline::Baseline;
use super::{Measurement, Workload};
use crate::engine::device::Gpu;
use crate::engine::{AtExtinction, Engine, EngineError, LONGEST_BATCH, cpu};
use crate::game::Presses;
use crate::life::{Generation, Grid, Point, Shape, Size, reference};
use crate::platform::native::Wait;

/// Generations before the clock starts.
pub const WARM_UP: Generation = 32;
/// How long the baseline is timed. The baseline does the same work whatever the cells are, so a short run tells its
/// speed.
const BASELINE_TIME: Duration = Duration::from_secs(2);
/// The shortest timing. A shorter run is repeated, so that a fast GPU gives a steady figure.
const SHORTEST_TIMING: Duration = Duration::from_millis(500);
/// The generations in one batch of the second opinion. It is a prime, so that it never fuses the same ones as a timed
/// run.
const CHECKING_BATCH: Generation = 19;

/// A function that is told the share of a run that is done.
pub type ReportProgress<'a> = &'a dyn Fn(f64);

/// How far a run got, or how far it may go.
#[derive(Clone, Copy)]
pub struct Timing {
    pub generations: Generation,
    pub time: Duration,
}

impl Timing {
    pub fn share_of(self, limits: Self) -> f64 {
        (self.generations as f64 / limits.generations as f64).max(self.time.div_duration_f64(limits.time))
    }

    /// The mean over as many repeats of the same generations as make half a second.
    pub fn steadied<E>(self, mut repeat: impl FnMut(Self) -> Result<Self, E>) -> Result<Self, E> {
        let mut total = self.time;
        let mut runs = 1;
        while total < SHORTEST_TIMING {
            total += repeat(Self {
                time: Duration::MAX,
                ..self
            })?
            .time;
            runs += 1;
        }
        Ok(Self {
            time: total / runs,
            ..self
        })
    }
}

pub struct Trial {
    workload: Workload,
    pub start: Grid,
    pub presses: Presses,
    pub limits: Timing,
    /// The right checksums, by generation. `None` if the CPU engine disagrees with the reference.
    known: HashMap<Generation, Option<u32>>,
    /// How fast the last verification ran, in cell updates a second.
    pub checking_rate: Option<f64>,
}

impl Trial {
    /// Makes a workload's field. Runs end after `generations`, or sooner if `patience` runs out.
    pub fn new(
        workload: Workload,
        size: Size,
        seed: u64,
        generations: Generation,
        patience: Duration,
    ) -> Result<Self, EngineError> {
        let (start, presses) = (workload.field(size, seed)?, workload.presses(WARM_UP + generations));
        Ok(Self {
            workload,
            start,
            presses,
            limits: Timing {
                generations,
                time: patience,
            },
            known: HashMap::new(),
            checking_rate: None,
        })
    }

    fn run(&self, engine: &mut Engine, from: Generation, to: Generation, batch: Generation) -> Result<(), EngineError> {
        let mut starts = (from..to).step_by(batch as usize);
        starts.try_for_each(|start| {
            let schedule = self.presses.schedule(start..to.min(start + batch));
            engine.run(&schedule, AtExtinction::CarryOn).wait().map(drop)
        })
    }

    /// Times a run up to its limits. `step` takes steps from a generation and says how many, once they are finished.
    fn time(
        limits: Timing,
        progress: ReportProgress<'_>,
        mut step: impl FnMut(Generation, Generation) -> Result<usize, EngineError>,
    ) -> Result<Timing, EngineError> {
        let started = Instant::now();
        let mut done = Timing {
            generations: 0,
            time: Duration::ZERO,
        };
        while done.generations < limits.generations && done.time < limits.time {
            done.generations += step(WARM_UP + done.generations, limits.generations - done.generations)? as Generation;
            done.time = started.elapsed();
            progress(done.share_of(limits));
        }
        Ok(done)
    }

    fn warmed_field(&self, generations: Generation) -> Result<Grid, EngineError> {
        let mut engine = Engine::from(cpu::start_with(&self.start)?);
        self.run(&mut engine, 0, generations, WARM_UP)?;
        engine.read().wait()
    }

    /// Times and verifies an engine, which must hold `start`.
    pub fn measure(&mut self, mut engine: Engine, progress: ReportProgress<'_>) -> Result<Measurement, EngineError> {
        self.run(&mut engine, 0, WARM_UP, WARM_UP)?;
        let time = |engine: &mut Engine, limits| {
            Self::time(limits, progress, |from, left| {
                let schedule = self
                    .presses
                    .schedule(from..from + left.min(LONGEST_BATCH as Generation));
                engine.advance(&schedule, AtExtinction::CarryOn).wait()
            })
        };
        let first = time(&mut engine, self.limits)?;
        let warmed = (first.time < SHORTEST_TIMING)
            .then(|| self.warmed_field(WARM_UP))
            .transpose()?;
        let timing = first.steadied(|limits| {
            warmed.iter().try_for_each(|warmed| engine.load(warmed).wait())?;
            time(&mut engine, limits)
        })?;
        let (name, checksum) = (engine.kind().id(), engine.checksum().wait()?);
        drop((engine, warmed));
        self.conclude(name, timing, WARM_UP + timing.generations, checksum)
    }

    pub fn measure_baseline(&mut self, gpu: &Gpu, progress: ReportProgress<'_>) -> Result<Measurement, EngineError> {
        let warmed = self.warmed_field(WARM_UP - 1)?;
        let mut baseline = Baseline::new(gpu, self.start.shape())?;
        let mut time = |limits| {
            baseline.load(&warmed)?;
            let started = Instant::now();
            baseline.run(&self.presses.schedule(WARM_UP - 1..WARM_UP))?;
            let is_slow = started.elapsed() > Duration::from_millis(100) && gpu.is_software();
            let batch = if is_slow {
                1
            } else {
                Baseline::LONGEST_BATCH as Generation
            };
            Self::time(limits, progress, |from, left| {
                let schedule = self.presses.schedule(from..from + left.min(batch));
                Ok(baseline.run(&schedule).map(|()| schedule.len())?)
            })
        };
        let timing = time(Timing {
            time: BASELINE_TIME,
            ..self.limits
        })?
        .steadied(time)?;
        let checksum = crc32fast::hash(bytemuck::cast_slice(baseline.read()?.words()));
        self.conclude("baseline", timing, WARM_UP + timing.generations, checksum)
    }

    /// Verifies a run by the checksum of its field at `reached`, and gives its figures.
    pub fn conclude(
        &mut self,
        engine: &'static str,
        timing: Timing,
        reached: Generation,
        checksum: u32,
    ) -> Result<Measurement, EngineError> {
        let size = self.start.size();
        if !self.known.contains_key(&reached) {
            let started = Instant::now();
            let expected = self.second_opinion(reached)?;
            self.known.insert(reached, expected);
            self.checking_rate = Some(size.area() as f64 * reached as f64 / started.elapsed().as_secs_f64());
        }
        let (generations, seconds) = (timing.generations, timing.time.as_secs_f64());
        Ok(Measurement {
            engine,
            workload: self.workload,
            width: size.width,
            height: size.height,
            generations,
            seconds,
            generations_per_second: generations as f64 / seconds,
            cell_updates_per_second: size.area() as f64 * generations as f64 / seconds,
            times_baseline: None,
            verified: self.known[&reached] == Some(checksum),
            deepest_sweep: None,
            played: None,
        })
    }

    /// The checksum from a separate run of the CPU engine, itself held to the reference step
    /// through the warm-up, on a window across the corner where all four edges meet.
    fn second_opinion(&self, generation: Generation) -> Result<Option<u32>, EngineError> {
        const SIDE: u32 = 128;
        let mut engine = Engine::from(cpu::start_with(&self.start)?);
        let checked = WARM_UP.min(generation);
        self.run(&mut engine, 0, checked, CHECKING_BATCH)?;
        let margin = WARM_UP as u32;
        let corner = Point::default().corner_of(Size::square(SIDE));
        let cone = self.start.crop(
            corner.offset(-i64::from(margin), -i64::from(margin)),
            Shape::plane(Size::square(SIDE + 2 * margin)),
        );
        let cone = reference::after(&cone, &self.presses.schedule(0..checked));

        let field = self.start.shape();
        let mut row = Grid::new(Shape::torus(Size::new(field.size.width, 1)));
        for y in 0..SIDE {
            let field_y = (corner.y + i64::from(y)).rem_euclid(field.size.height.into()) as u32;
            row.words_mut()
                .copy_from_slice(&engine.read_rows(field_y..field_y + 1).wait()?);
            let line = Shape::plane(Size::new(SIDE, 1));
            if row.crop(corner, line) != cone.crop(Point::default().offset(margin, margin + y), line) {
                return Ok(None);
            }
        }
        self.run(&mut engine, checked, generation, CHECKING_BATCH)?;
        engine.checksum().wait().map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_timing_is_the_mean_of_repeats_that_make_half_a_second() {
        let lasting = |milliseconds| Timing {
            generations: 9,
            time: Duration::from_millis(milliseconds),
        };
        let mut repeats = [200, 300, 1000].into_iter();
        let steadied = lasting(100)
            .steadied(|_| repeats.next().map(lasting).ok_or(()))
            .unwrap();
        assert_eq!((steadied.generations, steadied.time), (9, Duration::from_millis(200)));
    }

    #[test]
    fn a_wrong_field_is_not_verified() {
        let size = Size::new(100, 70);
        let mut trial = Trial::new(Workload::Power, size, 1, 20, Duration::MAX).unwrap();
        let right = cpu::start_with(&trial.start).unwrap();
        assert!(trial.measure(right.into(), &|_| ()).unwrap().verified);
        let wrong = cpu::start_with(&trial.start.crop(Point::default(), Shape::plane(size))).unwrap();
        assert!(!trial.measure(wrong.into(), &|_| ()).unwrap().verified);
    }
}
