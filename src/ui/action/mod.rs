//! What the screens and keys ask for, as plain data. Drawing may run twice in a frame, so it only collects these.

mod file_purpose;
mod learn;

use std::path::PathBuf;

use crate::engine::device::Backend;
use crate::game::{Act, Choice, MatchLog, Outcome, Rematch, Settings, Stamp};
use crate::life::{Player, Transform};
use crate::net::Visit;
use crate::play::Request;
use crate::play::files::{NamedStamp, Site};
use crate::play::sandbox::Command;
use crate::ui::errand::Errand;
use crate::ui::sound::Cue;

#[cfg(feature = "desktop")]
pub use file_purpose::FileKind;
pub use file_purpose::FilePurpose;
pub use learn::{LearnAction, LearnPage};

/// Anything that a screen, a key or a shell can ask the window to do.
pub enum Action {
    Match(MatchAction),
    File(FileAction),
    Stamps(StampAction),
    Learn(LearnAction),
    Sandbox(SandboxAction),
    Network(NetworkAction),
    /// Starts a match from the settings.
    Continue,
    /// Starts the next match of a series, which keeps the score.
    StartRematch(Box<MatchLog>),
    /// Leaves the screen. If a rival is there, it asks first.
    ToSettings,
    LeaveRival,
    /// Gives the match on show an engine, since it has gone on to a field of another shape.
    SupplyEngine,
    /// Hides or shows a rival's remarks.
    Mute(bool),
    CallForAttention,
    Show(DialogKind),
    CloseDialog,
    /// Closes the window, unless that would lose something.
    Quit,
    /// Closes the window, whatever that loses.
    CloseWindow,
    /// Gives a back end that is passed over another chance.
    TryBackend(Backend),
    ToggleFullScreen,
    ToggleSound,
    Sound(Cue),
    Notice(String),
    CopyReport,
    /// Enters the match on show in the record of its two players.
    RecordBout(Outcome),
    /// Tells the shell that the match on show has ended.
    AnnounceEnd,
    /// Hands the player all that the game has saved.
    ShowDataFolder,
    /// Pauses whatever runs, because its tab is hidden.
    #[cfg(target_family = "wasm")]
    PauseUnseen,
    /// Takes in what another tab has saved.
    #[cfg(any(test, target_family = "wasm"))]
    LookAtFilesAgain,
}

/// A dialog that an action can open.
pub enum DialogKind {
    Help,
    Options,
    Recent,
    /// The offer to save the replay as a file, since it does not fit a link.
    LongLink,
    GiveUp,
    /// The settings that a host can propose for the next match.
    OtherSettings(Box<Settings>),
    /// The question for a file's name, where the shell has no file dialog.
    Path(FilePurpose),
}

/// What is asked of the match on show.
pub enum MatchAction {
    Send(Request),
    /// Sends the request of a key that is held down, unless the session has fallen behind.
    SendAgain(Request),
    /// Does something in the name of whoever has the pointer.
    Act(Act),
    /// Fires a power-up or, in turns, chooses one or a pass.
    Choose(Player, Choice),
    /// Does what the match's permissions say of Esc.
    Escape,
    Rematch(Rematch),
    /// Starts the next match of the series afresh, with other settings.
    RematchWith(Box<Settings>),
    /// Fills the rest: a big field with continents, and any other with colonies.
    Fill,
}

/// A request to open, save, copy, paste or delete something.
pub enum FileAction {
    CopyField,
    CopyReplay,
    CopyLink(Site),
    Paste(String),
    /// Opens the pattern that was last refused, without the rule or the grid that the game lacks.
    OpenAsCells,
    /// Asks the player for a file.
    Choose(FilePurpose),
    Chosen(FilePurpose, PathBuf),
    Delete(PathBuf),
}

/// A request about the player's own stamps.
pub enum StampAction {
    /// Looks for files that were put in the folder meanwhile.
    List,
    Keep(NamedStamp),
    PickUp(PathBuf),
    Delete(PathBuf),
    ShowFolder,
}

/// What is asked of the lobby.
#[derive(Clone, Copy)]
pub enum NetworkAction {
    Open,
    Host,
    /// Looks for games nearby.
    Browse,
    /// Asks the host of the typed invite what it is playing.
    Call(Visit),
    Accept(Visit),
    /// Tries again to get back into a game.
    Return,
}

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

impl From<MatchAction> for Action {
    fn from(action: MatchAction) -> Self {
        Self::Match(action)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<LearnAction> for Action {
    fn from(action: LearnAction) -> Self {
        Self::Learn(action)
    }
}

impl From<SandboxAction> for Action {
    fn from(action: SandboxAction) -> Self {
        Self::Sandbox(action)
    }
}

impl From<DrawingAction> for Action {
    fn from(action: DrawingAction) -> Self {
        SandboxAction::OnScreen(action).into()
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        DrawingAction::Send(command).into()
    }
}

impl From<SandboxQuestion> for Action {
    fn from(question: SandboxQuestion) -> Self {
        DrawingAction::Ask(question).into()
    }
}

impl From<Request> for Action {
    fn from(request: Request) -> Self {
        Self::Match(MatchAction::Send(request))
    }
}

impl From<Act> for Action {
    fn from(act: Act) -> Self {
        Self::Match(MatchAction::Act(act))
    }
}

/// The actions that one frame or one key has asked for, in order.
#[derive(Default)]
pub struct Actions(pub Vec<Action>);

impl Actions {
    pub fn add(&mut self, action: impl Into<Action>) {
        self.0.push(action.into());
    }

    /// Adds the action if the widget was clicked.
    pub fn on(&mut self, response: egui::Response, action: impl Into<Action>) {
        let action = action.into();
        match action {
            Action::File(FileAction::Choose(FilePurpose::Open)) => Errand::PickFile.mark(&response),
            Action::File(FileAction::CopyField | FileAction::CopyReplay | FileAction::CopyLink(_))
            | Action::Sandbox(SandboxAction::OnScreen(DrawingAction::Copy | DrawingAction::Cut))
            | Action::CopyReport => Errand::Copy.mark(&response),
            _ => {}
        }
        if response.clicked() {
            // A menu closes by itself only for a pointer's click.
            egui::Popup::close_all(&response.ctx);
            self.add(action);
        }
    }
}
