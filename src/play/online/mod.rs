//! The sessions of a match over the network: a runner, and the talk that keeps it the same as the other machine's.
//!
//! They have no socket, thread or clock. They are told what the network has heard, and give orders back.

mod acceptor;
mod checksums;
mod connector;
mod context;
mod fill_seed;
mod foul;
mod inbox;
mod live;
mod patience;
mod peer_match;
mod peer_session;
mod placement_sync;
mod presence;
mod round_trips;
mod setup;
mod spectator;
mod spectator_session;
mod spectators;
#[cfg(test)]
mod tests;

pub use setup::{Entrant, ForeignSeat, Hosting, NetSetup};
