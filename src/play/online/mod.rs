//! The session of a match over the network: a runner, and the talk that keeps it the same as the other machine's.
//!
//! It has no socket, thread or clock. It is told what the network has heard, and gives orders back.

mod acceptor;
mod checksums;
mod connector;
mod context;
mod fill_seed;
mod foul;
mod live;
mod patience;
mod peer_link;
mod peer_match;
mod placement_sync;
mod presence;
mod round_trips;
mod seat_keeper;
mod session;
mod setup;
mod spectator;
mod spectators;
#[cfg(test)]
mod tests;

pub use setup::{Entrant, ForeignSeat, Hosting, NetSetup};
