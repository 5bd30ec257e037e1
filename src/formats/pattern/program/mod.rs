//! Patterns as programs write them: JSON, and arrays in the source code of any usual language.
//!
//! Both become one kind of tree, in which `search` finds the pattern. It is read whole, or not at all.

mod json;
mod search;
mod source;
mod tokens;
mod tree;

use super::lines::Line;
use super::{PatternError, Reading};
use search::{Candidate, find_candidates};
use source::Parsed;
use tree::Node;

/// Whether the first lines of a file are a program's, rather than some other format with a few brackets nearby.
pub fn is_evident(sample: &[Line]) -> bool {
    if !sample
        .iter()
        .any(|line| line.text.contains(['[', '{', '(']) && !line.is_fence())
    {
        return false;
    }
    let text = joined(sample);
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
    let candidates = find_candidates(&tree);
    let is_outside = |line: &&Line| {
        candidates
            .iter()
            .all(|candidate| !candidate.lines.contains(&line.number))
    };
    let could_be_cells = |line: &&Line| line.is_doubtful() && !line.text.contains(|c| "[]{}()=;:\"'/".contains(c));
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

pub fn read(lines: &[Line], reading: &mut Reading) -> Result<(), PatternError> {
    let tree = parse(&joined(lines))?;
    let candidates = find_candidates(&tree);
    // A small list before the pattern, such as a pair of sizes, is not it. Of several patterns, the first is taken.
    let heaviest = candidates.iter().map(|candidate| candidate.weight).max().unwrap_or(0);
    let Some(chosen) = candidates.iter().find(|candidate| 2 * candidate.weight > heaviest) else {
        let first = lines
            .iter()
            .find(|line| line.text.contains(['[', '{']))
            .map_or(1, |line| line.number);
        return Err(PatternError::AtLine(
            first,
            "this holds no rows of cells and no list of coordinates".into(),
        ));
    };
    chosen.read(reading)?;
    if let Some(other) = candidates.iter().find(|other| !std::ptr::eq(*other, chosen)) {
        let (line, other_line) = (chosen.lines.start(), other.lines.start());
        reading.header.notices.add(format!(
            "line {line} starts the pattern that was read, and the one on line {other_line} was left out"
        ));
    }
    tree.describe(&mut reading.header)
        .map_err(|cause| PatternError::AtLine(tree.line.into(), cause))
}

fn parse(text: &str) -> Result<Node, PatternError> {
    if let Some(tree) = json::parse(text) {
        return Ok(tree);
    }
    let Parsed { tree, imbalance } = source::parse(text)?;
    imbalance.map_or(Ok(tree), Err)
}

/// Gives the text with each line at its own number, so that a parser can count them.
fn joined(lines: &[Line]) -> String {
    let (mut text, mut number) = (String::new(), 1);
    for line in lines.iter().filter(|line| !line.is_fence()) {
        if line.number == number && !line.continued {
            // Unicode's own line ends do not count as lines.
            text.push('\r');
        }
        text.extend((number..line.number).map(|_| '\n'));
        number = line.number;
        text.push_str(&line.text);
    }
    text
}
