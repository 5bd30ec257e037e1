//! The messages against their frozen samples, and real connections on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::channel::{Ciphers, Frame};
use super::connection::RateLimiter;
use super::listener::Port;
use super::network::{Network, look};
use super::{discovery, handshake};
use crate::life::Size;
use crate::net::*;

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_peer_is_read_at_once_up_to_a_burst_and_then_at_a_steady_rate() {
    let start = Instant::now();
    let mut rate_limiter = RateLimiter::new(start);
    assert!((0..1900).all(|_| rate_limiter.spend(20, start).is_zero()));
    let mut now = start;
    for _ in 0..5100 {
        now += rate_limiter.spend(20, now);
    }
    assert_eq!(now.duration_since(start).as_secs(), 10);
}

struct Host {
    network: Network,
    events: Receiver<LinkEvent>,
    address: SocketAddr,
}

fn code() -> Code {
    "sesame-opens".parse().unwrap()
}

impl Host {
    fn start() -> Self {
        let (sender, events) = mpsc::channel();
        let mut network = Network::new(move |event| drop(sender.send(event)));
        let port = Port::open(Some(([127, 0, 0, 1], 0).into())).unwrap();
        let address = port.address;
        network.listen(port, code(), None, Size::square(8));
        Self {
            network,
            events,
            address,
        }
    }

    fn next(&self) -> LinkEvent {
        let mut events = std::iter::repeat_with(|| self.events.recv_timeout(PATIENCE).unwrap());
        events.find(|event| !matches!(event, LinkEvent::RoundTrip(..))).unwrap()
    }

    fn call(&self, secret: &Secret) -> Result<(TcpStream, Ciphers), handshake::HandshakeError> {
        let mut stream = TcpStream::connect(self.address).unwrap();
        handshake::call(&mut stream, secret).map(|ciphers| (stream, ciphers))
    }

    fn let_in(&self) -> (Peer, TcpStream, Ciphers) {
        let (stream, ciphers) = self.call(&Secret::Code(code())).unwrap();
        let LinkEvent::Opened(peer, SecretKind::Code) = self.next() else {
            panic!("it was not let in")
        };
        (peer, stream, ciphers)
    }
}

#[test]
fn only_the_code_or_the_kept_key_opens_a_door_and_strays_do_not_block_it() {
    let host = Host::start();
    let key = SeatKey::made_up();
    let strays: Vec<TcpStream> = (0..200).map(|_| TcpStream::connect(host.address).unwrap()).collect();
    for mut stray in strays.iter().step_by(3) {
        stray.write_all(b"GET / HTTP/1.1\r\n\r\n").ok();
    }
    for secret in [Secret::Code("sesame-closes".parse().unwrap()), Secret::Seat(key)] {
        assert_eq!(host.call(&secret).err(), Some(handshake::HandshakeError::WrongSecret));
    }
    host.network.execute(Order::KeepSeat(key));
    let _kept = host.call(&Secret::Seat(key)).unwrap();
    assert!(matches!(host.next(), LinkEvent::Opened(_, SecretKind::Seat)));
    host.let_in();
}

#[test]
fn a_failure_to_connect_says_which_it_was() {
    let look_at = |address: SocketAddr, code: &str| {
        look(
            &Invite {
                address: address.into(),
                code: code.parse().unwrap(),
            },
            Visit::Play,
        )
        .unwrap_err()
    };
    let host = Host::start();
    assert_eq!(look_at(host.address, "sesame-closes"), ConnectError::WrongCode);

    // To a caller of any other version, the host names its own.
    let mut newer = TcpStream::connect(host.address).unwrap();
    newer.write_all(b"life-for-two\x02whatever follows").unwrap();
    let mut answer = [0; 13];
    newer.read_exact(&mut answer).unwrap();
    assert_eq!(&answer, b"life-for-two\x01");

    for (answer, is_a_game) in [(&b"life-for-two\x02"[..], true), (b"HTTP/1.1 400 Bad Request", false)] {
        let other = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = other.local_addr().unwrap();
        let server =
            std::thread::spawn(move || other.accept().map(|(mut stream, _)| (stream.write_all(answer), stream)));
        let expected = if is_a_game {
            ConnectError::OtherVersion(2)
        } else {
            ConnectError::NobodyThere(address.into())
        };
        assert_eq!(look_at(address, "sesame-opens"), expected);
        server.join().unwrap().unwrap().0.unwrap();
    }
}

