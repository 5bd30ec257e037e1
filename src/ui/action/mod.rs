//! What the screens and keys ask for. Drawing may run twice in a frame, so it only collects these.

pub mod file_purpose;
pub mod learn;

use std::path::PathBuf;

use file_purpose::FilePurpose;
use learn::LearnAction;

use crate::game::{Act, Press, Rematch, Slot};
use crate::gpu::Backend;
use crate::life::Player;
use crate::play::{Escape, Request};
use crate::ui::files::my_stamps::StampAction;
use crate::ui::gui::dialog::Dialog;
use crate::ui::network::lobby::NetworkAction;
use crate::ui::placement::toolbox::Tool;

pub enum Action {
    Send(Request),
    /// From a key that is held down. It is dropped unless the runner has kept up.
    SendAgain(Request),
    /// By whoever has the pointer.
    Act(Act),
    Press(Player, Slot),
    /// Ends the match, or asks how.
    Escape,
    Network(NetworkAction),
    CopyInvite,
    Learn(LearnAction),
    Continue,
    Rematch(Rematch),
    ToSettings,
    Fill,
    /// Fills the rest with continents.
    QuickStart,
    Hold(Tool),
    Show(Dialog),
    CloseDialog,
    /// Closes the window, unless that would lose something.
    Quit,
    /// Closes the window, whatever that loses.
    CloseWindow,
    /// Gives a back end that is passed over another chance.
    TryBackend(Backend),
    ToggleFullScreen,
    ToggleSound,
    /// So that the volume can be judged.
    SampleSound,
    Copy,
    CopyReplay,
    CopyReport,
    Stamps(StampAction),
    Paste(String),
    /// Asks the user for a file.
    Choose(FilePurpose),
    Chosen(FilePurpose, PathBuf),
    Delete(PathBuf),
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Send(request)
    }
}

impl From<LearnAction> for Action {
    fn from(action: LearnAction) -> Self {
        Self::Learn(action)
    }
}

impl From<Act> for Action {
    fn from(act: Act) -> Self {
        Self::Act(act)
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
