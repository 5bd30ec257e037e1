//! Real connections on loopback.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread::JoinHandle;
use std::time::Duration;

use super::authenticator::Authenticator;
use super::channel::{Ciphers, Frame};
use super::connection::RateLimiter;
use super::handshake::{self, HandshakeError};
use super::stream::Stream;
use crate::life::Size;
use crate::net::wire::{CarrierEnd, WireEvent};
use crate::net::*;
use crate::platform::Moment;
use crate::platform::fake::FakeMachine;
use crate::platform::native::{self, Wait};
use crate::shell::desktop::network::{DesktopCarrier, sockets};

const PATIENCE: Duration = Duration::from_secs(60);

#[test]
fn a_peer_is_read_at_once_up_to_a_burst_and_then_at_a_steady_rate() {
    let start = Moment::START;
    let mut rate_limiter = RateLimiter::new(start);
    assert!((0..1900).all(|_| rate_limiter.spend(20, start).is_zero()));
    let mut now = start;
    for _ in 0..5100 {
        now = now + rate_limiter.spend(20, now);
    }
    assert_eq!(now.since(start).as_secs(), 10);
}

struct Host {
    transport: Box<dyn Transport>,
    address: SocketAddr,
}

fn code() -> Code {
    "sesame-opens".parse().unwrap()
}

fn send(frame: &Frame, stream: &Stream, ciphers: &mut Ciphers) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    ciphers.outgoing.write(frame, &mut bytes).unwrap();
    stream.send(bytes.clone()).wait().ok().map(|()| bytes)
}

impl Host {
    fn at(address: SocketAddr) -> Self {
        let mut transport = sockets().transport();
        let endpoint = transport
            .listen(Place::Local(Some(address)), Size::square(8))
            .wait()
            .unwrap();
        transport.answer_callers(code(), None);
        Self {
            transport,
            address: endpoint.address.to_string().parse().unwrap(),
        }
    }

    fn start() -> Self {
        Self::at(([127, 0, 0, 1], 0).into())
    }

    fn next(&self) -> LinkEvent {
        let (events, platform) = (self.transport.events(), native::platform());
        let mut events = std::iter::repeat_with(|| platform.within(PATIENCE, events.recv()).wait().unwrap().unwrap());
        events.find(|event| !matches!(event, LinkEvent::RoundTrip(..))).unwrap()
    }

    fn call(&self, secret: &Secret) -> Result<(Stream, Ciphers), HandshakeError> {
        let mut stream = Stream::new(DesktopCarrier.dial(&self.address.into(), PATIENCE).wait().unwrap());
        handshake::call(&mut stream, secret)
            .wait()
            .map(|ciphers| (stream, ciphers))
    }

    fn let_in(&self) -> (Peer, Stream, Ciphers) {
        let (stream, ciphers) = self.call(&Secret::Code(code())).unwrap();
        let LinkEvent::Opened(peer, SecretKind::Code) = self.next() else {
            panic!("it was not let in")
        };
        (peer, stream, ciphers)
    }
}

#[test]
fn only_the_code_or_the_kept_key_opens_a_connection_and_strays_do_not_block_it() {
    let mut host = Host::start();
    let key = SeatKey::made_up();
    let strays: Vec<TcpStream> = (0..200).map(|_| TcpStream::connect(host.address).unwrap()).collect();
    for mut stray in strays.iter().step_by(3) {
        stray.write_all(b"GET / HTTP/1.1\r\n\r\n").ok();
    }
    for secret in [Secret::Code("sesame-closes".parse().unwrap()), Secret::Seat(key)] {
        assert_eq!(host.call(&secret).err(), Some(HandshakeError::WrongSecret));
    }
    assert_eq!(host.next(), LinkEvent::WrongCode);
    host.transport.execute(Order::KeepSeat(key));
    let _kept = host.call(&Secret::Seat(key)).unwrap();
    assert!(matches!(host.next(), LinkEvent::Opened(_, SecretKind::Seat)));
    host.let_in();
}

