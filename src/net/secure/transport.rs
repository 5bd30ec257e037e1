//! All the connections of one game, as host or as guest.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use async_channel::{Receiver, Sender};

use super::Sockets;
use super::authenticator::Authenticator;
use super::channel::Ciphers;
use super::connection::Connection;
use super::stream::Stream;
use crate::life::Size;
use crate::net::{
    Address, Code, Endpoint, Greeting, Invite, LinkEvent, Listener, Order, Peer, Place, SeatKey, Secret, SecretKind,
    SocketError,
};
use crate::platform::sync::lock;
use crate::platform::{LocalFuture, Platform};

/// The time that is left for the last messages to go out.
const FAREWELL: Duration = Duration::from_secs(1);
/// The same time for a guest who declines, and has yet to get through.
const LONG_FAREWELL: Duration = Duration::from_secs(5);

/// The open connections of one game, which their tasks share.
struct Connections {
    by_peer: Mutex<HashMap<Peer, Connection>>,
    opened: AtomicU64,
    events: Sender<LinkEvent>,
    /// A channel that carries nothing. Each task that is worth waiting for holds a copy.
    busy: Sender<()>,
    platform: Platform,
}

/// Carries one connection until it ends. It does not keep the others alive.
async fn serve(connections: Weak<Connections>, stream: Stream, ciphers: Ciphers, secret_kind: SecretKind) {
    let Some(open) = connections.upgrade() else { return };
    let peer = Peer(open.opened.fetch_add(1, Ordering::Relaxed));
    let (events, _busy) = (open.events.clone(), open.busy.clone());
    let (connection, work) = Connection::open(peer, stream, ciphers, events.clone(), open.platform.clone());
    lock(&open.by_peer).insert(peer, connection);
    drop(open);
    events.try_send(LinkEvent::Opened(peer, secret_kind)).ok();
    work.await;
    if let Some(open) = connections.upgrade() {
        lock(&open.by_peer).remove(&peer);
    }
    events.try_send(LinkEvent::Closed(peer)).ok();
}

/// One game's encrypted connections, and its listener if it is the host. Dropping it hangs up.
pub struct Transport {
    sockets: Sockets,
    connections: Arc<Connections>,
    events: Receiver<LinkEvent>,
    /// The other end of `busy`. It closes when every connection has ended.
    idle: Receiver<()>,
    farewell: Duration,
    /// A listener that is open, and is not answered yet.
    listener: Option<Listener>,
    authenticator: Option<Authenticator>,
}

impl Transport {
    pub fn new(sockets: &Sockets) -> Self {
        let (sender, events) = async_channel::unbounded();
        let (busy, idle) = async_channel::bounded(1);
        let connections = Connections {
            by_peer: Mutex::default(),
            opened: AtomicU64::new(0),
            events: sender,
            busy,
            platform: sockets.platform.clone(),
        };
        Self {
            sockets: sockets.clone(),
            connections: Arc::new(connections),
            events,
            idle,
            farewell: FAREWELL,
            listener: None,
            authenticator: None,
        }
    }

    fn dial(&self, address: Address, secret: Secret) {
        let (sockets, connections, events) = (
            self.sockets.clone(),
            Arc::downgrade(&self.connections),
            self.connections.events.clone(),
        );
        self.sockets
            .platform
            .spawn(async move || match sockets.connect(&address, &secret).await {
                Ok((stream, ciphers)) => serve(connections, stream, ciphers, secret.secret_kind()).await,
                Err(error) => drop(events.try_send(LinkEvent::DialFailed(error))),
            });
    }

    fn decline(&mut self, invite: Invite) {
        let (sockets, busy) = (self.sockets.clone(), self.connections.busy.clone());
        self.farewell = LONG_FAREWELL;
        self.sockets.platform.spawn(async move || {
            // The host's only answer is to hang up.
            sockets.ask(&invite, Greeting::Unable).await.ok();
            drop(busy);
        });
    }

    /// Opens a place for callers, but does not answer them yet. The local network is told of a game on this field.
    pub async fn listen(&mut self, place: Place, field: Size) -> Result<Endpoint, SocketError> {
        let listener = self.sockets.carrier.listen(place, field).await?;
        Ok(self.listener.insert(listener).endpoint.clone())
    }

    /// Lets in callers who know the code or the seat's key.
    pub fn answer_callers(&mut self, code: Code, seat: Option<SeatKey>) {
        let Some(listener) = self.listener.take() else { return };
        let connections = Arc::downgrade(&self.connections);
        let admit = move |stream, ciphers, secret_kind| -> LocalFuture<'static, ()> {
            Box::pin(serve(connections.clone(), stream, ciphers, secret_kind))
        };
        let events = self.connections.events.clone();
        self.authenticator = Some(Authenticator::start(
            listener,
            code,
            seat,
            Box::new(admit),
            events,
            &self.sockets.platform,
        ));
    }

    pub fn execute(&mut self, order: Order) {
        match order {
            Order::Send(peer, message) => {
                if let Some(connection) = lock(&self.connections.by_peer).get(&peer) {
                    connection.send(&message);
                }
            }
            Order::HangUp(peer) => drop(lock(&self.connections.by_peer).remove(&peer)),
            Order::Decline(invite) => self.decline(invite),
            Order::KeepSeat(key) => {
                if let Some(authenticator) = &self.authenticator {
                    authenticator.keep_seat(key);
                }
            }
            Order::Dial(address, secret) => self.dial(address, secret),
        }
    }

    pub fn events(&self) -> Receiver<LinkEvent> {
        self.events.clone()
    }

    /// Hangs up, and waits a moment for the last messages to arrive.
    pub async fn close(self) {
        self.authenticator.iter().for_each(Authenticator::stop_answering);
        drop(self.connections);
        self.sockets.platform.within(self.farewell, self.idle.recv()).await;
    }
}
