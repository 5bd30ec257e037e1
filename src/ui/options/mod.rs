//! What a player can change about the display, the sound and the keys.

mod dialog;
mod file;
mod keymap;
mod preferences;

pub use dialog::{OptionsDialog, coach_switches};
pub use file::PreferencesFile;
pub use keymap::{Control, Keymap};
pub use preferences::{NetworkPreferences, Preferences};
