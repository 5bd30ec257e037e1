//! What the screens are given when a window opens.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::Sender;

use crate::engine::EngineChoice;
use crate::game::Settings;
use crate::play::files::{Imported, ProgressFile, ReplayStore, StampFolder};
use crate::report::PanicReport;
use crate::ui::match_screen::LinkedResult;
use crate::ui::network::Offer;
use crate::ui::options::Preferences;

pub struct Launch {
    pub preferences: Preferences,
    /// The preferences with the flags on top.
    pub settings: Settings,
    /// It is off under `--preset`, so that `run.bat` leaves the usual field alone.
    pub remember_field: bool,
    pub file: Option<Imported>,
    /// A game to accept or decline.
    pub offer: Option<Offer>,
    /// Where a game that is hosted from the window listens. `None` is every network.
    pub listen_on: Option<SocketAddr>,
    /// It is sent each match over the network that the window leaves, for `--json`.
    pub results: Option<Sender<LinkedResult>>,
    pub replays: ReplayStore,
    /// The folder of the sandbox's work.
    pub sketches: Option<PathBuf>,
    pub stamps: Option<StampFolder>,
    pub progress: Option<ProgressFile>,
    pub panic_report: Option<PanicReport>,
    pub engine: EngineChoice,
    pub seed: u64,
    pub notices: Vec<String>,
}
