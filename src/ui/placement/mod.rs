//! Placing cells before a match. The [`Toolbox`] holds the state, and each of the other files draws one part.

mod keys;
mod marks;
mod own_stamps;
mod palette;
mod panel;
mod pointing;
mod toolbox;

pub use keys::placing_key;
pub use palette::{show_palette, show_stamp_panel};
pub use panel::show_placing_panel;
pub use pointing::place_on_field;
pub use toolbox::{Tool, Toolbox};