#[test]
fn guessers_behind_a_relay_get_one_try_in_two_seconds_between_them() {
    let mut machine = FakeMachine::default();
    let platform = machine.platform_on_disk();
    let (calls, callers) = async_channel::unbounded();
    let listener = Listener {
        endpoint: Endpoint::only_at(Place::Local(None), "127.0.0.1:1".parse().unwrap()),
        events: Box::pin(callers),
        guard: Box::new(()),
    };
    let (sender, events) = async_channel::unbounded();
    let _authenticator = Authenticator::start(
        listener,
        code(),
        None,
        Box::new(|_, _, _| panic!("a guess was right")),
        sender,
        &platform,
    );
    for _ in 0..30 {
        let calls = calls.clone();
        platform.spawn(async move || {
            let [(own, own_end), (hosts, hosts_end)] = [(); 2].map(|()| Wire::with_carrier_end());
            calls.try_send(ListenerEvent::Caller(hosts, Origin::Hidden)).unwrap();
            let copy = async |from: &CarrierEnd, to: &CarrierEnd| {
                while let Ok(bytes) = from.leaving.recv().await {
                    to.arrived.send(WireEvent::Bytes(bytes)).await.ok();
                }
            };
            let relaying = futures_lite::future::or(copy(&own_end, &hosts_end), copy(&hosts_end, &own_end));
            let (mut stream, guess) = (Stream::new(own), Secret::Code(Code::made_up()));
            futures_lite::future::zip(relaying, handshake::call(&mut stream, &guess))
                .await
                .1
                .ok();
        });
    }
    for _ in 0..200 {
        machine.advance(Duration::from_millis(50));
    }
    // The waits between them are 0.25, 0.5 and 1 s, and then 2 s.
    assert_eq!(events.len(), 8);
}

fn look_at(address: SocketAddr, code: &str) -> ConnectError {
    let invite = Invite {
        address: address.into(),
        code: code.parse().unwrap(),
    };
    sockets().ask_for_terms(&invite, Visit::Play).wait().unwrap_err()
}

#[test]
fn a_failure_to_connect_says_which_it_was() {
    let host = Host::start();
    assert_eq!(look_at(host.address, "sesame-closes"), ConnectError::WrongCode);
    let (address, server) = answering_with(b"HTTP/1.1 400 Bad Request");
    assert_eq!(
        look_at(address, "sesame-opens"),
        ConnectError::NobodyThere(address.into())
    );
    server.join().unwrap();
}

/// Starts a server that answers one caller with these bytes, and gives the first 13 that it heard.
fn answering_with(answer: &'static [u8]) -> (SocketAddr, JoinHandle<[u8; 13]>) {
    let socket = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap();
    let server = std::thread::spawn(move || {
        let (mut stream, mut hello) = (socket.accept().unwrap().0, [0; 13]);
        stream.read_exact(&mut hello).unwrap();
        stream.write_all(answer).unwrap();
        stream.read_to_end(&mut Vec::new()).ok();
        hello
    });
    (address, server)
}

/// Every release shows its player the version that follows these twelve letters, if that is not its own.
const HELLO: &[u8; 13] = b"life-for-two\x03";

#[test]
fn a_caller_of_an_older_version_is_told_the_hosts() {
    let host = Host::start();
    // Version 2 goes on with the kind of its secret and its share of the key.
    let second = b"life-for-two\x02\x00A0123456789abcdef0123456789abcdef";
    for opening in [&b"life-for-two\x01whatever follows"[..], second] {
        let (mut older, mut answer) = (TcpStream::connect(host.address).unwrap(), Vec::new());
        older.write_all(opening).unwrap();
        older.read_to_end(&mut answer).unwrap();
        assert_eq!(answer, HELLO);
    }
}

#[test]
fn a_caller_names_both_versions_when_the_host_is_older() {
    for (answer, version) in [(b"life-for-two\x01", 1), (b"life-for-two\x02", 2)] {
        let (address, server) = answering_with(answer);
        let error = look_at(address, "sesame-opens");
        assert_eq!(error, ConnectError::OtherVersion(version));
        let advice = format!("protocol {version} against 3 here: update the older one");
        assert!(error.to_string().ends_with(&advice), "{error}");
        assert_eq!(&server.join().unwrap(), HELLO);
    }
}

