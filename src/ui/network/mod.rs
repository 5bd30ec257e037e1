//! Playing over the network: the lobby, and what the link adds to a match.

mod dialog;
mod link;
mod lobby;

pub use dialog::show_lobby;
pub use link::{show_link, show_link_in_bar};
pub use lobby::{Lobby, Offer};
