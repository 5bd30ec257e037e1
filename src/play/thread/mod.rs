//! Driving a runner from a thread, so that no frame waits for a step, a search, a compiler or a disk.

#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{Event, Moment, PlayError, RETRY_INTERVAL, Request, Runner, Saving, Setup, View, Wake, Waker, receive_by};
use crate::engine::{Engine, EngineError, EngineKind, FieldPicture, Snapshot};
use crate::game::MatchLog;
use crate::life::{Grid, Shape};

/// While the runner is busy, the screen is told no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_millis(15);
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

    fn deadline(self, wake: Wake) -> Option<Instant> {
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
}

struct Shared {
    frame: Mutex<Frame>,
    unanswered: AtomicUsize,
}

impl Shared {
    fn frame(&self) -> MutexGuard<'_, Frame> {
        self.frame.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A runner that has been told to stop.
#[derive(Clone, Default)]
pub struct Closing(Option<Arc<Mutex<Receiver<()>>>>);

impl Closing {
    /// Waits until it has saved its match, and let go of its record and its memory.
    pub fn wait(&self) {
        if let Some(finished) = &self.0 {
            finished.lock().unwrap_or_else(PoisonError::into_inner).recv().ok();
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
        let (mail, inbox) = mpsc::channel();
        let (outbox, events) = mpsc::channel();
        let (running, finished) = mpsc::channel::<()>();
        let runner = Runner::new(setup);
        let frame = Frame { view: Arc::new(runner.view()), picture: None, engine: None, failure: None };
        let shared = Arc::new(Shared { frame: Mutex::new(frame), unanswered: AtomicUsize::new(0) });
        let clock = Clock::start();
        let driver = Driver { runner, inbox, outbox, shared: shared.clone(), clock, waker };
        std::thread::spawn(move || {
            after.wait();
            let mut unsaved = driver.serve();
            drop(running);
            while !unsaved.is_empty() {
                std::thread::sleep(RETRY_INTERVAL);
                unsaved.retain_mut(|recorder| {
                    recorder.flush_at_once(clock.now());
                    recorder.is_behind()
                });
            }
        });
        let thread = Self { mail, events, shared, clock, finished: Closing(Some(Arc::new(Mutex::new(finished)))) };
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
        self.mail = mpsc::channel().0;
        self.finished.clone()
    }
}

/// The runner's end.
struct Driver {
    runner: Runner,
    inbox: Receiver<Mail>,
    outbox: Sender<Event>,
    shared: Arc<Shared>,
    clock: Clock,
    waker: Waker,
}

impl Driver {
    /// Runs until the window hangs up or something fails. Gives the records that are not saved yet.
    fn serve(mut self) -> Vec<super::Recorder> {
        let failure = match catch_unwind(AssertUnwindSafe(|| self.run())) {
            Ok(result) => result.err().map(|error| error.to_string()),
            Err(_) => Some("the match stopped because of a fault in the program".into()),
        };
        let saving = self.shared.frame().view.saving.clone();
        let unsaved = self.runner.close(self.clock.now());
        let mut frame = self.shared.frame();
        frame.picture = None;
        frame.failure = failure.map(|cause| match saving {
            Saving::SavedAt(place) => format!("{cause}. It is saved in {place}"),
            Saving::Unneeded | Saving::Failing(_) => cause,
        });
        (self.waker)();
        unsaved
    }

    fn run(&mut self) -> Result<(), PlayError> {
        let mut wake = Wake::Now;
        let mut shown = Instant::now();
        loop {
            // All that has arrived goes in before the next step, so presses at one instant share a generation.
            let mut deadline = self.clock.deadline(wake);
            loop {
                match receive_by(&self.inbox, deadline) {
                    Ok(mail) => survive_loss(self.open(mail), ())?,
                    Err(RecvTimeoutError::Timeout) => break,
                    Err(RecvTimeoutError::Disconnected) => return survive_loss(self.tick().map(drop), ()),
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
        let wake = self.runner.tick(self.clock.now());
        if self.runner.shown_engine().is_none() && !self.runner.game().log().has_begun() {
            // A field that is still being shown would have to be copied whole for a move to change it.
            self.shared.frame().picture.take_if(|picture| matches!(picture.snapshot, Snapshot::Cells(_)));
        }
        wake
    }

    fn open(&mut self, mail: Mail) -> Result<(), PlayError> {
        match mail {
            Mail::Request(request) => self.runner.submit(request),
            Mail::Engine(_) if self.runner.engine().is_some() => {}
            Mail::Engine(start) => {
                let engine = start(self.runner.game().settings().shape)?;
                self.runner.give_engine(engine);
            }
            Mail::ReleaseDevice(_released) => {
                if self.runner.engine().is_some_and(|engine| engine.kind() == EngineKind::Gpu) {
                    self.runner.lose_engine()?;
                }
                self.publish()?;
            }
            Mail::CopyField(sender) => {
                survive_loss(self.tick().map(drop), ())?;
                let field = match self.runner.shown_engine() {
                    Some(engine) => engine.read().map_err(|error| error.to_string()),
                    None => Err("the field is not ready yet".into()),
                };
                sender.send(field).ok();
            }
            Mail::CopyLog(sender) => {
                self.runner.note_position();
                sender.send(self.runner.game().log().clone()).ok();
            }
        }
        Ok(())
    }

    fn publish(&mut self) -> Result<(), PlayError> {
        let view = Arc::new(self.runner.view());
        let engine = self.runner.engine().map(|engine| engine.kind());
        let snapshot = self.runner.shown_engine().map(|engine| engine.snapshot()).transpose()?;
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
        for event in self.runner.take_events() {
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
