//! All the connections of one game, as host or as guest.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use async_channel::{Receiver, Sender};

use super::channel::{Ciphers, Frame};
use super::connection::Connection;
use super::handshake::{self, FIRST_PATIENCE, HandshakeError};
use super::listener::Listener;
use super::stream::Stream;
use crate::life::Size;
use crate::net::{
    Address, Carrier, Code, ConnectError, Door, Endpoint, Greeting, Invite, LinkEvent, Order, Peer, Place, Reach,
    SeatKey, Secret, SecretKind, SocketError, Transport,
};
use crate::platform::sync::lock;
use crate::platform::{LocalFuture, Platform};

/// The time that is left for the last messages to go out.
const FAREWELL: Duration = Duration::from_secs(1);
/// A guest who declines has yet to get through.
const LONG_FAREWELL: Duration = Duration::from_secs(5);

/// Gives the time for the carrier to get through, and the time for the handshake.
fn patience(address: &Address, secret: &Secret) -> (Duration, Duration) {
    let seconds = Duration::from_secs_f32;
    match (secret.secret_kind(), address.reach()) {
        (SecretKind::Code, Reach::ThisNetwork) => (seconds(5.0), FIRST_PATIENCE),
        (SecretKind::Code, Reach::Internet) => (seconds(10.0), FIRST_PATIENCE),
        // A call that hangs on a dead link must soon make way for the next.
        (SecretKind::Seat, Reach::ThisNetwork) => (seconds(1.5), seconds(1.5)),
        (SecretKind::Seat, Reach::Internet) => (seconds(4.0), seconds(3.0)),
    }
}

#[derive(Clone)]
pub struct Dialler {
    pub carrier: Arc<dyn Carrier>,
    pub platform: Platform,
}

impl Dialler {
    async fn connect(&self, address: &Address, secret: &Secret) -> Result<(Stream, Ciphers), ConnectError> {
        let (dialling_time, handshake_time) = patience(address, secret);
        let mut stream = Stream::new(self.carrier.dial(address, dialling_time).await?);
        match self
            .platform
            .within(handshake_time, handshake::call(&mut stream, secret))
            .await
        {
            Some(Ok(ciphers)) => Ok((stream, ciphers)),
            Some(Err(HandshakeError::Broken)) | None => Err(ConnectError::NobodyThere(address.clone())),
            Some(Err(HandshakeError::WrongSecret)) => Err(ConnectError::WrongCode),
            Some(Err(HandshakeError::OtherVersion(version))) => Err(ConnectError::OtherVersion(version)),
        }
    }

    /// Says one thing to a host, and hangs up on its answer.
    pub async fn ask(&self, invite: &Invite, greeting: &Greeting) -> Result<Greeting, ConnectError> {
        let (mut stream, mut ciphers) = self
            .connect(&invite.address, &Secret::Code(invite.code.clone()))
            .await?;
        let exchange = async {
            let mut bytes = Vec::new();
            ciphers
                .outgoing
                .write(&Frame::Text(greeting.to_string()), &mut bytes)
                .ok()?;
            stream.send(bytes).await.ok()?;
            loop {
                match ciphers.incoming.read(&mut stream.unread).ok()? {
                    Some(Frame::Text(text)) => return Some(text),
                    Some(Frame::Ping(_) | Frame::Pong(_)) => {}
                    None => stream.receive().await.ok()?,
                }
            }
        };
        let answer = self.platform.within(FIRST_PATIENCE, exchange).await.flatten();
        let text = answer.ok_or_else(|| ConnectError::NobodyThere(invite.address.clone()))?;
        text.parse().map_err(ConnectError::Garbled)
    }
}

struct Lines {
    connections: Mutex<HashMap<Peer, Connection>>,
    opened: AtomicU64,
    events: Sender<LinkEvent>,
    /// Nothing is sent on it. Each task that is worth waiting for holds a copy.
    busy: Sender<()>,
    platform: Platform,
}

