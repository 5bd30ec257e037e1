//! What the screens are given when a window opens.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::linking::LinkedResult;
use crate::drivers::Drivers;
use crate::engine::EngineChoice;
use crate::game::Settings;
use crate::net::Sockets;
use crate::platform::Platform;
use crate::play::files::{Imported, ProgressFile, ReplayStore, StampFolder};
use crate::report::PanicReport;
use crate::sound::Cue;
use crate::ui::action::file_purpose::FileChooser;
use crate::ui::network::lobby::Offer;
use crate::ui::options::preferences::Preferences;

/// What the window opens with.
pub struct Launch {
    pub preferences: Preferences,
    /// The preferences with the flags on top.
    pub settings: Settings,
    /// Off under `--preset`, so that `run.bat` leaves the usual field alone.
    pub remember_field: bool,
    pub file: Option<Imported>,
    /// A game to accept or decline.
    pub offer: Option<Offer>,
    /// Where a game that is hosted from the window listens. `None` is every network.
    pub listen_on: Option<SocketAddr>,
    pub results: Option<Sender<LinkedResult>>,
    pub replays: ReplayStore,
    pub stamps: Option<StampFolder>,
    pub progress: Option<ProgressFile>,
    pub drivers: Drivers,
    pub panic_report: Option<PanicReport>,
    pub engine: EngineChoice,
    pub seed: u64,
    pub notices: Vec<String>,
}

/// What the screens need of the desktop.
pub struct Desktop {
    pub platform: Platform,
    pub sockets: Arc<dyn Sockets>,
    pub choose_file: FileChooser,
    pub show_folder: fn(&std::path::Path),
    pub can_drop_files: bool,
    /// Takes the volume too, from 0 to 1.
    pub play_sound: Box<dyn Fn(Cue, f32)>,
}
