//! Telling a file's format from its first lines.

use super::header::Header;
use super::lines::{Line, Lines};
use super::plain::{CellList, Picture, pair};
use super::rle::Rle;
use super::{Body, PatternError};
use crate::text::excerpt;

/// A forum post may say this much before its pattern.
const MOST_STRAY_LINES: usize = 100;
/// Lines to look at when a file has no header.
const LOOK_AHEAD: usize = 32;

/// Reads up to the first line of data, and gives the reader for that data.
pub fn detect(lines: &mut Lines<'_>, header: &mut Header) -> Result<Box<dyn Body>, PatternError> {
    let mut stray: Vec<Line> = Vec::new();
    let (mut version, mut in_blocks, mut has_comment) = (None, None, false);
    while let Some(mut line) = lines.next()? {
        if line.text.is_empty() || line.is_fence() {
            continue;
        }
        refuse_other_formats(&line)?;
        let lower: String =
            line.text.chars().filter(|c| !c.is_whitespace()).take(9).collect::<String>().to_ascii_lowercase();
        if line.text.starts_with(['#', '!']) {
            has_comment = true;
            if lower.starts_with("#life1.0") {
                version = Some(lower);
            } else if Picture::block_start(&line.text).is_some() {
                // RLE files have `#P` lines too, so the data decides.
                in_blocks = Some(line);
            } else {
                header.read_comment(&line.text).map_err(|cause| line.error(cause))?;
            }
            continue;
        }
        if Header::is_rle_header(&line.text) {
            line.text = header.read_rle_header(&line.text).map_err(|cause| line.error(cause))?.to_owned();
            return expect_rle_data(line, lines, header).map(|()| Box::new(Rle::new(header.odd_states_live)) as _);
        }
        let is_row = Picture::is_row(&line.text);
        let is_pair = pair(&line.text).is_some();
        let could_be_rle = version.is_none()
            && !line.is_prose()
            && (is_row || is_pair || is_fragment(&line.text) || Rle::is_evident(&line.text));
        if version.is_none()
            && !line.text.contains('$')
            && !line.is_prose()
            && ahead(lines, |next| next.iter().any(|line| Header::is_rle_header(&line.text)))?
        {
            // A rule of stars or a number above a header is no pattern, however much it looks like one.
            continue;
        }
        // Text before the data is skipped only if it is words: anything else may be damaged data.
        if !is_row && !is_pair && !could_be_rle && version.is_none() {
            stray.push(line);
            if stray.len() > MOST_STRAY_LINES {
                break;
            }
            continue;
        }
        if let Some(damaged) = stray.iter().find(|line| !line.is_prose()) {
            return Err(not_a_pattern(damaged));
        }
        lines.put_back(line);
        if could_be_rle && (!(is_row || is_pair) || ahead(lines, holds_rle)?) {
            return Ok(Box::new(Rle::new(header.odd_states_live)));
        }
        if version.as_deref() == Some("#life1.06") || is_pair {
            return Ok(Box::new(CellList));
        }
        let is_105 = version.is_some() || in_blocks.is_some();
        in_blocks.into_iter().for_each(|line| lines.put_back(line));
        return Ok(Box::new(if is_105 { Picture::life_105() } else { Picture::plaintext() }));
    }
    match stray.first() {
        Some(line) => Err(not_a_pattern(line)),
        None if version.is_some() => Ok(Box::new(CellList)),
        None if has_comment => Err(PatternError::OnlyComments),
        None => Err(PatternError::Empty),
    }
}

/// RLE that a line break cut too early to be evident.
fn is_fragment(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn not_a_pattern(line: &Line) -> PatternError {
    line.error(format!("this is not a pattern in RLE, plaintext, Life 1.05 or Life 1.06: \"{}\"", excerpt(&line.text)))
}

fn refuse_other_formats(line: &Line) -> Result<(), PatternError> {
    let start: String = line.text.chars().take(24).collect::<String>().to_ascii_lowercase();
    let starts = |marks: &[&str]| marks.iter().any(|mark| start.starts_with(mark));
    let cause = if starts(&["<!doctype", "<html", "<head", "<body", "<?xml"]) {
        "this is an HTML page, not a pattern: save the raw file instead"
    } else if starts(&["[m2]"]) {
        "macrocell format not supported: save the pattern as RLE in Golly"
    } else if starts(&["pk\x03\x04"]) {
        "this is a zip archive, not a pattern: unpack it first"
    } else if starts(&["{\\rtf"]) {
        "this is rich text, not a pattern: save it as plain text"
    } else if starts(&[crate::formats::REPLAY_MAGIC]) {
        "this is a replay, not a pattern: open it in the window or with the replay command"
    } else if line.text.contains('\0') {
        "this is a binary file, not a pattern"
    } else {
        return Ok(());
    };
    Err(line.error(cause))
}

/// Reads the rest of a header that was wrapped. One with nothing after it is a file cut short, not an empty field.
fn expect_rle_data(mut line: Line, lines: &mut Lines<'_>, header: &mut Header) -> Result<(), PatternError> {
    let cut_off = line.error("data cut off: nothing follows the header");
    while line.text.is_empty() || line.text.starts_with('#') || line.is_fence() {
        let Some(next) = lines.next()? else { return Err(cut_off) };
        line = next;
        if Header::is_rle_header(&line.text) {
            line.text = header.read_rle_header(&line.text).map_err(|cause| line.error(cause))?.to_owned();
        }
    }
    lines.put_back(line);
    Ok(())
}

/// Asks a question of the next few lines, without using them up.
fn ahead(lines: &mut Lines<'_>, question: impl Fn(&[Line]) -> bool) -> Result<bool, PatternError> {
    let mut next = Vec::new();
    while next.len() < LOOK_AHEAD
        && let Some(line) = lines.next()?
    {
        next.push(line);
    }
    let answer = question(&next);
    next.into_iter().rev().for_each(|line| lines.put_back(line));
    Ok(answer)
}

fn holds_rle(lines: &[Line]) -> bool {
    let is_not_rle = |line: &Line| line.is_prose() || line.is_fence() || Picture::plaintext().is_data(line);
    lines.iter().take_while(|line| !is_not_rle(line)).any(|line| Rle::is_evident(&line.text))
}
