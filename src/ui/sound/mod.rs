//! The game's sounds, which are synthesised, and the desktop's way of playing them.

mod cue;
#[cfg(feature = "desktop")]
#[allow(clippy::disallowed_methods)]
mod speaker;

pub use cue::Cue;
#[cfg(feature = "desktop")]
pub use speaker::Speaker;
