//! Both populations over time, in a fixed amount of memory.

use std::collections::VecDeque;

use crate::life::{Generation, Player, Population};

const MOST_SAMPLES: usize = 1024;
/// The number of generations for which the counts must only repeat before a field has settled.
const QUIET_GENERATIONS: Generation = 40;

/// Both populations over a match, as the chart shows them.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// The samples, in order of generation.
    samples: Vec<(Generation, Population)>,
    /// The least distance between two samples, but for the last.
    spacing: Generation,
    recent_counts: VecDeque<Population>,
    last_novelty: Generation,
}

impl History {
    pub fn samples(&self) -> &[(Generation, Population)] {
        &self.samples
    }

    /// Adds a sample. They may come in any order.
    pub fn add(&mut self, generation: Generation, population: Population) {
        let index = self.samples.partition_point(|&(known, _)| known < generation);
        let gap_before = |index: usize, generation| {
            index
                .checked_sub(1)
                .map_or(Generation::MAX, |before| generation - self.samples[before].0)
        };
        match self.samples.get(index) {
            Some(&(next, _)) if next - generation <= self.spacing || gap_before(index, generation) <= self.spacing => {
                return;
            }
            None if index > 0 && gap_before(index - 1, self.samples[index - 1].0) <= self.spacing => {
                self.samples[index - 1] = (generation, population)
            }
            _ => self.samples.insert(index, (generation, population)),
        }
        if self.samples.len() > MOST_SAMPLES {
            self.samples = self.samples.iter().copied().step_by(2).collect();
            self.spacing = self.samples[self.samples.len() - 1].0 / self.samples.len() as Generation * 3 / 4;
        }
        if !self.recent_counts.contains(&population) {
            self.recent_counts.truncate(15);
            self.recent_counts.push_front(population);
            self.last_novelty = generation;
        }
    }

    /// Gives the generation from which a player has been ahead in every sample.
    pub fn leading_since(&self, player: Player) -> Generation {
        let ahead = self
            .samples
            .iter()
            .rev()
            .take_while(|(_, population)| population[player] > population[player.rival()]);
        ahead.last().map_or(0, |&(generation, _)| generation)
    }

    pub fn forget_after(&mut self, generation: Generation) {
        self.samples.retain(|&(known, _)| known <= generation);
        self.last_novelty = generation;
    }

    /// Whether the counts have only repeated themselves for a while, and nobody has fired.
    pub fn is_settled(&self, now: Generation, last_press: Generation) -> bool {
        now >= self.last_novelty.max(last_press) + QUIET_GENERATIONS
    }
}
