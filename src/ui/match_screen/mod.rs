//! The screen that shows a match, in all its phases.

pub mod cues;
pub mod events;
pub mod give_up;
pub mod overlays;
pub mod result;
pub mod screen;
pub mod top_bar;
