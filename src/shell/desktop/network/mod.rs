//! The desktop's carriers: TCP and multicast DNS on its own network, and iroh beyond that.

mod discovery;
mod interfaces;
#[cfg(feature = "internet")]
mod internet;
#[cfg(feature = "internet")]
mod node;
#[cfg(feature = "internet")]
mod resolver;
mod tcp;

use std::time::Duration;

use crate::life::Size;
#[cfg(feature = "internet")]
use crate::net::wire;
use crate::net::{Address, Carrier, ConnectError, Listener, NearbyGames, Place, Reach, SocketError, Sockets, Wire};
use crate::platform::{LocalFuture, Platform, native};

/// What a build says that has no way onto the internet.
const NO_INTERNET: &str = "this build cannot play over the internet: use the download, start it with \
    `run.bat --internet`, or build it with `cargo build --release --features internet`";

/// Carries bytes by TCP or by iroh, whichever the address calls for.
pub struct DesktopCarrier;

/// Gives the desktop's way onto the network.
pub fn sockets() -> Sockets {
    Sockets::new(DesktopCarrier, native::platform())
}

fn no_internet() -> ConnectError {
    ConnectError::OutOfReach(NO_INTERNET.into())
}

impl Carrier for DesktopCarrier {
    fn check_reach(&self, reach: Reach) -> Result<(), ConnectError> {
        if reach == Reach::ThisNetwork || cfg!(feature = "internet") {
            Ok(())
        } else {
            Err(no_internet())
        }
    }

    fn listen(&self, place: Place, field: Size) -> LocalFuture<'_, Result<Listener, SocketError>> {
        Box::pin(async move {
            match place {
                Place::Local(address) => tcp::listen(address, field),
                #[cfg(feature = "internet")]
                Place::Internet(key, relay) => internet::listen(key, relay).await,
                #[cfg(not(feature = "internet"))]
                Place::Internet(..) => Err(no_internet().into()),
            }
        })
    }

    fn dial<'a>(&'a self, address: &'a Address, patience: Duration) -> LocalFuture<'a, Result<Wire, ConnectError>> {
        Box::pin(async move {
            match address {
                Address::Local(name) => tcp::dial(name, patience),
                #[cfg(feature = "internet")]
                Address::Internet(host, relay) => internet::dial(*host, relay, patience).await,
                #[cfg(not(feature = "internet"))]
                Address::Internet(..) => Err(no_internet()),
            }
        })
    }

    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        let platform = platform.clone();
        Ok(Box::new(discovery::Browser::start(move || platform.request_frame())?))
    }
}
