//! Placing cells before a match, and dropping them in it. The [`Toolbox`] holds the state, and each of the other files
//! draws one part.

mod aim;
mod drop_panel;
mod dropping;
mod first_generation;
mod keys;
mod own_stamps;
mod palette;
mod panel;
mod pointing;
mod toolbox;

pub use drop_panel::show_drop_panel;
pub use dropping::{draw_drop_marks, drop_on_field};
pub use keys::{drop_key, dropping_key, placing_key};
pub use palette::{show_palette, show_stamp_panel};
pub use panel::show_placing_panel;
pub use pointing::place_on_field;
pub use toolbox::Toolbox;
