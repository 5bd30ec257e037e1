//! What a platform must offer for play over the network.

use std::net::SocketAddr;

use async_channel::Receiver;

use super::{Code, ConnectError, Endpoint, Invite, LinkEvent, Order, Place, Reach, SeatKey, Terms, Visit};
use crate::life::Size;
use crate::platform::{LocalFuture, Platform};

/// Why a host cannot listen, or a guest cannot call or look for games.
#[derive(Debug, thiserror::Error)]
pub enum SocketError {
    #[cfg(feature = "desktop")]
    #[error("cannot listen on {}: {cause}", address.map_or("any port".into(), |address| address.to_string()))]
    CannotListen {
        address: Option<SocketAddr>,
        cause: std::io::Error,
    },
    #[cfg(any(feature = "internet", feature = "web"))]
    #[error("none of the public relays can be reached: check the connection to the internet")]
    NoPublicRelay,
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[cfg(any(test, feature = "desktop"))]
    #[error("cannot look for games: {0}")]
    CannotBrowse(Box<dyn std::error::Error + Send + Sync>),
}

#[cfg(any(feature = "internet", feature = "web"))]
impl SocketError {
    /// Gives the error for a host that reaches no relay. `relay` is the one that it has named, if any.
    pub fn no_relay(relay: Option<super::Relay>) -> Self {
        relay.map_or(Self::NoPublicRelay, |relay| ConnectError::NoRelay(relay).into())
    }
}

/// The way onto the network. Nothing is opened until one of these is called.
pub trait Sockets: Send + Sync {
    /// Fails, and says what to do instead, if this program has no such way. It contacts nobody.
    fn check_reach(&self, reach: Reach) -> Result<(), ConnectError>;

    /// Gives the connections of one game, of which there are none yet.
    fn transport(&self) -> Box<dyn Transport>;

    /// Asks a host what it is playing, and hangs up. It takes no seat.
    fn ask_for_terms<'a>(&'a self, invite: &'a Invite, visit: Visit) -> LocalFuture<'a, Result<Terms, ConnectError>>;

    /// Looks for games on the local network, and requests a frame whenever the list changes.
    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError>;
}

/// All the connections of one game. Dropping it hangs up.
pub trait Transport: Send {
    /// Opens a place for callers, but does not answer them yet. The local network is told of a game on this field.
    fn listen(&mut self, place: Place, field: Size) -> LocalFuture<'_, Result<Endpoint, SocketError>>;

    /// Lets in callers who know the code or the seat's key.
    fn answer_callers(&mut self, code: Code, seat: Option<SeatKey>);

    fn execute(&mut self, order: Order);

    fn events(&self) -> Receiver<LinkEvent>;

    /// Hangs up, and waits a moment for the last messages to arrive.
    fn close(self: Box<Self>) -> LocalFuture<'static, ()>;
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
