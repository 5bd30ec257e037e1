//! A puzzle as it is being worked on.

use std::ops::Range;

use crate::game::{MatchLog, Press, Presses, Slot};
use crate::learn::Puzzle;
use crate::life::{Generation, Player};

/// A hint names a stretch of this many generations.
const HINT_SPAN: Generation = 5;

pub struct PuzzleBoard {
    pub puzzle: Puzzle,
    /// The puzzle, played with the presses that are on the timeline.
    pub played: MatchLog,
    /// The presses of the solution that have been hinted at.
    hints: usize,
    /// From then on it does not count as solved.
    pub has_seen_solution: bool,
}

impl PuzzleBoard {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            played: puzzle.play(&[]),
            puzzle,
            hints: 0,
            has_seen_solution: false,
        }
    }

    pub fn presses(&self) -> &[Press] {
        self.played.presses().list()
    }

    pub fn is_solved(&self) -> bool {
        Puzzle::is_solved_by(&self.played)
    }

    /// Takes the press away if it is there. Otherwise it goes in the place of any that it clashes with.
    pub fn toggle(&mut self, generation: Generation, slot: Slot) -> Result<(), String> {
        let new = Press {
            generation,
            player: Player::Red,
            slot,
        };
        let power_ups = &self.played.settings().power_ups;
        let clashes = |old: Press| {
            let mut pair = Presses::new(power_ups.clone());
            let [first, second] = if old.generation <= generation {
                [old, new]
            } else {
                [new, old]
            };
            pair.add(first).and_then(|()| pair.add(second)).is_err()
        };
        let mut presses: Vec<Press> = self.presses().iter().copied().filter(|&old| !clashes(old)).collect();
        if !self.presses().contains(&new) && generation < Puzzle::GENERATIONS {
            presses.push(new);
        }
        if presses.len() > Puzzle::MOST_PRESSES {
            return Err("a puzzle takes three presses at most: click one to take it away".into());
        }
        self.played = self.puzzle.play(&presses);
        Ok(())
    }

    pub fn clear(&mut self) {
        self.played = self.puzzle.play(&[]);
    }

    pub fn show_solution(&mut self) {
        self.has_seen_solution = true;
        self.played = self.puzzle.play(&self.puzzle.solution);
    }

    pub fn has_more_hints(&self) -> bool {
        self.hints < self.puzzle.solution.len()
    }

    pub fn add_hint(&mut self) {
        self.hints += usize::from(self.has_more_hints());
    }

    /// Gives for each hint so far a power-up, and the generations in which to fire it.
    pub fn hints(&self) -> impl Iterator<Item = (Slot, Range<Generation>)> {
        self.puzzle.solution[..self.hints].iter().map(|press| {
            let start = press.generation - press.generation % HINT_SPAN;
            (press.slot, start..start + HINT_SPAN)
        })
    }
}
