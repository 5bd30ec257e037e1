//! What carries bytes between two programs: TCP or iroh on the desktop, and iroh on a page.

use std::net::SocketAddr;
use std::time::Duration;

use futures_lite::stream::Boxed;

use super::{Address, ConnectError, Endpoint, Place, Reach, Wire};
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

/// Where a call comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    #[cfg(any(test, feature = "desktop"))]
    Address(std::net::IpAddr),
    /// Somewhere on the internet. A caller there can be somebody new for every call, so all of them count as one.
    #[cfg(any(test, feature = "internet", feature = "web"))]
    Hidden,
}

/// What happens at a place where a host listens.
pub enum ListenerEvent {
    Caller(Wire, Origin),
    /// The host's addresses have changed.
    #[cfg_attr(
        not(feature = "desktop"),
        expect(dead_code, reason = "a page's address never changes")
    )]
    Moved(Endpoint),
    /// Whether the host's relay can be reached, which has changed.
    #[cfg(any(test, feature = "internet", feature = "web"))]
    Relay {
        is_reachable: bool,
    },
}

/// A place at which a host listens.
pub struct Listener {
    pub endpoint: Endpoint,
    pub events: Boxed<ListenerEvent>,
    /// What keeps the place open, until it is dropped.
    pub guard: Box<dyn Send>,
}

#[cfg(any(feature = "internet", feature = "web"))]
impl Listener {
    /// Makes the listener of a host that has got through to this relay.
    pub fn on_the_internet(
        key: super::HostKey,
        id: super::HostId,
        relay: &str,
        events: async_channel::Receiver<super::wire::RelayEvent>,
        guard: Box<dyn Send>,
    ) -> Result<Self, SocketError> {
        use futures_lite::StreamExt;

        use super::wire::RelayEvent;
        let events = events.map(|event| match event {
            RelayEvent::Caller(wire) => ListenerEvent::Caller(wire, Origin::Hidden),
            RelayEvent::Reachable(is_reachable) => ListenerEvent::Relay { is_reachable },
        });
        let relay: super::Relay = relay
            .parse()
            .map_err(|error| ConnectError::OutOfReach(format!("{error}")))?;
        Ok(Self {
            endpoint: Endpoint::only_at(Place::Internet(key, Some(relay.clone())), Address::Internet(id, relay)),
            events: events.boxed(),
            guard,
        })
    }
}

/// A way to carry unencrypted bytes. Its futures may block, where a task has a thread of its own.
pub trait Carrier: Send + Sync {
    /// Fails, and says what to do instead, if this carrier does not go that far. It contacts nobody.
    fn check_reach(&self, reach: Reach) -> Result<(), ConnectError>;

    fn listen(&self, place: Place, field: Size) -> LocalFuture<'_, Result<Listener, SocketError>>;

    fn dial<'a>(&'a self, address: &'a Address, patience: Duration) -> LocalFuture<'a, Result<Wire, ConnectError>>;

    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError>;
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
