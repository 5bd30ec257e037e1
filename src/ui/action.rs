//! What the screens and keys ask for. Drawing may run twice in a frame, so it only collects these.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs::Dialog;
use super::files::{FilePurpose, Loaded};
use super::toolbox::Tool;
use crate::play::library::Recorded;
use crate::play::{Command, Request};

pub enum Action {
    /// For the thread that runs the match.
    Send(Request),
    Continue,
    Rematch,
    ToSettings,
    Fill,
    PlayOn,
    Hold(Tool),
    Show(Dialog),
    CloseDialog,
    ToggleFullScreen,
    Notice(String),
    Paste(String),
    /// Asks the user for a file.
    Choose(FilePurpose),
    Chosen(FilePurpose, PathBuf),
    Loaded(Box<Loaded>),
    Listed(Arc<[Recorded]>),
    Delete(PathBuf),
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Send(request)
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Send(Request::Command(command))
    }
}

#[derive(Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn add(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    /// Adds the action if the widget was clicked.
    pub fn on(&mut self, response: egui::Response, action: impl Into<Action>) {
        if response.clicked() {
            self.add(action);
        }
    }
}
