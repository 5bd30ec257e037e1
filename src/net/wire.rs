//! One stream of bytes between two programs, whatever carries it.
//!
//! web/internet builds this file too, so it uses nothing else of the crate.

use async_channel::{Receiver, Sender};

/// The most pieces that a side can be ahead before it has to wait.
const PIECES_IN_FLIGHT: usize = 16;

/// Which way the bytes take across the internet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "only iroh has routes, but every build can show one")]
pub enum Route {
    Direct,
    Relayed,
}

/// What arrives on a wire: bytes, or word that they now take another way.
pub enum WireEvent {
    Bytes(Vec<u8>),
    #[allow(dead_code, reason = "only iroh has routes, but every build can show one")]
    Route(Route),
}

/// What a host on the internet hears at its relay.
#[allow(dead_code, reason = "only iroh has relays, and a build may be without it")]
pub enum RelayEvent {
    Caller(Wire),
    /// Whether the relay can be reached, which has changed.
    Reachable(bool),
}

/// The game's end of a stream. Closing `outgoing` says that no more will come, and dropping it gives the stream up.
#[derive(Clone)]
pub struct Wire {
    pub incoming: Receiver<WireEvent>,
    pub outgoing: Sender<Vec<u8>>,
}

/// The carrier's end of a stream.
pub struct CarrierEnd {
    pub arrived: Sender<WireEvent>,
    pub leaving: Receiver<Vec<u8>>,
}

impl Wire {
    pub fn with_carrier_end() -> (Self, CarrierEnd) {
        let (arrived, incoming) = async_channel::bounded(PIECES_IN_FLIGHT);
        let (outgoing, leaving) = async_channel::bounded(PIECES_IN_FLIGHT);
        (Self { incoming, outgoing }, CarrierEnd { arrived, leaving })
    }
}
