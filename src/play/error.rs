//! Why play cannot go on.

use crate::engine::{EngineError, Stopped};
use crate::game::Misplacement;
use crate::life::{Generation, OutOfMemory};
#[cfg(program)]
use crate::net::ConnectError;

/// Why a match, a playback or a sandbox cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "only commands run to a generation")
    )]
    #[error(transparent)]
    Stopped(Stopped),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("the replay is damaged: its start cannot be set up, because {0}")]
    BadStart(#[from] Misplacement),
    #[error("the replay goes another way than the match did, by generation {0}, so it cannot be shown")]
    Diverged(Generation),
    #[cfg(program)]
    #[error(transparent)]
    Link(#[from] ConnectError),
    #[cfg(program)]
    #[error("the {0} stopped because of a fault in the program")]
    Panicked(&'static str),
}

#[cfg(program)]
impl PlayError {
    /// Whether the graphics device was lost, so that play can go on with a new engine.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Engine(error) if error.is_loss())
    }
}
