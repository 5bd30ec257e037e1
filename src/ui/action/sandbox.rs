//! What is asked of the sandbox.

use std::path::PathBuf;

use crate::game::{MatchLog, Stamp};
use crate::life::Transform;
use crate::play::sandbox::Command;

pub enum SandboxAction {
    /// Opens the work in this file or, with none, the latest.
    Open(Option<PathBuf>),
    OpenBlank,
    /// Deletes the work in this file.
    Delete(PathBuf),
    /// Leaves for a match, in which RED may start with a stamp in hand.
    Play(Box<MatchLog>, Option<Stamp>),
    OnScreen(DrawingAction),
}

/// What is asked of the sandbox that is on show.
pub enum DrawingAction {
    Send(Command),
    /// It comes from a key that is held down, and is dropped unless the sandbox has kept up.
    SendAgain(Command),
    SelectAll,
    /// Copies the selection or, with none, all the live cells.
    Copy,
    Cut,
    /// Picks up what was copied last.
    Paste,
    Clear,
    Fill,
    /// Turns or flips what is held, or else what is selected.
    Transform(Transform),
    KeepAsStamp,
    Fit,
    Ask(Question),
}

/// What a dialog of the sandbox asks.
#[derive(Clone, Copy)]
pub enum Question {
    Field,
    Rule,
    Opening,
    EarlierWork,
}
