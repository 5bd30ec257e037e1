//! Placing cells before a match.

pub mod own_stamps;
pub mod palette;
pub mod panel;
pub mod pointing;
pub mod toolbox;
