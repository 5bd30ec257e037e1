//! The lines of a replay as mail and chat leave them: quoted, indented, fenced, and with any line ends.

use std::collections::VecDeque;
use std::io::{self, BufRead};

use crate::formats::REPLAY_MAGIC;
use crate::formats::text::{LineEnd, OTHER_LINE_ENDS, RawLine, read_line};

/// The length of the longest greeting that may stand before a replay.
pub const MOST_BYTES_BEFORE: u64 = 4096;

/// Gives a line without the blanks, quoting and code marks around it.
pub fn bare(line: &str) -> &str {
    let is_wrapping = |c: char| c.is_whitespace() || matches!(c, '>' | '|' | '`' | '\u{200b}' | '\u{feff}');
    let core = line.trim_matches(is_wrapping);
    let core = core.strip_prefix("[code]").unwrap_or(core);
    core.strip_suffix("[/code]").unwrap_or(core).trim_matches(is_wrapping)
}

/// Gives what follows the format's name, if the line starts a replay. A sentence that only mentions one does not.
pub fn version_in(line: &str) -> Option<String> {
    let line = bare(line).replace('\u{a0}', " ");
    let version = line.strip_prefix(REPLAY_MAGIC)?.trim();
    (!version.contains(char::is_whitespace)).then(|| version.to_owned())
}

#[cfg(program)]
pub fn holds_replay(start: &str) -> bool {
    start
        .split(['\n', '\r'])
        .flat_map(|line| line.split(OTHER_LINE_ENDS))
        .any(|line| version_in(line).is_some())
}

pub struct SentLine {
    pub text: String,
    /// Whether a line end follows, or more text.
    pub is_whole: bool,
}

pub struct SentLines<R> {
    input: R,
    waiting: VecDeque<SentLine>,
    /// Whether Unicode's other line ends count. A power-up's name may hold one, so they do only if the first lines use
    /// them.
    pub splits_at_other_ends: bool,
    /// Whether all lines so far are as the game writes them, apart from CR LF.
    pub is_plain: bool,
}

impl<R: BufRead> SentLines<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            waiting: VecDeque::new(),
            splits_at_other_ends: true,
            is_plain: true,
        }
    }

    /// Gives the next line. One of more than `longest` bytes comes in pieces.
    pub fn next(&mut self, longest: u64) -> io::Result<Option<SentLine>> {
        if let Some(line) = self.waiting.pop_front() {
            return Ok(Some(line));
        }
        let RawLine { text, end, .. } = read_line(&mut self.input, |line| line.len() as u64 >= longest)?;
        let is_whole = end != LineEnd::EndOfInput;
        self.is_plain &= end != LineEnd::Unusual;
        if text.is_empty() && !is_whole {
            return Ok(None);
        }
        if !self.splits_at_other_ends || !text.contains(OTHER_LINE_ENDS) {
            return Ok(Some(SentLine { text, is_whole }));
        }
        self.is_plain = false;
        self.waiting.extend(text.split(OTHER_LINE_ENDS).map(|text| SentLine {
            text: text.into(),
            is_whole: true,
        }));
        self.waiting
            .back_mut()
            .into_iter()
            .for_each(|last| last.is_whole = is_whole);
        Ok(self.waiting.pop_front())
    }
}
