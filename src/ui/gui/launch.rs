//! What the screens are given when a window opens.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Sender;

use crate::engine::EngineChoice;
use crate::game::Settings;
use crate::net::WayBack;
use crate::platform::Platform;
use crate::play::files::{GameOffer, Imported, ReplayStore};
use crate::ui::live_field::PlayedMatch;
use crate::ui::network::{LinkedResult, LobbyFlags};
use crate::ui::options::Preferences;

/// All that the screens start from: the preferences, the flags, the folders and whatever is to be opened first.
pub struct Launch {
    pub preferences: Preferences,
    /// The preferences with the flags on top.
    pub settings: Settings,
    /// Whether the chosen field goes into the preferences. Under `--preset` it does not, so that `run.bat` leaves the
    /// usual field alone.
    pub remember_field: bool,
    pub file: Option<Imported>,
    /// A game to accept or decline.
    pub offer: Option<GameOffer>,
    pub lobby_flags: LobbyFlags,
    /// The game over the network to go back into, as a page does that is loaded again.
    pub way_back: Option<WayBack>,
    /// Whether to lay the screens out for fingers before any has touched them.
    pub is_touch: bool,
    /// Where to send each match over the network that the window leaves, for `--json`.
    pub results: Option<Sender<LinkedResult>>,
    /// Where to send each match as it ends.
    pub endings: Option<Sender<PlayedMatch>>,
    /// The folder of the sandbox's work, the stamps, the player's record and the report of a panic.
    pub data_folder: Option<PathBuf>,
    pub replays: ReplayStore,
    pub engine: EngineChoice,
    pub seed: u64,
    pub notices: Vec<String>,
}

impl Launch {
    /// Opens on the settings, with the player's files in one folder.
    pub fn new(platform: &Platform, data_folder: Option<&Path>, preferences: Preferences, seed: u64) -> Self {
        Self {
            settings: preferences.settings(),
            preferences,
            remember_field: true,
            file: None,
            offer: None,
            lobby_flags: LobbyFlags::default(),
            way_back: None,
            is_touch: false,
            results: None,
            endings: None,
            data_folder: data_folder.map(Path::to_owned),
            replays: ReplayStore::in_data_folder(platform, data_folder),
            engine: EngineChoice::Auto,
            seed,
            notices: Vec::new(),
        }
    }
}
