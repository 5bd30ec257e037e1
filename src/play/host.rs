//! The thread that runs a table, so that no frame waits for a step, a search, a compiler or a disk.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::table::Table;
use super::{Event, Journal, PlayError, Purpose, Request, View};
use crate::engine::EngineError;
use crate::game::Speed;
use crate::gpu::{Gpu, GpuError};

/// While the table is busy, the screen is told no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_millis(15);

/// Asks for a frame, from any thread.
pub type Wake = Arc<dyn Fn() + Send + Sync>;

/// What a new table needs.
pub struct Setup {
    pub gpu: Gpu,
    pub journal: Journal,
    pub purpose: Purpose,
    pub speed: Speed,
    pub seed: u64,
    pub wake: Wake,
    /// The table before this one. It must finish first, to free its memory and its file.
    pub after: Option<JoinHandle<()>>,
}

pub struct Host {
    requests: Sender<Request>,
    events: Receiver<Event>,
    view: Arc<Mutex<Arc<View>>>,
    thread: JoinHandle<()>,
}

impl Host {
    pub fn start(setup: Setup) -> Self {
        let ((requests, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let view =
            Arc::new(Mutex::new(Arc::new(View::preparing(setup.journal.replay.game.settings.clone(), setup.speed))));
        let link = Link { inbox, outbox, view: view.clone(), wake: setup.wake.clone() };
        let thread = std::thread::spawn(move || {
            if let Err(error) = link.serve(setup) {
                link.tell([Event::Failed(error.to_string())]);
            }
        });
        Self { requests, events, view, thread }
    }

    pub fn send(&self, request: Request) {
        // A table that has stopped has said why.
        drop(self.requests.send(request));
    }

    pub fn view(&self) -> Arc<View> {
        self.view.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.events.try_iter()
    }

    /// Tells the table to stop. Once its thread has ended, the match is saved.
    pub fn close(self) -> JoinHandle<()> {
        self.thread
    }
}

/// The table's end of the conversation.
struct Link {
    inbox: Receiver<Request>,
    outbox: Sender<Event>,
    view: Arc<Mutex<Arc<View>>>,
    wake: Wake,
}

impl Link {
    fn tell(&self, events: impl IntoIterator<Item = Event>) {
        events.into_iter().for_each(|event| drop(self.outbox.send(event)));
        (self.wake)();
    }

    fn serve(&self, setup: Setup) -> Result<(), PlayError> {
        setup.after.map(JoinHandle::join);
        let mut table = Table::open(&setup.gpu, setup.journal, setup.purpose, setup.speed, setup.seed)?;
        let mut first = None;
        loop {
            let result = self.run(&mut table, first.take());
            table.save_position();
            self.tell(table.events.drain(..));
            if !matches!(result, Err(PlayError::Engine(EngineError::Gpu(GpuError::Lost(_))))) {
                return result;
            }
            // The window sees the loss too, and sends a new device or gives up.
            first = self.inbox.iter().find(|request| matches!(request, Request::NewDevice(_)));
            if first.is_none() {
                return Ok(());
            }
        }
    }

    /// Runs until the window hangs up or something fails.
    fn run(&self, table: &mut Table, mut request: Option<Request>) -> Result<(), PlayError> {
        let mut shown = Instant::now();
        loop {
            let was_asked = request.is_some();
            // All that has arrived goes in before the next step, so presses at one instant share a generation.
            for request in request.take().into_iter().chain(self.inbox.try_iter()) {
                table.handle(request)?;
            }
            let wait = table.tick()?;
            if was_asked || wait != Some(Duration::ZERO) || shown.elapsed() >= VIEW_INTERVAL {
                let view = Arc::new(table.view()?);
                *self.view.lock().unwrap_or_else(PoisonError::into_inner) = view;
                self.tell(table.events.drain(..));
                shown = Instant::now();
            }
            match self.inbox.recv_timeout(wait.unwrap_or(Duration::MAX)) {
                Ok(next) => request = Some(next),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }
}
