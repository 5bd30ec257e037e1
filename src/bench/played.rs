//! The `match` workload: the window's runner and renderer, off screen and with no cap on the speed.
//!
//! They take turns on one thread, and each waits for its work, so that the shares of the time add up.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::report::Played;
use super::trial::{Progress, Timing, Trial};
use crate::engine::{Engine, EngineError, FieldPicture};
use crate::game::{Act, Input, MatchLog, Preset, Settings, Speed, Start};
use crate::gpu::{Gpu, begin_drawing};
use crate::life::{Player, SparseGrid};
use crate::play::{Clock, PlayError, Purpose, Runner, Setup};
use crate::render::{
    FieldRenderer, Framing, Picture, Pipelines, Scene, Style, USUAL_REFRESH, USUAL_WINDOW, frame_interval,
};

const SCREEN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
/// What the bars above and below leave to the field.
const FIELD_HEIGHT: u32 = 600;

/// Where the time went.
#[derive(Default)]
pub struct Tally {
    stepping: Duration,
    summarising: Duration,
    drawing: Duration,
    pictures: u32,
}

impl Tally {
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
    picture: Picture,
    screen: wgpu::TextureView,
}

impl OffScreen {
    fn show(&mut self, runner: &mut Runner, tally: &mut Tally) -> Result<(), PlayError> {
        let started = Instant::now();
        let generation = runner.view().generation;
        let Some(engine) = runner.shown_engine() else { return Ok(()) };
        let size = engine.shape().size;
        let cells_per_pixel = f64::max(
            f64::from(size.width) / f64::from(USUAL_WINDOW[0]),
            f64::from(size.height) / f64::from(FIELD_HEIGHT),
        );
        let pixels = [size.width, size.height].map(|cells| (f64::from(cells) / cells_per_pixel).ceil() as u32);
        self.picture.wanted =
            Some(Scene { framing: Framing { pixels, origin: [0.0; 2], cells_per_pixel }, style: Style::default() });
        let field = FieldPicture { generation, snapshot: engine.snapshot()? };
        let edition = self.renderer.summarise(&field, &mut [&mut self.picture], started)?;
        self.gpu.finish(self.gpu.encoder()).map_err(EngineError::from)?;
        tally.summarising += started.elapsed();

        let started = Instant::now();
        self.renderer.draw(&field, &edition, &mut [&mut self.picture], started).map_err(EngineError::from)?;
        let mut encoder = self.gpu.encoder();
        let mut pass = begin_drawing(&mut encoder, &self.screen, wgpu::Color::BLACK);
        pass.set_viewport(0.0, 0.0, pixels[0].min(USUAL_WINDOW[0]) as f32, pixels[1] as f32, 0.0, 1.0);
        self.picture.present(&mut pass);
        drop(pass);
        self.gpu.finish(encoder).map_err(EngineError::from)?;
        tally.drawing += started.elapsed();
        tally.pictures += 1;
        Ok(())
    }
}

/// Plays the trial's match from its start, for this many generations or until `patience` runs out.
/// Gives the checksum of the last field too.
pub fn play(
    trial: &Trial,
    gpu: &Gpu,
    engine: Box<dyn Engine>,
    limits: Timing,
    tally: &mut Tally,
    progress: Progress<'_>,
) -> Result<(Timing, u32), PlayError> {
    // A sandbox has no countdown, and goes on if a colour dies out on a tiny field.
    let settings = Settings {
        shape: trial.start.shape(),
        limit: Some(limits.generations),
        sandbox: true,
        ..Preset::Huge.settings()
    };
    let log = MatchLog::new(settings, Start::Field(Arc::new(SparseGrid::from_grid(&trial.start)?)));
    let mut runner =
        Runner::new(Setup { log, purpose: Purpose::Play, recorder: None, speed: Speed::Unlimited, seed: 0 });
    runner.give_engine(engine);
    let clock = Clock::start();
    while runner.shown_engine().is_none() {
        runner.tick(clock.now())?;
    }
    let mut window = OffScreen {
        gpu: gpu.clone(),
        renderer: FieldRenderer::new(Arc::new(Pipelines::new(gpu, SCREEN_FORMAT))),
        picture: Picture::default(),
        screen: gpu.render_texture("screen", USUAL_WINDOW, SCREEN_FORMAT),
    };
    window.show(&mut runner, &mut Tally::default())?;
    runner.submit(Input::before_play(Player::Red, Act::Play));
    for &press in trial.presses.up_to(limits.generations) {
        runner.submit(Input::from(press));
    }

    let started = Instant::now();
    let mut next_picture = started;
    let interval = frame_interval(gpu.kind(), USUAL_REFRESH, 1.0);
    loop {
        let tick = Instant::now();
        runner.tick(clock.now())?;
        tally.stepping += tick.elapsed();
        let is_over = runner.game().ending().is_some() || started.elapsed() >= limits.time;
        if is_over || Instant::now() >= next_picture {
            next_picture = Instant::now().max(next_picture + interval);
            window.show(&mut runner, tally)?;
        }
        let reached = Timing { generations: runner.game().generation, time: started.elapsed() };
        progress(reached.share_of(limits));
        if let Some(engine) = runner.engine().filter(|_| is_over) {
            return Ok((reached, engine.checksum()?));
        }
    }
}
