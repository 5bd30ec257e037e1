//! The task that drives a session, so that no frame waits for a step, a search, a compiler or a disk.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_channel::{Receiver, Sender};
use futures_lite::FutureExt;
use futures_lite::future::{pending, poll_once, yield_now};

use super::Session;
use super::backlog::Backlog;
use crate::engine::device::Gpu;
use crate::engine::{Engine, EngineChoice, EngineError, EngineKind, FieldPicture, Snapshot};
use crate::game::MatchLog;
use crate::life::Grid;
use crate::net::{LinkEvent, Transport};
use crate::platform::sync::lock;
use crate::platform::{Moment, Platform, Wake};
use crate::play::runner::{Event, PlayError, Request, View};

/// While the session is busy, the screen is told no more often than this.
const VIEW_INTERVAL: Duration = Duration::from_millis(15);

/// Where a session's engine comes from.
pub enum EngineSource {
    /// It is started beside a window's device. That takes a while, so the task does it.
    OnDevice(EngineChoice, Gpu),
    Started(Result<Engine, EngineError>),
}

/// The latest that a session has to show.
#[derive(Clone)]
pub struct Frame {
    pub view: Arc<View>,
    /// While a field is being loaded, this is still the one before, or none.
    pub picture: Option<FieldPicture>,
    pub engine: Option<EngineKind>,
    /// Why the match cannot go on, if it cannot.
    pub failure: Option<Arc<PlayError>>,
}

/// Why a session gave no copy of its field or its log.
#[derive(Debug, thiserror::Error)]
pub enum FieldUnavailable {
    #[error("the match has been closed")]
    Closed,
    #[error("the field is not ready yet")]
    NotReady,
    #[error(transparent)]
    Engine(#[from] EngineError),
}

pub(super) enum Mail {
    Request(Request),
    /// It is used only if the session has no engine.
    Engine(EngineSource),
    ReleaseDevice,
    CopyField(Sender<Result<Grid, FieldUnavailable>>),
    CopyLog(Sender<MatchLog>),
    Link(LinkEvent),
    Stop,
}

/// What the task and its handle both see.
pub(super) struct Shared {
    pub frame: Mutex<Frame>,
    /// The number of requests that have been sent and not answered.
    pub unanswered: AtomicUsize,
    pub platform: Platform,
    /// The platform's time at which the session's own clock started.
    pub started: Moment,
}

impl Shared {
    pub fn now(&self) -> Moment {
        Moment::START + self.platform.now().since(self.started)
    }
}

pub(super) struct SessionTask {
    pub session: Box<dyn Session>,
    pub transport: Option<Box<dyn Transport>>,
    pub inbox: Receiver<Mail>,
    pub outbox: Sender<Event>,
    pub shared: Arc<Shared>,
    pub backlog: Backlog,
    /// Without a window, no picture is wanted and nobody replaces a lost device.
    pub has_window: bool,
}

impl SessionTask {
    /// Runs until the handle hangs up or something fails.
    pub async fn serve(mut self) {
        let result = AssertUnwindSafe(self.run()).catch_unwind().await;
        let failure = result.unwrap_or(Err(PlayError::Panicked)).err();
        if failure.is_some() {
            self.session.handle_failure();
        }
        self.backlog
            .add(self.session.close(self.shared.now()), &self.shared.platform);
        self.pass_on_orders();
        self.show_last_frame(failure);
        if let Some(transport) = self.transport.take() {
            transport.close().await;
        }
    }

    fn show_last_frame(&self, failure: Option<PlayError>) {
        let mut frame = lock(&self.shared.frame);
        frame.picture = None;
        frame.failure = failure.map(Arc::new);
        self.shared.platform.request_frame();
    }

    async fn run(&mut self) -> Result<(), PlayError> {
        let link_events = self.transport.as_ref().map(|transport| transport.events());
        let mut wake = Wake::Now;
        let mut shown_at = self.shared.now();
        loop {
            // All that has arrived goes in before the next step, so presses at one instant share a generation.
            while let Some(mail) = next_mail(&self.inbox, link_events.as_ref(), &self.shared, wake).await {
                if let Mail::Stop = mail {
                    return survive_loss(self.has_window, self.tick().await, Wake::Now).map(drop);
                }
                survive_loss(self.has_window, self.handle(mail).await, ())?;
                wake = Wake::Now;
            }
            wake = survive_loss(self.has_window, self.tick().await, Wake::Now)?;
            if wake != Wake::Now || self.shared.now().since(shown_at) >= VIEW_INTERVAL {
                self.publish()?;
                shown_at = self.shared.now();
            }
            // Where tasks share a thread, a busy session must not keep it.
            yield_now().await;
        }
    }

