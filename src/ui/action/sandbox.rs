//! What is asked of the sandbox.

use std::path::PathBuf;

use crate::game::{MatchLog, Stamp};
use crate::life::Transform;
use crate::play::sandbox::Command;

/// A request to enter the sandbox, to leave it, or to act in it.
pub enum SandboxAction {
    /// Opens the work in this file or, with none, the latest.
    Open(Option<PathBuf>),
    OpenBlank(BlankField),
    /// Deletes the work in this file.
    Delete(PathBuf),
    /// Leaves for a match, in which RED may start with a stamp in hand.
    Play(Box<MatchLog>, Option<Stamp>),
    OnScreen(DrawingAction),
}

/// The kind of empty field that the sandbox can open on.
#[derive(Clone, Copy)]
pub enum BlankField {
    Endless,
    /// A field with the size and the edges of the first screen's settings.
    OfMatch,
}

/// What is asked of the sandbox that is on show.
pub enum DrawingAction {
    Send(Command),
    /// Sends the command of a key that is held down, unless the sandbox has fallen behind.
    SendAgain(Command),
    SelectAll,
    /// Takes back a drag, or else puts away what is held, or else puts the selection down, or else closes the stamps.
    Escape,
    /// Copies the selection or, with none, all the live cells.
    Copy,
    Cut,
    /// Picks up what was copied last.
    Paste,
    Clear,
    Fill,
    /// Turns or flips what is held, or else what is selected.
    Transform(Transform),
    Fit,
    Ask(SandboxQuestion),
}

/// What a dialog of the sandbox asks.
#[derive(Clone, Copy)]
pub enum SandboxQuestion {
    Field,
    Rule,
    Generation,
    /// The name under which the selection is kept as a stamp.
    StampName,
    Opening,
    EarlierWork,
}
