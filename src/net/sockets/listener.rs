//! The host's port: taking callers, and letting in those who know a secret.

use std::net::{IpAddr, Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::channel::Ciphers;
use super::connection::Timed;
use super::guesses::Guesses;
use super::handshake::{HandshakeError, Knock, Verdict};
use crate::net::{Address, Code, SeatKey, Secret, SecretKind, SocketError};
use crate::sync::lock;

const USUAL_PORT: u16 = 4242;
/// Past this many unfinished handshakes, the least promising one is dropped.
const MOST_CALLERS: usize = 64;
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
const NAP: Duration = Duration::from_millis(20);

/// A port that is open, but not answered yet.
pub struct Port {
    socket: TcpListener,
    pub address: SocketAddr,
}

impl Port {
    /// With no address, it listens on every network: on the usual port, or else on any free one.
    pub fn open(address: Option<SocketAddr>) -> Result<Self, SocketError> {
        let anywhere = |port| TcpListener::bind((Ipv4Addr::UNSPECIFIED, port));
        let socket = match address {
            Some(address) => TcpListener::bind(address),
            None => anywhere(USUAL_PORT).or_else(|_| anywhere(0)),
        };
        let ready = |socket: TcpListener| {
            socket.set_nonblocking(true)?;
            Ok(Self {
                address: socket.local_addr()?,
                socket,
            })
        };
        socket
            .and_then(ready)
            .map_err(|cause| SocketError::CannotListen { address, cause })
    }

    /// Where a guest on the local network finds it.
    pub fn public_address(&self) -> Address {
        if !self.address.ip().is_unspecified() {
            return self.address.into();
        }
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let usable = interfaces
            .iter()
            .filter(|interface| interface.is_oper_up() && !interface.is_link_local());
        let best = usable
            .map(if_addrs::Interface::ip)
            .filter(IpAddr::is_ipv4)
            .min_by_key(|&ip| rank(ip));
        SocketAddr::new(best.unwrap_or(Ipv4Addr::LOCALHOST.into()), self.address.port()).into()
    }
}

/// Home routers hand out 192.168 or 10. Virtual machines mostly take 172.
fn rank(ip: IpAddr) -> u8 {
    match ip {
        IpAddr::V4(ip) if ip.octets()[..2] == [192, 168] => 0,
        IpAddr::V4(ip) if ip.octets()[0] == 10 => 1,
        _ if !ip.is_loopback() => 2,
        _ => 3,
    }
}

/// Somebody whose handshake is not finished.
struct Caller {
    stream: TcpStream,
    from: IpAddr,
    has_spoken: AtomicBool,
    is_dropped: AtomicBool,
}

type Admit = Box<dyn Fn(TcpStream, Ciphers, SecretKind) + Send + Sync>;

struct Authenticator {
    code: Code,
    /// The seat's key. Until somebody has the seat, it is one that nobody knows.
    seat: Mutex<SeatKey>,
    guesses: Mutex<Guesses>,
    /// The oldest first.
    callers: Mutex<Vec<Arc<Caller>>>,
    is_closed: AtomicBool,
    /// It is called on the caller's own thread, and may keep that.
    admit: Admit,
}

/// Dropping it frees the port.
pub struct Listener {
    authenticator: Arc<Authenticator>,
    thread: Option<JoinHandle<()>>,
}

impl Listener {
    pub fn start(port: Port, code: Code, seat: Option<SeatKey>, admit: Admit) -> Self {
        let authenticator = Arc::new(Authenticator {
            code,
            seat: Mutex::new(seat.unwrap_or_else(SeatKey::made_up)),
            guesses: Mutex::default(),
            callers: Mutex::default(),
            is_closed: AtomicBool::new(false),
            admit,
        });
        let on_duty = authenticator.clone();
        let thread = std::thread::spawn(move || {
            while !on_duty.is_closed.load(Ordering::Relaxed) {
                match port.socket.accept() {
                    Ok((stream, from)) => on_duty.receive(stream, from.ip()),
                    Err(_) => std::thread::sleep(NAP),
                }
            }
        });
        Self {
            authenticator,
            thread: Some(thread),
        }
    }

    pub fn keep_seat(&self, key: SeatKey) {
        *lock(&self.authenticator.seat) = key;
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.authenticator.is_closed.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
        for caller in lock(&self.authenticator.callers).drain(..) {
            caller.send_away();
        }
    }
}

impl Caller {
    fn send_away(&self) {
        self.is_dropped.store(true, Ordering::Relaxed);
        self.stream.shutdown(Shutdown::Both).ok();
    }
}

impl Authenticator {
    fn receive(self: &Arc<Self>, stream: TcpStream, from: IpAddr) {
        let caller = Arc::new(Caller {
            stream,
            from,
            has_spoken: false.into(),
            is_dropped: false.into(),
        });
        self.make_room_for(&caller);
        let authenticator = self.clone();
        let serve = move || {
            let answer = authenticator.answer(&caller);
            lock(&authenticator.callers).retain(|other| !Arc::ptr_eq(other, &caller));
            if let (Ok((ciphers, secret_kind)), Ok(stream)) = (answer, caller.stream.try_clone()) {
                (authenticator.admit)(stream, ciphers, secret_kind);
            }
        };
        // With no thread to be had, the caller is pushed out by later ones.
        std::thread::Builder::new().spawn(serve).ok();
    }

    /// The one to go is from the address with the most callers, a silent one if there is any, and the oldest.
    fn make_room_for(&self, newcomer: &Arc<Caller>) {
        let mut callers = lock(&self.callers);
        if callers.len() >= MOST_CALLERS {
            let promise = |caller: &Caller| {
                let crowd = callers.iter().filter(|other| other.from == caller.from).count();
                (std::cmp::Reverse(crowd), caller.has_spoken.load(Ordering::Relaxed))
            };
            let least = (0..callers.len())
                .min_by_key(|&index| promise(&callers[index]))
                .unwrap_or(0);
            callers.remove(least).send_away();
        }
        callers.push(newcomer.clone());
    }

    fn answer(&self, caller: &Caller) -> Result<(Ciphers, SecretKind), HandshakeError> {
        caller.stream.set_nonblocking(false)?;
        caller.stream.set_nodelay(true)?;
        let mut stream = Timed {
            stream: &caller.stream,
            deadline: Instant::now() + HANDSHAKE_TIME,
        };
        let knock = Knock::handle_event(&mut stream, |secret_kind| {
            caller.has_spoken.store(true, Ordering::Relaxed);
            match secret_kind {
                SecretKind::Code => Secret::Code(self.code.clone()),
                SecretKind::Seat => Secret::Seat(*lock(&self.seat)),
            }
        })?;
        let secret_kind = knock.secret_kind;
        let verdict = match secret_kind {
            SecretKind::Code => self.judge_in_turn(knock, caller)?,
            // A seat's key cannot be guessed, so a guesser never delays a player who is coming back.
            SecretKind::Seat => knock.judge(),
        };
        Ok((verdict.tell(&mut stream)?, secret_kind))
    }

    fn judge_in_turn(&self, knock: Knock, caller: &Caller) -> Result<Verdict, HandshakeError> {
        let deadline = Instant::now() + super::handshake::FIRST_PATIENCE;
        while !caller.is_dropped.load(Ordering::Relaxed) && Instant::now() < deadline {
            let mut guesses = lock(&self.guesses);
            if guesses.wait(caller.from, Instant::now()).is_zero() {
                let verdict = knock.judge();
                if !verdict.is_right() {
                    guesses.note_wrong(caller.from, Instant::now());
                }
                return Ok(verdict);
            }
            drop(guesses);
            std::thread::sleep(NAP);
        }
        Err(HandshakeError::Broken)
    }
}
