//! Lessons, the ladder and puzzles, and the record of what a player has done in them.

pub mod ladder;
mod lesson;
mod lessons;
mod puzzle;
mod puzzle_search;
mod record;
#[cfg(test)]
mod tests;

pub use lesson::{Lesson, LessonId, Mastery};
pub use puzzle::{Grade, Puzzle, PuzzleId};
pub use record::{Attempt, Record};
