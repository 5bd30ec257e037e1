//! Pattern files, pictures and replays. docs/formats.md describes them.

pub mod animation;
pub mod card;
mod golly_rule;
pub mod pattern;
mod picture;
pub mod replay;
mod rle_writer;
mod text;

pub use golly_rule::golly_rule;
pub use picture::write_png;
pub use replay::Words;
pub use rle_writer::{Label, rle_data, write_labelled_field, write_pattern, write_rle, write_rle_in_slices};
pub use text::{decode, written};

/// How the first line of a replay starts.
const REPLAY_MAGIC: &str = "life-for-two replay";
/// What Golly calls this game's rule.
const RULE_NAME: &str = "LifeForTwo";
