//! The open connections: frames in both directions, pings, and the limits on a peer.

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use async_channel::{Receiver, Sender};
use futures_lite::future::or;

use super::channel::{Cipher, Ciphers, Frame};
use super::stream::Stream;
use crate::net::wire::WireEvent;
use crate::net::{LinkEvent, Message, Peer, SecretKind};
use crate::platform::sync::lock;
use crate::platform::{Moment, Platform};

const PING_INTERVAL: Duration = Duration::from_millis(500);
/// The time after which a peer that says nothing counts as gone.
const SILENCE: Duration = Duration::from_secs(3);
/// The time after which a peer that takes nothing is dropped.
const BLOCKAGE: Duration = Duration::from_secs(10);
/// The most bytes that may wait for a peer before it is dropped.
const LONGEST_BACKLOG: usize = 32 << 20;
/// Frames that are waiting go out together, until they fill this many bytes.
const PACKET_BYTES: usize = 16 << 10;

/// The steady rate at which a peer is read. One that sends more has to wait.
const FRAMES_PER_SECOND: f64 = 500.0;
const BYTES_PER_SECOND: f64 = 2e6;
const BURST: Duration = Duration::from_secs(4);

/// How fast a peer is read.
pub struct RateLimiter {
    /// When all that was read would have been, at the steady rate.
    paid_until: Moment,
}

impl RateLimiter {
    pub fn new(now: Moment) -> Self {
        Self { paid_until: now }
    }

    /// How long to wait after a frame of this length.
    pub fn spend(&mut self, bytes: usize, now: Moment) -> Duration {
        let seconds = 1.0 / FRAMES_PER_SECOND + bytes as f64 / BYTES_PER_SECOND;
        self.paid_until = self.paid_until.max(now) + Duration::from_secs_f64(seconds);
        self.paid_until.since(now + BURST)
    }
}

fn weight(frame: &Frame) -> usize {
    size_of::<Frame>()
        + if let Frame::Message(bytes) = frame {
            bytes.len()
        } else {
            0
        }
}

/// The way to a connection's writer.
#[derive(Clone)]
struct Outbox {
    queue: Sender<Frame>,
    backlog: Arc<AtomicUsize>,
    /// The wire's incoming side. Closing it ends the connection.
    incoming: Receiver<WireEvent>,
}

impl Outbox {
    fn post(&self, frame: Frame) {
        if self.backlog.fetch_add(weight(&frame), Ordering::Relaxed) > LONGEST_BACKLOG {
            self.incoming.close();
        } else {
            // If the connection has ended, an event says so.
            self.queue.try_send(frame).ok();
        }
    }
}

/// The open connections of one game. Dropping it hangs up on each, once all that was sent has gone out.
pub struct Connections {
    outboxes: Mutex<HashMap<Peer, Outbox>>,
    opened: AtomicU64,
    /// A channel that carries nothing. Each task that is worth waiting for holds a copy.
    pub busy: Sender<()>,
}

impl Connections {
    pub fn new(busy: Sender<()>) -> Self {
        let (outboxes, opened) = Default::default();
        Self { outboxes, opened, busy }
    }

    pub fn send(&self, peer: Peer, message: &Message) {
        if let Some(outbox) = lock(&self.outboxes).get(&peer) {
            outbox.post(Frame::Message(message.to_bytes()));
        }
    }

    pub fn hang_up(&self, peer: Peer) {
        if let Some(outbox) = lock(&self.outboxes).remove(&peer) {
            outbox.queue.close();
        }
    }
}

impl Drop for Connections {
    fn drop(&mut self) {
        for outbox in lock(&self.outboxes).values() {
            outbox.queue.close();
        }
    }
}

/// What every task of one game's network holds. It does not keep the connections alive.
#[derive(Clone)]
pub struct TaskContext {
    pub connections: Weak<Connections>,
    pub events: Sender<LinkEvent>,
    pub platform: Platform,
}

impl TaskContext {
    pub fn report(&self, event: LinkEvent) {
        self.events.try_send(event).ok();
    }

