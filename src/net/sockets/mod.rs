//! The desktop's sockets: encrypted TCP connections, and discovery by multicast DNS. Each connection has threads of
//! its own.

mod channel;
mod connection;
mod discovery;
mod guesses;
mod handshake;
mod listener;
mod network;
#[cfg(test)]
mod tests;

use std::net::SocketAddr;

use async_channel::Receiver;
use discovery::Browser;
use listener::Port;
use network::Network;

use super::{
    Code, ConnectError, Endpoint, Invite, LinkEvent, NearbyGames, Order, SeatKey, SocketError, Sockets, Terms,
    Transport, Visit,
};
use crate::life::Size;
use crate::platform::{LocalFuture, Platform};

pub struct TcpSockets;

impl Sockets for TcpSockets {
    fn transport(&self) -> Box<dyn Transport> {
        let (sender, events) = async_channel::unbounded();
        let network = Network::new(move |event| drop(sender.try_send(event)));
        Box::new(TcpTransport {
            network,
            events,
            port: None,
        })
    }

    /// It blocks the thread that polls it, which on the desktop is a job's own.
    fn ask_for_terms<'a>(&self, invite: &'a Invite, visit: Visit) -> LocalFuture<'a, Result<Terms, ConnectError>> {
        Box::pin(async move { network::look(invite, visit) })
    }

    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        let platform = platform.clone();
        Ok(Box::new(Browser::start(move || platform.request_frame())?))
    }
}

struct TcpTransport {
    network: Network,
    events: Receiver<LinkEvent>,
    /// A port that has been taken, and is not answered yet.
    port: Option<Port>,
}

impl Transport for TcpTransport {
    fn bind(&mut self, address: Option<SocketAddr>) -> Result<Endpoint, SocketError> {
        let port = self.port.insert(Port::open(address)?);
        Ok(Endpoint {
            local: port.address,
            public: port.public_address(),
        })
    }

    fn answer_callers(&mut self, code: Code, seat: Option<SeatKey>, field: Size) {
        if let Some(port) = self.port.take() {
            self.network.listen(port, code, seat, field);
        }
    }

    fn execute(&self, order: Order) {
        self.network.execute(order);
    }

    fn events(&self) -> Receiver<LinkEvent> {
        self.events.clone()
    }
}
