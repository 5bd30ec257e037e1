//! Encrypted connections over any carrier. Each has a task of its own, so that a match never waits for a peer.

mod channel;
mod connection;
mod guesses;
mod handshake;
mod listener;
mod stream;
mod switchboard;
#[cfg(all(test, feature = "desktop"))]
mod tests;

use std::sync::Arc;

use switchboard::{Dialler, Switchboard};

use super::{
    Carrier, ConnectError, Greeting, Invite, NearbyGames, Reach, SocketError, Sockets, Terms, Transport, Visit,
};
use crate::platform::{LocalFuture, Platform};

pub struct SecureSockets(Dialler);

impl SecureSockets {
    pub fn new(carrier: impl Carrier + 'static, platform: Platform) -> Self {
        Self(Dialler {
            carrier: Arc::new(carrier),
            platform,
        })
    }
}

impl Sockets for SecureSockets {
    fn check_reach(&self, reach: Reach) -> Result<(), ConnectError> {
        self.0.carrier.check_reach(reach)
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(Switchboard::new(self.0.clone()))
    }

    fn ask_for_terms<'a>(&'a self, invite: &'a Invite, visit: Visit) -> LocalFuture<'a, Result<Terms, ConnectError>> {
        Box::pin(async move { self.0.ask(invite, &Greeting::Look(visit)).await?.into_terms() })
    }

    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        self.0.carrier.browse(platform)
    }
}
