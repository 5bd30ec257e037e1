//! Playing over the network: the lobby, and what the link adds to a match.

pub mod dialog;
pub mod link;
pub mod lobby;
