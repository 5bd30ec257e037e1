//! Playing over the network: the lobby, and the activity through which the link adds to a match.
//!
//! No other screen reads a view's link, or sends it a request.

mod activity;
mod bar;
mod card;
mod dialog;
mod error;
mod invite_card;
mod lobby;
mod offer;
mod other_settings;
mod overlay;
mod reaching;
mod results;
mod status;
mod wait_card;

pub use activity::{LinkedResult, match_over_network};
pub use dialog::show_lobby;
#[cfg(target_family = "wasm")]
pub use lobby::LobbyPage;
pub use lobby::{Lobby, LobbyFlags};
pub use other_settings::show_other_settings;
