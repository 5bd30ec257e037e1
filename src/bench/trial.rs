//! Timing one engine on one field, and verifying what it computed.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::baseline::Baseline;
use super::{Measurement, Workload};
use crate::engine::{AtExtinction, Engine, EngineError, LONGEST_BATCH, cpu};
use crate::game::Presses;
use crate::gpu::Gpu;
use crate::life::{Generation, Grid, Point, Shape, Size, reference};

/// Generations before the clock starts.
pub const WARM_UP: Generation = 32;
/// The baseline does the same work whatever the cells are, so a short run tells its speed.
const BASELINE_TIME: Duration = Duration::from_secs(2);
/// A prime, so that the second opinion never fuses the same generations as a timed run.
const CHECKING_BATCH: Generation = 19;

/// Told the share of a run that is done.
pub type Progress<'a> = &'a dyn Fn(f64);

pub struct Trial {
    workload: Workload,
    pub start: Grid,
    presses: Presses,
    generations: Generation,
    patience: Duration,
    /// The right checksums, by generation. `None` if the CPU engine disagrees with the reference.
    known: HashMap<Generation, Option<u32>>,
    /// How fast the last verification ran, in cell updates a second.
    pub checking_rate: Option<f64>,
}

impl Trial {
    /// Runs end after `generations`, or sooner if `patience` runs out.
    pub fn new(
        workload: Workload,
        size: Size,
        seed: u64,
        generations: Generation,
        patience: Duration,
    ) -> Result<Self, EngineError> {
        let (start, presses) = (workload.field(size, seed)?, workload.presses(WARM_UP + generations));
        Ok(Self { workload, start, presses, generations, patience, known: HashMap::new(), checking_rate: None })
    }

    fn run(
        &self,
        engine: &mut dyn Engine,
        from: Generation,
        to: Generation,
        batch: Generation,
    ) -> Result<(), EngineError> {
        let mut starts = (from..to).step_by(batch as usize);
        starts.try_for_each(|start| {
            engine.run(&self.presses.schedule(start..to.min(start + batch)), AtExtinction::CarryOn).map(drop)
        })
    }

    /// `step` takes steps from a generation and says how many, once they are finished.
    fn time(
        &self,
        patience: Duration,
        progress: Progress<'_>,
        mut step: impl FnMut(Generation, Generation) -> Result<usize, EngineError>,
    ) -> Result<(Generation, f64), EngineError> {
        let (started, mut done) = (Instant::now(), 0);
        while done < self.generations && started.elapsed() < patience {
            done += step(WARM_UP + done, self.generations - done)? as Generation;
            progress(
                (done as f64 / self.generations as f64).max(started.elapsed().as_secs_f64() / patience.as_secs_f64()),
            );
        }
        Ok((done, started.elapsed().as_secs_f64()))
    }

    /// The engine holds `start`.
    pub fn measure(&mut self, mut engine: Box<dyn Engine>, progress: Progress<'_>) -> Result<Measurement, EngineError> {
        self.run(&mut *engine, 0, WARM_UP, WARM_UP)?;
        let timing = self.time(self.patience, progress, |from, left| {
            engine.advance(
                &self.presses.schedule(from..from + left.min(LONGEST_BATCH as Generation)),
                AtExtinction::CarryOn,
            )
        })?;
        let (name, checksum) = (engine.kind().id(), engine.checksum()?);
        drop(engine);
        self.conclude(name, timing, checksum)
    }

    pub fn measure_baseline(&mut self, gpu: &Gpu, progress: Progress<'_>) -> Result<Measurement, EngineError> {
        let mut warmed = cpu::start_with(&self.start)?;
        self.run(&mut *warmed, 0, WARM_UP - 1, WARM_UP)?;
        let mut baseline = Baseline::new(gpu, self.start.shape())?;
        baseline.load(&warmed.read()?)?;
        let started = Instant::now();
        baseline.run(&self.presses.schedule(WARM_UP - 1..WARM_UP))?;
        let batch = if started.elapsed() > Duration::from_millis(100) && gpu.is_software() {
            1
        } else {
            Baseline::LONGEST_BATCH as Generation
        };
        let timing = self.time(BASELINE_TIME, progress, |from, left| {
            let schedule = self.presses.schedule(from..from + left.min(batch));
            Ok(baseline.run(&schedule).map(|()| schedule.len())?)
        })?;
        let checksum = crc32fast::hash(bytemuck::cast_slice(baseline.read()?.words()));
        self.conclude("baseline", timing, checksum)
    }

    fn conclude(
        &mut self,
        engine: &'static str,
        (generations, seconds): (Generation, f64),
        checksum: u32,
    ) -> Result<Measurement, EngineError> {
        if !self.known.contains_key(&generations) {
            let started = Instant::now();
            let expected = self.second_opinion(WARM_UP + generations)?;
            self.known.insert(generations, expected);
            self.checking_rate = Some(
                self.start.size().area() as f64 * (WARM_UP + generations) as f64 / started.elapsed().as_secs_f64(),
            );
        }
        let size = self.start.size();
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
            verified: self.known[&generations] == Some(checksum),
        })
    }

    /// The checksum from a separate run of the CPU engine, itself held to the reference step
    /// through the warm-up, on a window across the corner where all four edges meet.
    fn second_opinion(&self, generation: Generation) -> Result<Option<u32>, EngineError> {
        const SIDE: u32 = 128;
        let mut engine = cpu::start_with(&self.start)?;
        self.run(&mut *engine, 0, WARM_UP, CHECKING_BATCH)?;
        let margin = WARM_UP as u32;
        let corner = Point::default().corner_of(Size::square(SIDE));
        let cone = self
            .start
            .crop(corner.offset(-i64::from(margin), -i64::from(margin)), Shape::plane(Size::square(SIDE + 2 * margin)));
        let cone =
            self.presses.schedule(0..WARM_UP).into_iter().fold(cone, |grid, rules| reference::next_grid(&grid, rules));

        let field = self.start.shape();
        let mut row = Grid::new(Shape::torus(Size::new(field.size.width, 1)));
        for y in 0..SIDE {
            let field_y = (corner.y + i64::from(y)).rem_euclid(field.size.height.into()) as u32;
            row.words_mut().copy_from_slice(&engine.read_rows(field_y..field_y + 1)?);
            let line = Shape::plane(Size::new(SIDE, 1));
            if row.crop(corner, line) != cone.crop(Point::default().offset(margin, margin + y), line) {
                return Ok(None);
            }
        }
        self.run(&mut *engine, WARM_UP, generation, CHECKING_BATCH)?;
        engine.checksum().map(Some)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_field_is_not_verified() {
        let size = Size::new(100, 70);
        let mut trial = Trial::new(Workload::Power, size, 1, 20, Duration::MAX).unwrap();
        let right = cpu::start_with(&trial.start).unwrap();
        assert!(trial.measure(right, &|_| ()).unwrap().verified);
        let wrong = cpu::start_with(&Workload::Power.field(size, 2).unwrap()).unwrap();
        assert!(!trial.measure(wrong, &|_| ()).unwrap().verified);
    }
}
