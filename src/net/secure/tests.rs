//! Encrypted connections on the fake network.

use std::time::Duration;

use super::channel::{Ciphers, Frame};
use super::connection::RateLimiter;
use super::handshake::{self, HandshakeError};
use super::stream::Stream;
use crate::life::Size;
use crate::net::fake::FakeNetwork;
use crate::net::*;
use crate::platform::fake::FakeMachine;
use crate::platform::native::{self, Wait};
use crate::platform::{Moment, Platform};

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
    transport: Transport,
    network: FakeNetwork,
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
    fn on(platform: Platform) -> Self {
        let network = FakeNetwork::new(platform);
        let mut transport = Transport::new(&network.sockets());
        transport.listen(Place::Local(None), Size::square(8)).wait().unwrap();
        transport.answer_callers(code(), None);
        Self { transport, network }
    }

    fn start() -> Self {
        Self::on(native::platform())
    }

    /// Calls the host, and sends it these bytes in the clear.
    fn open_with(&self, bytes: &[u8]) -> Stream {
        let stream = Stream::new(self.network.call().unwrap());
        stream.send(bytes.into()).wait().ok();
        stream
    }

    fn next(&self) -> LinkEvent {
        let (events, platform) = (self.transport.events(), native::platform());
        let mut events = std::iter::repeat_with(|| platform.within(PATIENCE, events.recv()).wait().unwrap().unwrap());
        events.find(|event| !matches!(event, LinkEvent::RoundTrip(..))).unwrap()
    }

    fn call(&self, secret: &Secret) -> Result<(Stream, Ciphers), HandshakeError> {
        let mut stream = self.open_with(b"");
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
    let openings = [&b"GET / HTTP/1.1\r\n\r\n"[..], b"", b""].into_iter().cycle();
    let _strays: Vec<_> = openings.take(200).map(|bytes| host.open_with(bytes)).collect();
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
    let host = Host::on(machine.platform_on_disk());
    let mut guessers = Transport::new(&host.network.sockets());
    for _ in 0..30 {
        guessers.execute(Order::Dial(address(), Secret::Code(Code::made_up())));
    }
    for _ in 0..200 {
        machine.advance(Duration::from_millis(50));
    }
    // The waits between them are 0.25, 0.5 and 1 s, and then 2 s.
    let events = host.transport.events();
    let events: Vec<_> = std::iter::from_fn(|| events.try_recv().ok()).collect();
    assert_eq!(events, vec![LinkEvent::WrongCode; 8]);
}

fn address() -> Address {
    "127.0.0.1:1".parse().unwrap()
}

async fn look(network: &FakeNetwork, code: Code) -> ConnectError {
    let address = address();
    let (sockets, invite) = (network.sockets(), Invite { address, code });
    sockets.ask_for_terms(&invite, Visit::Play).await.unwrap_err()
}

/// Calls a server that answers with these bytes. Gives the caller's error, and the first 13 bytes that it sent.
fn look_at_server(answer: &[u8]) -> (ConnectError, [u8; 13]) {
    let network = FakeNetwork::new(native::platform());
    let calls = network.take_calls();
    let serve = async {
        let Ok(ListenerEvent::Caller(wire, _)) = calls.recv().await else {
            panic!("nobody called")
        };
        let mut stream = Stream::new(wire);
        stream.send(answer.into()).await.unwrap();
        (stream.take().await.unwrap(), stream)
    };
    let (error, (hello, _)) = futures_lite::future::zip(look(&network, code()), serve).wait();
    (error, hello)
}

#[test]
fn a_failure_to_connect_says_which_it_was() {
    let host = Host::start();
    assert_eq!(look(&host.network, Code::made_up()).wait(), ConnectError::WrongCode);
    let (error, _) = look_at_server(b"HTTP/1.1 400 Bad Request");
    assert_eq!(error, ConnectError::NobodyThere(address()));
}

/// Every release shows its player the version that follows these twelve letters, if that is not its own.
const HELLO: &[u8; 13] = b"life-for-two\x04";

#[test]
fn a_caller_of_an_older_version_is_told_the_hosts() {
    let host = Host::start();
    // Version 2 goes on with the kind of its secret and its share of the key.
    let second = b"life-for-two\x02\x00A0123456789abcdef0123456789abcdef";
    for opening in [&b"life-for-two\x01whatever follows"[..], second] {
        assert_eq!(&host.open_with(opening).take().wait().unwrap(), HELLO);
    }
}

#[test]
fn a_caller_names_both_versions_when_the_host_is_older() {
    for (answer, version) in [
        (b"life-for-two\x01", 1),
        (b"life-for-two\x02", 2),
        (b"life-for-two\x03", 3),
    ] {
        let (error, hello) = look_at_server(answer);
        assert_eq!(error, ConnectError::OtherVersion(version));
        let advice = format!("protocol {version} against 4 here: update the older one");
        assert!(error.to_string().ends_with(&advice), "{error}");
        assert_eq!(&hello, HELLO);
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
        let wire = host.network.call().unwrap();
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
