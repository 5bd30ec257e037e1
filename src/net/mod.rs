//! Playing across machines: what is said, and the encrypted connections that carry it. docs/network.md describes both.
//!
//! Only `sockets` touches the network, and it does so behind the traits of `transport`.

#[cfg(test)]
pub mod fake;
mod greeting;
mod invite;
mod link;
mod message;
mod seat_record;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod sockets;
#[cfg(test)]
mod tests;
mod transport;

pub use greeting::{Greeting, TableId, Terms, Visit};
pub use invite::{Address, Code, Invite, SeatKey};
pub use link::{ConnectError, LinkEvent, Order, Peer, Secret, SecretKind};
pub use message::{LONGEST_MESSAGE, Message, PlacementHash, Proposal, Standing, Stop};
pub use seat_record::{Commitments, Role, SeatRecord};
#[cfg(feature = "desktop")]
pub use sockets::TcpSockets;
pub use transport::{Endpoint, Nearby, NearbyGames, SocketError, Sockets, Transport};

/// Two programs play together only if this is the same. Any change to a message needs a new one.
const VERSION: u8 = 1;
