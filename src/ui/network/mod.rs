//! Playing over the network: the lobby, and what the link adds to a match.

mod bar;
mod card;
mod dialog;
mod invite_card;
mod lobby;
mod offer;
mod overlay;
mod results;
mod status;
mod wait_card;

pub use bar::show_link_in_bar;
pub use dialog::show_lobby;
pub use invite_card::text_of_invite;
pub use lobby::{Lobby, LobbyFlags};
pub use overlay::LinkOverlay;
pub use results::show_tally;
