//! The first screen.

pub mod backdrop;
pub mod card;
pub mod device_trial;
pub mod memory_check;
pub mod news;
