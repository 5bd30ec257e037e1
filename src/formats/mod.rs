//! Pattern files, pictures and replays. docs/formats.md describes them.

#[cfg(program)]
pub mod animation;
#[cfg(program)]
pub mod card;
mod golly_rule;
pub mod pattern;
#[cfg(program)]
mod picture;
pub mod replay;
mod rle_writer;
mod text;

#[cfg(feature = "desktop")]
pub use golly_rule::golly_rule;
#[cfg(program)]
pub use picture::write_png;
#[cfg(program)]
pub use replay::Words;
#[cfg(program)]
pub use rle_writer::write_pattern;
pub use rle_writer::{Label, write_rle};
#[cfg(program)]
pub use rle_writer::{rle_data, write_labelled_field, write_rle_in_slices};
#[cfg(program)]
pub use text::decode;
#[cfg(program)]
pub use text::written;

/// How the first line of a replay starts.
const REPLAY_MAGIC: &str = "life-for-two replay";
/// What Golly calls this game's rule.
const RULE_NAME: &str = "LifeForTwo";
