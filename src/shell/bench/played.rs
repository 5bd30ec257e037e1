//! The `match` workload: the window's runner and renderer, off screen and with no cap on the speed.
//!
//! They take turns on one thread, and each waits for its work, so that the shares of the time add up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Measurement;
use super::report::Played;
use super::trial::{ReportProgress, Timing, Trial};
use crate::engine::device::{Gpu, begin_drawing};
use crate::engine::{Engine, EngineError, FieldPicture};
use crate::game::{Act, Input, MatchLog, Preset, Settings, Speed, Start};
use crate::life::{Cell, Player, SparseGrid};
use crate::platform::native::Wait;
use crate::play::{Mode, PlayError, Runner, Setup, View};
use crate::ui::render::{
    CLOSE_CELL, FieldRenderer, Framing, Picture, Pipelines, Scene, Style, USUAL_REFRESH, USUAL_WINDOW, frame_interval,
};

const SCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// The pixels that the bars above and below leave to the field.
const FIELD_HEIGHT: u32 = 600;

const CLOSE_UP_SIDE: u32 = 228;

/// How a match's time divides into stepping, summarising and drawing.
#[derive(Default)]
struct TimeSpent {
    stepping: Duration,
    summarising: Duration,
    drawing: Duration,
    pictures: u32,
}

impl TimeSpent {
    pub fn shares(&self) -> Played {
        let total = self.stepping + self.summarising + self.drawing;
        Played {
            pictures_per_second: f64::from(self.pictures) / total.as_secs_f64(),
            stepping_share: self.stepping.div_duration_f64(total),
            summarising_share: self.summarising.div_duration_f64(total),
            drawing_share: self.drawing.div_duration_f64(total),
        }
    }
}

struct OffScreen {
    gpu: Gpu,
    renderer: FieldRenderer,
    /// The whole field, and the close-ups.
    pictures: [Picture; 3],
    screen: wgpu::TextureView,
}

fn close_up_of(front: Cell) -> Scene {
    let origin = [front.x, front.y].map(|middle| f64::from(middle) - f64::from(CLOSE_UP_SIDE) / CLOSE_CELL / 2.0);
    let framing = Framing {
        pixels: [CLOSE_UP_SIDE; 2],
        origin,
        cells_per_pixel: 1.0 / CLOSE_CELL,
    };
    Scene {
        framing,
        style: Style::default(),
    }
}

impl OffScreen {
    fn show(&mut self, runner: &mut Runner, spent: &mut TimeSpent) -> Result<(), PlayError> {
        let started = Instant::now();
        let now = self.gpu.platform.now();
        let View { generation, land, .. } = runner.view();
        let Some(engine) = runner.shown_engine() else {
            return Ok(());
        };
        let size = engine.shape().size;
        let cells_per_pixel = f64::max(
            f64::from(size.width) / f64::from(USUAL_WINDOW[0]),
            f64::from(size.height) / f64::from(FIELD_HEIGHT),
        );
        let pixels = [size.width, size.height].map(|cells| (f64::from(cells) / cells_per_pixel).ceil() as u32);
        let style = Style {
            land: land.as_ref().map(|map| map.edition),
            ..Style::default()
        };
        let whole = Scene {
            framing: Framing {
                pixels,
                origin: [0.0; 2],
                cells_per_pixel,
            },
            style,
        };
        let fronts = land.iter().flat_map(|map| &map.fronts).map(|&front| close_up_of(front));
        for (picture, scene) in self.pictures.iter_mut().zip([whole].into_iter().chain(fronts)) {
            picture.wanted = Some(scene);
        }
        if let Some(map) = &land {
            self.renderer.show_land(map).map_err(EngineError::from)?;
        }
        let field = FieldPicture {
            generation,
            snapshot: engine.snapshot()?,
        };
        let edition = self.renderer.summarise(&field, &mut self.pictures.each_mut(), now)?;
        self.gpu.finish(self.gpu.encoder()).wait().map_err(EngineError::from)?;
        spent.summarising += started.elapsed();

        let started = Instant::now();
        self.renderer
            .draw(&field, &edition, &mut self.pictures.each_mut(), now)
            .map_err(EngineError::from)?;
        let mut encoder = self.gpu.encoder();
        let mut pass = begin_drawing(&mut encoder, &self.screen, wgpu::Color::BLACK);
        for picture in &self.pictures {
            if let Some(Scene {
                framing: Framing {
                    pixels: [width, height],
                    ..
                },
                ..
            }) = picture.wanted
            {
                pass.set_viewport(0.0, 0.0, width.min(USUAL_WINDOW[0]) as f32, height as f32, 0.0, 1.0);
                picture.present(&mut pass);
            }
        }
        drop(pass);
        self.gpu.finish(encoder).wait().map_err(EngineError::from)?;
        spent.drawing += started.elapsed();
        spent.pictures += 1;
        Ok(())
    }
}

