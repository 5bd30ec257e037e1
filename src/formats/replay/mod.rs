//! A match log as a text file, one sealed line an entry.

mod entries;
mod error;
mod read;
mod sent;
mod summary;
#[cfg(test)]
mod tests;
mod words;
mod write;

pub use entries::{move_text, read_move, read_reason, read_settings, reason_text, settings_text};
pub use error::{BadLine, ReplayError};
pub use read::{read, read_to_append, recognise};
pub use summary::MatchSummary;
pub use words::Words;
pub use write::{Writer, mark_as_current};

/// The format's version. Each only adds to the one before, so one reader serves them all.
const VERSION: u64 = 5;
pub const EXTENSION: &str = "l42";
/// What stands between an entry and its seal, which is the CRC-32 of all entries so far.
const SEAL_MARK: &str = " ~";
const SEAL_LENGTH: usize = SEAL_MARK.len() + 8;

fn seal_text(seal: &crc32fast::Hasher) -> String {
    format!("{SEAL_MARK}{:08x}", seal.clone().finalize())
}
