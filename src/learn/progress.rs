//! What a player has done. Facts are only ever added, and of two drafts the later one stays, so
//! two records can be merged in any order.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::rivalry::{Bout, rivals};
use super::{Grade, LessonId, PuzzleId};
use crate::game::{LadderMatch, Level, Outcome, Press, Score, Settings, Slot};
use crate::life::{Generation, Player};

/// How a ladder match stands for the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Attempt {
    /// The match has no result. It counts as a loss, unless it is resumed.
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

/// What a player has on the board of a puzzle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Work {
    pub presses: Vec<Press>,
    /// The number of the solution's presses that have been hinted at.
    pub hints: usize,
    /// Whether the solution has been shown. From then on the puzzle cannot count as solved.
    pub is_revealed: bool,
}

/// A puzzle's board as it is saved. The later of two for one puzzle sorts last.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Draft {
    puzzle: PuzzleId,
    revision: u64,
    hints: usize,
    /// The presses, each as a generation and the place of a power-up among the three.
    presses: Vec<(Generation, usize)>,
}

/// A player's record of lessons, ladder matches, puzzles and rivalries.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// Whether a lesson, a ladder match or a puzzle has been started. The first screen points to them until then.
    pub introduced: bool,
    lessons: BTreeSet<String>,
    ladder: BTreeMap<LadderMatch, (Level, Attempt)>,
    puzzles: BTreeSet<PuzzleId>,
    revealed: BTreeSet<PuzzleId>,
    drafts: BTreeSet<Draft>,
    /// The matches between named people, each under a random number.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    bouts: BTreeMap<u64, Bout>,
}

/// Something that belongs in the record.
#[derive(Clone)]
pub enum Achievement {
    Lesson(LessonId),
    Puzzle { id: PuzzleId, work: Work, is_solved: bool },
    Ladder(LadderMatch, Level, Attempt),
}

impl Progress {
    pub fn holds(&self, achievement: &Achievement) -> bool {
        match *achievement {
            Achievement::Lesson(id) => self.has_passed(id),
            Achievement::Puzzle {
                id,
                ref work,
                is_solved,
            } => self.work_on(id) == *work && (!is_solved || work.is_revealed || self.has_solved(id)),
            Achievement::Ladder(id, _, attempt) => self.attempt(id) == Some(attempt),
        }
    }

    pub fn enter(&mut self, achievement: Achievement) {
        match achievement {
            Achievement::Lesson(id) => self.pass(id),
            Achievement::Puzzle { id, work, is_solved } => {
                self.keep_work(id, &work);
                if is_solved {
                    self.solve(id);
                }
            }
            Achievement::Ladder(id, level, attempt) => self.note_attempt(id, level, attempt),
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.introduced |= other.introduced;
        self.lessons.extend(other.lessons);
        self.puzzles.extend(other.puzzles);
        self.revealed.extend(other.revealed);
        self.drafts.extend(other.drafts);
        self.bouts.extend(other.bouts);
        self.drop_earlier_drafts();
        for (id, (level, attempt)) in other.ladder {
            self.insert_attempt(id, level, attempt);
        }
    }

    /// Records a match under a number that no other has, if it was between two named people.
    pub fn add_bout(&mut self, id: u64, settings: &Settings, outcome: Outcome) {
        self.bouts
            .extend(rivals(settings).map(|rivals| (id, Bout::new(rivals, outcome))));
    }

    /// Gives the score of all matches between these players, if they are two named people.
    pub fn rivalry(&self, settings: &Settings) -> Option<Score> {
        Some(Bout::score(self.bouts.values(), rivals(settings)?))
    }

    pub fn pass(&mut self, id: LessonId) {
        self.lessons.insert(id.lesson().key.into());
    }

    pub fn has_passed(&self, id: LessonId) -> bool {
        self.lessons.contains(id.lesson().key)
    }

    pub fn solve(&mut self, id: PuzzleId) {
        if !self.revealed.contains(&id) {
            self.puzzles.insert(id);
        }
    }

    fn draft_of(&self, id: PuzzleId) -> Option<&Draft> {
        self.drafts.iter().rfind(|draft| draft.puzzle == id)
    }

    pub fn work_on(&self, id: PuzzleId) -> Work {
        let draft = self.draft_of(id);
        let press = |&(generation, index): &(Generation, usize)| {
            Some(Press {
                generation,
                player: Player::Red,
                slot: *Slot::ALL.get(index)?,
            })
        };
        Work {
            presses: draft
                .iter()
                .flat_map(|draft| &draft.presses)
                .filter_map(press)
                .collect(),
            hints: draft.map_or(0, |draft| draft.hints),
            is_revealed: self.revealed.contains(&id),
        }
    }

    fn keep_work(&mut self, id: PuzzleId, work: &Work) {
        if work.is_revealed {
            self.revealed.insert(id);
        }
        let known = self.work_on(id);
        if (&known.presses, known.hints) != (&work.presses, work.hints) {
            self.drafts.insert(Draft {
                puzzle: id,
                revision: self.draft_of(id).map_or(1, |draft| draft.revision.saturating_add(1)),
                hints: work.hints,
                presses: work
                    .presses
                    .iter()
                    .map(|press| (press.generation, press.slot.index()))
                    .collect(),
            });
            self.drop_earlier_drafts();
        }
    }

    fn drop_earlier_drafts(&mut self) {
        let drafts = std::mem::take(&mut self.drafts).into_iter();
        let latest: BTreeMap<PuzzleId, Draft> = drafts.map(|draft| (draft.puzzle, draft)).collect();
        self.drafts = latest.into_values().collect();
    }

    pub fn has_solved(&self, id: PuzzleId) -> bool {
        self.puzzles.contains(&id)
    }

    pub fn solved(&self, grade: Grade) -> usize {
        self.puzzles.iter().filter(|id| id.grade == grade).count()
    }

    /// Stores how a ladder match stands, unless it has ended already. So a copy that ends otherwise changes nothing.
    fn insert_attempt(&mut self, id: LadderMatch, level: Level, attempt: Attempt) {
        if self.attempt(id).is_none_or(|known| known == Attempt::Unfinished) {
            self.ladder.insert(id, (level, attempt));
        }
    }

    /// Records a ladder match, unless its rival is not open yet. Such a match is somebody else's.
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

    /// Gives the highest rival that can be played.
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
