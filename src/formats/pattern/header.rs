//! What a file says about its rule, its field and its position.

use super::notices::Notices;
use super::rle::Rle;
use super::states::States;
use crate::formats::RULE_NAME;
use crate::game::KNOWN_RULES;
use crate::life::{Edges, Point, Rule};
use crate::text::{excerpt, one_line};

/// Of a longer description, the rest is left out.
const MOST_COMMENTS: usize = 100;

/// A `:T` or `:P` suffix. A side of 0 is unbounded.
#[derive(Clone, Copy, Debug)]
pub struct BoundedGrid {
    pub edges: Edges,
    pub sides: [u64; 2],
}

#[derive(Clone, Default)]
pub struct Header {
    pub name: Option<String>,
    pub comments: Vec<String>,
    /// A rule other than Life's, as the file spells it.
    pub other_rule: Option<String>,
    /// Where the file says that its data's top-left cell lies, with the field's centre at (0, 0).
    pub position: Option<Point>,
    /// The width and height in an RLE header.
    sides: [Option<i64>; 2],
    pub grid: Option<BoundedGrid>,
    pub states: States,
    pub notices: Notices,
}

impl Header {
    /// Where the data starts. As in Golly, the header's rectangle is centred, unless it is empty or larger than the grid.
    pub fn origin(&self) -> Option<Point> {
        let [Some(width), Some(height)] = self.sides else {
            return self.position;
        };
        let bounds = self
            .grid
            .map_or([0; 2], |grid| grid.sides.map(|side| side.min(1 << 60) as i64));
        let fits = |side: i64, bound: i64| side > 0 && (side <= bound || bound == 0);
        let [width, height] = if fits(width, bounds[0]) && fits(height, bounds[1]) {
            [width, height]
        } else {
            bounds
        };
        self.position.or(Some(Point {
            x: -(width / 2),
            y: -(height / 2),
        }))
    }

    /// Takes the name or a comment from a line that gives one.
    pub fn read_description(&mut self, line: &str) {
        let after = |tags: &[&str]| tags.iter().find_map(|tag| line.strip_prefix(tag));
        if let Some(name) = after(&["#N ", "!Name:", "#D Name:"]) {
            self.set_name(name);
        } else if let Some(comment) = after(&["#C ", "#c ", "#D ", "#O ", "!"]) {
            self.add_comment(comment);
        }
    }

    /// The first name stays.
    pub fn set_name(&mut self, name: &str) {
        let name = Some(name.trim()).filter(|name| !name.is_empty());
        self.name = self.name.take().or(name.map(excerpt));
    }

    pub fn add_comment(&mut self, comment: &str) {
        if self.comments.len() < MOST_COMMENTS && !comment.trim().is_empty() {
            self.comments.push(one_line(comment));
        }
    }

