//! Playing across machines: what is said, and the encrypted connections that carry it. docs/network.md describes both.
//!
//! No socket exists until a [`Network`] listens or dials, or a [`Browser`] looks for games.

mod channel;
mod connection;
mod discovery;
mod greeting;
mod guesses;
mod handshake;
mod invite;
mod link;
mod listener;
mod message;
mod network;
mod seat_record;
#[cfg(test)]
mod tests;

pub use channel::LONGEST_MESSAGE;
pub use discovery::Browser;
pub use greeting::{Greeting, TableId, Terms, Visit};
pub use invite::{Address, Code, Invite, SeatKey};
pub use link::{ConnectError, LinkEvent, Order, Peer, Secret, SecretKind};
pub use listener::Port;
pub use message::{Message, PlacementHash, Proposal, Standing, Stop};
pub use network::{Network, excuse, look};
pub use seat_record::{Commitments, Role, SeatRecord};

/// Two programs play together only if this is the same. Any change to a message needs a new one.
const VERSION: u8 = 1;
