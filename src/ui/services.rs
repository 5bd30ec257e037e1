//! What every screen may use.

use std::path::Path;
use std::sync::Arc;

use crate::engine::EngineChoice;
use crate::engine::device::Gpu;
use crate::game::Speed;
use crate::life::Random;
use crate::platform::{Cancel, Job, Platform};
use crate::play::files::{MatchSource, ReplayStore, SketchFolder};
use crate::play::sandbox::EngineMaker;
use crate::play::{Closing, EngineSource, Mode, Setup};
use crate::ui::render::Pipelines;
use crate::ui::shell::Shell;
use crate::ui::widgets::Toasts;

/// The machine, the shell, the device and the stores, which every screen shares.
pub struct Services {
    pub ctx: egui::Context,
    pub platform: Platform,
    pub shell: Box<dyn Shell>,
    pub toasts: Toasts,
    /// The device's pipelines for drawing, or `None` while one device makes way for the next.
    pub pipelines: Option<Arc<Pipelines>>,
    pub engine: EngineChoice,
    pub replays: ReplayStore,
    pub sketches: SketchFolder,
    pub random: Random,
    /// The end of the session before the one on show, which may still be saving.
    pub closing: Closing,
}

impl Services {
    pub fn gpu(&self) -> Option<&Gpu> {
        self.pipelines.as_ref().map(|pipelines| &pipelines.gpu)
    }

    /// Starts a job, and lends it the machine.
    pub fn start_job<T: Send + 'static>(
        &self,
        work: impl AsyncFnOnce(&Platform, &Cancel) -> T + Send + 'static,
    ) -> Job<T> {
        let platform = self.platform.clone();
        Job::start(&self.platform, async move |cancel| work(&platform, cancel).await)
    }

    /// Takes up a device. One that only draws leaves every field to the processor.
    pub fn attach_device(&mut self, pipelines: Pipelines) {
        if !pipelines.gpu.can_compute() && self.engine != EngineChoice::Reference {
            if self.engine == EngineChoice::Gpu {
                self.toasts
                    .add("there is no WebGPU here, so fields run on the processor");
            }
            self.engine = EngineChoice::Cpu;
        }
        self.pipelines = Some(Arc::new(pipelines));
    }

    pub fn engine_source(&self) -> Option<EngineSource> {
        Some(EngineSource::OnDevice(self.engine, self.gpu()?.clone()))
    }

    pub fn engine_maker(&self) -> EngineMaker {
        EngineMaker {
            choice: self.engine,
            gpu: self.gpu().cloned(),
        }
    }

    /// Hands the player a folder, and says where it is in case no file manager opens.
    pub fn show_folder(&mut self, contents: &str, folder: &Path) {
        self.shell.show_folder(folder);
        let text = match self.shell.page_address() {
            Some(_) => format!("your {contents} are saved as a download"),
            None => format!("your {contents} are in {}", folder.display()),
        };
        self.toasts.add(&text);
    }

    /// Gives the time by which the day's puzzles are chosen.
    pub fn today(&self) -> jiff::Timestamp {
        self.platform.date_and_time().timestamp()
    }

    /// Readies a match that is to be recorded. One that has no speed of its own gets `usual_speed`.
    pub fn setup_for(&mut self, source: MatchSource, usual_speed: Speed) -> Setup {
        Setup {
            mode: Mode::of(source.log.settings()),
            speed: source.speed.or(source.log.settings().speed).unwrap_or(usual_speed),
            recorder: Some(source.recorder.unwrap_or_else(|| self.replays.new_recorder())),
            seed: self.random.bits(),
            log: source.log,
            is_review: source.is_review,
        }
    }

    /// Gives a number that tells one match from all others. With `--seed`, the window's own numbers would come again.
    pub fn unique_number(&mut self) -> u64 {
        getrandom::u64().unwrap_or_else(|_| self.random.bits())
    }
}