/// Gives a message that takes just this many bytes, of which there must be over 16,400.
fn message_of(length: usize) -> Message {
    let text = "é".repeat((length - 5) / 2) + &"x".repeat((length - 5) % 2);
    let message = Message::Move(0, MoveText(text));
    assert_eq!(message.to_bytes().len(), length);
    message
}

#[test]
fn a_message_up_to_the_limit_arrives_whole_and_a_longer_one_ends_the_connection() {
    let host = Host::start();
    let (peer, stream, mut ciphers) = host.let_in();
    send(&Frame::Message(Vec::new()), &stream, &mut ciphers).unwrap();
    assert_eq!(host.next(), LinkEvent::Received(peer, Err(Malformed::CutShort)));
    for message in [65_518, 65_519, LONGEST_MESSAGE].map(message_of) {
        send(&Frame::Message(message.to_bytes()), &stream, &mut ciphers).unwrap();
        assert!(host.next() == LinkEvent::Received(peer, Ok(message)));
    }
    let too_long = message_of(LONGEST_MESSAGE + 1);
    send(&Frame::Message(too_long.to_bytes()), &stream, &mut ciphers);
    assert_eq!(host.next(), LinkEvent::Closed(peer));
}

#[test]
fn nothing_on_the_wire_can_be_read_altered_or_repeated() {
    let host = Host::start();
    for is_repeated in [true, false] {
        let wire = DesktopCarrier.dial(&host.address.into(), PATIENCE).wait().unwrap();
        let (outgoing, tapped) = async_channel::unbounded::<Vec<u8>>();
        let tap = std::thread::spawn(move || {
            let pieces = std::iter::from_fn(|| tapped.recv_blocking().ok());
            pieces
                .inspect(|bytes| drop(wire.outgoing.send_blocking(bytes.clone())))
                .flatten()
                .collect::<Vec<u8>>()
        });
        let mut stream = Stream::new(Wire {
            incoming: wire.incoming,
            outgoing,
        });
        let mut ciphers = handshake::call(&mut stream, &Secret::Code(code())).wait().unwrap();
        let LinkEvent::Opened(peer, _) = host.next() else {
            panic!("it was not let in")
        };
        let (mut frame, message) = (Vec::new(), Message::Move(0, MoveText("swap".into())));
        ciphers
            .outgoing
            .write(&Frame::Message(message.to_bytes()), &mut frame)
            .unwrap();
        if is_repeated {
            stream.send(frame.clone()).wait().unwrap();
            assert_eq!(host.next(), LinkEvent::Received(peer, Ok(message)));
        } else {
            frame[5] ^= 1;
        }
        stream.send(frame).wait().unwrap();
        assert_eq!(host.next(), LinkEvent::Closed(peer));
        drop(stream);
        let seen = String::from_utf8_lossy(&tap.join().unwrap()).into_owned();
        assert!(seen.starts_with("life-for-two") && !seen.contains("swap") && !seen.contains("sesame"));
    }
}

#[test]
fn a_peer_that_reads_nothing_is_dropped_and_never_waited_for() {
    let mut host = Host::start();
    let (peer, stream, mut ciphers) = host.let_in();
    for _ in 0..100 {
        host.transport.execute(Order::Send(peer, message_of(LONGEST_MESSAGE)));
    }
    // It keeps talking, so silence is not why.
    let outgoing = stream.wire.outgoing.clone();
    let talker = std::thread::spawn(move || {
        while send(&Frame::Pong(0), &stream, &mut ciphers).is_some() {
            std::thread::sleep(Duration::from_millis(50));
        }
    });
    assert_eq!(host.next(), LinkEvent::Closed(peer));
    outgoing.close();
    talker.join().unwrap();
}

#[test]
fn a_host_frees_its_port() {
    let address = Host::start().address;
    assert_eq!(Host::at(address).address, address);
}
