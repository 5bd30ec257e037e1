//! All the connections of one game, as host or as guest.

use std::collections::HashMap;
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use super::channel::{Ciphers, Frame};
use super::connection::{Connection, Timed};
use super::discovery::Announcement;
use super::handshake::{self, FIRST_PATIENCE, HandshakeError};
use super::listener::{Listener, Port};
use crate::life::Size;
use crate::net::{
    Address, Code, ConnectError, Greeting, Invite, LinkEvent, Order, Peer, SeatKey, Secret, SecretKind, Terms, Visit,
};
use crate::sync::lock;

/// A call that hangs on a dead link must soon make way for the next.
const RETURN_PATIENCE: Duration = Duration::from_millis(1500);
const CONNECT_TIME: Duration = Duration::from_secs(5);
/// The time that is left for the last messages to go out.
const FAREWELL: Duration = Duration::from_secs(1);

fn connect(address: &Address, secret: &Secret) -> Result<(TcpStream, Ciphers), ConnectError> {
    let nobody = || ConnectError::NobodyThere(address.clone());
    let patience = if secret.secret_kind() == SecretKind::Seat {
        RETURN_PATIENCE
    } else {
        FIRST_PATIENCE
    };
    let reach = |address| TcpStream::connect_timeout(&address, patience.min(CONNECT_TIME)).ok();
    let stream = address
        .as_str()
        .to_socket_addrs()
        .into_iter()
        .flatten()
        .find_map(reach)
        .ok_or_else(nobody)?;
    stream.set_nodelay(true).map_err(|_| nobody())?;
    match handshake::call(
        &mut Timed {
            stream: &stream,
            deadline: Instant::now() + patience,
        },
        secret,
    ) {
        Ok(ciphers) => Ok((stream, ciphers)),
        Err(HandshakeError::Broken) => Err(nobody()),
        Err(HandshakeError::WrongSecret) => Err(ConnectError::WrongCode),
        Err(HandshakeError::OtherVersion(version)) => Err(ConnectError::OtherVersion(version)),
    }
}

/// Asks a host what it is playing, and hangs up. It takes no seat.
pub fn look(invite: &Invite, visit: Visit) -> Result<Terms, ConnectError> {
    ask(invite, &Greeting::Look(visit))?.into_terms()
}

/// Tells a host that this device cannot hold its field.
fn excuse(invite: &Invite) {
    // The host's only answer is to hang up.
    ask(invite, &Greeting::Unable).ok();
}

fn ask(invite: &Invite, greeting: &Greeting) -> Result<Greeting, ConnectError> {
    let nobody = |_| ConnectError::NobodyThere(invite.address.clone());
    let (stream, mut ciphers) = connect(&invite.address, &Secret::Code(invite.code.clone()))?;
    let mut stream = Timed {
        stream: &stream,
        deadline: Instant::now() + FIRST_PATIENCE,
    };
    ciphers
        .outgoing
        .write(&Frame::Text(greeting.to_string()), &mut stream)
        .map_err(nobody)?;
    loop {
        match ciphers.incoming.read(&mut stream).map_err(nobody)? {
            Frame::Ping(time) => ciphers.outgoing.write(&Frame::Pong(time), &mut stream).unwrap_or(()),
            Frame::Pong(_) => {}
            Frame::Text(text) => return text.parse().map_err(ConnectError::Garbled),
        }
    }
}

struct Switchboard {
    connections: Mutex<HashMap<Peer, Connection>>,
    opened: AtomicU64,
    /// The number of connections that are still being read.
    reading: AtomicU64,
    report: Box<dyn Fn(LinkEvent) + Send + Sync>,
}

/// Keeps the thread until the connection ends. It does not keep the network alive.
fn serve(switchboard: &Weak<Switchboard>, stream: TcpStream, ciphers: Ciphers, secret_kind: SecretKind) {
    let Some(board) = switchboard.upgrade() else { return };
    let peer = Peer(board.opened.fetch_add(1, Ordering::Relaxed));
    let opened = Connection::open(stream, ciphers);
    board.reading.fetch_add(1, Ordering::Relaxed);
    let reader = opened.ok().map(|(connection, reader)| {
        lock(&board.connections).insert(peer, connection);
        reader
    });
    (board.report)(LinkEvent::Opened(peer, secret_kind));
    drop(board);
    let report = |event| {
        if let Some(board) = switchboard.upgrade() {
            (board.report)(event);
        }
    };
    if let Some(reader) = reader {
        reader.run(peer, &report);
    }
    if let Some(board) = switchboard.upgrade() {
        lock(&board.connections).remove(&peer);
        board.reading.fetch_sub(1, Ordering::Relaxed);
    }
    report(LinkEvent::Closed(peer));
}

/// Dropping it frees the port and hangs up on everybody.
pub struct Network {
    switchboard: Arc<Switchboard>,
    listener: Option<Listener>,
    announcement: Option<Announcement>,
}

impl Network {
    /// It has no socket yet. `report` is called from other threads.
    pub fn new(report: impl Fn(LinkEvent) + Send + Sync + 'static) -> Self {
        let switchboard = Switchboard {
            connections: Mutex::default(),
            opened: AtomicU64::new(0),
            reading: AtomicU64::new(0),
            report: Box::new(report),
        };
        Self {
            switchboard: Arc::new(switchboard),
            listener: None,
            announcement: None,
        }
    }

    /// Answers the port, and tells the local network of the game, unless the port is on loopback.
    pub fn listen(&mut self, port: Port, code: Code, seat: Option<SeatKey>, field: Size) {
        self.announcement = Announcement::start(port.address, field);
        let switchboard = Arc::downgrade(&self.switchboard);
        let admit = move |stream, ciphers, secret_kind| serve(&switchboard, stream, ciphers, secret_kind);
        self.listener = Some(Listener::start(port, code, seat, Box::new(admit)));
    }

    /// It waits only for [`Order::Decline`], which is the last thing that a guest does.
    pub fn execute(&self, order: Order) {
        match order {
            Order::Send(peer, text) => {
                if let Some(connection) = lock(&self.switchboard.connections).get(&peer) {
                    connection.send(text);
                }
            }
            Order::HangUp(peer) => drop(lock(&self.switchboard.connections).remove(&peer)),
            Order::Decline(invite) => excuse(&invite),
            Order::KeepSeat(key) => {
                if let Some(listener) = &self.listener {
                    listener.keep_seat(key);
                }
            }
            Order::Dial(address, secret) => {
                let switchboard = Arc::downgrade(&self.switchboard);
                std::thread::spawn(move || match connect(&address, &secret) {
                    Ok((stream, ciphers)) => serve(&switchboard, stream, ciphers, secret.secret_kind()),
                    Err(error) => {
                        if let Some(board) = switchboard.upgrade() {
                            (board.report)(LinkEvent::DialFailed(error));
                        }
                    }
                });
            }
        }
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.listener = None;
        self.announcement = None;
        lock(&self.switchboard.connections).clear();
        let deadline = Instant::now() + FAREWELL;
        while self.switchboard.reading.load(Ordering::Relaxed) > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
