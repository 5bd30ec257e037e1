//! Writing a replay, one sealed line at a time.

use std::io::{self, Write};
#[cfg(program)]
use std::io::{Read, Seek, SeekFrom};

use super::entries::{entry_text, header_lines};
use super::{VERSION, seal_text};
use crate::formats::REPLAY_MAGIC;
use crate::game::{Entry, MatchLog, Settings};

/// Writes a replay's lines. It remembers the seal of the last one, on which the next builds.
#[derive(Clone, Debug, Default)]
pub struct Writer(pub(super) crc32fast::Hasher);

impl Writer {
    /// Writes all of a log so far, and gives the writer that can append to it.
    pub fn write_all(log: &MatchLog, out: &mut dyn Write) -> io::Result<Self> {
        let mut writer = Self::default();
        let settings = log.settings();
        writeln!(out, "{REPLAY_MAGIC} {VERSION}")?;
        for text in header_lines(log) {
            writer.line(&text, out)?;
        }
        for entry in log.entries() {
            writer.append(settings, &entry, out)?;
        }
        Ok(writer)
    }

    pub fn append(&mut self, settings: &Settings, entry: &Entry, out: &mut dyn Write) -> io::Result<()> {
        self.line(&entry_text(settings, entry), out)
    }

    /// Gives the seal of the last line that was read or written.
    #[cfg(program)]
    pub fn last_seal(&self) -> String {
        seal_text(&self.0)
    }

    /// Writes any text as the next line, with its seal.
    pub fn line(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        self.0.update(text.as_bytes());
        writeln!(out, "{text}{}", seal_text(&self.0))
    }
}

/// Readies a replay of an earlier version for today's entries. Each version only adds to the one before,
/// and the line that names it has no seal, so one digit is all that changes.
#[cfg(program)]
pub fn mark_as_current(file: &mut (impl Read + Write + Seek)) -> io::Result<()> {
    let mut start = Vec::new();
    file.rewind()?;
    Read::by_ref(file).take(64).read_to_end(&mut start)?;
    let first_line = start.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let digit = VERSION.to_string();
    match first_line.iter().rposition(u8::is_ascii_digit) {
        Some(position) if first_line[position..=position] < *digit.as_bytes() => {
            file.seek(SeekFrom::Start(position as u64))?;
            file.write_all(digit.as_bytes())
        }
        _ => Ok(()),
    }
}
