//! The task that drives a sandbox, so that no frame waits for a step or a disk.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_channel::{Receiver, Sender};
use futures_lite::FutureExt;
use futures_lite::future::{poll_once, yield_now};

use super::autosave::Autosave;
use super::edit::read_area;
use super::view::{Command, SandboxView};
use super::workbench::{EngineMaker, Failure, Workbench};
use crate::engine::{EngineError, FieldPicture};
use crate::game::Settings;
use crate::game::sketch::{About, Sketch};
use crate::life::{Area, Generation, SparseGrid};
use crate::platform::{Moment, Platform, Wake};
use crate::play::runner::Pacer;
use crate::sync::lock;

/// While the field runs, the screen is told no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_millis(15);
/// The whole field is noted after this much stepping, which is then the most that a step back takes.
const SHORTEST_NOTE_INTERVAL: Duration = Duration::from_millis(200);
/// Where noting it takes long, this many times as long goes into stepping first.
const NOTE_REST: u32 = 20;

pub enum Mail {
    Command(Command),
    Engines(EngineMaker),
    CopySketch(Sender<Sketch>),
    CopyArea(Area, Sender<SparseGrid>),
    /// It is answered once all earlier commands are saved, or have failed to be.
    Save(Sender<()>),
}

/// The latest that a sandbox has to show.
#[derive(Clone)]
pub struct SandboxFrame {
    pub view: Arc<SandboxView>,
    pub picture: Option<FieldPicture>,
    /// Why the sandbox cannot go on, if it cannot.
    pub failure: Option<String>,
}

pub struct SandboxTask {
    pub workbench: Workbench,
    pub about: Arc<About>,
    pub autosave: Autosave,
    pub pacer: Pacer,
    pub pause_at: Option<Generation>,
    pub inbox: Receiver<Mail>,
    pub notices: Sender<String>,
    pub frame: Arc<Mutex<SandboxFrame>>,
    pub platform: Platform,
    pub commands_done: u64,
    /// The stepping that is still to be done before the field is noted again.
    pub until_note: Duration,
}

impl SandboxTask {
    /// Runs until the handle hangs up or something fails. Either way the work is saved.
    pub async fn serve(mut self) {
        let result = std::panic::AssertUnwindSafe(self.run()).catch_unwind().await;
        let failure = match result {
            Ok(result) => result.err().map(|error| error.to_string()),
            Err(_) => Some("the sandbox stopped because of a fault in the program".into()),
        };
        if failure.is_some() {
            self.workbench.lose_device();
        }
        if let Err(error) = self.save_now().await {
            log::warn!("the sandbox's last changes are not saved: {error}");
        }
        let mut frame = lock(&self.frame);
        frame.picture = None;
        frame.failure = failure;
    }

    async fn run(&mut self) -> Result<(), EngineError> {
        let (mut wake, mut shown_at) = (Wake::Now, None);
        loop {
            let mail = match self.next_mail(wake).await {
                Some(Err(_)) => return Ok(()),
                mail => mail.and_then(Result::ok),
            };
            let has_mail = mail.is_some();
            let result = match mail {
                Some(mail) => self.handle(mail).await.map(|()| Wake::Now),
                None => self.tick().await,
            };
            wake = self.survive_loss(result, Wake::Now)?;
            // What a command did is shown before the next step, so that a stroke never waits for one.
            let now = self.platform.now();
            let is_stale = shown_at.is_none_or(|shown_at| now.since(shown_at) >= VIEW_INTERVAL);
            if wake != Wake::Now || is_stale || (has_mail && self.inbox.is_empty()) {
                let published = self.publish().await;
                self.survive_loss(published, ())?;
                shown_at = Some(now);
            }
            yield_now().await;
        }
    }

    /// Gives `None` once it is time for a tick.
    async fn next_mail(&self, wake: Wake) -> Option<Result<Mail, async_channel::RecvError>> {
        let mail = async { Some(self.inbox.recv().await) };
        match wake {
            Wake::Now => poll_once(mail).await.flatten(),
            Wake::OnRequest => mail.await,
            Wake::At(moment) => {
                let timeout = async {
                    self.platform.sleep_until(moment).await;
                    None
                };
                mail.or(timeout).await
            }
        }
    }

    fn survive_loss<T>(&mut self, result: Result<T, EngineError>, otherwise: T) -> Result<T, EngineError> {
        match result {
            Err(error) if error.is_loss() => {
                self.workbench.lose_device();
                Ok(otherwise)
            }
            result => result,
        }
    }

    async fn handle(&mut self, mail: Mail) -> Result<(), EngineError> {
        match mail {
            Mail::Command(command) => {
                self.commands_done += 1;
                match self.obey(command).await {
                    Err(Failure::Engine(error)) if error.is_loss() => return Err(error),
                    Err(failure) => drop(self.notices.try_send(failure.to_string())),
                    Ok(()) => {}
                }
            }
            Mail::Engines(maker) => {
                lock(&self.frame).picture = None;
                self.workbench.change_engines(maker);
            }
            Mail::CopySketch(sender) => drop(sender.try_send(self.sketch().await?)),
            Mail::CopyArea(area, sender) => {
                let engine = self.workbench.engine().await?;
                if Area::whole(engine.shape().size).contains(area.last()) {
                    sender.try_send(read_area(engine, area).await?).ok();
                }
            }
            Mail::Save(sender) => {
                self.save_now().await?;
                sender.try_send(()).ok();
            }
        }
        Ok(())
    }

