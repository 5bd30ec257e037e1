//! Playing across machines: what is said, and the encrypted connections that carry it. docs/protocol.md describes both.
//!
//! A match gives an [`Order`] and hears a [`LinkEvent`]. Behind those, `secure` encrypts the streams of a [`Carrier`],
//! and only a carrier touches the network. The shells have the carriers.

mod address;
mod carrier;
mod encoding;
#[cfg(test)]
pub mod fake;
mod invite;
mod link;
mod message;
mod moves;
mod proposal;
mod remark;
mod results;
mod sealing;
mod seat_record;
mod seat_text;
mod secrets;
mod secure;
mod terms;
#[cfg(test)]
pub mod tests;
mod way_back;
pub mod wire;

#[cfg(any(test, feature = "internet", feature = "web"))]
pub use address::HostId;
pub use address::{Address, BadRelay, Endpoint, Place, Reach, Relay, USUAL_PORT};
#[cfg(feature = "desktop")]
pub use carrier::Nearby;
pub use carrier::{Carrier, Listener, ListenerEvent, NearbyGames, Origin, SocketError};
pub use encoding::{LONGEST_MESSAGE, Malformed};
pub use invite::{BadInvite, Invite};
pub use link::{ConnectError, LinkEvent, Order, Peer, Secret, SecretKind};
pub use message::{Greeting, Message, Standing, Stop, Visit};
pub use moves::{DropText, MoveText, PlacementHash};
pub use proposal::Proposal;
pub use remark::Remark;
pub use results::{FinalReport, Finish, Soundness, Standstill, Tally};
pub use sealing::{Salt, Seal, SealedDecision, SeatKey};
pub use seat_record::{Commitments, Role, SeatRecord};
pub use seat_text::SeatError;
#[cfg(any(feature = "internet", feature = "web"))]
pub use secrets::HostKey;
pub use secrets::{Code, random_bytes};
pub use secure::{Sockets, Transport};
pub use terms::{SettingsHash, TableId, Terms};
pub use way_back::WayBack;
pub use wire::{Route, Wire};

/// Two programs play together only if this is the same. Any change to a message needs a new one.
const VERSION: u8 = 4;
