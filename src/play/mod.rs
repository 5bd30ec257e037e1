//! Running matches: the sessions, the runner behind them, and the files that matches come from and go to.

pub mod files;
pub mod online;
mod runner;
pub mod sandbox;
mod session;
mod task;
pub mod tournament;

pub use runner::{
    Checksums, Declined, Difference, Direction, Escape, Event, Highlight, HighlightKind, Invitation, LinkRequest,
    LinkState, LinkView, Mode, PauseView, Phase, PlacingView, PlayError, Playback, RETRY_INTERVAL, RematchRule,
    Request, Revealed, Saving, Setup, Task, TurningPoint, View, lane_length,
};
pub use session::{EngineSource, LocalSession, Session, SessionHandle, SessionStart};
pub use task::{Closing, EndangeredMatch, FieldUnavailable, Frame};