#[test]
fn a_message_up_to_the_limit_arrives_whole_and_a_longer_one_ends_the_connection() {
    let host = Host::start();
    let (peer, mut stream, mut ciphers) = host.let_in();
    for length in [0, 65_518, 65_519, LONGEST_MESSAGE] {
        let text = "é".repeat(length / 2) + &"x".repeat(length % 2);
        ciphers.outgoing.write(&Frame::Text(text.clone()), &mut stream).unwrap();
        assert!(host.next() == LinkEvent::Text(peer, text), "{length}");
    }
    ciphers
        .outgoing
        .write(&Frame::Text("x".repeat(LONGEST_MESSAGE + 1)), &mut stream)
        .ok();
    assert_eq!(host.next(), LinkEvent::Closed(peer));
}

#[test]
fn nothing_on_the_wire_can_be_read_altered_or_repeated() {
    /// Keeps a copy of all that is written.
    struct Tap(TcpStream, Arc<Mutex<Vec<u8>>>);
    impl Read for Tap {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(buffer)
        }
    }
    impl Write for Tap {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            self.1.lock().unwrap().extend(bytes);
            self.0.write_all(bytes).map(|()| bytes.len())
        }
        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }

    let host = Host::start();
    for is_repeated in [true, false] {
        let wire = Arc::default();
        let mut tap = Tap(TcpStream::connect(host.address).unwrap(), Arc::clone(&wire));
        let mut ciphers = handshake::call(&mut tap, &Secret::Code(code())).unwrap();
        let LinkEvent::Opened(peer, _) = host.next() else {
            panic!("it was not let in")
        };
        let mut frame = Vec::new();
        ciphers
            .outgoing
            .write(&Frame::Text("turn 12".into()), &mut frame)
            .unwrap();
        if is_repeated {
            tap.write_all(&frame).unwrap();
            assert_eq!(host.next(), LinkEvent::Text(peer, "turn 12".into()));
        } else {
            frame[5] ^= 1;
        }
        tap.write_all(&frame).unwrap();
        assert_eq!(host.next(), LinkEvent::Closed(peer));
        let seen = String::from_utf8_lossy(&wire.lock().unwrap()).into_owned();
        assert!(!seen.contains("turn") && !seen.contains("sesame"));
    }
}

#[test]
fn a_peer_that_reads_nothing_is_dropped_and_never_waited_for() {
    let host = Host::start();
    let (peer, mut stream, mut ciphers) = host.let_in();
    for _ in 0..100 {
        host.network.execute(Order::Send(peer, "x".repeat(LONGEST_MESSAGE)));
    }
    // It keeps talking, so silence is not why.
    let talker = std::thread::spawn(move || {
        while ciphers.outgoing.write(&Frame::Pong(0), &mut stream).is_ok() {
            std::thread::sleep(Duration::from_millis(50));
        }
    });
    assert_eq!(host.next(), LinkEvent::Closed(peer));
    talker.join().unwrap();
}

#[test]
fn a_host_on_loopback_announces_nothing_and_frees_its_port() {
    for address in ["127.0.0.1:4242", "[::1]:4242", "[::ffff:127.0.0.1]:4242"] {
        assert!(discovery::Announcement::start(address.parse().unwrap(), Size::square(8)).is_none());
    }
    let address = Host::start().address;
    assert!(Port::open(Some(address)).is_ok());
}
