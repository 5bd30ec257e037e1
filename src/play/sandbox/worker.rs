//! A sandbox as the work of a task: its commands, its pace and its saving.

use std::sync::Arc;
use std::time::Duration;

use async_channel::Sender;

use super::autosave::{Autosave, Lag};
use super::edit::Edit;
use super::failure::Failure;
use super::timeline::{Keyframe, MOST_BYTES};
use super::view::{Command, Copying, SandboxView};
use super::workbench::{EngineMaker, Workbench};
use crate::engine::{EngineError, FieldPicture};
use crate::game::sketch::{About, Sketch};
use crate::game::{Settings, Speed};
use crate::life::{Generation, SparseGrid};
use crate::platform::text::with_commas;
use crate::platform::{Moment, Wake};
use crate::play::PlayError;
use crate::play::files::{SketchFolder, SketchSource, fits_clipboard};
use crate::play::runner::Pacer;
use crate::play::task::{Shared, TaskFrame, Worker};

/// The speed of a sandbox that was opened without one.
pub const USUAL_SPEED: Speed = Speed::PerSecond(15);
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
    about: Arc<About>,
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

impl SandboxWorker {
    pub(super) fn new(
        source: SketchSource,
        folder: SketchFolder,
        maker: EngineMaker,
        shared: Arc<Shared<Self>>,
    ) -> Self {
        let Sketch { about, field, course } = source.sketch;
        let mut pacer = Pacer::new(source.speed.unwrap_or(USUAL_SPEED));
        pacer.set_paused(true);
        Self {
            workbench: Workbench::new(Keyframe { field, course }, maker, MOST_BYTES),
            about,
            autosave: Autosave::new(folder, source.path),
            pacer,
            pause_at: source.pause_at,
            errand: None,
            stop: None,
            until_note: Duration::ZERO,
            shared,
        }
    }

    async fn answer(&mut self, mail: &SandboxMail) -> Result<(), Failure> {
        match mail {
            SandboxMail::Command(command) => self.carry_out(command).await?,
            SandboxMail::Engines(maker) => {
                self.shared.frame().picture = None;
                self.workbench.change_engines(maker.clone());
            }
            SandboxMail::CopySketch(sender) => drop(sender.try_send(self.sketch().await?)),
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
            Command::SetRule(rule, shape) => bench.set_rule(rule, shape).await?,
            Command::Reshape(shape) => bench.reshape(shape).await?,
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

    async fn sketch(&mut self) -> Result<Sketch, EngineError> {
        let keyframe = self.workbench.keyframe().await?;
        Ok(Sketch {
            about: self.about.clone(),
            field: keyframe.field,
            course: keyframe.course,
        })
    }

    async fn start_saving(&mut self) -> Result<(), EngineError> {
        let began = self.shared.now();
        match self.sketch().await {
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
        let Workbench {
            timeline,
            course,
            selection,
            ..
        } = &self.workbench;
        let is_running = !self.pacer.is_paused();
        let view = SandboxView {
            shape,
            generation: course.generation,
            population,
            presses: course.presses.latest(),
            selection: selection.as_ref().map(|selection| selection.rectangle),
            is_floating: selection.as_ref().is_some_and(|selection| selection.floating.is_some()),
            is_running,
            stop: self.stop.clone(),
            speed: self.pacer.speed(),
            real_rate: self.pacer.real_rate(),
            load: if is_running { self.pacer.load() } else { 0.0 },
            can_undo: timeline.place_after_undo().is_some(),
            can_redo: timeline.place_after_redo().is_some(),
            can_step_back: self.workbench.can_go_back_to(course.generation.saturating_sub(1)),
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
