//! Running matches: the referee, the runner and the sessions around it, the sandbox, and
//! the files that matches come from and go to.

mod error;
#[cfg(program)]
pub mod files;
#[cfg(program)]
pub mod online;
mod playback;
mod referee;
#[cfg(program)]
mod runner;
#[cfg(program)]
pub mod sandbox;
#[cfg(program)]
mod session;
#[cfg(program)]
mod task;
#[cfg(not(target_family = "wasm"))]
mod tournament;

pub use error::PlayError;
pub use playback::Playback;
pub use referee::Referee;
#[cfg(feature = "desktop")]
pub use runner::Runner;
#[cfg(program)]
pub use runner::{
    Declined, Difference, Direction, Escape, Event, Highlight, HighlightKind, Invitation, LinkRequest, LinkState,
    LinkView, LongWork, Mode, PastChoice, PauseView, Phase, PlacingView, RETRY_INTERVAL, RematchRule, Request,
    Revealed, Saving, Setup, TurningPoint, View, lane_length,
};
#[cfg(program)]
pub use session::{EngineSource, SessionHandle, SessionStart};
#[cfg(program)]
pub use task::{Closing, EndangeredMatch, FieldUnavailable};
#[cfg(not(target_family = "wasm"))]
pub use tournament::{Starts, Tournament};
