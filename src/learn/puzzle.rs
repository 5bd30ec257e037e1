//! A puzzle: RED is behind, BLUE never fires, and RED must be ahead after so many generations.

use std::sync::Arc;

use super::PuzzleId;
use super::lesson::solo_settings;
use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{Checkpoint, Entry, Game, MatchLog, Press, Start};
use crate::life::{Generation, Grid, SparseGrid};

#[derive(Clone, Debug, PartialEq)]
pub struct Puzzle {
    pub id: PuzzleId,
    pub field: Grid,
    /// The generation of the count.
    pub generations: Generation,
    /// Presses that solve it. There may be other solutions.
    pub solution: Vec<Press>,
}

impl Puzzle {
    pub const MOST_PRESSES: usize = 3;

    /// Gives the whole match under these presses, which are in order. Those that are not possible are left out.
    pub fn play(&self, presses: &[Press]) -> MatchLog {
        let settings = solo_settings(self.field.shape(), self.generations, 6);
        let start = Start::Field(Arc::new(SparseGrid::from_grid(&self.field).expect("it is small")));
        let mut game = Game::new(MatchLog::new(settings, start));
        let mut patch = Patch::new(&self.field).expect("it is small");
        for generation in 0..=self.generations {
            let checkpoint = Checkpoint {
                generation,
                population: patch.population(),
                checksum: None,
            };
            game.apply(Entry::Checkpoint(checkpoint)).expect("it is in order");
            for &press in presses.iter().filter(|press| press.generation == generation) {
                game.apply(Entry::Press(press)).ok();
            }
            patch.follow(
                &game.presses().schedule(generation..generation + 1),
                AtExtinction::CarryOn,
            );
        }
        game.log().clone()
    }

    /// Gives the field at a generation of a match from [`play`](Self::play).
    pub fn field_at(&self, played: &MatchLog, generation: Generation) -> Patch {
        let mut patch = Patch::new(&self.field).expect("it is small");
        patch.follow(&played.presses().schedule(0..generation), AtExtinction::CarryOn);
        patch
    }

    pub fn is_solved_by(played: &MatchLog) -> bool {
        played
            .checkpoints()
            .last()
            .is_some_and(|last| last.population.red > last.population.blue)
    }
}
