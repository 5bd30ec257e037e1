//! Patterns as programs write them: JSON, and arrays in the source code of any usual language.
//!
//! Both become one kind of tree, in which `search` finds the pattern. It is read whole, or not at all.

mod assembly;
mod items;
mod json;
mod paint;
mod search;
mod source;
mod tokens;
mod tree;

use super::lines::{Line, Lines};
use super::{Defect, Pattern, PatternError};
use search::{Candidate, find_candidates};
use source::Parsed;
use tree::Tape;

/// The length of the longest program. Its text is held whole, so it has a limit of its own.
const MOST_BYTES: u64 = 32 << 20;

/// Whether the first lines of a file are a program's, rather than some other format with a few brackets nearby.
pub fn is_evident(sample: &[Line]) -> bool {
    if !sample
        .iter()
        .any(|line| line.text.contains(['[', '{', '(']) && !line.is_fence())
    {
        return false;
    }
    let mut text = Joined::default();
    sample.iter().for_each(|line| text.add(line));
    let text = text.text;
    if json::is_object_or_starts_as_one(&text) {
        return true;
    }
    // Text that is nested too deeply is to be refused as such.
    let Ok(Parsed { tree, imbalance }) = source::parse(&text) else {
        return true;
    };
    if imbalance.is_some() && sample.iter().any(opens_a_list) {
        return true;
    }
    let candidates = find_candidates(tree.first());
    let is_outside = |line: &&Line| {
        candidates
            .iter()
            .all(|candidate| !candidate.lines.contains(&line.number))
    };
    let could_be_cells = |line: &&Line| {
        // A line of dashes underlines a heading, as in a docstring.
        let is_underline = line.text.len() > 2 && line.text.bytes().all(|byte| byte == b'-');
        line.may_hold_cells() && !is_underline && !line.text.contains(|c| "[]{}()=;:\"'/".contains(c))
    };
    let other_cells: usize = sample
        .iter()
        .filter(could_be_cells)
        .filter(is_outside)
        .map(|line| line.text.len())
        .sum();
    // A pair of coordinates in a sentence is no match for a picture.
    let is_in_sentence = |candidate: &Candidate<'_>| {
        let first = sample.iter().find(|line| line.number == *candidate.lines.start());
        other_cells > 2 && first.is_some_and(|line| !line.text.contains(['=', '"']) && line.is_prose())
    };
    candidates
        .iter()
        .any(|candidate| candidate.weight > other_cells && !is_in_sentence(candidate))
}

/// Whether a line starts a list of values, or gives one a name.
fn opens_a_list(line: &Line) -> bool {
    let value = line
        .text
        .split_once('=')
        .map_or(&*line.text, |(_, value)| value)
        .trim_start();
    value
        .strip_prefix(['[', '{'])
        .is_some_and(|rest| !rest.trim_start().starts_with(char::is_alphabetic))
}

/// Reads the whole of a file, whose first lines have been taken already.
pub fn read(sample: Vec<Line>, lines: &mut Lines<'_>, pattern: &mut Pattern) -> Result<(), PatternError> {
    let first_bracket = sample.iter().find(|line| line.text.contains(['[', '{']));
    let first_bracket = first_bracket.map_or(1, |line| line.number);
    let mut joined = Joined::default();
    sample.into_iter().for_each(|line| joined.add(&line));
    lines.note_progress();
    while let Some(line) = lines.next()? {
        lines.note_progress();
        if lines.bytes_read() > MOST_BYTES {
            return Err(Defect::ProgramTooLong.at(line.number));
        }
        joined.add(&line);
    }
    let tree = parse(joined.text)?;
    let tree = tree.first();
    if ["version", "power_ups", "field"]
        .iter()
        .all(|key| tree.get(&[key]).is_some())
    {
        let cause = "this is a sketch from the sandbox, not a pattern: open it in the window, and save it as RLE";
        return Err(Defect::OtherFormat(cause).at(first_bracket));
    }
    let candidates = find_candidates(tree);
    // Of several patterns, the first is taken. A small list before it, such as a pair of sizes, is none.
    let heaviest = candidates.iter().map(|candidate| candidate.weight).max().unwrap_or(0);
    let is_pattern = |candidate: &&Candidate<'_>| 2 * candidate.weight > heaviest || candidate.is_beyond_doubt();
    let patterns = candidates.iter().filter(is_pattern);
    let chosen = patterns.min_by_key(|candidate| candidate.is_kernel());
    let chosen = chosen.ok_or(Defect::NoList.at(first_bracket))?;
    // What stands beside the cells wins over what the whole file says.
    let described = chosen
        .owner
        .into_iter()
        .chain([tree])
        .try_for_each(|object| object.describe(&mut pattern.header));
    described.map_err(|defect| defect.at(*chosen.lines.start()))?;
    chosen.read(pattern)?;
    if let Some(other) = candidates.iter().find(|other| !std::ptr::eq(*other, chosen)) {
        let (line, other_line) = (chosen.lines.start(), other.lines.start());
        pattern.header.notices.add(format!(
            "line {line} starts the pattern that was read, and the one on line {other_line} was left out"
        ));
    }
    Ok(())
}

fn parse(text: String) -> Result<Tape, PatternError> {
    if let Some(tree) = json::parse(&text) {
        return Ok(tree);
    }
    let Parsed { tree, imbalance } = source::parse(&text)?;
    imbalance.map_or(Ok(tree), Err)
}

/// A text with each line at its own number, so that a parser can count them.
#[derive(Default)]
struct Joined {
    text: String,
    line_ends: u64,
}

impl Joined {
    fn add(&mut self, line: &Line) {
        if line.is_fence() {
            return;
        }
        if line.number == self.line_ends + 1 && !line.continued {
            // Unicode's own line ends do not count as lines.
            self.text.push('\r');
        }
        self.text.extend((self.line_ends + 1..line.number).map(|_| '\n'));
        self.line_ends = line.number - 1;
        self.text.push_str(&line.text);
    }
}