    async fn obey(&mut self, command: Command) -> Result<(), Failure> {
        let bench = &mut self.workbench;
        let pauses = match command {
            Command::ToggleRun => !self.pacer.is_paused(),
            Command::Pause
            | Command::Undo
            | Command::Redo
            | Command::Step
            | Command::StepBack
            | Command::ReturnToStart => true,
            _ => self.pacer.is_paused(),
        };
        if pauses != self.pacer.is_paused() || matches!(command, Command::Step) {
            self.pacer.set_paused(pauses);
            bench.end_step();
        }
        self.autosave.is_behind |= !matches!(
            command,
            Command::ToggleRun | Command::Pause | Command::Faster | Command::Slower
        );
        match command {
            Command::Edit(edit) => bench.edit(&edit, false).await?,
            Command::ContinueEdit(edit) => bench.edit(&edit, true).await?,
            Command::Undo => bench.undo().await?,
            Command::Redo => bench.redo().await?,
            Command::ToggleRun | Command::Pause => {}
            Command::Step => self.advance(1).await?,
            Command::StepBack => bench.step_back().await?,
            Command::ReturnToStart => bench.return_to_start().await?,
            Command::Faster => self.pacer.set_speed(self.pacer.speed().faster()),
            Command::Slower => self.pacer.set_speed(self.pacer.speed().slower()),
            Command::SetRule(rule) => bench.set_rule(rule).await?,
            Command::Reshape(shape) => bench.reshape(shape).await?,
            Command::Press(player, slot) => bench.press(player, slot).await?,
        }
        Ok(())
    }

    async fn tick(&mut self) -> Result<Wake, EngineError> {
        let now = self.platform.now();
        if self.autosave.wake(now) == Wake::Now {
            let sketch = self.sketch().await?;
            self.autosave.start(sketch, now, &self.platform);
            return Ok(Wake::Now);
        }
        let due = self.pacer.due(now);
        if due > 0 {
            let before = self.workbench.course.generation;
            self.advance(due).await?;
            self.pacer
                .note_taken(self.workbench.course.generation.saturating_sub(before), now);
        }
        Ok(self.pacer.wake().min(self.autosave.wake(self.platform.now())))
    }

    async fn advance(&mut self, most: Generation) -> Result<(), EngineError> {
        let (began, generation) = (self.platform.now(), self.workbench.course.generation);
        let end = self
            .pause_at
            .filter(|&end| end > generation)
            .unwrap_or(Settings::MOST_GENERATIONS);
        if generation < end {
            self.workbench.run(most.min(end - generation)).await?;
            self.autosave.is_behind = true;
        }
        if self.workbench.course.generation >= end {
            self.pacer.set_paused(true);
        }
        self.note_field_if_due(began).await
    }

    async fn note_field_if_due(&mut self, stepping_since: Moment) -> Result<(), EngineError> {
        let now = self.platform.now();
        self.until_note = self.until_note.saturating_sub(now.since(stepping_since));
        if self.until_note.is_zero() {
            self.workbench.note_field().await?;
            self.until_note = SHORTEST_NOTE_INTERVAL.max(NOTE_REST * self.platform.now().since(now));
        }
        Ok(())
    }

    async fn sketch(&mut self) -> Result<Sketch, EngineError> {
        let keyframe = self.workbench.keyframe().await?;
        Ok(Sketch {
            about: self.about.clone(),
            field: keyframe.field,
            course: keyframe.course,
        })
    }

    async fn save_now(&mut self) -> Result<(), EngineError> {
        self.autosave.finish().await;
        if self.autosave.is_behind {
            let now = self.platform.now();
            let sketch = self.sketch().await?;
            self.autosave.start(sketch, now, &self.platform);
            self.autosave.finish().await;
        }
        Ok(())
    }

    async fn publish(&mut self) -> Result<(), EngineError> {
        let engine = self.workbench.engine().await?;
        let (shape, population, snapshot) = (engine.shape(), engine.population(), engine.snapshot()?);
        let Workbench { timeline, course, .. } = &self.workbench;
        let is_running = !self.pacer.is_paused();
        let view = SandboxView {
            shape,
            generation: course.generation,
            population,
            presses: course.presses.latest(),
            is_running,
            speed: self.pacer.speed(),
            real_rate: self.pacer.real_rate(),
            load: if is_running { self.pacer.load() } else { 0.0 },
            can_undo: timeline.place_after_undo().is_some(),
            can_redo: timeline.place_after_redo().is_some(),
            can_step_back: timeline.last_run().is_some(),
            commands_done: self.commands_done,
            path: Some(self.autosave.place.path.clone()),
            saving_failure: self.autosave.failure.clone(),
        };
        let picture = Some(FieldPicture {
            generation: course.generation,
            snapshot,
        });
        *lock(&self.frame) = SandboxFrame {
            view: Arc::new(view),
            picture,
            failure: None,
        };
        self.platform.request_frame();
        Ok(())
    }
}
