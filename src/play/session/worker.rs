//! A session as the work of a task: its handle, its engine, its connections and its frames.

use std::sync::Arc;

use async_channel::{Receiver, Sender};
use futures_lite::future::pending;

use super::Session;
use crate::engine::device::Gpu;
use crate::engine::{Engine, EngineChoice, EngineError, EngineKind, FieldPicture, Snapshot};
use crate::game::MatchLog;
use crate::life::Grid;
use crate::net::{LinkEvent, Transport};
use crate::platform::{Platform, Wake};
use crate::play::PlayError;
use crate::play::runner::{Event, Request, Runner, Setup, View};
use crate::play::task::{self, Backlog, Closing, FieldUnavailable, Handle, Shared, Worker};

/// A session that is ready to be run.
pub struct SessionStart {
    /// The session. It is hidden, so that no screen can go round its rules by way of its runner.
    pub(in crate::play) session: Box<dyn Session>,
    /// The connections of a match over the network.
    pub transport: Option<Transport>,
    /// Whether a window shows the match. Without one, no picture is wanted and a lost device ends the match.
    pub has_window: bool,
}

impl SessionStart {
    /// Readies a match whose players are all at this computer.
    pub fn local(setup: Setup) -> Self {
        Self {
            session: Box::new(Runner::new(setup)),
            transport: None,
            has_window: true,
        }
    }
}

/// Where a session's engine comes from.
pub enum EngineSource {
    /// An engine that the task starts beside a window's device, since that takes a while.
    OnDevice(EngineChoice, Gpu),
    Started(Result<Engine, EngineError>),
}

/// What a session's task is sent.
pub enum SessionMail {
    Request(Request),
    Engine(EngineSource),
    ReleaseDevice,
    CopyField(Sender<Result<Grid, FieldUnavailable>>),
    CopyLog(Sender<MatchLog>),
    Link(LinkEvent),
}

impl From<Request> for SessionMail {
    fn from(request: Request) -> Self {
        Self::Request(request)
    }
}

/// The way to a running match.
pub type SessionHandle = Handle<SessionWorker>;

impl SessionHandle {
    /// Runs a session in a task of its own, once `after` has finished.
    pub fn start(start: SessionStart, engine: EngineSource, platform: &Platform, after: Closing) -> Self {
        let backlog = after.backlog.clone();
        let view = start.session.view();
        let handle = Self::spawn(view, platform, after, move |shared| SessionWorker {
            session: start.session,
            link_events: start.transport.as_ref().map(|transport| transport.events()),
            transport: start.transport,
            has_window: start.has_window,
            backlog,
            shared,
        });
        handle.supply(engine);
        handle
    }

    /// Gives the session an engine, if it has none.
    pub fn supply(&self, engine: EngineSource) {
        self.post(SessionMail::Engine(engine));
    }

    /// Has the session let go of the graphics device, as soon as it can.
    pub fn release_device(&self) {
        self.post(SessionMail::ReleaseDevice);
    }

    /// Asks for the field that is on show once all earlier requests are answered.
    pub fn copy_field(&self) -> impl Future<Output = Result<Grid, FieldUnavailable>> + Send + use<> {
        let field = self.ask(SessionMail::CopyField);
        async { field.await? }
    }

    pub fn copy_log(&self) -> impl Future<Output = Result<MatchLog, FieldUnavailable>> + Send + use<> {
        self.ask(SessionMail::CopyLog)
    }
}

/// A session with all that it needs to run in a task.
pub struct SessionWorker {
    session: Box<dyn Session>,
    transport: Option<Transport>,
    link_events: Option<Receiver<LinkEvent>>,
    has_window: bool,
    backlog: Backlog,
    shared: Arc<Shared<Self>>,
}

impl SessionWorker {
    fn pass_on_orders(&mut self) {
        if let Some(transport) = &mut self.transport {
            for order in self.session.poll_orders() {
                transport.execute(order);
            }
        }
    }

