//! A puzzle as it is being worked on.

use std::ops::Range;

use crate::game::{Game, MatchLog, Press, Presses, Slot};
use crate::learn::{Puzzle, Work};
use crate::life::{Generation, Player};
use crate::opponent::Outlook;

/// A hint names a stretch of this many generations.
const HINT_SPAN: Generation = 5;
/// Pointing at a square shows the field this many generations later.
const PREVIEW_SPAN: Generation = 6;

/// Why a press cannot go on a puzzle's timeline.
#[derive(Debug, thiserror::Error)]
pub enum BadPuzzlePress {
    #[error("the cells are counted here, so a press must come earlier")]
    TooLate,
    #[error("a puzzle takes three presses at most: choose one again to take it away")]
    TooMany,
}

/// A puzzle, with the presses that the player has put on its timeline.
pub struct PuzzleBoard {
    pub puzzle: Puzzle,
    /// The puzzle, played with the presses that are on the timeline.
    pub played: MatchLog,
    /// The number of the solution's presses that have been hinted at.
    pub hints: usize,
    /// Whether the solution has been shown. From then on the puzzle does not count as solved.
    pub has_seen_solution: bool,
    /// Each set of presses that has been on the timeline, with RED's lead at the end.
    tries: Vec<(Vec<Press>, i64)>,
}

impl PuzzleBoard {
    pub fn new(puzzle: Puzzle, mut work: Work) -> Self {
        work.presses.truncate(Puzzle::MOST_PRESSES);
        Self {
            played: puzzle.play(&work.presses),
            hints: work.hints.min(puzzle.solution.len()),
            has_seen_solution: work.is_revealed,
            tries: Vec::new(),
            puzzle,
        }
    }

    /// Puts these presses on the timeline, and remembers how those that were there have done.
    pub fn try_out(&mut self, presses: &[Press]) {
        let before = std::mem::replace(&mut self.played, self.puzzle.play(presses));
        for log in [&before, &self.played] {
            let end = log.checkpoints().last().map(|last| last.population).unwrap_or_default();
            let tried = (log.presses().list().to_vec(), end.red as i64 - end.blue as i64);
            if !self.tries.contains(&tried) {
                self.tries.push(tried);
            }
        }
    }

    /// Gives the squares on which a click would bring back something that has been tried, with RED's lead at its end.
    pub fn tried_squares(&self) -> impl Iterator<Item = (Press, i64)> {
        self.tries.iter().flat_map(move |(presses, lead)| {
            let brings_it_back = move |press: &&Press| {
                let after = self.presses_with(press.generation, press.slot);
                after.len() == presses.len() && after.iter().all(|other| presses.contains(other))
            };
            presses.iter().filter(brings_it_back).map(move |&press| (press, *lead))
        })
    }

    pub fn work(&self) -> Work {
        Work {
            presses: self.presses().to_vec(),
            hints: self.hints,
            is_revealed: self.has_seen_solution,
        }
    }

    /// Gives a line to pass on. It names no power-up and no generation.
    pub fn result_line(&self) -> String {
        let id = self.puzzle.id;
        let name = id.day().map_or(id.seed.to_string(), |day| format!("of {day}"));
        let hints = match self.hints {
            0 => "no hint".into(),
            1 => "1 hint".into(),
            count => format!("{count} hints"),
        };
        let used = match self.presses().len() {
            1 => "1 press".into(),
            count => format!("{count} presses"),
        };
        format!(
            "Life for Two, puzzle {name}, grade {}: solved with {used} and {hints}.",
            id.grade.presses()
        )
    }

    pub fn presses(&self) -> &[Press] {
        self.played.presses().list()
    }

    pub fn is_solved(&self) -> bool {
        Puzzle::is_solved_by(&self.played)
    }

    /// Gives the presses without this one if it is there, and else with it in the place of any that it clashes with.
    pub fn toggled(&self, generation: Generation, slot: Slot) -> Result<Vec<Press>, BadPuzzlePress> {
        if generation >= self.puzzle.generations {
            return Err(BadPuzzlePress::TooLate);
        }
        let mut presses = self.presses_with(generation, slot);
        presses.pop_if(|new| self.presses().contains(new));
        if presses.len() > Puzzle::MOST_PRESSES {
            return Err(BadPuzzlePress::TooMany);
        }
        Ok(presses)
    }

    /// Gives the presses that do not clash with this one, and then this one.
    fn presses_with(&self, generation: Generation, slot: Slot) -> Vec<Press> {
        let new = Press {
            generation,
            player: Player::Red,
            slot,
        };
        let clashes = |old: Press| {
            let mut pair = Presses::of(self.played.settings());
            let [first, second] = if old.generation <= generation {
                [old, new]
            } else {
                [new, old]
            };
            pair.add(first).and_then(|()| pair.add(second)).is_err()
        };
        let kept = self.presses().iter().copied().filter(|&old| !clashes(old));
        kept.chain([new]).collect()
    }

    /// Gives what a press would do, or does if it is there.
    pub fn outlook(&self, generation: Generation, slot: Slot) -> Outlook {
        let played = self.puzzle.play(&self.presses_with(generation, slot));
        let field = self.puzzle.field_at(&played, generation);
        let mut game = Game::new(played);
        game.generation = generation;
        Outlook::of_small_field(&game, field, Player::Red, PREVIEW_SPAN, &[])
    }

    /// Gives for each hint so far a power-up, and the generations in which to fire it.
    pub fn hints(&self) -> impl Iterator<Item = (Slot, Range<Generation>)> {
        self.puzzle.solution[..self.hints].iter().map(|press| {
            let start = press.generation - press.generation % HINT_SPAN;
            (press.slot, start..start + HINT_SPAN)
        })
    }
}
