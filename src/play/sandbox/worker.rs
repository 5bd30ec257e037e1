//! A sandbox as the work of a task: the screen's handle to it, its commands, its pace and its saving.

use std::sync::Arc;
use std::time::Duration;

use async_channel::Sender;

use super::autosave::{Autosave, Lag};
use super::edit::{Edit, Failure};
use super::timeline::MOST_BYTES;
use super::view::{Command, Copying, SandboxView};
use super::workbench::{EngineMaker, Workbench};
use crate::engine::{EngineError, FieldPicture};
use crate::game::sketch::Sketch;
use crate::game::{Settings, Speed};
use crate::life::{Generation, SparseGrid};
use crate::platform::text::with_commas;
use crate::platform::{Moment, Platform, Wake};
use crate::play::PlayError;
use crate::play::files::{SketchFolder, SketchSource, fits_clipboard};
use crate::play::runner::Pacer;
use crate::play::task::{Closing, FieldUnavailable, Handle, Shared, TaskFrame, Worker};

/// The speed of a sandbox that was opened without one.
const USUAL_SPEED: Speed = Speed::PerSecond(15);
/// The least stepping between two notes of the whole field. It is then the most that a step back takes.
const SHORTEST_NOTE_INTERVAL: Duration = Duration::from_millis(200);
/// How many times as long as a slow note took goes into stepping before the next.
const NOTE_REST: u32 = 20;

/// What a sandbox's task is sent.
pub enum SandboxMail {
    Command(Command),
    Engines(EngineMaker),
    CopySketch(Sender<Sketch>),
    CopyCells(Copying, Sender<Arc<SparseGrid>>),
    /// A request to save, which is answered once all earlier commands are saved, or have failed to be.
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a page is closed without a warning")
    )]
    Save(Sender<()>),
}

impl From<Command> for SandboxMail {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}

/// A run to a generation, as fast as possible.
struct Errand {
    goal: Generation,
    /// The speed that comes back afterwards.
    usual_speed: Speed,
}

/// A sandbox with all that it needs to run in a task.
pub struct SandboxWorker {
    workbench: Workbench,
    autosave: Autosave,
    pacer: Pacer,
    pause_at: Option<Generation>,
    errand: Option<Errand>,
    /// Why the last run could not go on.
    stop: Option<String>,
    /// The stepping that is still to be done before the field is noted again.
    until_note: Duration,
    shared: Arc<Shared<Self>>,
}

/// The way to a running sandbox. Its events are notices for the player.
pub type SandboxHandle = Handle<SandboxWorker>;

impl SandboxHandle {
    /// Opens a sketch in a task of its own, once `after` has finished.
    pub fn start(
        source: SketchSource,
        folder: SketchFolder,
        maker: EngineMaker,
        platform: &Platform,
        after: Closing,
    ) -> Self {
        let speed = source.speed.unwrap_or(USUAL_SPEED);
        let mut pacer = Pacer::new(speed);
        pacer.set_paused(true);
        let view = SandboxView::at_rest(&source.sketch, speed);
        Self::spawn(view, platform, after, move |shared| SandboxWorker {
            workbench: Workbench::new(source.sketch, maker, MOST_BYTES),
            autosave: Autosave::new(folder, source.path),
            pacer,
            pause_at: source.pause_at,
            errand: None,
            stop: None,
            until_note: Duration::ZERO,
            shared,
        })
    }

    /// Whether a view shows the outcome of every command so far.
    pub fn has_kept_up(&self, view: &SandboxView) -> bool {
        view.commands_done == self.requests_sent()
    }

    pub fn change_engines(&self, maker: EngineMaker) {
        self.post(SandboxMail::Engines(maker));
    }

    /// Asks for the work as it is once all earlier commands are done.
    pub fn copy_sketch(&self) -> impl Future<Output = Result<Sketch, FieldUnavailable>> + Send + use<> {
        self.ask(SandboxMail::CopySketch)
    }

    /// Asks for the selected cells or, with no selection, the whole field.
    pub fn copy_cells(
        &self,
        copying: Copying,
    ) -> impl Future<Output = Result<Arc<SparseGrid>, FieldUnavailable>> + Send + use<> {
        self.ask(move |sender| SandboxMail::CopyCells(copying, sender))
    }

    /// Waits until all earlier commands are saved, or have failed to be.
    #[cfg(feature = "desktop")]
    pub async fn save(&self) {
        self.ask(SandboxMail::Save).await.ok();
    }
}

