//! Reading a replay, up to its last whole entry.

#[cfg(program)]
use std::io;
use std::io::{BufRead, Read};

use super::entries::{ReplayHeader, read_entry};
#[cfg(program)]
use super::sent::holds_replay;
use super::sent::{MOST_BYTES_BEFORE, SentLine, SentLines, bare, version_in};
use super::{BadLine, ReplayError, SEAL_LENGTH, VERSION, Writer, seal_text};
use crate::formats::REPLAY_MAGIC;
#[cfg(program)]
use crate::formats::text::decode;
use crate::formats::text::decoded;
#[cfg(program)]
use crate::formats::text::peek;
use crate::game::MatchLog;

/// Gives whether a stream holds a replay, and the whole stream again.
#[cfg(program)]
pub fn recognise<'a>(input: impl Read + 'a) -> io::Result<(bool, Box<dyn Read + 'a>)> {
    // UTF-16 takes twice as many bytes.
    let (start, input) = peek(input, 2 * MOST_BYTES_BEFORE)?;
    Ok((holds_replay(&decode(&start[..])?), input))
}

pub fn read(input: impl Read) -> Result<MatchLog, ReplayError> {
    read_to_append(input).map(|(log, _)| log)
}

/// Reads a replay, and gives the writer that can append to it, unless the text is not as the game writes it.
pub fn read_to_append(input: impl Read) -> Result<(MatchLog, Option<Writer>), ReplayError> {
    let mut lines = SealedLines::open(decoded(input))?;
    let mut header = ReplayHeader::default();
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
    Ok((log, lines.input.is_plain.then_some(Writer(lines.seal))))
}

/// The most that is read as the first line. With unusual line ends, a whole replay is one line at first.
const LONGEST_FIRST_LINE: u64 = 1 << 20;
/// How much of the text after the last entry is searched for more entries.
const MOST_BYTES_AFTER: usize = 1 << 20;

/// The entries of a replay, each checked against its seal.
pub(super) struct SealedLines<R> {
    input: SentLines<R>,
    seal: crc32fast::Hasher,
    number: u64,
}

impl<R: BufRead> SealedLines<R> {
    /// Reads up to the line that names the version.
    pub fn open(input: R) -> Result<Self, ReplayError> {
        let mut lines = Self {
            input: SentLines::new(input),
            seal: crc32fast::Hasher::new(),
            number: 0,
        };
        let mut skipped = 0;
        while skipped <= 2 * MOST_BYTES_BEFORE {
            let Some(SentLine { text, is_whole }) = lines.input.next(LONGEST_FIRST_LINE)? else {
                break;
            };
            lines.number += 1;
            lines.input.is_plain &= text.starts_with(REPLAY_MAGIC);
            match version_in(&text).map(|version| version.parse::<u64>()) {
                Some(Ok(1..=VERSION)) => {
                    lines.input.splits_at_other_ends = !lines.input.is_plain;
                    return Ok(lines);
                }
                Some(Ok(version @ 1..)) => return Err(ReplayError::Newer(version)),
                _ if !is_whole && format!("{REPLAY_MAGIC} ").starts_with(&text) => return Err(ReplayError::CutOff),
                Some(_) => return Err(lines.damaged(BadLine::Version)),
                None => skipped += 1 + text.len() as u64,
            }
        }
        Err(if lines.number == 0 {
            ReplayError::CutOff
        } else {
            ReplayError::NotAReplay
        })
    }

    pub fn damaged(&self, cause: impl Into<BadLine>) -> ReplayError {
        ReplayError::Damaged(self.number, cause.into())
    }

    /// Gives the next whole entry. A last line with no line end and no matching seal was cut short, and is dropped.
    pub fn next(&mut self, longest: u64) -> Result<Option<String>, ReplayError> {
        // The first line of what may be a signature. If an entry follows, it was damage instead.
        let mut words = None;
        let mut skipped = 0;
        while skipped < MOST_BYTES_AFTER
            && let Some(SentLine { text, is_whole }) = self.input.next(longest)?
        {
            self.number += 1;
            skipped += 1 + text.len();
            let line = bare(&text);
            self.input.is_plain &= line == text.trim_end();
            if let Some(entry) = self
                .unsealed(line)
                .or_else(|| self.unsealed(&line.replace('\u{a0}', " ")))
            {
                return Ok(Some(entry));
            }
            if line.is_empty() {
                continue;
            }
            let is_cut_short = !is_whole && self.input.is_plain;
            if is_cut_short || version_in(line).is_some() {
                self.input.is_plain &= is_cut_short;
                break;
            }
            let number = *words.get_or_insert(self.number);
            if looks_like_an_entry(line) {
                return Err(ReplayError::Damaged(number, BadLine::Seal));
            }
            self.input.is_plain = false;
        }
        if skipped >= MOST_BYTES_AFTER && words.is_some() {
            return Err(self.damaged(BadLine::LongSignature));
        }
        Ok(None)
    }

    /// Gives a line's entry, if its seal follows from those before. It then counts as read.
    fn unsealed(&mut self, line: &str) -> Option<String> {
        let (entry, written_seal) = line.split_at_checked(line.len().checked_sub(SEAL_LENGTH)?)?;
        let mut seal = self.seal.clone();
        seal.update(entry.as_bytes());
        (written_seal == seal_text(&seal)).then(|| {
            self.seal = seal;
            entry.to_owned()
        })
    }
}

/// Whether a line has something like a seal, or starts as only an entry does.
fn looks_like_an_entry(line: &str) -> bool {
    const WITH_NUMBERS: [&str; 9] = [
        "at",
        "press",
        "drop",
        "cell",
        "stamp",
        "colony",
        "sow",
        "fill",
        "continents",
    ];
    const ENDINGS: [&str; 5] = ["esc", "limit", "extinction", "resignation", "abandonment"];
    let has_seal = line
        .rsplit_once('~')
        .is_some_and(|(_, seal)| seal.bytes().filter(u8::is_ascii_hexdigit).count() >= 7 && seal.len() <= 9);
    let mut words = line.split(char::is_whitespace);
    let starts_as_one = match (words.next().unwrap_or_default(), words.next().unwrap_or_default()) {
        ("end", reason) => ENDINGS.iter().any(|known| reason.starts_with(known)),
        (kind, value) => WITH_NUMBERS.contains(&kind) && value.parse::<u64>().is_ok(),
    };
    has_seal || starts_as_one
}