    /// Takes what a `#` line has to say, if anything.
    pub fn read_comment(&mut self, line: &str) -> Result<(), String> {
        let (tag, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if tag.eq_ignore_ascii_case("#CXRLE") {
            if let Some((_, position)) = rest.to_ascii_lowercase().split_once("pos") {
                let mut numbers = position
                    .split(['=', ',', ' ', '\t'])
                    .filter(|part| !part.is_empty())
                    .map(coordinate);
                let (x, y) = numbers
                    .next()
                    .flatten()
                    .zip(numbers.next().flatten())
                    .ok_or("the position is not Pos=x,y")?;
                self.position = Some(Point { x, y });
            }
        } else if (tag == "#r" || tag == "#R") && (rest.contains('/') || tag == "#r" && !rest.trim().contains(' ')) {
            // In RLE, `#R x y` is a position instead.
            self.read_rule(rest.trim())?;
        }
        Ok(())
    }

    pub fn is_rle_header(line: &str) -> bool {
        let (key, value) = line.split_once('=').unwrap_or_default();
        let is = |name: &str| key.trim().eq_ignore_ascii_case(name);
        is("rule") || ((is("x") || is("y")) && value.trim_start().starts_with(|c: char| c.is_ascii_digit() || c == '-'))
    }

    /// Reads `x = W, y = H, rule = R`, and gives any data that a lost line break left behind it.
    pub fn read_rle_header<'a>(&mut self, line: &'a str) -> Result<&'a str, String> {
        let is_separator = |c: char| c == ',' || c == ';' || c.is_whitespace();
        let mut rest = line;
        while Self::is_rle_header(rest) {
            let (key, value) = rest.split_once('=').unwrap_or_default();
            let (key, value) = (key.trim().to_ascii_lowercase(), value.trim_start());
            let length = if key == "rule" {
                rule_length(value)
            } else {
                value.find(is_separator).unwrap_or(value.len())
            };
            match key.as_str() {
                "rule" => self.read_rule(&value[..length].replace(char::is_whitespace, ""))?,
                _ => self.sides[usize::from(key == "y")] = coordinate(&value[..length]),
            }
            rest = value[length..].trim_start_matches(is_separator);
        }
        Ok(if is_data(rest) { rest } else { "" })
    }

    pub fn read_rule(&mut self, text: &str) -> Result<(), String> {
        let text = text.trim_matches([',', ';', '"']);
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        let lower = name.to_ascii_lowercase();
        let family = lower.strip_suffix("history").or(lower.strip_suffix("super"));
        self.states = if family.is_some() {
            States::History
        } else {
            States::Colours
        };
        let base = family.unwrap_or(&lower);
        let is_ours = ["", "life", "conway", "immigration", RULE_NAME]
            .iter()
            .any(|known| known.eq_ignore_ascii_case(base));
        self.other_rule = (!is_ours && rule_named(base) != Some(Rule::LIFE)).then(|| excerpt(name));
        if !suffix.is_empty() {
            self.read_suffix(suffix)?;
        }
        Ok(())
    }

    fn read_suffix(&mut self, suffix: &str) -> Result<(), String> {
        let edges = match suffix.as_bytes()[0].to_ascii_uppercase() {
            b'T' if !suffix.contains(['+', '-', '*']) => Edges::Torus,
            b'P' => Edges::Plane,
            _ => {
                self.notices.add(format!(
                    "the topology :{} is not in this game, so the pattern gets an ordinary field",
                    excerpt(suffix)
                ));
                return Ok(());
            }
        };
        let (width, height) = suffix[1..].split_once(',').unwrap_or((&suffix[1..], &suffix[1..]));
        let sides = width
            .parse()
            .ok()
            .zip(height.parse().ok())
            .ok_or_else(|| format!(":{} is not a grid like :T64,48", excerpt(suffix)))?;
        self.grid = Some(BoundedGrid {
            edges,
            sides: sides.into(),
        });
        Ok(())
    }
}

/// Reads a Life-like rule by its counts, by its usual name, or as this game names it for two colours.
pub fn rule_named(name: &str) -> Option<Rule> {
    let letters = |text: &str| text.to_ascii_lowercase().replace('&', "and").replace([' ', '-'], "");
    let name = letters(name);
    let base = name
        .strip_suffix("history")
        .or(name.strip_suffix("super"))
        .unwrap_or(&name);
    let known = KNOWN_RULES
        .iter()
        .find(|(known, _)| letters(known) == base)
        .map(|&(_, spelling)| spelling);
    known
        .or(base.strip_prefix(&letters(RULE_NAME)))
        .unwrap_or(base)
        .parse()
        .ok()
}

fn is_data(text: &str) -> bool {
    !text.starts_with([':', ',', '/', '#'])
        && (text.contains(['$', '!'])
            || (Rle::is_plausible(text)
                && text.contains(['b', 'o', 'A', 'B'])
                && !text.contains(|c| ('C'..='X').contains(&c))))
}

/// A rule runs to the end of the line, unless another key or the data follows it.
fn rule_length(value: &str) -> usize {
    let mut gaps = value.match_indices(char::is_whitespace).map(|(at, _)| at).take(16);

    let ends_rule = |&at: &usize| {
        let rest = value[at..].trim_start();
        Header::is_rle_header(rest)
            || rest.starts_with('#')
            || (is_data(rest) && !value[..at].trim_end().ends_with([':', ',', '/']))
    };
    gaps.find(ends_rule).unwrap_or(value.len())
}

/// A whole number small enough that sums of a few cannot overflow.
pub fn coordinate(text: &str) -> Option<i64> {
    text.parse::<i64>()
        .ok()
        .filter(|number| number.unsigned_abs() < 1 << 60)
}
