//! Rules and grids as files and people name them, and the names of those that this game lacks.

use crate::formats::RULE_NAME;
use crate::game::KNOWN_RULES;
use crate::life::{BadRule, Edges, Rule, Shape, Size};
use crate::platform::text::excerpt;

/// What people call B3/S23, in letters alone.
const NAMES_OF_LIFE: [&str; 10] = [
    "life",
    "conway",
    "conways",
    "conwaylife",
    "conwayslife",
    "gameoflife",
    "conwaysgameoflife",
    "standard",
    "normal",
    "lifefortwo",
];

/// A rule or a grid under which this game cannot run a field. Each holds the name as it was written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    #[error("the rule {0} is {1}, and this game runs only Life-like rules, such as B36/S23")]
    Family(String, Family),
    #[error(
        "the rule \"{0}\" is not one that this game knows: it runs Life-like rules, such as B36/S23, with counts from 0 to 8"
    )]
    UnknownRule(String),
    #[error("the rule {0} cannot be run: {why}", why = BadRule::BirthFromNothing)]
    BirthFromNothing(String),
    #[error("the rule Immigration is not in this game, where a live cell counts only its own colour")]
    Immigration,
    #[error("the grid :{0} is {1}, and this game has only a torus, walls or no edges")]
    Topology(String, Topology),
    #[error(":{0} is not a grid like :T64,48, with sides from 3 to 65,536")]
    MalformedGrid(String),
}

#[cfg(feature = "desktop")]
impl Unsupported {
    /// Whether it is the grid that the game lacks, rather than the rule.
    pub fn is_of_grid(&self) -> bool {
        matches!(self, Self::Topology(..) | Self::MalformedGrid(_))
    }
}

/// The kinds of rule that are not Life-like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Family {
    #[error("a Generations rule")]
    Generations,
    #[error("an isotropic non-totalistic rule")]
    Isotropic,
    #[error("a von Neumann rule")]
    VonNeumann,
    #[error("a hexagonal rule")]
    Hexagonal,
    #[error("a Larger than Life rule")]
    LargerThanLife,
    #[error("a rule table")]
    Table,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Topology {
    #[error("a Klein bottle")]
    KleinBottle,
    #[error("a cross-surface")]
    CrossSurface,
    #[error("a sphere")]
    Sphere,
    #[error("a torus with a shift")]
    ShiftedTorus,
    #[error("bounded one way only")]
    OneWay,
    #[error("of an unknown topology")]
    Unknown,
}

/// A `:T` or `:P` suffix. A side of 0 is unbounded.
#[derive(Clone, Copy, Debug)]
pub struct BoundedGrid {
    pub edges: Edges,
    pub sides: [u64; 2],
}

impl BoundedGrid {
    /// Reads what follows the colon after a rule.
    pub fn read(suffix: &str) -> Result<Self, Unsupported> {
        let lacking = |topology| Err(Unsupported::Topology(excerpt(suffix), topology));
        let edges = match suffix.bytes().next().map(|letter| letter.to_ascii_uppercase()) {
            Some(b'T') if suffix.contains(['+', '-', '*']) => return lacking(Topology::ShiftedTorus),
            Some(b'T') => Edges::Torus,
            Some(b'P') => Edges::Plane,
            Some(b'K') => return lacking(Topology::KleinBottle),
            Some(b'C') => return lacking(Topology::CrossSurface),
            Some(b'S') => return lacking(Topology::Sphere),
            _ => return lacking(Topology::Unknown),
        };
        let (width, height) = suffix[1..].split_once(',').unwrap_or((&suffix[1..], &suffix[1..]));
        let sides = width.parse().ok().zip(height.parse().ok());
        let sides = sides.ok_or_else(|| Unsupported::MalformedGrid(excerpt(suffix)))?;
        Ok(Self {
            edges,
            sides: sides.into(),
        })
    }

    /// Whether it has edges. It is an error to have them along one axis only.
    pub fn is_bounded(self) -> Result<bool, Unsupported> {
        match self.sides {
            [0, 0] => Ok(false),
            [0, _] | [_, 0] => Err(Unsupported::Topology(self.suffix(), Topology::OneWay)),
            _ => Ok(true),
        }
    }

    fn suffix(self) -> String {
        let [width, height] = self.sides;
        format!("{}{width},{height}", if self.edges.wraps() { 'T' } else { 'P' })
    }

    fn shape(self) -> Result<Option<Shape>, Unsupported> {
        if !self.is_bounded()? {
            return Ok(None);
        }
        let [Ok(width), Ok(height)] = self.sides.map(Size::check_side) else {
            return Err(Unsupported::MalformedGrid(self.suffix()));
        };
        Ok(Some(Shape {
            size: Size::new(width, height),
            edges: self.edges,
        }))
    }
}

/// A base rule as somebody has typed it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TypedRule {
    pub rule: Rule,
    /// The field that a suffix such as `:T20,20` asks for.
    pub shape: Option<Shape>,
}

/// Reads `B36/S23`, `B3 / S23`, `23/36`, `HighLife` or `B36/S23:T20,20`.
pub fn read_rule(text: &str) -> Result<TypedRule, Unsupported> {
    let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
    let suffix = suffix.replace(char::is_whitespace, "");
    let rule = base_rule(name.trim())?;
    let grid = (!suffix.is_empty()).then(|| BoundedGrid::read(&suffix)?.shape());
    Ok(TypedRule {
        rule,
        shape: grid.transpose()?.flatten(),
    })
}

