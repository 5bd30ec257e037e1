//! A pattern file as clean lines, however it was saved or pasted.

use std::collections::{BTreeSet, VecDeque};
use std::io::{self, BufRead, Read};

use flate2::read::MultiGzDecoder;

use super::rule::rule_in_comment;
use super::{Defect, PatternError};
use crate::formats::text::{LineEnd, OTHER_LINE_ENDS, RawLine, decoded, peek, read_line};
use crate::platform::text::excerpt;

/// The length of the longest file, unpacked. It lies above the RLE of the largest field, full of noise.
pub const MOST_BYTES: u64 = 5 << 30;
/// The most text that may go by without adding a live cell. This stops a gzip bomb at once.
const MOST_IDLE_BYTES: u64 = 32 << 20;
/// The length of the pieces in which a very long line is read.
const PIECE_BYTES: usize = 1 << 20;

pub struct Line {
    pub number: u64,
    /// The line's text, trimmed, with plain spaces and no quoting.
    pub text: String,
    /// The blanks before the text, which are cells in some pictures.
    pub indent: usize,
    /// The tabs among those, which stand for blank fields in some tables.
    pub leading_tabs: usize,
    /// Whether it is a later piece of a very long line.
    pub continued: bool,
}

impl Line {
    fn new(number: u64, text: String, continued: bool) -> Self {
        let margin = &text[..text.len() - text.trim_start_matches(is_margin).len()];
        let margin = margin.rsplit('>').next().unwrap_or_default();
        Self {
            number,
            indent: margin.len(),
            leading_tabs: margin.matches('\t').count(),
            text: unwrapped(text),
            continued,
        }
    }

    /// Gives the line's number and start, as a notice names it.
    pub fn named(&self) -> String {
        format!("line {} (\"{}\")", self.number, excerpt(&self.text))
    }

    /// Whether the line is words, or a short remark such as "Wow!", "1970." or the "--" before a signature.
    pub fn is_remark(&self) -> bool {
        let is_word = |word: &str| {
            let letters: BTreeSet<char> = word.chars().flat_map(char::to_lowercase).collect();
            let has_both_cases = word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
            letters.len() >= 3 || (letters.len() == 2 && has_both_cases && word.len() <= 4)
        };
        let is_numbered = self
            .text
            .strip_suffix('.')
            .is_some_and(|number| number.parse::<u16>().is_ok_and(|number| number > 0));
        // Capitals among dots are more likely states than words.
        let could_be_states = self.text.contains('$')
            || (self.text.contains('.') && !self.text.contains(|c: char| c.is_lowercase() || c == ' '));
        let has_words = !could_be_states && self.text.split(|c: char| !c.is_alphabetic()).any(is_word);
        self.is_prose() || has_words || is_numbered || self.text == "--"
    }

    /// Whether the line might hold cells, so that leaving it out needs a notice.
    pub fn may_hold_cells(&self) -> bool {
        !(self.text.is_empty() || self.is_comment() || self.is_fence() || self.is_remark())
    }

    /// Whether the line is like "#..#  last row", which is a comment only where `#` is no cell.
    pub fn starts_like_a_row_of_hashes(&self) -> bool {
        let start = self.text.split(char::is_whitespace).next().unwrap_or_default();
        start.starts_with('#') && start.len() > 1 && !start.contains(char::is_alphabetic)
    }

    /// Whether words follow a row with a live cell. Such a line must not pass for prose.
    pub fn starts_with_row(&self, is_row: fn(&str) -> bool) -> bool {
        let start = self.text.split(char::is_whitespace).next().unwrap_or_default();
        start.len() > 1 && start.contains(['O', '*']) && is_row(start)
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with(['#', '!']) && !starts_with_error(&self.text)
    }

    pub fn is_fence(&self) -> bool {
        let starts = |mark: &str| {
            self.text
                .get(..mark.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(mark))
        };
        ["```", "~~~", "[code", "[/code"].into_iter().any(starts)
    }

    /// Whether the line is plainly words, as opposed to damaged data.
    pub fn is_prose(&self) -> bool {
        let before_end = self.text.split('!').next().unwrap_or_default();
        let in_no_format = |c: &char| matches!(c, 'a' | 'c'..='n' | 'z') || (!c.is_ascii() && c.is_alphabetic());
        !before_end.contains('$') && before_end.chars().filter(in_no_format).nth(1).is_some()
    }
}

pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    gzipped: bool,
    returned: VecDeque<Line>,
    number: u64,
    in_line: bool,
    bytes: u64,
    idle_bytes: u64,
    /// The first rule that a comment has named. Any format may have one, anywhere.
    pub commented_rule: Option<String>,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a) -> io::Result<Self> {
        let (magic, input) = peek(input, 2)?;
        let gzipped = magic == [0x1f, 0x8b];
        let input = if gzipped {
            Box::new(MultiGzDecoder::new(input))
        } else {
            input
        };
        let input = Box::new(decoded(input));
        Ok(Self {
            input,
            gzipped,
            returned: VecDeque::new(),
            number: 0,
            in_line: false,
            bytes: 0,
            idle_bytes: 0,
            commented_rule: None,
        })
    }

    /// Notes that the text so far was worth reading.
    pub fn note_progress(&mut self) {
        self.idle_bytes = 0;
    }

    pub fn bytes_read(&self) -> u64 {
        self.bytes
    }

    /// Gives all that is left. No cell is counted meanwhile, so the limit on idle text holds for it.
    pub fn rest(&mut self) -> Result<Vec<Line>, PatternError> {
        std::iter::from_fn(|| self.next().transpose()).collect()
    }

    /// Makes this the next line.
    pub fn put_back(&mut self, line: Line) {
        self.returned.push_front(line);
    }

    pub fn next(&mut self) -> Result<Option<Line>, PatternError> {
        let line = self.next_line()?;
        if let Some(line) = line.as_ref().filter(|_| self.commented_rule.is_none()) {
            self.commented_rule = rule_in_comment(&line.text).map(str::to_owned);
        }
        Ok(line)
    }

    fn next_line(&mut self) -> Result<Option<Line>, PatternError> {
        if let Some(line) = self.returned.pop_front() {
            return Ok(Some(line));
        }
        let continued = self.in_line;
        let Some(text) = self.next_piece()? else {
            return Ok(None);
        };
        self.number += u64::from(!continued);
        let number = self.number;
        let first = if text.is_ascii() {
            Line::new(number, text, continued)
        } else {
            let mut parts = text.split(OTHER_LINE_ENDS).map(with_plain_marks);
            let first = Line::new(number, parts.next().unwrap_or_default(), continued);
            self.returned.extend(parts.map(|text| Line::new(number, text, false)));
            first
        };
        while self.in_line && first.text.starts_with('#') && self.next_piece()?.is_some() {}
        Ok(Some(first))
    }

    /// Reads a gzipped file to its end, where the checksum is.
    pub fn finish(self) -> Result<(), PatternError> {
        if self.gzipped {
            io::copy(&mut self.input.take(MOST_IDLE_BYTES), &mut io::sink()).map_err(PatternError::Gzip)?;
        }
        Ok(())
    }

    fn next_piece(&mut self) -> Result<Option<String>, PatternError> {
        // A piece does not end inside a character. One that finds no place to end is refused below.
        let is_long_enough = |piece: &[u8]| {
            (piece.len() >= PIECE_BYTES && piece.last().is_some_and(u8::is_ascii))
                || piece.len() as u64 > MOST_IDLE_BYTES
        };
        let as_error = if self.gzipped {
            PatternError::Gzip
        } else {
            PatternError::Io
        };
        let RawLine { text, end, length } = read_line(&mut self.input, is_long_enough).map_err(as_error)?;
        self.in_line = end == LineEnd::Cut;
        if length == 0 {
            return Ok(None);
        }
        self.count(length)?;
        Ok(Some(text))
    }

    fn count(&mut self, length: usize) -> Result<(), PatternError> {
        self.bytes += length as u64;
        // An empty line costs as much time as a short one.
        self.idle_bytes += length.max(8) as u64;
        if self.bytes > MOST_BYTES {
            return Err(PatternError::TooLong);
        }
        if self.idle_bytes > MOST_IDLE_BYTES {
            return Err(Defect::TooMuchIdleText.at(self.number + 1));
        }
        Ok(())
    }
}

/// Undoes what word processors and web pages do to spaces, minus signs and dots.
fn with_plain_marks(text: &str) -> String {
    let mut plain = String::new();
    for c in text.chars() {
        match c {
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2015}' | '\u{2212}' => plain.push('-'),
            '…' => plain.push_str("..."),
            _ => plain.push(if c.is_whitespace() { ' ' } else { c }),
        }
    }
    // In RLE, a byte of another encoding can only have been an odd space. Elsewhere it may have been a cell or a minus sign.
    let spaced = plain.replace(char::REPLACEMENT_CHARACTER, " ");
    let start = spaced.trim_start();
    let is_header = start.starts_with("#CXRLE") || (start.starts_with(['x', 'X']) && start.contains('='));
    let is_data = start.contains('$') && !start.contains(['#', '*']) && !start.starts_with('!');
    if is_header || is_data { spaced } else { plain }
}

/// Whether a text starts with a spreadsheet's error, such as `#N/A` or `#REF!`. Those are no comments.
pub fn starts_with_error(text: &str) -> bool {
    let first = text.split([',', ';', ' ', '\t']).next().unwrap_or_default();
    let Some(name) = first.strip_prefix('#') else {
        return false;
    };
    let is_shouted = |name: &str| name.len() > 2 && name.chars().all(|c| c.is_uppercase() || "/0¡¿".contains(c));
    name.starts_with("N/") || matches!(name, "NA" | "NV") || name.strip_suffix(['!', '?']).is_some_and(is_shouted)
}

fn is_margin(c: char) -> bool {
    c.is_whitespace() || c == '>'
}

/// Takes away indentation, quoting and code marks.
fn unwrapped(text: String) -> String {
    // Quote marks from mail and chat, and the end-of-file mark of DOS.
    let mut core = text
        .trim_start_matches(is_margin)
        .trim_end_matches(|c: char| c.is_whitespace() || c == '\x1a');
    // A fence may share its line with the pattern. Alone, or naming a language, it is left as it is.
    for (opening, closing) in [("```", "```"), ("[code]", "[/code]"), ("`", "`")] {
        let holds_pattern = |rest: &&str| rest.contains(['=', '$', '#', '!', '.', '*', '[']);
        core = core.strip_prefix(opening).filter(holds_pattern).unwrap_or(core);
        core = core
            .strip_suffix(closing)
            .filter(|rest| !rest.is_empty() && !rest.ends_with('`'))
            .unwrap_or(core);
    }
    if core.len() == text.len() {
        text
    } else {
        core.trim().to_owned()
    }
}
