//! Driving a runner from a thread, so that no frame waits for a step, a search, a compiler or a disk.

mod backlog;
mod driven;
mod driver;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use backlog::Backlog;
pub use backlog::EndangeredMatch;
use driven::Driven;
use driver::Driver;

use super::online::{Venue, Wired};
use super::{Event, Moment, Request, Runner, Setup, View, Wake, Waker};
use crate::engine::{Engine, EngineError, EngineKind, FieldPicture};
use crate::game::MatchLog;
use crate::life::{Grid, Shape};
use crate::net::LinkEvent;
use crate::sync::lock;

/// A runner that is stuck in a driver must not hold the window up for longer.
const RELEASE_PATIENCE: Duration = Duration::from_secs(3);

/// Starts an engine. That takes a while, so it is done on the runner's thread.
pub type EngineSupplier = Box<dyn FnOnce(Shape) -> Result<Box<dyn Engine>, EngineError> + Send>;

/// The real time, as a runner is told it.
#[derive(Clone, Copy)]
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn now(self) -> Moment {
        Moment::START + self.0.elapsed()
    }

    pub fn deadline(self, wake: Wake) -> Option<Instant> {
        match wake {
            Wake::Now => Some(self.0),
            Wake::At(moment) => Some(self.0 + moment.since(Moment::START)),
            Wake::OnRequest => None,
        }
    }
}

/// The latest that a runner has to show.
#[derive(Clone)]
pub struct Frame {
    pub view: Arc<View>,
    /// While a field is being loaded, this is still the one before, or none.
    pub picture: Option<FieldPicture>,
    pub engine: Option<EngineKind>,
    /// Why the match cannot go on.
    pub failure: Option<String>,
}

enum Mail {
    Request(Request),
    /// Used only if the runner has no engine.
    Engine(EngineSupplier),
    /// The sender is dropped once nothing of the device is held.
    ReleaseDevice(Sender<()>),
    CopyField(Sender<Result<Grid, String>>),
    CopyLog(Sender<MatchLog>),
    Link(LinkEvent),
    Stop,
}

struct Shared {
    frame: Mutex<Frame>,
    unanswered: AtomicUsize,
}

impl Shared {
    fn frame(&self) -> MutexGuard<'_, Frame> {
        lock(&self.frame)
    }
}

/// A runner that has been told to stop.
#[derive(Clone, Default)]
pub struct Closing {
    finished: Option<Arc<Mutex<Receiver<()>>>>,
    /// What it, and every runner before it, could not save.
    pub backlog: Backlog,
}

impl Closing {
    /// Waits until it has saved its match, and let go of its record and its memory.
    pub fn wait(&self) {
        if let Some(finished) = &self.finished {
            lock(finished).recv().ok();
        }
    }
}

/// The window's end of a runner. Dropping it stops the runner.
pub struct RunnerThread {
    mail: Sender<Mail>,
    events: Receiver<Event>,
    shared: Arc<Shared>,
    pub clock: Clock,
    finished: Closing,
}

impl RunnerThread {
    /// Work starts once `after` has finished, so that two huge fields are never held at once.
    pub fn start(setup: Setup, engine: EngineSupplier, waker: Waker, after: Closing) -> Self {
        Self::drive(|_| Driven::Local(Box::new(Runner::new(setup))), engine, waker, after)
    }

    pub fn start_linked(venue: Venue, engine: EngineSupplier, waker: Waker, after: Closing) -> Self {
        let open = |mail: Sender<Mail>| {
            let report = move |event| drop(mail.send(Mail::Link(event)));
            Driven::Linked(Box::new(Wired::open(venue, report)))
        };
        Self::drive(open, engine, waker, after)
    }

    fn drive(open: impl FnOnce(Sender<Mail>) -> Driven, engine: EngineSupplier, waker: Waker, after: Closing) -> Self {
        let (mail, inbox) = mpsc::channel();
        let (outbox, events) = mpsc::channel();
        let (running, finished) = mpsc::channel::<()>();
        let driven = open(mail.clone());
        let frame = Frame { view: Arc::new(driven.view()), picture: None, engine: None, failure: None };
        let shared = Arc::new(Shared { frame: Mutex::new(frame), unanswered: AtomicUsize::new(0) });
        let clock = Clock::start();
        let driver =
            Driver { driven, inbox, outbox, shared: shared.clone(), clock, waker, backlog: after.backlog.clone() };
        let finished = Closing { finished: Some(Arc::new(Mutex::new(finished))), backlog: after.backlog.clone() };
        std::thread::spawn(move || {
            after.wait();
            driver.serve();
            drop(running);
        });
        let thread = Self { mail, events, shared, clock, finished };
        thread.supply(engine);
        thread
    }

    fn post(&self, mail: Mail) {
        // A runner that has stopped has said why.
        self.mail.send(mail).ok();
    }

    pub fn send(&self, request: Request) {
        self.shared.unanswered.fetch_add(1, Ordering::Relaxed);
        self.post(Mail::Request(request));
    }

    /// For a key that is held down. It counts only if the runner has kept up.
    pub fn send_repeat(&self, request: Request) {
        if self.shared.unanswered.load(Ordering::Relaxed) == 0 {
            self.send(request);
        }
    }

    pub fn supply(&self, engine: EngineSupplier) {
        self.post(Mail::Engine(engine));
    }

    /// Waits until the runner holds nothing of the graphics device.
    pub fn release_device(&self) {
        let (sender, released) = mpsc::channel();
        self.post(Mail::ReleaseDevice(sender));
        released.recv_timeout(RELEASE_PATIENCE).ok();
    }

    /// The field on show once all earlier requests are answered.
    pub fn copy_field(&self) -> Receiver<Result<Grid, String>> {
        let (sender, field) = mpsc::channel();
        self.post(Mail::CopyField(sender));
        field
    }

    pub fn copy_log(&self) -> Receiver<MatchLog> {
        let (sender, log) = mpsc::channel();
        self.post(Mail::CopyLog(sender));
        log
    }

    pub fn frame(&self) -> Frame {
        self.shared.frame().clone()
    }

    pub fn events(&self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    /// Hangs up, as dropping does.
    pub fn stop(&mut self) -> Closing {
        self.post(Mail::Stop);
        self.mail = mpsc::channel().0;
        self.finished.clone()
    }
}

impl Drop for RunnerThread {
    fn drop(&mut self) {
        self.stop();
    }
}
