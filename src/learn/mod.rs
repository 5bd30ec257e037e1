//! Lessons, the ladder and puzzles, and the record of what a player has done in them.

pub mod ladder;
mod lesson;
mod lessons;
mod progress;
mod puzzle;
mod puzzle_search;
#[cfg(test)]
mod tests;

pub use lesson::{Lesson, LessonId, Mastery};
pub use progress::{Achievement, Attempt, Progress};
pub use puzzle::{Grade, Puzzle, PuzzleId};
