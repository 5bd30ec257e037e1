//! What the entries of a table mean, and the names of its columns. Arrays in programs use the same.

use super::Pattern;
use super::lines::starts_with_error;
use super::marks::{DEAD, LIVE};
use super::notices::Notices;
use crate::life::{Player, Point};

/// The owner of a cell, or `None` if it is dead.
pub type State = Option<Player>;

/// One value in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableEntry {
    Blank,
    /// A whole number, however it is spelled.
    Number(i64),
    /// A word for a state, such as `true`, `dead` or `blue`.
    Word(State),
    /// One character, such as `x` or `.`.
    Mark(State),
    /// A fraction, or what stands where a formula failed or a value is missing.
    Unusable,
    Text,
}

/// Gives a number as an integer if it is whole, as `1.0` is, and small enough to be a coordinate.
pub fn whole(number: f64) -> Option<i64> {
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

impl TableEntry {
    pub fn of(text: &str) -> Self {
        const RED: State = Some(Player::Red);
        let text = text.trim_matches([' ', '\t', '"', '\'']);
        let mut letters = text.chars();
        match (letters.next(), letters.next()) {
            (None, _) => return Self::Blank,
            (Some(digit @ '0'..='9'), None) => return Self::Number(digit as i64 - '0' as i64),
            (Some(mark), None) if LIVE.contains(mark) || "TtYy".contains(mark) => return Self::Mark(RED),
            (Some(mark), None) if DEAD.contains(mark) || "FfNn".contains(mark) => return Self::Mark(None),
            _ => {}
        }
        // Three digits after a comma may be thousands. Any other number of them is a decimal fraction.
        let with_point = text.split_once(',').filter(|(_, digits)| digits.len() != 3);
        let with_point = with_point.map(|(whole, fraction)| format!("{whole}.{fraction}"));
        if let Ok(number) = with_point.as_deref().unwrap_or(text).parse() {
            return whole(number).map_or(Self::Unusable, Self::Number);
        }
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "alive" | "live" | "red" | "wahr" | "vrai" | "verdadero" => Self::Word(RED),
            "false" | "no" | "off" | "dead" | "falsch" | "faux" | "falso" => Self::Word(None),
            "blue" => Self::Word(Some(Player::Blue)),
            "na" | "n/a" | "<na>" | "null" | "none" => Self::Unusable,
            _ if starts_with_error(text) => Self::Unusable,
            _ => Self::Text,
        }
    }

    /// Reads a value in a column of this role. Where cells' owners stand, a letter is a colour's first.
    pub fn under(role: ColumnRole, text: &str) -> Self {
        match (role, text.trim().to_ascii_lowercase().as_str()) {
            (ColumnRole::Owner, "r" | "a") => Self::Word(Some(Player::Red)),
            (ColumnRole::Owner, "b") => Self::Word(Some(Player::Blue)),
            (ColumnRole::Owner, "none") => Self::Blank,
            _ => Self::of(text),
        }
    }

    pub fn number(self) -> Option<i64> {
        if let Self::Number(number) = self {
            Some(number)
        } else {
            None
        }
    }

    pub fn is_dead(self) -> bool {
        self.state() == Some(None)
    }

    /// Gives the cell that it stands for, if it stands for one. 0 is dead, 1 is RED and 2 is BLUE.
    pub fn state(self) -> Option<State> {
        match self {
            Self::Blank | Self::Number(0) => Some(None),
            Self::Number(1) => Some(Some(Player::Red)),
            Self::Number(2) => Some(Some(Player::Blue)),
            Self::Word(state) | Self::Mark(state) => Some(state),
            Self::Number(_) | Self::Unusable | Self::Text => None,
        }
    }
}

/// What a column or a key says of a listed cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnRole {
    X,
    Y,
    Alive,
    Dead,
    Owner,
    /// Which of several patterns or generations the cell is in.
    Series,
}

impl ColumnRole {
    pub const ALL: [Self; 6] = [Self::X, Self::Y, Self::Alive, Self::Dead, Self::Owner, Self::Series];

    /// Gives the headings that mean this role, in small letters alone and the surest first.
    pub fn names(self) -> &'static [&'static str] {
        match self {
            Self::X => &["x", "col", "column", "xpos", "posx", "xcoord", "cellx", "c"],
            Self::Y => &["y", "row", "line", "ypos", "posy", "ycoord", "celly", "r"],
            Self::Alive => &["alive", "isalive", "live", "state", "value", "active", "status", "on"],
            Self::Dead => &["dead", "isdead"],
            Self::Owner => &["colour", "color", "player", "owner", "team", "side"],
            Self::Series => &["generation", "gen", "frame", "step", "tick", "pattern"],
        }
    }

    /// Gives the place of the surest of some headings or keys for this role.
    pub fn find_among<'a>(self, labels: impl Iterator<Item = &'a str>) -> Option<usize> {
        let rank = |label: &str| {
            let letters = || {
                label
                    .bytes()
                    .filter(u8::is_ascii_alphanumeric)
                    .map(|byte| byte.to_ascii_lowercase())
            };
            self.names().iter().position(|name| name.bytes().eq(letters()))
        };
        let ranked = labels
            .enumerate()
            .filter_map(|(place, label)| Some((rank(label)?, place)));
        ranked.min().map(|(_, place)| place)
    }
}

/// Adds the cells of a list, in which each has its coordinates and perhaps more.
#[derive(Default)]
pub struct ListedCells {
    first_series: Option<String>,
    has_owner_zero: bool,
    has_cell_with_no_owner: bool,
}

impl ListedCells {
    /// Whether a cell with this generation or pattern belongs to the first, which is the one that is read.
    pub fn is_in_first_series(&mut self, series: &str, line: u64, notices: &mut Notices) -> bool {
        let is_first = self.first_series.get_or_insert_with(|| series.into()) == series;
        if !is_first {
            notices
                .add_once(|| format!("line {line} is of another pattern or generation, and only the first was read"));
        }
        is_first
    }

    /// Gives a cell's place and state from what it has in each role, or `None` if that cannot be read.
    pub fn read(&mut self, entry: impl Fn(ColumnRole) -> Option<TableEntry>) -> Option<(Point, State)> {
        let point = Point {
            x: entry(ColumnRole::X)?.number()?,
            y: entry(ColumnRole::Y)?.number()?,
        };
        let (alive, dead) = (entry(ColumnRole::Alive), entry(ColumnRole::Dead));
        let state = alive.map_or(Some(Some(Player::Red)), TableEntry::state)?;
        if state.is_none() || dead.map_or(Some(None), TableEntry::state)?.is_some() {
            return Some((point, None));
        }
        let Some(owner) = entry(ColumnRole::Owner) else {
            return Some((point, state));
        };
        self.has_owner_zero |= owner == TableEntry::Number(0);
        self.has_cell_with_no_owner |= owner == TableEntry::Blank;
        // A cell that is said to live must be somebody's.
        let state = owner
            .state()
            .filter(|state| state.is_some() || alive.or(dead).is_none())?;
        Some((point, state))
    }

    pub fn finish(&self, pattern: &mut Pattern) {
        let notices = &mut pattern.header.notices;
        if self.has_cell_with_no_owner {
            notices.add("the cells with no colour were taken for dead ones");
        }
        if self.has_owner_zero && pattern.canvas.population().blue == 0 {
            notices.add("the cells of player 0 were taken for dead ones: RED is 1 and BLUE is 2");
        }
    }
}
