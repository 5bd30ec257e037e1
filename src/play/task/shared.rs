//! What a task and its handle both see.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use super::Worker;
use crate::engine::{EngineKind, FieldPicture};
use crate::platform::sync::lock;
use crate::platform::{Moment, Platform};
use crate::play::PlayError;

/// The latest that a task has to show.
#[derive(Clone)]
pub struct TaskFrame<View> {
    pub view: Arc<View>,
    /// The field to draw. While another is being loaded, this is still the one before, or none.
    pub picture: Option<FieldPicture>,
    pub engine: Option<EngineKind>,
    /// Why the work cannot go on, if it cannot.
    pub failure: Option<Arc<PlayError>>,
}

/// A task's frame, events, count of requests and clock.
pub struct Shared<W: Worker> {
    frame: Mutex<TaskFrame<W::View>>,
    pub(super) events: Mutex<Vec<W::Event>>,
    pub(super) sent: AtomicU64,
    answered: AtomicU64,
    pub platform: Platform,
    /// The platform's time at which the task's own clock started.
    started: Moment,
}

impl<W: Worker> Shared<W> {
    pub(super) fn new(view: W::View, platform: &Platform) -> Self {
        Self {
            frame: Mutex::new(TaskFrame {
                view: Arc::new(view),
                picture: None,
                engine: None,
                failure: None,
            }),
            events: Mutex::default(),
            sent: AtomicU64::new(0),
            answered: AtomicU64::new(0),
            platform: platform.clone(),
            started: platform.now(),
        }
    }

    /// Gives the time on the task's own clock.
    pub fn now(&self) -> Moment {
        Moment::START + self.platform.now().since(self.started)
    }

    pub(super) async fn sleep_until(&self, moment: Moment) {
        let on_platform = self.started + moment.since(Moment::START);
        self.platform.sleep_until(on_platform).await;
    }

    pub fn frame(&self) -> MutexGuard<'_, TaskFrame<W::View>> {
        lock(&self.frame)
    }

    pub fn tell(&self, event: W::Event) {
        lock(&self.events).push(event);
    }

    /// Gives the number of the handle's requests that have been answered.
    pub fn answered(&self) -> u64 {
        self.answered.load(Ordering::Relaxed)
    }

    /// Counts one more answer. A worker may also answer what it has asked itself, so the count stops at the requests.
    pub fn note_answer(&self) {
        let answered = self.sent.load(Ordering::Relaxed).min(self.answered() + 1);
        self.answered.store(answered, Ordering::Relaxed);
    }

    /// Takes the picture away for good, and says why if the work has failed.
    pub fn show_last_frame(&self, failure: Option<PlayError>) {
        let mut frame = self.frame();
        frame.picture = None;
        frame.failure = failure.map(Arc::new);
        self.platform.request_frame();
    }
}
