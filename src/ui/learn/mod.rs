//! The lessons, the ladder and the puzzles.

pub mod dialog;
pub mod lesson;
pub mod progress;
pub mod puzzle;
pub mod puzzle_board;
pub mod start;
