//! Playing across machines: what is said, and the encrypted connections that carry it. docs/protocol.md describes both.
//!
//! A match sees only the traits of `transport`. Behind them, `secure` encrypts the streams of a [`Carrier`], and only a
//! carrier touches the network. The shells have the carriers.

// A build that cannot reach the internet still reads its invites, and has no use for the rest.
#![cfg_attr(not(feature = "internet"), allow(dead_code, unused_imports))]

mod address;
mod carrier;
mod company;
#[cfg(test)]
pub mod fake;
mod greeting;
mod invite;
mod link;
mod message;
mod message_text;
mod results;
mod sealing;
mod seat_record;
mod secrets;
#[cfg(any(feature = "desktop", feature = "web"))]
mod secure;
#[cfg(test)]
mod tests;
mod transport;
pub mod wire;

pub use address::{Address, Endpoint, HostId, Place, Reach, Relay, USUAL_PORT};
pub use carrier::{Carrier, Listener, ListenerEvent, Origin};
pub use company::{Name, Remark};
pub use greeting::{Greeting, TableId, Terms, Visit};
pub use invite::Invite;
pub use link::{ConnectError, LinkEvent, Order, Peer, Secret, SecretKind};
pub use message::{LONGEST_MESSAGE, Message, PlacementHash, Proposal, Standing, Stop};
pub use results::{FinalReport, Finish, Soundness, Standstill, Tally};
pub use sealing::{Salt, Seal};
pub use seat_record::{Commitments, Role, SeatRecord};
pub use secrets::{Code, HostKey, SeatKey, random_bytes};
#[cfg(any(feature = "desktop", feature = "web"))]
pub use secure::SecureSockets;
pub use transport::{Nearby, NearbyGames, SocketError, Sockets, Transport};
pub use wire::{Route, Wire};

/// Two programs play together only if this is the same. Any change to a message needs a new one.
const VERSION: u8 = 2;
