//! The drops that a forecast must allow for.

use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::CellDrop;
use crate::life::{Generation, Rules, Shape, SparseGrid};

/// Cells that will land on a patch, each with the number of steps before they do.
#[derive(Clone, Default)]
pub struct Arrivals(Vec<(usize, SparseGrid)>);

impl Arrivals {
    /// Works out the cells of drops that are in order, and none of which is before `now`.
    pub fn of(drops: &[CellDrop], now: Generation, field: Shape) -> Self {
        let together = drops.chunk_by(|one, next| one.generation == next.generation);
        let arrival = |drops: &[CellDrop]| ((drops[0].generation - now) as usize, CellDrop::all_cells(drops, field));
        Self(together.map(arrival).collect())
    }

    /// Gives the same for a patch that is only a part of the field.
    #[cfg(program)]
    pub fn cropped(self, corner: crate::life::Point, part: Shape) -> Self {
        Self(
            self.0
                .into_iter()
                .map(|(wait, cells)| (wait, cells.crop(corner, part)))
                .collect(),
        )
    }

    /// Steps a patch by a schedule, and lands what is due before each step.
    pub fn follow(&self, patch: &mut Patch, schedule: &[Rules], at_extinction: AtExtinction) {
        let mut done = 0;
        for (wait, cells) in self.0.iter().take_while(|(wait, _)| *wait < schedule.len()) {
            patch.follow(&schedule[done..*wait], at_extinction);
            if at_extinction.stops(patch.population()) {
                return;
            }
            patch.add(cells);
            done = *wait;
        }
        patch.follow(&schedule[done..], at_extinction);
    }

    /// Forgets what has landed in so many steps.
    pub fn pass(&mut self, steps: usize) {
        self.0.retain(|(wait, _)| *wait >= steps);
        self.0.iter_mut().for_each(|(wait, _)| *wait -= steps);
    }

    /// Lands what is due before the next step, and forgets all the rest.
    pub fn land(&mut self, patch: &mut Patch) {
        for (_, cells) in self.0.drain(..).filter(|(wait, _)| *wait == 0) {
            patch.add(&cells);
        }
    }
}
