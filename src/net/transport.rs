//! What a platform must offer for play over the network. The desktop does it with TCP and multicast DNS.

use std::io;
use std::net::SocketAddr;

use async_channel::Receiver;

use super::{Address, Code, ConnectError, Invite, LinkEvent, Order, SeatKey, Terms, Visit};
use crate::life::Size;
use crate::platform::{LocalFuture, Platform};

#[derive(Debug, thiserror::Error)]
pub enum SocketError {
    #[error("cannot listen on {}: {cause}", address.map_or("any port".into(), |address| address.to_string()))]
    CannotListen {
        address: Option<SocketAddr>,
        cause: io::Error,
    },
    #[error("cannot look for games: {0}")]
    CannotBrowse(Box<dyn std::error::Error + Send + Sync>),
}

/// The way onto the network. Nothing is opened until one of these is called.
pub trait Sockets: Send + Sync {
    /// Gives the connections of one game, of which there are none yet.
    fn transport(&self) -> Box<dyn Transport>;

    /// Asks a host what it is playing, and hangs up. It takes no seat.
    fn ask_for_terms<'a>(&self, invite: &'a Invite, visit: Visit) -> LocalFuture<'a, Result<Terms, ConnectError>>;

    /// Looks for games on the local network, and requests a frame whenever the list changes.
    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError>;
}

/// Where a host listens.
pub struct Endpoint {
    pub local: SocketAddr,
    /// The address that guests are told to call.
    pub public: Address,
}

/// All the connections of one game. Dropping it sends the last messages, and hangs up.
pub trait Transport: Send {
    /// Takes a port, but does not answer it yet. With no address, it listens on every network.
    fn bind(&mut self, address: Option<SocketAddr>) -> Result<Endpoint, SocketError>;

    /// Lets in callers who know the code or the seat's key, and tells the local network of a game on this field.
    fn answer_callers(&mut self, code: Code, seat: Option<SeatKey>, field: Size);

    fn execute(&self, order: Order);

    fn events(&self) -> Receiver<LinkEvent>;
}

/// A game that has announced itself on the local network.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nearby {
    pub address: SocketAddr,
    /// The name of the host's computer, which may be empty.
    pub name: String,
    pub field: Option<Size>,
}

/// A search for games, which goes on until it is dropped.
pub trait NearbyGames {
    fn games(&self) -> Vec<Nearby>;
}