    /// Carries a connection whose handshake is done, until it ends.
    pub async fn serve(&self, stream: Stream, ciphers: Ciphers, secret_kind: SecretKind) {
        let Some(open) = self.connections.upgrade() else { return };
        let (peer, _busy) = (Peer(open.opened.fetch_add(1, Ordering::Relaxed)), open.busy.clone());
        let (queue, frames) = async_channel::unbounded();
        let outbox = Outbox {
            queue,
            backlog: Arc::default(),
            incoming: stream.wire.incoming.clone(),
        };
        lock(&open.outboxes).insert(peer, outbox.clone());
        drop(open);
        self.report(LinkEvent::Opened(peer, secret_kind));

        let connection = Connection {
            peer,
            outbox,
            context: self,
        };
        let outgoing = stream.wire.outgoing.clone();
        let writing = connection.write(&frames, ciphers.outgoing, &outgoing);
        or(connection.read(stream, ciphers.incoming), writing).await;
        connection.outbox.incoming.close();
        if let Some(open) = self.connections.upgrade() {
            open.hang_up(peer);
        }
        self.report(LinkEvent::Closed(peer));
    }
}

/// What both directions of a connection work with.
struct Connection<'a> {
    peer: Peer,
    outbox: Outbox,
    context: &'a TaskContext,
}

impl Connection<'_> {
    /// Gives the time in microseconds, which wraps round.
    fn time(&self) -> u32 {
        self.context.platform.now().since(Moment::START).as_micros() as u32
    }

    async fn write(&self, frames: &Receiver<Frame>, mut cipher: Cipher, outgoing: &Sender<Vec<u8>>) -> Option<()> {
        let mut next_ping = Moment::START;
        loop {
            let mut bytes = Vec::new();
            if self.context.platform.now() >= next_ping {
                cipher.write(&Frame::Ping(self.time()), &mut bytes).ok()?;
                next_ping = self.context.platform.now() + PING_INTERVAL;
            } else {
                match self
                    .context
                    .platform
                    .within(next_ping.since(self.context.platform.now()), frames.recv())
                    .await
                {
                    Some(Ok(frame)) => self.pack(&frame, &mut cipher, &mut bytes)?,
                    Some(Err(_)) => break,
                    None => continue,
                }
            }
            while bytes.len() < PACKET_BYTES
                && let Ok(frame) = frames.try_recv()
            {
                self.pack(&frame, &mut cipher, &mut bytes)?;
            }
            self.context
                .platform
                .within(BLOCKAGE, outgoing.send(bytes))
                .await?
                .ok()?;
        }
        // The peer closes its end on reading all. Closing ours before that could destroy the last messages.
        outgoing.close();
        self.context.platform.sleep(SILENCE).await;
        None
    }

    fn pack(&self, frame: &Frame, cipher: &mut Cipher, bytes: &mut Vec<u8>) -> Option<()> {
        self.outbox.backlog.fetch_sub(weight(frame), Ordering::Relaxed);
        cipher.write(frame, bytes).ok()
    }

    async fn read(&self, mut stream: Stream, mut cipher: Cipher) -> Option<()> {
        let mut rate_limiter = RateLimiter::new(self.context.platform.now());
        loop {
            if let Some(route) = stream.route.take() {
                self.context.report(LinkEvent::Routed(self.peer, route));
            }
            let frame = cipher.read(&mut stream.unread);
            let Some(frame) = frame
                .inspect_err(|error| log::info!("{:?} ends: {error}", self.peer))
                .ok()?
            else {
                self.context.platform.within(SILENCE, stream.receive()).await?.ok()?;
                continue;
            };
            let wait = rate_limiter.spend(weight(&frame), self.context.platform.now());
            match frame {
                Frame::Message(bytes) => self
                    .context
                    .report(LinkEvent::Received(self.peer, Message::from_bytes(&bytes))),
                Frame::Ping(time) => self.outbox.post(Frame::Pong(time)),
                Frame::Pong(time) => {
                    let round_trip = Duration::from_micros(self.time().wrapping_sub(time).into());
                    self.context
                        .report(LinkEvent::RoundTrip(self.peer, round_trip.min(SILENCE)));
                }
            }
            self.context.platform.sleep(wait).await;
        }
    }
}
