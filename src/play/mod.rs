//! A running match: game, engine, clock, seats and log together.

mod export;
mod history;
mod host;
mod journal;
pub mod library;
mod live;
mod pacer;
mod placing;
pub mod playback;
mod protocol;
mod review;
mod table;
#[cfg(test)]
mod tests;
pub mod tournament;

pub use history::History;
pub use host::{Host, Setup, Wake};
pub use journal::Journal;
pub use live::Match;
pub use protocol::{Command, Event, Export, Phase, Purpose, Request, View};
pub use table::COUNTDOWN;

use crate::engine::EngineError;
use crate::formats::replay::ReplayError;

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    OutOfMemory(#[from] crate::life::OutOfMemory),
}
