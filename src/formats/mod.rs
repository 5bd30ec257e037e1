//! Pattern files, pictures and replays. docs/formats.md describes them.

pub mod animation;
mod atomic;
mod busy;
pub mod card;
mod golly_rule;
pub mod pattern;
mod picture;
pub mod replay;
mod rle_writer;
mod text;
mod words;

pub use atomic::{is_same_file, replace_with, wait_for_turn_at, write_whole};
pub use busy::retry_while_busy;
pub use golly_rule::golly_rule;
pub use picture::write_png;
pub use rle_writer::{write_rle, write_stamp};
pub use text::decode;
pub use words::Words;

/// How the first line of a replay starts.
const REPLAY_MAGIC: &str = "life-for-two replay";
/// What Golly calls this game's rule.
const RULE_NAME: &str = "LifeForTwo";
