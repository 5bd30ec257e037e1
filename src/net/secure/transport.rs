//! All the connections of one game, as host or as guest.

use std::sync::Arc;
use std::time::Duration;

use async_channel::Receiver;

use super::Sockets;
use super::authenticator::Authenticator;
use super::connection::{Connections, TaskContext};
use crate::life::Size;
use crate::net::{
    Address, Code, Endpoint, Greeting, Invite, LinkEvent, Listener, Order, Place, SeatKey, Secret, SocketError,
};

/// The time that is left for the last messages to go out.
const FAREWELL: Duration = Duration::from_secs(1);
/// The same time for a guest who declines, and has yet to get through.
const LONG_FAREWELL: Duration = Duration::from_secs(5);

/// One game's encrypted connections, and its listener if it is the host. Dropping it hangs up.
pub struct Transport {
    sockets: Sockets,
    connections: Arc<Connections>,
    context: TaskContext,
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
        let connections = Arc::new(Connections::new(busy));
        let context = TaskContext {
            connections: Arc::downgrade(&connections),
            events: sender,
            platform: sockets.platform.clone(),
        };
        Self {
            sockets: sockets.clone(),
            connections,
            context,
            events,
            idle,
            farewell: FAREWELL,
            listener: None,
            authenticator: None,
        }
    }

    fn dial(&self, address: Address, secret: Secret) {
        let (sockets, context) = (self.sockets.clone(), self.context.clone());
        let call = async move || match sockets.connect(&address, &secret).await {
            Ok((stream, ciphers)) => context.serve(stream, ciphers, secret.secret_kind()).await,
            Err(error) => context.report(LinkEvent::DialFailed(error)),
        };
        self.sockets.platform.spawn(call);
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
        if let Some(listener) = self.listener.take() {
            self.authenticator = Some(Authenticator::start(listener, code, seat, &self.context));
        }
    }

    pub fn execute(&mut self, order: Order) {
        match order {
            Order::Send(peer, message) => self.connections.send(peer, &message),
            Order::HangUp(peer) => self.connections.hang_up(peer),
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