impl SandboxWorker {
    async fn answer(&mut self, mail: &SandboxMail) -> Result<(), Failure> {
        match mail {
            SandboxMail::Command(command) => self.carry_out(command).await?,
            SandboxMail::Engines(maker) => {
                self.shared.frame().picture = None;
                self.workbench.change_engines(maker.clone());
            }
            SandboxMail::CopySketch(sender) => drop(sender.try_send(self.workbench.keyframe().await?)),
            SandboxMail::CopyCells(copying, sender) => {
                let cells = self.workbench.selected_cells().await?;
                if *copying == Copying::Cut && fits_clipboard(cells.population().total()).is_ok() {
                    self.workbench.edit(&Edit::Clear, false).await?;
                }
                sender.try_send(cells).ok();
            }
            SandboxMail::Save(sender) => {
                self.save_now().await?;
                sender.try_send(()).ok();
            }
        }
        Ok(())
    }

    async fn carry_out(&mut self, command: &Command) -> Result<(), Failure> {
        match command {
            Command::ToggleRun => self.set_paused(!self.pacer.is_paused()),
            // Cells float only over a field that stands still.
            Command::Edit(Edit::Move { .. })
            | Command::ContinueEdit(Edit::Move { .. })
            | Command::Pause
            | Command::Undo
            | Command::Redo
            | Command::Step
            | Command::StepBack
            | Command::ReturnToStart
            | Command::GoTo(_) => self.set_paused(true),
            _ => {}
        }
        let bench = &mut self.workbench;
        match *command {
            Command::Edit(ref edit) => bench.edit(edit, false).await?,
            Command::ContinueEdit(ref edit) => bench.edit(edit, true).await?,
            Command::Select(rectangle) => bench.select(rectangle).await?,
            Command::SelectAll => bench.select_all().await?,
            Command::Undo => bench.undo().await?,
            Command::Redo => bench.redo().await?,
            Command::ToggleRun | Command::Pause => {}
            Command::Step => {
                bench.end_step();
                self.advance(1).await?;
            }
            Command::StepBack => bench.step_back().await?,
            Command::ReturnToStart => bench.return_to_start().await?,
            Command::GoTo(goal) => self.go_to(goal).await?,
            Command::Faster => self.set_speed(self.pacer.speed().faster()),
            Command::Slower => self.set_speed(self.pacer.speed().slower()),
            Command::SetRule(rule, shape) => bench.set_up(Some(rule), shape).await?,
            Command::Reshape(shape) => bench.set_up(None, Some(shape)).await?,
            Command::Press(player, slot) => bench.press(player, slot).await?,
            Command::Keep if self.autosave.path().is_none() => self.autosave.note_change(Lag::Edits),
            Command::Keep => {}
        }
        Ok(())
    }

    fn set_paused(&mut self, pauses: bool) {
        if pauses == self.pacer.is_paused() {
            return;
        }
        self.pacer.set_paused(pauses);
        self.workbench.end_step();
        if let Some(errand) = self.errand.take() {
            self.pacer.set_speed(errand.usual_speed);
        }
        if self.autosave.lag == Lag::Run {
            self.autosave.note_change(Lag::Edits);
        }
    }

    fn set_speed(&mut self, speed: Speed) {
        self.pacer.set_speed(speed);
        if let Some(errand) = &mut self.errand {
            errand.usual_speed = speed;
        }
    }

    /// Goes back to a generation, or starts to run to it. One that the history no longer has is reached by running from
    /// the start.
    async fn go_to(&mut self, goal: Generation) -> Result<(), EngineError> {
        let bench = &mut self.workbench;
        bench.end_step();
        if bench.can_go_back_to(goal) {
            bench.go_back_to(goal).await?;
        } else if goal < bench.course.generation {
            bench.return_to_start().await?;
        }
        bench.end_step();
        if bench.course.generation < goal {
            self.set_paused(false);
            let usual_speed = self.pacer.speed();
            self.errand = Some(Errand { goal, usual_speed });
            self.pacer.set_speed(Speed::Unlimited);
        }
        Ok(())
    }

    async fn advance(&mut self, most: Generation) -> Result<(), EngineError> {
        let (began, generation) = (self.shared.now(), self.workbench.course.generation);
        let goal = self.errand.as_ref().map(|errand| errand.goal).or(self.pause_at);
        let end = goal.filter(|&end| end > generation).unwrap_or(Generation::MAX);
        let end = end.min(Settings::MOST_GENERATIONS);
        self.stop = None;
        if generation < end {
            self.stop = match self.workbench.run(most.min(end - generation)).await {
                Ok(_) => None,
                Err(error) if error.is_loss() => return Err(error),
                Err(EngineError::NoRoom(cause)) => Some(cause.at(generation).to_string()),
                Err(error) => Some(format!(
                    "the run stopped at generation {}: {error}",
                    with_commas(generation)
                )),
            };
        }
        let reached = self.workbench.course.generation;
        if reached >= end || self.stop.is_some() {
            self.set_paused(true);
        }
        if reached == generation {
            return Ok(());
        }
        let is_going = !self.pacer.is_paused();
        self.autosave.note_change(if is_going { Lag::Run } else { Lag::Edits });
        self.note_field_if_due(began).await
    }