/// Gives the rule of this name, if a whole field can run by it.
pub fn base_rule(name: &str) -> Result<Rule, Unsupported> {
    match life_like(name) {
        Some(rule) if rule.birth.contains(0) => Err(Unsupported::BirthFromNothing(excerpt(name))),
        Some(rule) => Ok(rule),
        None if name.eq_ignore_ascii_case("immigration") => Err(Unsupported::Immigration),
        None => Err(match family_of(name) {
            Some(family) => Unsupported::Family(excerpt(name), family),
            None => Unsupported::UnknownRule(excerpt(name)),
        }),
    }
}

/// Gives a name without the ending that makes it one of the LifeHistory family, if it has one.
pub fn without_history(name: &str) -> Option<&str> {
    ["history", "super"].into_iter().find_map(|ending| {
        let (base, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        end.eq_ignore_ascii_case(ending).then_some(base)
    })
}

/// Reads a Life-like rule by its counts, by its usual name, or as this game names it for two colours.
fn life_like(name: &str) -> Option<Rule> {
    let letters = |text: &str| {
        let is_dropped = |c: char| c.is_whitespace() || matches!(c, '-' | '\'' | '’');
        text.to_ascii_lowercase().replace('&', "and").replace(is_dropped, "")
    };
    let base = letters(without_history(name).unwrap_or(name));
    if NAMES_OF_LIFE.contains(&&*base) {
        return Some(Rule::LIFE);
    }
    let known = KNOWN_RULES.iter().find(|(known, _)| letters(known) == base);
    let spelling = known.map(|&(_, spelling)| spelling);
    spelling
        .or(base.strip_prefix(&letters(RULE_NAME)))
        .unwrap_or(&base)
        .parse()
        .ok()
}

/// Tells the family of a rule that is not Life-like, by its spelling.
fn family_of(name: &str) -> Option<Family> {
    let lower = name.to_ascii_lowercase().replace(char::is_whitespace, "");
    let has_digit_after = |letter| {
        lower
            .strip_prefix(letter)
            .is_some_and(|rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let is_spelled_in = |letters: &str| {
        (lower.contains(['/', '_']) || has_digit_after('b'))
            && lower.contains(|c: char| c.is_ascii_digit())
            && lower
                .chars()
                .all(|c| c.is_ascii_digit() || "bs/_".contains(c) || letters.contains(c))
    };
    Some(match lower.chars().next_back()? {
        _ if has_digit_after('r') && lower.contains(',') => Family::LargerThanLife,
        _ if lower.matches('/').count() == 2 && is_spelled_in("-aceghijknqrtvwyz") => Family::Generations,
        'v' if is_spelled_in("v") => Family::VonNeumann,
        'h' if is_spelled_in("-hmop") => Family::Hexagonal,
        _ if is_spelled_in("") => return None,
        _ if is_spelled_in("-aceijknqrtwyz") => Family::Isotropic,
        _ if lower.starts_with(char::is_alphabetic) && !lower.contains('/') && !name.contains(' ') => Family::Table,
        _ => return None,
    })
}

/// Gives the rule that a line names, as in `!Rule: B36/S23` or in LifeViewer's `[[ RULE B36/S23 ]]`.
pub fn rule_in_comment(line: &str) -> Option<&str> {
    let is_marked = line.starts_with(['#', '!', '%', ';']) || line.starts_with("//");
    if (is_marked || line.starts_with("[[ "))
        && let Some((_, script)) = line.split_once("[[ ")
    {
        let mut commands = script.split_whitespace().take_while(|&word| word != "]]");
        return commands
            .find(|word| word.eq_ignore_ascii_case("rule"))
            .and(commands.next());
    }
    let comment = ["#C", "#c", "#D"].into_iter().find_map(|tag| line.strip_prefix(tag));
    let comment = comment
        .unwrap_or(line)
        .trim_start_matches(['#', '!', '%', ';', '/', ' ', '\t']);
    let (key, rest) = comment.split_at_checked("rule".len())?;
    key.eq_ignore_ascii_case("rule").then_some(())?;
    let rest = rest.strip_prefix("string").or(rest.strip_prefix('s')).unwrap_or(rest);
    let stated = rest.trim_start().strip_prefix([':', '=']);
    let value = stated.or(rest.strip_prefix(' '))?.trim();

    // A sentence about rules names none. So a rule must be the whole value, or else be spelled out beyond doubt.
    let is_rule = |text: &str| match read_rule(text) {
        Err(Unsupported::UnknownRule(_)) => false,
        Err(Unsupported::Family(_, Family::Table)) => is_marked,
        _ => true,
    };
    let words = value
        .split_whitespace()
        .map(|word| word.trim_matches(['(', ')', '"', ',', ';', '.']));
    let is_spelled_out = |&(index, word): &(usize, &str)| {
        let is_first = index == 0 && (stated.is_some() || word == value);
        let is_lettered = word.starts_with(['B', 'b', 'S', 's']) && (index == 0 || stated.is_some());
        (is_first && life_like(word).is_some() && !NAMES_OF_LIFE.contains(&&*word.to_ascii_lowercase()))
            || ((is_first || is_lettered) && word.contains('/') && is_rule(word))
    };
    let whole = value.trim_matches(['"', ';', '.']);
    if stated.is_some() && is_rule(whole) {
        return Some(whole);
    }
    words.enumerate().find(is_spelled_out).map(|(_, word)| word)
}
