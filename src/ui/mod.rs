//! The egui screens. Nothing here knows of a window, a clock or a disk.
//!
//! Each screen is a type that owns its state, and asks for everything else with an action. [`Gui`] switches between
//! the screens, and hands each action to the part that carries it out. A shell shows them by running
//! the [`FrameLoop`].

pub mod action;
mod errand;
mod files;
mod form;
mod frame_loop;
mod gui;
mod help;
mod key_press;
mod learn;
mod live_field;
mod match_screen;
mod network;
mod options;
mod placement;
mod playing;
pub mod render;
pub mod report;
mod review;
mod sandbox;
mod services;
mod settings;
mod shell;
pub mod sound;
mod surroundings;
#[cfg(test)]
mod tests;
pub mod theme;
mod widgets;
mod words;

#[cfg(feature = "desktop")]
pub use action::FileKind;
pub use action::FilePurpose;
pub use frame_loop::{FrameLoop, NewDevice, Pane, RecentLosses};
#[cfg(target_family = "wasm")]
pub use gui::PageStatus;
#[cfg(feature = "desktop")]
pub use gui::shutdown;
pub use gui::{Gui, Launch, Status};
pub use key_press::{KeyPress, symbol_of};
#[cfg(target_family = "wasm")]
pub use live_field::PlayedMatch;
#[cfg(feature = "desktop")]
pub use network::LinkedResult;
#[cfg(target_family = "wasm")]
pub use options::Preferences;
pub use options::PreferencesFile;
pub use shell::{Answer, FileChoice, Shell};
