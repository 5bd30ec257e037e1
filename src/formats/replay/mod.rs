//! A match log as a text file, one sealed line an entry.

mod entries;
mod error;
mod read;
mod sent;
#[cfg(program)]
mod summary;
#[cfg(test)]
mod tests;
mod words;
mod write;

#[cfg(program)]
pub use entries::{drop_text, move_text, read_drop, read_move, read_reason, reason_text};
#[cfg(program)]
pub use entries::{read_settings, settings_text};
pub use error::{BadLine, ReplayError};
pub use read::read;
#[cfg(program)]
pub use read::read_to_append;
#[cfg(program)]
pub use read::recognise;
#[cfg(program)]
pub use summary::MatchSummary;
pub use words::Words;
pub use write::Writer;
#[cfg(program)]
pub use write::mark_as_current;

/// The format's version. Each only adds to the one before, so one reader serves them all.
const VERSION: u64 = 6;
#[cfg(program)]
pub const EXTENSION: &str = "l42";
/// What stands between an entry and its seal, which is the CRC-32 of all entries so far.
const SEAL_MARK: &str = " ~";
const SEAL_LENGTH: usize = SEAL_MARK.len() + 8;

fn seal_text(seal: &crc32fast::Hasher) -> String {
    format!("{SEAL_MARK}{:08x}", seal.clone().finalize())
}