/// Plays the trial's match from its start, for this many generations or until `patience` runs out.
/// Gives the checksum of the last field too.
fn play(
    trial: &Trial,
    gpu: &Gpu,
    engine: Engine,
    limits: Timing,
    spent: &mut TimeSpent,
    progress: ReportProgress<'_>,
) -> Result<(Timing, u32), PlayError> {
    // An open-ended match has no countdown, and goes on if a colour dies out on a tiny field.
    let settings = Settings {
        shape: trial.start.shape(),
        limit: Some(limits.generations),
        is_open_ended: true,
        ..Preset::Huge.settings()
    };
    let log = MatchLog::new(settings, Start::Field(Arc::new(SparseGrid::from_grid(&trial.start)?)));
    let mut runner = Runner::new(Setup {
        speed: Speed::Unlimited,
        ..Setup::of(log, Mode::Free)
    });
    runner.give_engine(engine);
    let clock = &gpu.platform;
    while runner.shown_engine().is_none() {
        runner.tick(clock.now()).wait()?;
    }
    let mut window = OffScreen {
        gpu: gpu.clone(),
        renderer: FieldRenderer::new(Arc::new(Pipelines::new(gpu, SCREEN_FORMAT))),
        pictures: Default::default(),
        screen: gpu.render_texture("screen", USUAL_WINDOW, SCREEN_FORMAT),
    };
    window.show(&mut runner, &mut TimeSpent::default())?;
    runner.submit(Input::before_play(Player::Red, Act::Play));
    for &press in trial.presses.up_to(limits.generations) {
        runner.submit(Input::from(press));
    }

    let started = Instant::now();
    let mut next_picture = started;
    let interval = frame_interval(gpu.kind(), USUAL_REFRESH, 1.0);
    loop {
        let tick = Instant::now();
        runner.tick(clock.now()).wait()?;
        spent.stepping += tick.elapsed();
        let is_over = runner.game().ending().is_some() || started.elapsed() >= limits.time;
        if is_over || Instant::now() >= next_picture {
            next_picture = Instant::now().max(next_picture + interval);
            window.show(&mut runner, spent)?;
        }
        let reached = Timing {
            generations: runner.game().generation,
            time: started.elapsed(),
        };
        progress(reached.share_of(limits));
        if let Some(engine) = runner.engine()
            && is_over
        {
            return Ok((reached, engine.checksum().wait()?));
        }
    }
}

impl Trial {
    /// Times a match as the window plays it, on engines that `start` gives.
    pub fn measure_match(
        &mut self,
        gpu: &Gpu,
        start: impl Fn() -> Result<Engine, EngineError>,
        progress: ReportProgress<'_>,
    ) -> Result<Measurement, PlayError> {
        let mut spent = TimeSpent::default();
        let engine = start()?;
        let name = engine.kind().id();
        let (first, checksum) = play(self, gpu, engine, self.limits, &mut spent, progress)?;
        let timing = first
            .steadied(|limits| play(self, gpu, start()?, limits, &mut spent, progress).map(|(timing, _)| timing))?;
        Ok(Measurement {
            played: Some(spent.shares()),
            ..self.conclude(name, timing, timing.generations, checksum)?
        })
    }
}
