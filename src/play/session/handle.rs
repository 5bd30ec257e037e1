//! A screen's or a command's end of a running session.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use async_channel::{Receiver, Sender};

use super::Session;
use super::backlog::Backlog;
use super::task::{EngineSource, FieldUnavailable, Frame, Mail, SessionTask, Shared};
use crate::game::MatchLog;
use crate::life::Grid;
use crate::net::Transport;
use crate::platform::sync::lock;
use crate::platform::{Moment, Platform};
use crate::play::runner::{Event, Request};

/// A session that is ready to be run.
pub struct SessionStart {
    pub session: Box<dyn Session>,
    /// The connections of a match over the network.
    pub transport: Option<Box<dyn Transport>>,
    /// Without a window, no picture is wanted and a lost device ends the match.
    pub has_window: bool,
}

impl SessionStart {
    pub fn new(session: impl Session + 'static) -> Self {
        Self {
            session: Box::new(session),
            transport: None,
            has_window: true,
        }
    }
}

/// A session that has been told to stop.
#[derive(Clone, Default)]
pub struct Closing {
    /// Nothing is sent on it. It closes when the task ends.
    running: Option<Receiver<()>>,
    /// What this session, and every one before it, could not save.
    pub backlog: Backlog,
}

impl Closing {
    /// Starts work once this has finished, and gives the end of that work to wait for.
    pub(in crate::play) fn followed_by(self, platform: &Platform, work: impl AsyncFnOnce() + Send + 'static) -> Self {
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

    /// Is ready once the session has saved its match, and let go of its record and its memory.
    pub async fn finished(&self) {
        if let Some(running) = &self.running {
            running.recv().await.ok();
        }
    }
}

/// Dropping it stops the session.
pub struct SessionHandle {
    mail: Sender<Mail>,
    events: Receiver<Event>,
    shared: Arc<Shared>,
    closing: Closing,
}

impl SessionHandle {
    /// Work starts once `after` has finished, so that two huge fields are never held at once.
    pub fn start(start: SessionStart, engine: EngineSource, platform: &Platform, after: Closing) -> Self {
        let SessionStart {
            session,
            transport,
            has_window,
        } = start;
        let (mail, inbox) = async_channel::unbounded();
        let (outbox, events) = async_channel::unbounded();
        let frame = Frame {
            view: Arc::new(session.view()),
            picture: None,
            engine: None,
            failure: None,
        };
        let shared = Arc::new(Shared {
            frame: Mutex::new(frame),
            unanswered: AtomicUsize::new(0),
            platform: platform.clone(),
            started: platform.now(),
        });
        let task = SessionTask {
            session,
            transport,
            inbox,
            outbox,
            shared: shared.clone(),
            backlog: after.backlog.clone(),
            has_window,
        };
        let closing = after.followed_by(platform, async move || task.serve().await);
        let handle = Self {
            mail,
            events,
            shared,
            closing,
        };
        handle.supply(engine);
        handle
    }

    fn post(&self, mail: Mail) {
        // A session that has stopped has said why.
        self.mail.try_send(mail).ok();
    }

    /// Gives the time on the session's own clock, which the moments in its view go by.
    pub fn now(&self) -> Moment {
        self.shared.now()
    }

    pub fn send(&self, request: Request) {
        self.shared.unanswered.fetch_add(1, Ordering::Relaxed);
        self.post(Mail::Request(request));
    }

    /// Sends the request of a key that is held down. It counts only if the session has kept up.
    pub fn send_repeat(&self, request: Request) {
        if self.shared.unanswered.load(Ordering::Relaxed) == 0 {
            self.send(request);
        }
    }

    pub fn supply(&self, engine: EngineSource) {
        self.post(Mail::Engine(engine));
    }

    /// Has the session let go of the graphics device, as soon as it can.
    pub fn release_device(&self) {
        self.post(Mail::ReleaseDevice);
    }

    /// Asks for the field that is on show once all earlier requests are answered.
    pub fn copy_field(&self) -> impl Future<Output = Result<Grid, FieldUnavailable>> + Send + use<> {
        let (sender, field) = async_channel::bounded(1);
        self.post(Mail::CopyField(sender));
        let closing = self.closing.clone();
        async move { answer(field, closing).await? }
    }

    pub fn copy_log(&self) -> impl Future<Output = Result<MatchLog, FieldUnavailable>> + Send + use<> {
        let (sender, log) = async_channel::bounded(1);
        self.post(Mail::CopyLog(sender));
        answer(log, self.closing.clone())
    }

    pub fn frame(&self) -> Frame {
        lock(&self.shared.frame).clone()
    }

    pub fn events(&self) -> Vec<Event> {
        std::iter::from_fn(|| self.events.try_recv().ok()).collect()
    }

    /// Hangs up, as dropping does. What was sent before is still dealt with.
    pub fn stop(&self) -> Closing {
        self.mail.close();
        self.closing.clone()
    }
}

/// A session that fails leaves its mail unread, so its end counts as an answer too.
pub(in crate::play) async fn answer<T>(reply: Receiver<T>, closing: Closing) -> Result<T, FieldUnavailable> {
    let after_the_end = async {
        closing.finished().await;
        reply.try_recv().ok()
    };
    futures_lite::future::or(async { reply.recv().await.ok() }, after_the_end)
        .await
        .ok_or(FieldUnavailable::Closed)
}
