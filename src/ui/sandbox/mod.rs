//! The sandbox's screen: a bar on top, the field to draw on, and the tools below.

mod canvas;
mod dialogs;
mod hand;
mod keys;
mod openings;
mod screen;
mod toolbar;
mod top_bar;

pub use dialogs::SandboxDialog;
pub use screen::SandboxScreen;
