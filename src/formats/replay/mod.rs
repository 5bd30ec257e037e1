//! A match log as a text file, one sealed line an entry.

mod entries;
mod read;
mod sent;
mod summary;
#[cfg(test)]
mod tests;
mod write;

use std::io;

pub use entries::{move_text, read_move, read_reason, read_settings, reason_text, settings_text};
pub use read::{read, read_to_append, recognise};
pub use summary::MatchSummary;
pub use write::{Writer, mark_as_current};

/// Each version only adds to the one before, so one reader serves them all.
const VERSION: u64 = 5;
pub const EXTENSION: &str = "l42";
/// Parts an entry from the CRC-32 of all entries so far.
const SEAL_MARK: &str = " ~";
const SEAL_LENGTH: usize = SEAL_MARK.len() + 8;

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a Life for Two replay")]
    NotAReplay,
    #[error("the replay has format version {0}, from a newer Life for Two: update the game to open it")]
    Newer(u64),
    #[error("the replay is cut off before its match begins")]
    CutOff,
    #[error("the replay is damaged at line {0}: {1}")]
    Damaged(u64, String),
}

fn seal_text(seal: &crc32fast::Hasher) -> String {
    format!("{SEAL_MARK}{:08x}", seal.clone().finalize())
}
