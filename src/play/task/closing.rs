//! Waiting for a task's end.

use async_channel::Receiver;

use super::Backlog;
use crate::platform::Platform;

/// The end of a task, which the next one can wait for.
#[derive(Clone, Default)]
pub struct Closing {
    /// A channel that carries nothing, and closes when the task ends.
    running: Option<Receiver<()>>,
    /// The matches that this task, and every one before it, could not save.
    pub backlog: Backlog,
}

impl Closing {
    /// Starts work once this has finished, and gives the end of that work to wait for.
    pub(super) fn followed_by(self, platform: &Platform, work: impl AsyncFnOnce() + Send + 'static) -> Self {
        let (is_running, running) = async_channel::bounded::<()>(1);
        let (backlog, window) = (self.backlog.clone(), platform.clone());
        platform.spawn(async move || {
            self.finished().await;
            work().await;
            drop(is_running);
            window.request_frame();
        });
        Self {
            running: Some(running),
            backlog,
        }
    }

    /// Waits until the task has saved its work, and let go of its files and its memory.
    pub async fn finished(&self) {
        if let Some(running) = &self.running {
            running.recv().await.ok();
        }
    }
}
