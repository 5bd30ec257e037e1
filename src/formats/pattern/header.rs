//! What a file says about its rule, its field and its position.

use super::Defect;
use super::notices::Notices;
use super::rle::Rle;
use super::rule::{BoundedGrid, Unsupported, without_history};
use super::states::States;
use crate::game::sketch::About;
use crate::life::Point;
use crate::platform::text::{excerpt, on_one_line};

/// The most that is kept of the name, the authors and the comments. The rest is left out, with a notice.
const MOST_DESCRIPTION_BYTES: usize = 1 << 20;

/// All that a pattern's file says besides its cells.
#[derive(Clone, Default)]
pub struct Header {
    pub about: About,
    description_bytes: usize,
    /// The rule that the format's own line names, as the file spells it.
    pub rule: Option<String>,
    /// The first rule that a comment names, with any suffix.
    pub commented_rule: Option<String>,
    /// Where the file says that its data's top-left cell lies, with the field's centre at (0, 0).
    pub position: Option<Point>,
    /// The width and height in an RLE header.
    sides: [Option<i64>; 2],
    pub grid: Option<BoundedGrid>,
    /// A topology that the game lacks. There is then no grid.
    pub other_grid: Option<Unsupported>,
    pub states: States,
    pub notices: Notices,
}

impl Header {
    /// Gives where the data starts. As in Golly, the header's rectangle is centred, unless it is empty or over the
    /// grid.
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

    /// Takes the name, the author or a comment from a line that gives one.
    pub fn read_description(&mut self, line: &str) {
        let after = |tags: &[&str]| tags.iter().find_map(|tag| line.strip_prefix(tag));
        let untagged = after(&["# "]).filter(|text| text.contains(char::is_alphabetic));
        if let Some(name) = after(&["#N ", "!Name:", "#D Name:"]) {
            self.set_name(name);
        } else if let Some(author) = after(&["#O "]) {
            let author = self.within_limit(author.trim());
            self.about.authors.extend(author);
        } else if let Some(comment) = after(&["#C ", "#c ", "#D ", "! ", "!"]).or(untagged) {
            self.add_comment(comment);
        } else if matches!(line, "#C" | "#c" | "#D") {
            self.add_comment("");
        }
    }

    /// Names the pattern, unless it has a name already.
    pub fn set_name(&mut self, name: &str) {
        if self.about.name.is_none() && !name.trim().is_empty() {
            self.about.name = self.within_limit(name.trim());
        }
    }

    /// Adds a comment with its indentation, or an empty line after the first, since some comments are drawings.
    pub fn add_comment(&mut self, comment: &str) {
        if !self.about.comments.is_empty() || !comment.trim().is_empty() {
            let comment = self.within_limit(comment.trim_end());
            self.about.comments.extend(comment);
        }
    }

    fn within_limit(&mut self, text: &str) -> Option<String> {
        self.description_bytes += text.len() + size_of::<String>();
        let has_room = self.description_bytes <= MOST_DESCRIPTION_BYTES;
        if !has_room {
            self.notices
                .add_once(|| "the comments are longer than 1 MiB, and the rest of them was left out".into());
        }
        has_room.then(|| on_one_line(text))
    }

    /// Takes what a `#` line has to say, if anything.
    pub fn read_comment(&mut self, line: &str) -> Result<(), Defect> {
        let (tag, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if tag.eq_ignore_ascii_case("#CXRLE") {
            if let Some((_, position)) = rest.to_ascii_lowercase().split_once("pos") {
                let parts = position.split(['=', ',', ' ', '\t']).filter(|part| !part.is_empty());
                self.position = Some(next_point(&mut parts.map(coordinate)).ok_or(Defect::BadPosition)?);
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
    pub fn read_rle_header<'a>(&mut self, line: &'a str) -> Result<&'a str, Defect> {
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

    pub fn read_rule(&mut self, text: &str) -> Result<(), Defect> {
        let text = text.trim_matches([',', ';', '"']);
        let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
        self.states = if without_history(name).is_some() {
            States::History
        } else {
            States::Colours
        };
        self.rule = (!name.is_empty()).then(|| name.to_owned());
        if suffix.is_empty() {
            return Ok(());
        }
        match BoundedGrid::read(suffix) {
            Ok(grid) => self.grid = Some(grid),
            Err(other @ Unsupported::Topology(..)) => {
                self.other_grid = Some(other);
                self.notices.add(format!(
                    "the topology :{} is not in this game, so the pattern gets an ordinary field",
                    excerpt(suffix)
                ));
            }
            Err(malformed) => return Err(Defect::Grid(malformed)),
        }
        Ok(())
    }

    /// Gives the name of the file's rule, from its header or else from a comment.
    pub fn rule_name(&self) -> Option<&str> {
        self.rule.as_deref().or(self.commented_rule_name())
    }

    pub fn commented_rule_name(&self) -> Option<&str> {
        self.commented_rule.as_deref()?.split(':').next().map(str::trim)
    }
}

fn is_data(text: &str) -> bool {
    !text.starts_with([':', ',', '/', '#'])
        && (text.contains(['$', '!'])
            || (Rle::is_plausible(text)
                && text.contains(['b', 'o', 'A', 'B'])
                && !text.contains(|c| ('C'..='X').contains(&c))))
}

/// Gives the length of a header's rule, which runs to the end of the line unless another key or the data follows.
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

/// Takes an x and then a y from some numbers, unless either is missing or cannot be read.
pub fn next_point(numbers: &mut impl Iterator<Item = Option<i64>>) -> Option<Point> {
    let (x, y) = (numbers.next()??, numbers.next()??);
    Some(Point { x, y })
}

/// Reads a whole number that is small enough that sums of a few cannot overflow.
pub fn coordinate(text: &str) -> Option<i64> {
    text.parse::<i64>()
        .ok()
        .filter(|number| number.unsigned_abs() < 1 << 60)
}
