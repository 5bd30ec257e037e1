//! Drawing fields until one is proved to be a fair puzzle. Effort is counted in tries, so every machine finds the same.

use super::PuzzleId;
use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{Colony, PowerUps, Press, Slot};
use crate::life::{Cell, Generation, Grid, Player, Population, Random, Rules, Shape, Size};

const FIELD: Size = Size::new(40, 16);
/// The number of generations that a puzzle lasts.
pub const LENGTH: usize = 30;
/// The number of random tries of each kind.
const TRIES: usize = 2000;
/// This is half of the 2 % that is promised, which leaves room for the luck of the sample.
const MOST_LUCKY: usize = TRIES / 100;

pub fn find(id: PuzzleId) -> (Grid, Vec<Press>) {
    let mut random = Random::stream(id.seed, id.grade.presses() as u64);
    let power_ups = PowerUps::default();
    loop {
        let field = draw_field(&mut random);
        if let Some(solution) = Trial::new(&field, &power_ups).prove(id.grade.presses(), &mut random) {
            return (field, solution);
        }
    }
}

/// A small colony against a large one, run on for a moment so that they look grown.
fn draw_field(random: &mut Random) -> Grid {
    let mut grid = Grid::new(Shape::torus(FIELD));
    for (player, middle, side) in [
        (Player::Red, 9, 4 + random.below(2)),
        (Player::Blue, 27, 14 + random.below(3)),
    ] {
        for cell in (Colony {
            side,
            seed: random.bits(),
        })
        .stamp(u64::MAX)
        .cells()
        {
            grid.set(
                Cell {
                    x: middle - side / 2 + cell.x,
                    y: (FIELD.height - side) / 2 + cell.y,
                },
                Some(player),
            );
        }
    }
    let mut patch = Patch::new(&grid).expect("it is small");
    patch.follow(&[Rules::LIFE; 2], AtExtinction::CarryOn);
    patch.read().expect("it is in memory")
}

fn press(generation: usize, slot: Slot) -> Press {
    Press {
        generation: generation as Generation,
        player: Player::Red,
        slot,
    }
}

fn every_press() -> impl Iterator<Item = Press> + Clone {
    (0..LENGTH).flat_map(|generation| Slot::ALL.map(|slot| press(generation, slot)))
}

struct Trial<'a> {
    /// The field at each generation if nobody fires, so that a try starts at its first press.
    waited: Vec<Patch>,
    power_ups: &'a PowerUps,
}

impl<'a> Trial<'a> {
    fn new(field: &Grid, power_ups: &'a PowerUps) -> Self {
        let step = |patch: &Patch| {
            let mut next = patch.clone();
            next.follow(&[Rules::LIFE], AtExtinction::Stop);
            Some(next)
        };
        Self {
            waited: std::iter::successors(Patch::new(field), step)
                .take(LENGTH + 1)
                .collect(),
            power_ups,
        }
    }

    /// Drops the presses that the rules refuse. The others are in order.
    /// `Presses` would copy the power-ups for each of thousands of tries. The tests check the puzzles against it.
    fn accepted(&self, presses: impl IntoIterator<Item = Press>) -> Vec<Press> {
        let mut accepted: Vec<Press> = Vec::new();
        for next in presses {
            let blocks = |earlier: &Press| {
                let power_up = &self.power_ups[earlier.slot];
                let wait = if earlier.slot == next.slot {
                    power_up.period()
                } else {
                    power_up.duration.into()
                };
                next.generation < earlier.generation + wait
            };
            if !accepted.iter().any(blocks) {
                accepted.push(next);
            }
        }
        accepted
    }

    fn cells_after(&self, accepted: &[Press]) -> Population {
        let mut schedule = [Rules::LIFE; LENGTH];
        for press in accepted {
            let power_up = &self.power_ups[press.slot];
            for rules in schedule
                .iter_mut()
                .skip(press.generation as usize)
                .take(power_up.duration as usize)
            {
                rules.red = power_up.rule;
            }
        }
        let first = accepted.first().map_or(LENGTH, |press| press.generation as usize);
        let mut patch = self.waited[first].clone();
        patch.follow(&schedule[first..], AtExtinction::Stop);
        patch.population()
    }

