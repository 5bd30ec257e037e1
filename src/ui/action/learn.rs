//! What is asked of the lessons, the ladder and the puzzles.

use crate::game::{Level, Outcome};
use crate::learn::{Attempt, Grade, LessonId, Mastery, PuzzleId};

/// A page of the "Learn and climb" dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LearnPage {
    Lessons,
    Ladder,
    Puzzles,
}

/// A request to open a lesson, a match on the ladder, a puzzle, or the list of them.
#[derive(Clone, Copy)]
pub enum LearnAction {
    /// Leaves the match on show, for a page of the dialog.
    Open(LearnPage),
    Lesson(LessonId),
    Climb(Level),
    Puzzle(PuzzleId),
    AnyPuzzle(Grade),
}

impl LearnAction {
    /// Gives what follows a lesson. The last lesson leads to the ladder.
    pub fn after_lesson(lesson: LessonId) -> Self {
        lesson.next().map_or(Self::Open(LearnPage::Ladder), Self::Lesson)
    }

    /// Gives what follows a puzzle. A day's puzzles lead from grade to grade, and any other to another of its grade.
    pub fn after_puzzle(id: PuzzleId) -> Self {
        match Grade::ALL.into_iter().find(|&grade| grade > id.grade) {
            _ if id.day().is_none() => Self::AnyPuzzle(id.grade),
            Some(grade) => Self::Puzzle(PuzzleId { grade, ..id }),
            None => Self::Open(LearnPage::Puzzles),
        }
    }

    pub fn after_mastery(lesson: LessonId, mastery: Mastery) -> Self {
        if mastery == Mastery::Passed {
            Self::after_lesson(lesson)
        } else {
            Self::Lesson(lesson)
        }
    }

    /// Gives what follows a match on the ladder. A win leads to the next rival, and anything else to another try.
    pub fn after_climb(level: Level, outcome: Outcome) -> Self {
        match Attempt::of(Some(outcome)) {
            Attempt::Won => level.next().map_or(Self::Open(LearnPage::Ladder), Self::Climb),
            _ => Self::Climb(level),
        }
    }
}
