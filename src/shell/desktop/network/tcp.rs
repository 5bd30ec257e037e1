//! Wires over TCP. Each has a thread for each direction.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use async_channel::Sender;
use socket2::{Domain, Socket, Type};

use super::discovery::{Daemon, announce};
use super::interfaces::addresses_of;
use crate::life::Size;
use crate::net::wire::{CarrierEnd, WireEvent};
use crate::net::{
    Address, ConnectError, Endpoint, Listener, ListenerEvent, Origin, Place, SocketError, USUAL_PORT, Wire,
};

/// The most bytes that are read at once.
const LONGEST_PIECE: usize = 64 << 10;
const NAP: Duration = Duration::from_millis(20);
/// The time after which a reader looks whether its wire has been given up.
const READ_INTERVAL: Duration = Duration::from_secs(1);
const WRITE_PATIENCE: Duration = Duration::from_secs(10);
const ADDRESS_CHECK_INTERVAL: Duration = Duration::from_secs(2);
const BACKLOG: i32 = 128;

pub fn dial(name: &str, patience: Duration) -> Result<Wire, ConnectError> {
    let address = || Address::Local(name.into());
    let mut found = name
        .to_socket_addrs()
        .map_err(|_| ConnectError::UnknownName(address()))?;
    let stream = found.find_map(|address| TcpStream::connect_timeout(&address, patience).ok());
    let wire = stream.and_then(|stream| carry(stream).ok());
    wire.ok_or_else(|| ConnectError::NobodyThere(address()))
}

fn carry(stream: TcpStream) -> io::Result<Wire> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(READ_INTERVAL))?;
    stream.set_write_timeout(Some(WRITE_PATIENCE))?;
    let (wire, CarrierEnd { arrived, leaving }) = Wire::with_carrier_end();
    let stream = Arc::new(stream);
    let (output, reader) = (stream.clone(), arrived.clone());
    std::thread::Builder::new().spawn(move || {
        while leaving
            .recv_blocking()
            .is_ok_and(|bytes| (&*output).write_all(&bytes).is_ok())
        {}
        let how = if reader.is_closed() {
            Shutdown::Both
        } else {
            Shutdown::Write
        };
        output.shutdown(how).ok();
    })?;
    std::thread::Builder::new().spawn(move || {
        read_all(&stream, &arrived);
        arrived.close();
    })?;
    Ok(wire)
}

fn read_all(mut stream: &TcpStream, arrived: &Sender<WireEvent>) {
    let mut buffer = vec![0; LONGEST_PIECE];
    while !arrived.is_closed() {
        match stream.read(&mut buffer) {
            Ok(length @ 1..) => drop(arrived.send_blocking(WireEvent::Bytes(buffer[..length].into()))),
            Err(error)
                if matches!(
                    error.kind(),
                    ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
                ) => {}
            Ok(0) | Err(_) => return,
        }
    }
}

/// Opens a socket. The address of every IPv6 network stands for every IPv4 network too, on Windows as elsewhere.
fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    if address.ip() != Ipv6Addr::UNSPECIFIED {
        return TcpListener::bind(address);
    }
    let socket = Socket::new(Domain::IPV6, Type::STREAM, None)?;
    socket.set_only_v6(false)?;
    // Elsewhere this only lets a host that was killed have its port again. On Windows it would share the port.
    socket.set_reuse_address(!cfg!(windows))?;
    socket.bind(&address.into())?;
    socket.listen(BACKLOG)?;
    Ok(socket.into())
}

/// Opens a port on every network, or only on IPv4 if the computer has no IPv6.
fn bind_everywhere(port: u16) -> io::Result<TcpListener> {
    // Some systems would let the second socket have a port that is taken for IPv4.
    let port = bind((Ipv4Addr::UNSPECIFIED, port).into())?.local_addr()?.port();
    bind((Ipv6Addr::UNSPECIFIED, port).into()).or_else(|_| bind((Ipv4Addr::UNSPECIFIED, port).into()))
}

fn endpoint_of(socket: SocketAddr, has_spare_port: bool) -> Endpoint {
    let mut addresses = addresses_of(socket).into_iter().map(Address::from);
    Endpoint {
        place: Place::Local(Some(socket)),
        address: addresses.next().expect("there is always one"),
        other_addresses: addresses.collect(),
        has_spare_port,
    }
}

pub fn listen(address: Option<SocketAddr>, field: Size) -> Result<Listener, SocketError> {
    let open = || {
        let socket = match address {
            Some(address) => bind(address)?,
            None => bind_everywhere(USUAL_PORT).or_else(|_| bind_everywhere(0))?,
        };
        socket.set_nonblocking(true)?;
        Ok((socket.local_addr()?, socket))
    };
    let (local, socket) = open().map_err(|cause| SocketError::CannotListen { address, cause })?;
    let endpoint = endpoint_of(local, address.is_none() && local.port() != USUAL_PORT);
    let (sender, events) = async_channel::bounded(1);
    let (reporter, first) = (sender.clone(), endpoint.clone());
    let guard = PortGuard {
        thread: Some(std::thread::spawn(move || take_calls(&socket, local, first, &reporter))),
        events: sender,
        _announcement: announce(local, field),
    };
    Ok(Listener {
        endpoint,
        events: Box::pin(events),
        guard: Box::new(guard),
    })
}

fn take_calls(socket: &TcpListener, local: SocketAddr, mut endpoint: Endpoint, events: &Sender<ListenerEvent>) {
    let mut checked_at = Instant::now();
    while !events.is_closed() {
        match socket
            .accept()
            .and_then(|(stream, from)| Ok((carry(stream)?, from.ip().to_canonical())))
        {
            Ok((wire, from)) => drop(events.send_blocking(ListenerEvent::Caller(wire, Origin::Address(from)))),
            Err(_) => std::thread::sleep(NAP),
        }
        if checked_at.elapsed() >= ADDRESS_CHECK_INTERVAL {
            checked_at = Instant::now();
            let present = endpoint_of(local, endpoint.has_spare_port);
            if present != endpoint {
                endpoint = present.clone();
                events.send_blocking(ListenerEvent::Moved(present)).ok();
            }
        }
    }
}

/// The thread that takes calls on a port. Dropping it frees the port.
struct PortGuard {
    events: Sender<ListenerEvent>,
    thread: Option<JoinHandle<()>>,
    _announcement: Option<Daemon>,
}

impl Drop for PortGuard {
    fn drop(&mut self) {
        self.events.close();
        if let Some(thread) = self.thread.take() {
            thread.join().ok();
        }
    }
}

#[test]
fn a_long_stream_arrives_whole_and_a_host_frees_its_port() {
    let listen_at = |address| listen(Some(address), Size::square(8)).unwrap();
    let mut host = listen_at((Ipv4Addr::LOCALHOST, 0).into());
    let (address, sent) = (host.endpoint.address.to_string(), vec![7; 3 * LONGEST_PIECE]);
    let caller = dial(&address, WRITE_PATIENCE).unwrap();
    caller.outgoing.send_blocking(sent.clone()).unwrap();
    caller.outgoing.close();
    let Some(ListenerEvent::Caller(wire, _)) = futures_lite::stream::block_on(&mut host.events).next() else {
        panic!("nobody called")
    };
    let mut received = Vec::new();
    while let Ok(WireEvent::Bytes(bytes)) = wire.incoming.recv_blocking() {
        received.extend(bytes);
    }
    assert!(received == sent);
    drop((host, wire, caller));
    assert_eq!(
        listen_at(address.parse().unwrap()).endpoint.address.to_string(),
        address
    );
}
