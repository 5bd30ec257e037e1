//! The screen that shows a match, in all its phases: a bar on top, the field, and a panel below.
//!
//! It never asks what kind of match it shows. The view's permissions say what is allowed, and the match's
//! [`Activity`] adds whatever else the kind needs.

mod cues;
mod give_up;
mod held;
mod keys;
mod overlays;
mod result;
mod screen;
mod top_bar;

pub use give_up::{show_give_up, show_leave};
pub use screen::MatchScreen;
