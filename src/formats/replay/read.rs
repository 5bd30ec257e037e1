//! Reading a replay, up to its last whole entry.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;

use super::entries::{Header, read_entry};
use super::{ReplayError, SEAL_LENGTH, VERSION, Writer, seal_text};
use crate::formats::REPLAY_MAGIC;
use crate::formats::text::without_utf16;
use crate::game::MatchLog;

/// Whether a file starts as a replay does. Only plain files are looked at: a pipe can be read but once.
pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; REPLAY_MAGIC.len()];
    let mut read_start = || File::open(path).and_then(without_utf16).and_then(|mut file| file.read_exact(&mut start));
    path.is_file() && read_start().is_ok() && start == REPLAY_MAGIC.as_bytes()
}

/// `-` is standard input.
pub fn open(path: &Path) -> Result<MatchLog, ReplayError> {
    if path == Path::new("-") { read(std::io::stdin().lock()) } else { read(File::open(path)?) }
}

pub fn read(input: impl Read) -> Result<MatchLog, ReplayError> {
    read_to_append(input).map(|(log, _)| log)
}

/// Also gives the writer that carries on after the last whole entry.
pub fn read_to_append(input: impl Read) -> Result<(MatchLog, Writer), ReplayError> {
    let mut lines = SealedLines::open(without_utf16(input)?)?;
    let mut header = Header::default();
    let mut log = loop {
        let text = lines.next(header.longest_line())?.ok_or(ReplayError::CutOff)?;
        if let Some(log) = header.read(&text).map_err(|cause| lines.damaged(cause))? {
            break log;
        }
    };
    while let Some(text) = lines.next(header.longest_line())? {
        let entry = read_entry(log.settings(), &text).map_err(|cause| lines.damaged(cause))?;
        log.apply(entry).map_err(|cause| lines.damaged(cause))?;
    }
    Ok((log, Writer(lines.seal)))
}

/// The entries of a replay, each checked against its seal.
pub(super) struct SealedLines<R> {
    input: R,
    seal: crc32fast::Hasher,
    number: u64,
}

impl<R: BufRead> SealedLines<R> {
    /// Reads the line that names the version.
    pub fn open(mut input: R) -> Result<Self, ReplayError> {
        let mut line = Vec::new();
        input.by_ref().take(64).read_until(b'\n', &mut line)?;
        let line = String::from_utf8_lossy(&line);
        match line.strip_prefix(REPLAY_MAGIC).map(|version| version.trim().parse::<u64>()) {
            Some(Ok(1..=VERSION)) => Ok(Self { input, seal: crc32fast::Hasher::new(), number: 1 }),
            Some(Ok(version @ 1..)) => Err(ReplayError::Newer(version)),
            _ if format!("{REPLAY_MAGIC} ").starts_with(&*line) => Err(ReplayError::CutOff),
            Some(_) => Err(ReplayError::Damaged(1, "the version is not a number from 1 up".into())),
            None => Err(ReplayError::NotAReplay),
        }
    }

    pub fn damaged(&self, cause: impl ToString) -> ReplayError {
        ReplayError::Damaged(self.number, cause.to_string())
    }

    /// The next whole entry. A last line with no line end and no matching seal was cut short, and is dropped.
    pub fn next(&mut self, longest: u64) -> Result<Option<String>, ReplayError> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            if self.input.by_ref().take(longest).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            self.number += 1;
        }
        let is_whole = line.ends_with(b"\n") || !self.input.fill_buf()?.is_empty();
        let length = line.trim_ascii_end().len();
        let (entry, written_seal) = line[..length].split_at(length.saturating_sub(SEAL_LENGTH));
        let mut seal = self.seal.clone();
        seal.update(entry);
        if written_seal != seal_text(&seal).as_bytes() {
            return if is_whole { Err(self.damaged("the line does not match its checksum")) } else { Ok(None) };
        }
        self.seal = seal;
        line.truncate(entry.len());
        String::from_utf8(line).map(Some).map_err(|_| self.damaged("the line is not UTF-8"))
    }
}