    async fn tick(&mut self) -> Result<Wake, PlayError> {
        let wake = self.session.tick(self.shared.now()).await;
        self.pass_on_orders();
        if self.session.upkeep().shown_engine().is_none() && !self.session.upkeep().game().log().has_begun() {
            // A field that is still being shown would have to be copied whole for a move to change it.
            lock(&self.shared.frame)
                .picture
                .take_if(|picture| matches!(picture.snapshot, Snapshot::Cells(_)));
        }
        wake
    }

    fn pass_on_orders(&mut self) {
        if let Some(transport) = &mut self.transport {
            for order in self.session.poll_orders() {
                transport.execute(order);
            }
        }
    }

    fn engine_kind(&mut self) -> Option<EngineKind> {
        self.session.upkeep().engine().map(|engine| engine.kind())
    }

    async fn handle(&mut self, mail: Mail) -> Result<(), PlayError> {
        match mail {
            Mail::Request(request) => self.session.submit(request),
            Mail::Link(event) => self.session.handle_link_event(event),
            Mail::Stop => {}
            Mail::Engine(source) => self.start_engine(source).await?,
            Mail::ReleaseDevice => {
                if self.engine_kind() == Some(EngineKind::Gpu) {
                    self.session.upkeep().lose_engine()?;
                }
                self.session.handle_blackout();
                self.publish()?;
            }
            Mail::CopyField(sender) => {
                survive_loss(self.has_window, self.tick().await, Wake::Now)?;
                let field = match self.session.upkeep().shown_engine() {
                    Some(engine) => engine.read().await.map_err(FieldUnavailable::from),
                    None => Err(FieldUnavailable::NotReady),
                };
                sender.try_send(field).ok();
            }
            Mail::CopyLog(sender) => drop(sender.try_send(self.session.upkeep().copy_log())),
        }
        Ok(())
    }

    async fn start_engine(&mut self, source: EngineSource) -> Result<(), PlayError> {
        if self.engine_kind().is_some() {
            return Ok(());
        }
        let shape = self.session.upkeep().game().settings().shape;
        let engine = match source {
            EngineSource::OnDevice(choice, gpu) => choice.start_on(&gpu, shape).await?,
            EngineSource::Started(engine) => engine?,
        };
        self.session.upkeep().give_engine(engine);
        Ok(())
    }

    fn publish(&mut self) -> Result<(), PlayError> {
        self.backlog
            .add(self.session.upkeep().take_unsaved(), &self.shared.platform);
        let view = Arc::new(self.session.view());
        let engine = self.engine_kind();
        let snapshot = match self.session.upkeep().shown_engine() {
            Some(engine) if self.has_window => Some(engine.snapshot()?),
            _ => None,
        };
        let mut frame = lock(&self.shared.frame);
        if let Some(snapshot) = snapshot {
            let picture = FieldPicture {
                generation: view.generation,
                snapshot,
            };
            if frame.picture.as_ref() != Some(&picture) {
                frame.picture = Some(picture);
            }
        } else if engine.is_none() {
            frame
                .picture
                .take_if(|picture| matches!(picture.snapshot, Snapshot::Textures(_)));
        }
        frame.view = view;
        frame.engine = engine;
        drop(frame);
        for event in self.session.upkeep().take_events() {
            if let Event::Answered(..) = event {
                // A runner also answers what it has asked itself, so the count stops at zero.
                let lower = |count: usize| count.checked_sub(1);
                self.shared
                    .unanswered
                    .try_update(Ordering::Relaxed, Ordering::Relaxed, lower)
                    .ok();
            }
            self.outbox.try_send(event).ok();
        }
        self.shared.platform.request_frame();
        Ok(())
    }
}

/// Gives the next mail from the handle or the network, or `None` once it is time for the session's next tick.
async fn next_mail(
    inbox: &Receiver<Mail>,
    link: Option<&Receiver<LinkEvent>>,
    shared: &Shared,
    wake: Wake,
) -> Option<Mail> {
    let from_handle = async { inbox.recv().await.unwrap_or(Mail::Stop) };
    let from_network = async {
        if let Some(events) = link
            && let Ok(event) = events.recv().await
        {
            return Mail::Link(event);
        }
        pending().await
    };
    let mail = from_handle.or(from_network);
    match wake {
        Wake::Now => poll_once(mail).await,
        Wake::OnRequest => Some(mail.await),
        Wake::At(moment) => {
            let timeout = async {
                shared
                    .platform
                    .sleep_until(shared.started + moment.since(Moment::START))
                    .await;
                None
            };
            async { Some(mail.await) }.or(timeout).await
        }
    }
}

/// A window sees a lost device too, and supplies a new engine or gives up.
fn survive_loss<T>(has_window: bool, result: Result<T, PlayError>, otherwise: T) -> Result<T, PlayError> {
    result.or_else(|error| {
        if has_window && error.is_loss() {
            Ok(otherwise)
        } else {
            Err(error)
        }
    })
}
