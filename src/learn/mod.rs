//! Lessons, the ladder and puzzles, and the record of what a player has done in them.

pub mod ladder;
mod lesson;
mod lessons;
mod progress;
mod puzzle;
mod puzzle_id;
mod puzzle_search;
mod rivalry;
#[cfg(test)]
mod tests;

pub use lesson::{Lesson, Mastery};
pub use lessons::LessonId;
pub use progress::{Achievement, Attempt, Progress, Work};
pub use puzzle::Puzzle;
pub use puzzle_id::{BadSeries, Grade, PuzzleId, Series};
