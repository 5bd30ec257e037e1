//! Running matches: the referee, the runner and the sessions around it, the sandbox, and
//! the files that matches come from and go to.

mod error;
pub mod files;
pub mod online;
mod playback;
mod referee;
mod runner;
pub mod sandbox;
mod session;
mod task;
mod tournament;

pub use error::PlayError;
pub use playback::Playback;
pub use referee::Referee;
pub use runner::{
    Declined, Difference, Direction, Escape, Event, Highlight, HighlightKind, Invitation, LinkRequest, LinkState,
    LinkView, LongWork, Mode, PauseView, Phase, PlacingView, RETRY_INTERVAL, RematchRule, Request, Revealed, Runner,
    Saving, Setup, TurningPoint, View, lane_length,
};
pub use session::{EngineSource, SessionHandle, SessionStart};
pub use task::{Closing, EndangeredMatch, FieldUnavailable};
pub use tournament::Tournament;