/// Keeps its task until the connection ends. It does not keep the lines alive.
async fn serve(lines: Weak<Lines>, stream: Stream, ciphers: Ciphers, secret_kind: SecretKind) {
    let Some(open) = lines.upgrade() else { return };
    let peer = Peer(open.opened.fetch_add(1, Ordering::Relaxed));
    let (events, _busy) = (open.events.clone(), open.busy.clone());
    let (connection, work) = Connection::open(peer, stream, ciphers, events.clone(), open.platform.clone());
    lock(&open.connections).insert(peer, connection);
    drop(open);
    events.try_send(LinkEvent::Opened(peer, secret_kind)).ok();
    work.await;
    if let Some(open) = lines.upgrade() {
        lock(&open.connections).remove(&peer);
    }
    events.try_send(LinkEvent::Closed(peer)).ok();
}

pub struct Switchboard {
    dialler: Dialler,
    lines: Arc<Lines>,
    events: Receiver<LinkEvent>,
    /// It closes when the lines are gone, and every connection has ended.
    idle: Receiver<()>,
    farewell: Duration,
    /// A door that is open, and is not answered yet.
    door: Option<Door>,
    listener: Option<Listener>,
}

impl Switchboard {
    pub fn new(dialler: Dialler) -> Self {
        let (sender, events) = async_channel::unbounded();
        let (busy, idle) = async_channel::bounded(1);
        let lines = Lines {
            connections: Mutex::default(),
            opened: AtomicU64::new(0),
            events: sender,
            busy,
            platform: dialler.platform.clone(),
        };
        Self {
            dialler,
            lines: Arc::new(lines),
            events,
            idle,
            farewell: FAREWELL,
            door: None,
            listener: None,
        }
    }

    fn dial(&self, address: Address, secret: Secret) {
        let (dialler, lines, events) = (
            self.dialler.clone(),
            Arc::downgrade(&self.lines),
            self.lines.events.clone(),
        );
        self.dialler
            .platform
            .spawn(async move || match dialler.connect(&address, &secret).await {
                Ok((stream, ciphers)) => serve(lines, stream, ciphers, secret.secret_kind()).await,
                Err(error) => drop(events.try_send(LinkEvent::DialFailed(error))),
            });
    }

    fn decline(&mut self, invite: Invite) {
        let (dialler, busy) = (self.dialler.clone(), self.lines.busy.clone());
        self.farewell = LONG_FAREWELL;
        self.dialler.platform.spawn(async move || {
            // The host's only answer is to hang up.
            dialler.ask(&invite, &Greeting::Unable).await.ok();
            drop(busy);
        });
    }
}

impl Transport for Switchboard {
    fn listen(&mut self, place: Place, field: Size) -> LocalFuture<'_, Result<Endpoint, SocketError>> {
        Box::pin(async move {
            let door = self.dialler.carrier.listen(place, field).await?;
            Ok(self.door.insert(door).endpoint.clone())
        })
    }

    fn answer_callers(&mut self, code: Code, seat: Option<SeatKey>) {
        let Some(door) = self.door.take() else { return };
        let lines = Arc::downgrade(&self.lines);
        let admit = move |stream, ciphers, secret_kind| -> LocalFuture<'static, ()> {
            Box::pin(serve(lines.clone(), stream, ciphers, secret_kind))
        };
        let events = self.lines.events.clone();
        self.listener = Some(Listener::start(
            door,
            code,
            seat,
            Box::new(admit),
            events,
            &self.dialler.platform,
        ));
    }

    fn execute(&mut self, order: Order) {
        match order {
            Order::Send(peer, text) => {
                if let Some(connection) = lock(&self.lines.connections).get(&peer) {
                    connection.send(text);
                }
            }
            Order::HangUp(peer) => drop(lock(&self.lines.connections).remove(&peer)),
            Order::Decline(invite) => self.decline(invite),
            Order::KeepSeat(key) => {
                if let Some(listener) = &self.listener {
                    listener.keep_seat(key);
                }
            }
            Order::Dial(address, secret) => self.dial(address, secret),
        }
    }

    fn events(&self) -> Receiver<LinkEvent> {
        self.events.clone()
    }

    fn close(self: Box<Self>) -> LocalFuture<'static, ()> {
        let Self {
            dialler,
            lines,
            idle,
            farewell,
            listener,
            ..
        } = *self;
        listener.iter().for_each(Listener::stop_answering);
        drop(lines);
        Box::pin(async move {
            dialler.platform.within(farewell, idle.recv()).await;
            drop(listener);
        })
    }
}
