//! A screen's or a command's end of a running task.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use async_channel::{Receiver, Sender};

use super::{Backlog, Shared, TaskFrame, Worker, serve};
use crate::engine::EngineError;
use crate::platform::sync::lock;
use crate::platform::{Moment, Platform};

/// Why a task gave no copy of its field or its log.
#[derive(Debug, thiserror::Error)]
pub enum FieldUnavailable {
    #[error("the match has been closed")]
    Closed,
    #[error("the field is not ready yet")]
    NotReady,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

/// The end of a task, which the next one can wait for.
#[derive(Clone, Default)]
pub struct Closing {
    /// A channel that carries nothing, and closes when the task ends.
    running: Option<Receiver<()>>,
    /// The matches that this task, and every one before it, could not save.
    pub backlog: Backlog,
}

impl Closing {
    /// Waits until the task has saved its work, and let go of its files and its memory.
    pub async fn finished(&self) {
        if let Some(running) = &self.running {
            running.recv().await.ok();
        }
    }
}

/// The way to a running task. Dropping it stops the task, which saves its work.
pub struct Handle<W: Worker> {
    mail: Sender<W::Mail>,
    shared: Arc<Shared<W>>,
    closing: Closing,
}

impl<W: Worker> Handle<W> {
    /// Starts a task that shows `view` at first. Its worker is made once `after` has finished, so that two huge
    /// fields are never held at once.
    pub(in crate::play) fn spawn(
        view: W::View,
        platform: &Platform,
        after: Closing,
        make_worker: impl FnOnce(Arc<Shared<W>>) -> W + Send + 'static,
    ) -> Self {
        let (mail, inbox) = async_channel::unbounded();
        let shared = Arc::new(Shared::new(view, platform));
        let (is_running, running) = async_channel::bounded::<()>(1);
        let closing = Closing {
            running: Some(running),
            backlog: after.backlog.clone(),
        };
        let (in_task, window) = (shared.clone(), platform.clone());
        platform.spawn(async move || {
            after.finished().await;
            serve(make_worker(in_task.clone()), &inbox, &in_task).await;
            drop((inbox, in_task));
            drop(is_running);
            window.request_frame();
        });
        Self { mail, shared, closing }
    }

    pub(in crate::play) fn post(&self, mail: W::Mail) {
        // A task that has stopped has said why.
        self.mail.try_send(mail).ok();
    }

    /// Posts a question, and gives its answer to wait for.
    pub(in crate::play) fn ask<T: Send, Question: FnOnce(Sender<T>) -> W::Mail>(
        &self,
        question: Question,
    ) -> impl Future<Output = Result<T, FieldUnavailable>> + Send + use<W, T, Question> {
        let (sender, reply) = async_channel::bounded(1);
        self.post(question(sender));
        let closing = self.closing.clone();
        async move {
            // A task that fails leaves its mail unread, so its end counts as an answer too.
            let after_the_end = async {
                closing.finished().await;
                reply.try_recv().ok()
            };
            futures_lite::future::or(async { reply.recv().await.ok() }, after_the_end)
                .await
                .ok_or(FieldUnavailable::Closed)
        }
    }

    /// Gives the time on the task's own clock, which the moments in its view go by.
    pub fn now(&self) -> Moment {
        self.shared.now()
    }

    pub fn send(&self, request: W::Request) {
        self.shared.sent.fetch_add(1, Ordering::Relaxed);
        self.post(request.into());
    }

    /// Sends the request of a key that is held down, but only if every earlier request has been answered.
    pub fn send_repeat(&self, request: W::Request) {
        if self.shared.answered() == self.requests_sent() {
            self.send(request);
        }
    }

    pub fn requests_sent(&self) -> u64 {
        self.shared.sent.load(Ordering::Relaxed)
    }

    pub fn frame(&self) -> TaskFrame<W::View> {
        self.shared.frame().clone()
    }

    /// Takes the events since the last call.
    pub fn events(&self) -> Vec<W::Event> {
        std::mem::take(&mut lock(&self.shared.events))
    }

    /// Hangs up, as dropping does. What was sent before is still dealt with.
    pub fn stop(&self) -> Closing {
        self.mail.close();
        self.closing.clone()
    }
}
