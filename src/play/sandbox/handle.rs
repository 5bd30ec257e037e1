//! The screen's end of a running sandbox.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_channel::{Receiver, Sender};

use super::autosave::Autosave;
use super::task::{Mail, SandboxFrame, SandboxTask};
use super::timeline::{Keyframe, MOST_BYTES};
use super::view::{Command, Copying, SandboxView};
use super::workbench::{EngineMaker, Workbench};
use crate::game::Speed;
use crate::game::sketch::Sketch;
use crate::life::SparseGrid;
use crate::platform::Platform;
use crate::platform::sync::lock;
use crate::play::files::{SketchFolder, SketchSource};
use crate::play::runner::Pacer;
use crate::play::session::{Closing, FieldUnavailable, answer};

const USUAL_SPEED: Speed = Speed::PerSecond(15);

/// Dropping it stops the sandbox, which saves its work.
pub struct SandboxHandle {
    mail: Sender<Mail>,
    notices: Receiver<String>,
    frame: Arc<Mutex<SandboxFrame>>,
    closing: Closing,
    /// The number of commands so far.
    pub commands_sent: u64,
}

impl SandboxHandle {
    /// Work starts once `after` has finished, so that two huge fields are never held at once.
    pub fn start(
        source: SketchSource,
        folder: SketchFolder,
        maker: EngineMaker,
        platform: &Platform,
        after: Closing,
    ) -> Self {
        let SketchSource {
            sketch: Sketch { about, field, course },
            path,
            speed,
            pause_at,
        } = source;
        let mut pacer = Pacer::new(speed.unwrap_or(USUAL_SPEED));
        pacer.set_paused(true);
        let view = Arc::new(SandboxView {
            shape: field.shape(),
            generation: course.generation,
            population: field.population(),
            presses: course.presses.latest(),
            selection: None,
            is_floating: false,
            is_running: false,
            stop: None,
            speed: pacer.speed(),
            real_rate: None,
            load: 0.0,
            can_undo: false,
            can_redo: false,
            can_step_back: false,
            commands_done: 0,
            path: None,
            saving_failure: None,
        });
        let frame = Arc::new(Mutex::new(SandboxFrame {
            view,
            picture: None,
            failure: None,
        }));
        let (mail, inbox) = async_channel::unbounded();
        let (outbox, notices) = async_channel::unbounded();
        let (shared, machine) = (frame.clone(), platform.clone());
        let closing = after.followed_by(platform, async move || {
            let task = SandboxTask {
                workbench: Workbench::new(Keyframe { field, course }, maker, MOST_BYTES),
                autosave: Autosave::new(folder, path),
                about,
                pacer,
                pause_at,
                errand: None,
                stop: None,
                inbox,
                notices: outbox,
                frame: shared,
                platform: machine,
                commands_done: 0,
                until_note: Duration::ZERO,
            };
            task.serve().await;
        });
        Self {
            mail,
            notices,
            frame,
            closing,
            commands_sent: 0,
        }
    }

    fn post(&self, mail: Mail) {
        // A sandbox that has stopped has said why.
        self.mail.try_send(mail).ok();
    }

    pub fn send(&mut self, command: Command) {
        self.commands_sent += 1;
        self.post(Mail::Command(command));
    }

    /// Whether a view shows the outcome of every command so far.
    pub fn has_kept_up(&self, view: &SandboxView) -> bool {
        view.commands_done == self.commands_sent
    }

    pub fn change_engines(&self, maker: EngineMaker) {
        self.post(Mail::Engines(maker));
    }

    fn ask<T: Send, Ask: FnOnce(Sender<T>) -> Mail>(
        &self,
        question: Ask,
    ) -> impl Future<Output = Result<T, FieldUnavailable>> + Send + use<T, Ask> {
        let (sender, reply) = async_channel::bounded(1);
        self.post(question(sender));
        answer(reply, self.closing.clone())
    }

    /// Asks for the work as it is once all earlier commands are done.
    pub fn copy_sketch(&self) -> impl Future<Output = Result<Sketch, FieldUnavailable>> + Send + use<> {
        self.ask(Mail::CopySketch)
    }

    /// Asks for the selected cells or, with no selection, the whole field.
    pub fn copy_cells(
        &self,
        copying: Copying,
    ) -> impl Future<Output = Result<Arc<SparseGrid>, FieldUnavailable>> + Send + use<> {
        self.ask(move |sender| Mail::CopyCells(copying, sender))
    }

    /// Is ready once all earlier commands are saved, or have failed to be.
    pub async fn save(&self) {
        self.ask(Mail::Save).await.ok();
    }

    pub fn frame(&self) -> SandboxFrame {
        lock(&self.frame).clone()
    }

    pub fn notices(&self) -> Vec<String> {
        std::iter::from_fn(|| self.notices.try_recv().ok()).collect()
    }

    /// Hangs up, as dropping does. What was sent before is still dealt with.
    pub fn stop(&self) -> Closing {
        self.mail.close();
        self.closing.clone()
    }
}
