//! What a player can change about the display, the sound and the keys.

pub mod dialog;
pub mod keymap;
pub mod preferences;
