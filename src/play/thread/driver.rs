//! The runner's end of its thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::driven::Driven;
use super::{Backlog, Clock, Mail, Shared};
use crate::engine::{EngineKind, FieldPicture, Snapshot};
use crate::play::{Event, PlayError, Wake, Waker, receive_by};

/// While the runner is busy, the screen is told no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_millis(15);

pub struct Driver {
    pub driven: Driven,
    pub inbox: Receiver<Mail>,
    pub outbox: Sender<Event>,
    pub shared: Arc<Shared>,
    pub clock: Clock,
    pub waker: Waker,
    pub backlog: Backlog,
}

impl Driver {
    /// Runs until the window hangs up or something fails.
    pub fn serve(mut self) {
        let failure = match catch_unwind(AssertUnwindSafe(|| self.run())) {
            Ok(result) => result.err().map(|error| error.to_string()),
            Err(_) => Some("the match stopped because of a fault in the program".into()),
        };
        if let (Some(_), Driven::Linked(wired)) = (&failure, &self.driven) {
            wired.note_failure();
        }
        let saving = self.shared.frame().view.saving.clone();
        self.backlog.add(self.driven.close(self.clock.now()));
        let mut frame = self.shared.frame();
        frame.picture = None;
        frame.failure = failure.map(|cause| saving.explain(cause));
        (self.waker)();
    }

    fn run(&mut self) -> Result<(), PlayError> {
        let mut wake = Wake::Now;
        let mut shown = Instant::now();
        loop {
            // All that has arrived goes in before the next step, so presses at one instant share a generation.
            let mut deadline = self.clock.deadline(wake);
            loop {
                match receive_by(&self.inbox, deadline) {
                    Ok(Mail::Stop) | Err(RecvTimeoutError::Disconnected) => {
                        return survive_loss(self.tick().map(drop), ());
                    }
                    Ok(mail) => survive_loss(self.open(mail), ())?,
                    Err(RecvTimeoutError::Timeout) => break,
                }
                deadline = self.clock.deadline(Wake::Now);
            }
            wake = survive_loss(self.tick(), Wake::Now)?;
            if wake != Wake::Now || shown.elapsed() >= VIEW_INTERVAL {
                self.publish()?;
                shown = Instant::now();
            }
        }
    }

    fn tick(&mut self) -> Result<Wake, PlayError> {
        let wake = self.driven.tick(self.clock.now());
        if self.driven.runner().shown_engine().is_none() && !self.driven.runner().game().log().has_begun() {
            // A field that is still being shown would have to be copied whole for a move to change it.
            self.shared.frame().picture.take_if(|picture| matches!(picture.snapshot, Snapshot::Cells(_)));
        }
        wake
    }

    fn open(&mut self, mail: Mail) -> Result<(), PlayError> {
        match mail {
            Mail::Request(request) => self.driven.submit(request),
            Mail::Link(event) => {
                if let Driven::Linked(wired) = &mut self.driven {
                    wired.online.handle_event(event);
                }
            }
            Mail::Stop => {}
            Mail::Engine(_) if self.driven.runner().engine().is_some() => {}
            Mail::Engine(start) => {
                let engine = start(self.driven.runner().game().settings().shape)?;
                self.driven.runner().give_engine(engine);
            }
            Mail::ReleaseDevice(_released) => {
                if self.driven.runner().engine().is_some_and(|engine| engine.kind() == EngineKind::Gpu) {
                    self.driven.runner().lose_engine()?;
                } else if let Driven::Local(runner) = &mut self.driven {
                    runner.count_down_again();
                }
                self.publish()?;
            }
            Mail::CopyField(sender) => {
                survive_loss(self.tick().map(drop), ())?;
                let field = match self.driven.runner().shown_engine() {
                    Some(engine) => engine.read().map_err(|error| error.to_string()),
                    None => Err("the field is not ready yet".into()),
                };
                sender.send(field).ok();
            }
            Mail::CopyLog(sender) => {
                self.driven.runner().note_position();
                sender.send(self.driven.runner().game().log().clone()).ok();
            }
        }
        Ok(())
    }

    fn publish(&mut self) -> Result<(), PlayError> {
        self.backlog.add(self.driven.runner().take_unsaved());
        let view = Arc::new(self.driven.view());
        let engine = self.driven.runner().engine().map(|engine| engine.kind());
        let snapshot = self.driven.runner().shown_engine().map(|engine| engine.snapshot()).transpose()?;
        let mut frame = self.shared.frame();
        if let Some(snapshot) = snapshot {
            let picture = FieldPicture { generation: view.generation, snapshot };
            if frame.picture.as_ref() != Some(&picture) {
                frame.picture = Some(picture);
            }
        } else if engine.is_none() {
            frame.picture.take_if(|picture| matches!(picture.snapshot, Snapshot::Textures(_)));
        }
        frame.view = view;
        frame.engine = engine;
        drop(frame);
        for event in self.driven.runner().take_events() {
            if let Event::Answered(..) = event {
                // A runner also answers what it has asked itself.
                self.shared
                    .unanswered
                    .try_update(Ordering::Relaxed, Ordering::Relaxed, |count| count.checked_sub(1))
                    .ok();
            }
            self.outbox.send(event).ok();
        }
        (self.waker)();
        Ok(())
    }
}

/// The window sees a lost device too, and supplies a new engine or gives up.
fn survive_loss<T>(result: Result<T, PlayError>, otherwise: T) -> Result<T, PlayError> {
    result.or_else(|error| if error.is_loss() { Ok(otherwise) } else { Err(error) })
}
