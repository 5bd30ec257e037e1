//! Series 1: a small colony far from a large one. Released calls make these puzzles, so they must never change.

use futures_lite::future::yield_now;

use super::trial::{Trial, press};
use super::{Found, grown};
use crate::game::{Colony, PowerUps, Press, Slot};
use crate::learn::PuzzleId;
use crate::life::{Cell, Grid, Player, Random, Shape, Size};

const FIELD: Size = Size::new(40, 16);
/// The number of generations that a puzzle lasts.
const LENGTH: usize = 30;

pub async fn find(id: PuzzleId) -> Found {
    let mut random = Random::stream(id.seed, id.grade.presses() as u64);
    let power_ups = PowerUps::default();
    let gnarl = power_ups.find("Gnarl").expect("it is standard");
    loop {
        yield_now().await;
        let field = draw_field(&mut random);
        if let Some(solution) = prove(
            &Trial::new(&field, &power_ups, LENGTH),
            gnarl,
            id.grade.presses(),
            &mut random,
        ) {
            return Found {
                field,
                length: LENGTH,
                solution,
            };
        }
    }
}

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
    grown(&grid)
}

fn every_press() -> impl Iterator<Item = Press> + Clone {
    (0..LENGTH).flat_map(|generation| Slot::ALL.map(|slot| press(generation, slot)))
}

/// A solution with this many presses, if none has fewer and luck seldom finds one. The cheap tests come first.
fn prove(trial: &Trial<'_>, gnarl: Slot, needed: usize, random: &mut Random) -> Option<Vec<Press>> {
    if !trial.needs_thought() {
        return None;
    }

    // A single press that solves is nearly always Gnarl, so the others are not worth a look without one.
    if needed == 1
        && (0..LENGTH)
            .filter(|&generation| trial.solves(&[press(generation, gnarl)]))
            .take(2)
            .count()
            != 1
    {
        return None;
    }
    // One of the 90 single presses is 1.1 %, and two would be too many.
    let mut found: Vec<Vec<Press>> = every_press()
        .map(|press| vec![press])
        .filter(|single| trial.solves(single))
        .take(2)
        .collect();
    if found.len() != usize::from(needed == 1) {
        return None;
    }
    for count in [3, 2] {
        found.extend(trial.lucky_tries(needed, || trial.any_presses(count, random))?);
        if count == needed && found.iter().all(|presses| presses.len() != needed) {
            return None;
        }
    }
    trial.lucky_tries(needed, || trial.mashed_keys(random))?;

    let later_than = |first: Press| every_press().filter(move |second| second.generation > first.generation);
    let mut pairs = every_press().flat_map(|first| later_than(first).map(move |second| [first, second]));
    if needed == 3 && pairs.any(|pair| trial.solves(&trial.accepted(pair))) {
        return None;
    }
    // Both colours live to the end, so that `simulate` runs it that far.
    let lead = |presses: &Vec<Press>| {
        Some(trial.cells_after(presses))
            .filter(|cells| cells.blue > 0)
            .map(|cells| cells.red - cells.blue)
    };
    found
        .into_iter()
        .filter(|presses| presses.len() == needed && lead(presses).is_some())
        .max_by_key(lead)
}
