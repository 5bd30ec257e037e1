//! What a player has done. Facts are only ever added, so two records can be merged in any order.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Grade, LessonId, PuzzleId};
use crate::game::{LadderMatch, Level, Outcome};
use crate::life::Player;

/// How a ladder match stands for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attempt {
    /// It counts as a loss, unless it is resumed.
    Unfinished,
    Lost,
    Drawn,
    Won,
}

impl Attempt {
    pub fn of(outcome: Option<Outcome>) -> Self {
        match outcome {
            None => Self::Unfinished,
            Some(Outcome::Win(Player::Red)) => Self::Won,
            Some(Outcome::Win(Player::Blue)) => Self::Lost,
            Some(Outcome::Draw) => Self::Drawn,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The first screen has pointed to all this.
    pub introduced: bool,
    lessons: BTreeSet<String>,
    ladder: BTreeMap<LadderMatch, (Level, Attempt)>,
    puzzles: BTreeSet<PuzzleId>,
}

/// Something that belongs in the record.
#[derive(Clone, Copy)]
pub enum Achievement {
    Lesson(LessonId),
    Puzzle(PuzzleId),
    Ladder(LadderMatch, Level, Attempt),
}

impl Progress {
    pub fn holds(&self, achievement: Achievement) -> bool {
        match achievement {
            Achievement::Lesson(id) => self.has_passed(id),
            Achievement::Puzzle(id) => self.has_solved(id),
            Achievement::Ladder(id, _, attempt) => self.attempt(id) == Some(attempt),
        }
    }

    pub fn enter(&mut self, achievement: Achievement) {
        match achievement {
            Achievement::Lesson(id) => self.pass(id),
            Achievement::Puzzle(id) => self.solve(id),
            Achievement::Ladder(id, level, attempt) => self.note_attempt(id, level, attempt),
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.introduced |= other.introduced;
        self.lessons.extend(other.lessons);
        self.puzzles.extend(other.puzzles);
        for (id, (level, attempt)) in other.ladder {
            self.insert_attempt(id, level, attempt);
        }
    }

    pub fn pass(&mut self, id: LessonId) {
        self.lessons.insert(id.lesson().key.into());
    }

    pub fn has_passed(&self, id: LessonId) -> bool {
        self.lessons.contains(id.lesson().key)
    }

    pub fn solve(&mut self, id: PuzzleId) {
        self.puzzles.insert(id);
    }

    pub fn has_solved(&self, id: PuzzleId) -> bool {
        self.puzzles.contains(&id)
    }

    pub fn solved(&self, grade: Grade) -> usize {
        self.puzzles.iter().filter(|id| id.grade == grade).count()
    }

    /// A match ends once. A copy of it that ends otherwise changes nothing.
    fn insert_attempt(&mut self, id: LadderMatch, level: Level, attempt: Attempt) {
        if self.attempt(id).is_none_or(|known| known == Attempt::Unfinished) {
            self.ladder.insert(id, (level, attempt));
        }
    }

    /// A match against a rival who is not open yet is somebody else's, and does not count.
    pub fn note_attempt(&mut self, id: LadderMatch, level: Level, attempt: Attempt) {
        if self.is_open(level) {
            self.insert_attempt(id, level, attempt);
        }
    }

    pub fn attempt(&self, id: LadderMatch) -> Option<Attempt> {
        self.ladder.get(&id).map(|&(_, attempt)| attempt)
    }

    pub fn count(&self, level: Level, attempt: Attempt) -> usize {
        self.ladder.values().filter(|&&entry| entry == (level, attempt)).count()
    }

    pub fn losses(&self, level: Level) -> usize {
        self.count(level, Attempt::Lost) + self.count(level, Attempt::Unfinished)
    }

    /// The highest rival that can be played.
    pub fn top_rival(&self) -> Level {
        let beaten = self
            .ladder
            .values()
            .filter(|&&(_, attempt)| attempt == Attempt::Won)
            .map(|&(level, _)| level)
            .max();
        beaten.map_or(Level::FIRST, |level| level.next().unwrap_or(level))
    }

    pub fn is_open(&self, level: Level) -> bool {
        level <= self.top_rival()
    }
}
