//! Working out which marks a typed picture uses for its cells.

use std::collections::{BTreeMap, BTreeSet};

use super::Line;
use super::notices::Notices;
use crate::life::Player;

const SEPARATORS: [char; 5] = [' ', '\t', ',', ';', '"'];
/// Marks that mean a dead cell, the surest first.
pub const DEAD: &str = ".·_-0b□░⬜○";
pub const LIVE: &str = "Oo*Xx#@01+A■█⬛●";

/// The marks that one typed picture uses for its cells, and how it spaces them.
#[derive(Default)]
pub struct CellMarks {
    /// The mark for a dead cell, or `None` where blanks are the dead cells.
    dead: Option<char>,
    live: Vec<(char, Player)>,
    /// Whether most rows have blanks between their cells.
    is_spaced: bool,
    /// The indentation that all rows share.
    margin: usize,
}

fn marks_in(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !SEPARATORS.contains(c))
}

impl CellMarks {
    /// Finds the marks that explain most of the text, or gives `None` if no line looks like a row.
    pub fn learn(lines: &[Line], notices: &mut Notices) -> Option<Self> {
        let mut weights: BTreeMap<BTreeSet<char>, usize> = BTreeMap::new();
        for line in lines
            .iter()
            .filter(|line| !line.text.contains(['!', '$']) && !line.is_fence())
        {
            let set: BTreeSet<char> = marks_in(&line.text).collect();
            let is_number = set.iter().any(|c| ('2'..='9').contains(c));
            let is_words = line.is_remark() && !set.contains(&'.') && line.text.len() < 5;
            if (1..=3).contains(&set.len()) && !is_number && !is_words {
                *weights.entry(set).or_default() += marks_in(&line.text).count();
            }
        }
        let singles: Vec<char> = weights
            .keys()
            .filter(|set| set.len() == 1)
            .flatten()
            .copied()
            .take(8)
            .collect();
        let pairs = singles.iter().flat_map(|&one| {
            singles
                .iter()
                .filter(|&&dead| DEAD.contains(dead))
                .map(move |&dead| [one, dead].into())
        });
        let usual = [".Oo*", ".AB"].map(|marks| marks.chars().collect::<BTreeSet<char>>());
        let candidates = usual
            .iter()
            .cloned()
            .chain(weights.keys().filter(|set| set.len() <= 2).take(64).cloned())
            .chain(pairs);
        let weight = |marks: &BTreeSet<char>| -> usize {
            weights
                .iter()
                .filter(|(set, _)| set.is_subset(marks))
                .map(|(_, weight)| weight)
                .sum()
        };
        // A line of dashes or the like, however long, is no picture beside one with live cells.
        let has_life = |marks: &BTreeSet<char>| {
            weights
                .keys()
                .any(|set| set.is_subset(marks) && (set.len() > 1 || set.iter().all(|&c| LIVE.contains(c) && c != '#')))
        };
        let best = candidates
            .min_by_key(|marks| std::cmp::Reverse((has_life(marks), weight(marks))))
            .filter(|marks| weight(marks) > 0)?;

        let rows: Vec<&Line> = lines
            .iter()
            .filter(|line| !line.text.is_empty() && marks_in(&line.text).all(|c| best.contains(&c)))
            .collect();
        let count = |mark: char| rows.iter().map(|row| row.text.matches(mark).count()).sum::<usize>();
        let used: Vec<char> = best.iter().copied().filter(|&mark| count(mark) > 0).collect();
        let is_usual = usual.contains(&best);
        let mut dead = DEAD.chars().find(|mark| used.contains(mark));
        if dead.is_none() && !is_usual && used.len() == 2 {
            dead = used
                .iter()
                .copied()
                .max_by_key(|&mark| (!LIVE.contains(mark), count(mark)));
        }
        let colour = |mark| {
            if is_usual && mark == 'B' {
                Player::Blue
            } else {
                Player::Red
            }
        };
        let live: Vec<_> = best
            .iter()
            .copied()
            .filter(|&mark| Some(mark) != dead && mark != '.')
            .map(|mark| (mark, colour(mark)))
            .collect();
        // A line of dashes may be a rule rather than dead cells, unless dashes stand among live cells too.
        let stands_among_life = |dead| {
            dead == '.'
                || rows
                    .iter()
                    .any(|row| row.text.contains(dead) && marks_in(&row.text).any(|mark| mark != dead))
        };
        if let Some(row) = dead
            .filter(|&dead| !stands_among_life(dead))
            .and_then(|dead| rows.iter().find(|row| row.text.contains(dead)))
        {
            notices.add(format!("{} was taken for a row of dead cells", row.named()));
        }
        let is_sure = dead.is_none_or(|dead| DEAD.contains(dead)) && live.iter().all(|&(mark, _)| LIVE.contains(mark));
        if let Some((mark, _)) = live.first()
            && !is_usual
            && !is_sure
        {
            notices.add(format!(
                "\"{}\" was taken for a live cell, which is a guess",
                crate::platform::text::excerpt(&mark.to_string())
            ));
        }
        let spaced = rows.iter().filter(|row| row.text.contains([' ', '\t'])).count();
        let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
        if dead.is_none() && (spaced > 0 || rows.iter().any(|row| row.indent != margin)) {
            notices.add("the picture has no mark for a dead cell, so each blank was taken for one");
        }
        Some(Self {
            dead,
            live,
            is_spaced: 2 * spaced > rows.len(),
            margin,
        })
    }

    fn owner(&self, mark: char) -> Option<Player> {
        self.live
            .iter()
            .find(|&&(live, _)| live == mark)
            .map(|&(_, player)| player)
    }

    pub fn is_mark(&self, mark: char) -> bool {
        self.dead == Some(mark) || self.owner(mark).is_some()
    }

    pub fn are_digits(&self) -> bool {
        self.dead == Some('0') && self.is_mark('1')
    }

    /// Whether its live marks are usual ones.
    pub fn is_sure(&self) -> bool {
        self.live.iter().all(|&(mark, _)| LIVE.contains(mark) || mark == 'B')
    }

    pub fn is_row(&self, text: &str) -> bool {
        !text.is_empty() && marks_in(text).all(|mark| self.is_mark(mark))
    }

    /// Whether a row with blanks is more likely a decoration. `stands_apart` is from rows before it.
    pub fn is_ornament(&self, text: &str, stands_apart: bool) -> bool {
        self.dead
            .is_some_and(|dead| text.contains(' ') && (!self.is_spaced || (stands_apart && !text.contains(dead))))
    }

    pub fn live_marks<'a>(&'a self, text: &'a str) -> impl Iterator<Item = char> {
        text.chars().filter(|&mark| self.owner(mark).is_some())
    }

    /// Gives the cells of a row. In a table, an empty column is a dead cell.
    pub fn cells(&self, text: &str, indent: usize) -> Vec<Option<Player>> {
        if text.contains([',', ';']) {
            let column = |column: &str| {
                let cells: Vec<_> = marks_in(column).map(|mark| self.owner(mark)).collect();
                if cells.is_empty() { vec![None] } else { cells }
            };
            return text.split([',', ';']).flat_map(column).collect();
        }
        if self.dead.is_some() {
            return marks_in(text).map(|mark| self.owner(mark)).collect();
        }
        let mut cells = vec![None; indent.saturating_sub(self.margin)];
        // Between tabs, as in a table, only an empty column is a cell.
        for column in text.split('\t') {
            cells.extend(
                column
                    .chars()
                    .map(|mark| self.owner(mark))
                    .chain(column.is_empty().then_some(None)),
            );
        }
        cells
    }
}