    async fn note_field_if_due(&mut self, stepping_since: Moment) -> Result<(), EngineError> {
        let now = self.shared.now();
        self.until_note = self.until_note.saturating_sub(now.since(stepping_since));
        if self.until_note.is_zero() {
            self.workbench.note_field().await?;
            self.until_note = SHORTEST_NOTE_INTERVAL.max(NOTE_REST * self.shared.now().since(now));
        }
        Ok(())
    }

    async fn start_saving(&mut self) -> Result<(), EngineError> {
        let began = self.shared.now();
        match self.workbench.keyframe().await {
            Ok(sketch) => self.autosave.start(sketch, began, &self.shared.platform),
            Err(EngineError::OutOfMemory(cause)) => self.autosave.note_failure(cause, began, self.shared.now()),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    async fn save_now(&mut self) -> Result<(), EngineError> {
        self.autosave.finish(|| self.shared.now()).await;
        if self.autosave.lag != Lag::Nothing {
            self.start_saving().await?;
            self.autosave.finish(|| self.shared.now()).await;
        }
        Ok(())
    }
}

impl Worker for SandboxWorker {
    type Request = Command;
    type Mail = SandboxMail;
    type View = SandboxView;
    type Event = String;

    const NAME: &'static str = "sandbox";
    // A stroke never waits for a step.
    const QUEUES_REQUESTS: bool = false;

    /// Deals with one mail. Whatever fails gives a notice, and leaves the sandbox as it was.
    async fn handle(&mut self, mail: SandboxMail) -> Result<(), PlayError> {
        let changes = self.workbench.changes;
        if let SandboxMail::Command(_) = mail {
            self.shared.note_answer();
        }
        let mut result = self.answer(&mail).await;
        if matches!(&result, Err(Failure::Engine(error)) if error.is_loss()) {
            self.workbench.lose_device();
            if self.workbench.changes == changes {
                result = self.answer(&mail).await;
            }
        }
        if let Err(failure) = result {
            self.shared.tell(failure.to_string());
        }
        if self.workbench.changes != changes {
            self.autosave.note_change(Lag::Edits);
            self.stop = None;
        }
        Ok(())
    }

    async fn tick(&mut self) -> Result<Wake, PlayError> {
        let now = self.shared.now();
        if self.autosave.wake(now) == Wake::Now {
            self.start_saving().await?;
            return Ok(Wake::Now);
        }
        let due = self.pacer.due(now);
        if due > 0 {
            let before = self.workbench.course.generation;
            self.advance(due).await?;
            self.pacer
                .note_taken(self.workbench.course.generation.saturating_sub(before), now);
        }
        Ok(self.pacer.wake().min(self.autosave.wake(self.shared.now())))
    }

    async fn publish(&mut self) -> Result<(), PlayError> {
        let engine = self.workbench.engine().await?;
        let (shape, population, snapshot) = (engine.shape(), engine.population(), engine.snapshot()?);
        let kind = engine.kind();
        let bench = &self.workbench;
        let (course, selection) = (&bench.course, bench.selection.as_ref());
        let is_running = !self.pacer.is_paused();
        let view = SandboxView {
            shape,
            generation: course.generation,
            population,
            presses: course.presses.latest(),
            selection: selection.map(|selection| selection.rectangle),
            is_floating: selection.is_some_and(|selection| selection.floating.is_some()),
            is_running,
            stop: self.stop.clone(),
            speed: self.pacer.speed(),
            real_rate: self.pacer.real_rate(),
            load: if is_running { self.pacer.load() } else { 0.0 },
            can_undo: bench.timeline.place_after_undo().is_some(),
            can_redo: bench.timeline.place_after_redo().is_some(),
            can_step_back: bench.can_go_back_to(course.generation.saturating_sub(1)),
            commands_done: self.shared.answered(),
            path: self.autosave.path(),
            saving_failure: self.autosave.failure.clone(),
        };
        let picture = Some(FieldPicture {
            generation: course.generation,
            snapshot,
        });
        *self.shared.frame() = TaskFrame {
            view: Arc::new(view),
            picture,
            engine: Some(kind),
            failure: None,
        };
        self.shared.platform.request_frame();
        Ok(())
    }

    /// The processor stands in until the window has a new device.
    fn survives_loss(&mut self) -> bool {
        self.workbench.lose_device();
        true
    }

    async fn close(mut self, failure: Option<PlayError>) {
        if failure.is_some() {
            self.workbench.lose_device();
        }
        if let Err(error) = self.save_now().await {
            log::warn!("the sandbox's last changes are not saved: {error}");
        }
        self.shared.show_last_frame(failure);
    }
}