    fn engine_kind(&mut self) -> Option<EngineKind> {
        self.session.runner().engine().map(|engine| engine.kind())
    }

    async fn start_engine(&mut self, source: EngineSource) -> Result<(), PlayError> {
        if self.engine_kind().is_some() {
            return Ok(());
        }
        let shape = self.session.runner().game().settings().shape;
        let engine = match source {
            EngineSource::OnDevice(choice, gpu) => choice.start_on(&gpu, shape).await?,
            EngineSource::Started(engine) => engine?,
        };
        self.session.runner().give_engine(engine);
        Ok(())
    }

    fn update_frame(&mut self) -> Result<(), EngineError> {
        let view = Arc::new(self.session.view());
        let engine = self.engine_kind();
        let snapshot = match self.session.runner().shown_engine() {
            Some(engine) if self.has_window => Some(engine.snapshot()?),
            _ => None,
        };
        let mut frame = self.shared.frame();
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
        Ok(())
    }
}

impl Worker for SessionWorker {
    type Request = Request;
    type Mail = SessionMail;
    type View = View;
    type Event = Event;

    const NAME: &'static str = "match";
    // Presses at one instant share a generation.
    const QUEUES_REQUESTS: bool = true;

    async fn other_mail(&self) -> SessionMail {
        if let Some(events) = &self.link_events
            && let Ok(event) = events.recv().await
        {
            return SessionMail::Link(event);
        }
        pending().await
    }

    async fn handle(&mut self, mail: SessionMail) -> Result<(), PlayError> {
        match mail {
            SessionMail::Request(request) => self.session.submit(request),
            SessionMail::Link(event) => self.session.handle_link_event(event),
            SessionMail::Engine(source) => self.start_engine(source).await?,
            SessionMail::ReleaseDevice => {
                if self.engine_kind() == Some(EngineKind::Gpu) {
                    self.session.runner().lose_engine()?;
                }
                self.session.handle_blackout();
                self.publish().await?;
            }
            SessionMail::CopyField(sender) => {
                task::tick(self).await?;
                let field = match self.session.runner().shown_engine() {
                    Some(engine) => engine.read().await.map_err(FieldUnavailable::from),
                    None => Err(FieldUnavailable::NotReady),
                };
                sender.try_send(field).ok();
            }
            SessionMail::CopyLog(sender) => {
                self.session.runner().note_position();
                sender.try_send(self.session.runner().game().log().clone()).ok();
            }
        }
        Ok(())
    }

    async fn tick(&mut self) -> Result<Wake, PlayError> {
        let wake = self.session.tick(self.shared.now()).await;
        self.pass_on_orders();
        if self.session.runner().shown_engine().is_none() && !self.session.runner().game().log().has_begun() {
            // A field that is still being shown would have to be copied whole for a move to change it.
            let picture = &mut self.shared.frame().picture;
            picture.take_if(|picture| matches!(picture.snapshot, Snapshot::Cells(_)));
        }
        wake
    }

    async fn publish(&mut self) -> Result<(), PlayError> {
        self.backlog
            .add(self.session.runner().take_unsaved(), &self.shared.platform);
        self.update_frame()?;
        for event in self.session.runner().take_events() {
            if let Event::Answered(..) = event {
                self.shared.note_answer();
            }
            self.shared.tell(event);
        }
        self.shared.platform.request_frame();
        Ok(())
    }

    /// A window sees the loss too, and supplies a new engine or gives up.
    fn survives_loss(&mut self) -> bool {
        self.has_window
    }

    async fn close(mut self, failure: Option<PlayError>) {
        if failure.is_some() {
            self.session.handle_failure();
        }
        self.backlog
            .add(self.session.close(self.shared.now()), &self.shared.platform);
        self.pass_on_orders();
        self.shared.show_last_frame(failure);
        self.link_events = None;
        if let Some(transport) = self.transport.take() {
            transport.close().await;
        }
    }
}