    fn solves(&self, accepted: &[Press]) -> bool {
        let cells = self.cells_after(accepted);
        cells.red > cells.blue
    }

    /// Those of some random tries that solve it. `None` as soon as too many do, or one with too few presses.
    fn lucky_tries(&self, needed: usize, mut draw: impl FnMut() -> Vec<Press>) -> Option<Vec<Vec<Press>>> {
        let mut lucky = Vec::new();
        for tried in 0..TRIES {
            let presses = self.accepted(draw());
            if !self.solves(&presses) {
                continue;
            }
            // A field that starts with too much luck is not worth the rest of the tries.
            if presses.len() < needed || lucky.len() >= MOST_LUCKY.min(3 + MOST_LUCKY * tried / TRIES) {
                return None;
            }
            lucky.push(presses);
        }
        Some(lucky)
    }

    /// A solution with this many presses, if none has fewer and luck seldom finds one. The cheap tests come first.
    fn prove(&self, needed: usize, random: &mut Random) -> Option<Vec<Press>> {
        let (first, waited) = (self.waited[0].population(), self.cells_after(&[]));
        let gnarl = self.power_ups.find("Gnarl").expect("it is standard");
        let gnarl_when_ready = self.accepted((0..LENGTH).map(|generation| press(generation, gnarl)));
        if first.red >= first.blue || waited.red >= waited.blue || waited.red == 0 || self.solves(&gnarl_when_ready) {
            return None;
        }

        // A single press that solves is nearly always Gnarl, so the others are not worth a look without one.
        if needed == 1
            && (0..LENGTH)
                .filter(|&generation| self.solves(&[press(generation, gnarl)]))
                .take(2)
                .count()
                != 1
        {
            return None;
        }
        // One of the 90 single presses is 1.1 %, and two would be too many.
        let mut found: Vec<Vec<Press>> = every_press()
            .map(|press| vec![press])
            .filter(|single| self.solves(single))
            .take(2)
            .collect();
        if found.len() != usize::from(needed == 1) {
            return None;
        }
        for count in [3, 2] {
            found.extend(self.lucky_tries(needed, || any_presses(count, random))?);
            if count == needed && found.iter().all(|presses| presses.len() != needed) {
                return None;
            }
        }
        self.lucky_tries(needed, || mashed_keys(random))?;

        let later_than = |first: Press| every_press().filter(move |second| second.generation > first.generation);
        let mut pairs = every_press().flat_map(|first| later_than(first).map(move |second| [first, second]));
        if needed == 3 && pairs.any(|pair| self.solves(&self.accepted(pair))) {
            return None;
        }
        // Both colours live to the end, so that `simulate` runs it that far.
        let lead = |presses: &Vec<Press>| {
            Some(self.cells_after(presses))
                .filter(|cells| cells.blue > 0)
                .map(|cells| cells.red - cells.blue)
        };
        found
            .into_iter()
            .filter(|presses| presses.len() == needed && lead(presses).is_some())
            .max_by_key(lead)
    }
}

fn any_slot(random: &mut Random) -> Slot {
    *random.pick(&Slot::ALL).expect("there are three")
}

fn any_presses(count: usize, random: &mut Random) -> Vec<Press> {
    let mut presses: Vec<Press> = (0..count)
        .map(|_| press(random.below(LENGTH as u32) as usize, any_slot(random)))
        .collect();
    presses.sort_by_key(|press| press.generation);
    presses
}

/// Gives presses like those of the tournament's `random`.
fn mashed_keys(random: &mut Random) -> Vec<Press> {
    let mut presses = Vec::new();
    for generation in 0..LENGTH {
        if random.one_in(10) {
            presses.push(press(generation, any_slot(random)));
        }
    }
    presses
}
