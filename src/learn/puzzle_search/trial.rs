//! Trying RED's presses on one field, and how often luck finds a solution.

use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{PowerUps, Press, Slot};
use crate::life::{Generation, Grid, Player, Population, Random, Rules};

/// The most generations that a try runs for.
pub const LONGEST_RUN: usize = 40;
/// The number of random tries of each kind.
const TRIES: usize = 2000;
/// The most tries that may solve a puzzle. It is half of the promised 2 %, which leaves room for the sample's luck.
const MOST_LUCKY: usize = TRIES / 100;

pub fn press(generation: usize, slot: Slot) -> Press {
    Press {
        generation: generation as Generation,
        player: Player::Red,
        slot,
    }
}

/// Whether the rules refuse a press because of an earlier one.
/// `Presses` would copy the power-ups for each of thousands of tries. The tests check the puzzles against it.
pub fn is_blocked(next: Press, earlier: &[Press], power_ups: &PowerUps) -> bool {
    earlier.iter().any(|earlier| {
        let power_up = &power_ups[earlier.slot];
        let wait = if earlier.slot == next.slot {
            power_up.period()
        } else {
            power_up.duration.into()
        };
        next.generation < earlier.generation + wait
    })
}

pub fn schedule_of(accepted: &[Press], power_ups: &PowerUps) -> [Rules; LONGEST_RUN] {
    let mut schedule = [Rules::LIFE; LONGEST_RUN];
    for press in accepted {
        let power_up = &power_ups[press.slot];
        for rules in schedule
            .iter_mut()
            .skip(press.generation as usize)
            .take(power_up.duration as usize)
        {
            rules.red = power_up.rule;
        }
    }
    schedule
}

/// Gives a field, and then the field after each step of a schedule.
pub fn course(first: Patch, schedule: &[Rules], at_extinction: AtExtinction) -> Vec<Patch> {
    let mut fields = Vec::with_capacity(schedule.len() + 1);
    let mut field = first;
    for &rules in schedule {
        fields.push(field.clone());
        field.follow(&[rules], at_extinction);
    }
    fields.push(field);
    fields
}

/// A field and a length, on which presses can be tried.
pub struct PuzzleTrial<'a> {
    /// The field at each generation if nobody fires, so that a try starts at its first press.
    waited: Vec<Patch>,
    power_ups: &'a PowerUps,
    length: usize,
}

impl<'a> PuzzleTrial<'a> {
    pub fn new(field: &Grid, power_ups: &'a PowerUps, length: usize) -> Self {
        let first = Patch::new(field).expect("it is small");
        Self {
            waited: course(first, &[Rules::LIFE; LONGEST_RUN][..length], AtExtinction::Stop),
            power_ups,
            length,
        }
    }

    /// Drops the presses that the rules refuse. The others are in order.
    pub fn accepted(&self, presses: impl IntoIterator<Item = Press>) -> Vec<Press> {
        let mut accepted: Vec<Press> = Vec::new();
        for next in presses {
            if !is_blocked(next, &accepted, self.power_ups) {
                accepted.push(next);
            }
        }
        accepted
    }

    pub fn cells_after(&self, accepted: &[Press]) -> Population {
        let first = accepted.first().map_or(self.length, |press| press.generation as usize);
        let mut patch = self.waited[first].clone();
        patch.follow(
            &schedule_of(accepted, self.power_ups)[first..self.length],
            AtExtinction::Stop,
        );
        patch.population()
    }

    pub fn solves(&self, accepted: &[Press]) -> bool {
        let cells = self.cells_after(accepted);
        cells.red > cells.blue
    }

    /// Whether RED starts behind, and stays so both by waiting and by firing Gnarl whenever it is ready.
    pub fn needs_thought(&self) -> bool {
        let (first, waited) = (self.waited[0].population(), self.cells_after(&[]));
        let gnarl = self.power_ups.find("Gnarl").expect("it is standard");
        let gnarl_when_ready = self.accepted((0..self.length).map(|generation| press(generation, gnarl)));
        first.red < first.blue && (1..waited.blue).contains(&waited.red) && !self.solves(&gnarl_when_ready)
    }

    /// Whether few random tries solve it, and none with fewer presses than are needed.
    pub fn resists_luck(&self, needed: usize, mut draw: impl FnMut() -> Vec<Press>) -> bool {
        let mut lucky = 0;
        for tried in 0..TRIES {
            let presses = self.accepted(draw());
            if self.solves(&presses) {
                // A field that starts with too much luck is not worth the rest of the tries.
                if presses.len() < needed || lucky >= MOST_LUCKY.min(3 + MOST_LUCKY * tried / TRIES) {
                    return false;
                }
                lucky += 1;
            }
        }
        true
    }

    pub fn any_presses(&self, count: usize, random: &mut Random) -> Vec<Press> {
        let mut presses: Vec<Press> = (0..count)
            .map(|_| press(random.below(self.length as u32) as usize, any_slot(random)))
            .collect();
        presses.sort_by_key(|press| press.generation);
        presses
    }

    /// Gives presses like those of the tournament's `random`.
    pub fn mashed_keys(&self, random: &mut Random) -> Vec<Press> {
        let mut presses = Vec::new();
        for generation in 0..self.length {
            if random.one_in(10) {
                presses.push(press(generation, any_slot(random)));
            }
        }
        presses
    }
}

pub fn any_slot(random: &mut Random) -> Slot {
    *random.pick(&Slot::ALL).expect("there are three")
}
