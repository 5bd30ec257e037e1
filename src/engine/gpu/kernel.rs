//! Which kernels take a schedule, and what each costs.

use std::cmp::Reverse;

use crate::engine::device::shaders::DEEPEST;
pub use crate::engine::device::shaders::{Border, Kernel, Logic, Variant};
use crate::life::circuit::Standard;
use crate::life::{Rules, Shape, WORD_CELLS};

/// The generations that the choice of a kernel looks ahead. Looking further changes nothing.
pub const LOOK_AHEAD: usize = 14;

pub fn border_of(shape: Shape) -> Border {
    match (shape.edges.wraps(), shape.size.width % WORD_CELLS) {
        (true, 0) => Border::AlignedTorus,
        (true, _) => Border::RaggedTorus,
        (false, _) => Border::Plane,
    }
}

/// The effort of one tile, where one cell through one B3/S23 stage is 1.
pub fn work_per_tile(kernel: Kernel, tile_rows: u32) -> u64 {
    // These are in quarters of that stage.
    const TRANSFER: u32 = 12;
    let logic = match kernel.logic {
        Logic::Life => 4 * kernel.depth.max(2),
        Logic::Pair(..) => 5 * kernel.depth,
        Logic::AnyPair => 6 * kernel.depth,
        Logic::AnyRule => 8 * kernel.depth,
    };
    u64::from(WORD_CELLS / 4 * (tile_rows + 2 * kernel.depth) * (logic + TRANSFER))
}

/// Gives the narrowest logic that can take all of a stretch of generations in one sweep.
fn narrowest_logic(stretch: &[Rules]) -> Logic {
    let standard =
        |rules: &Rules| Standard::with_masks(rules.red.masks()).zip(Standard::with_masks(rules.blue.masks()));
    let is_steady = stretch.iter().all(|rules| *rules == stretch[0]);
    match standard(&stretch[0]) {
        Some((Standard::Life, Standard::Life)) if is_steady => Logic::Life,
        Some((red, blue)) if is_steady => Logic::Pair(red.min(blue), red.max(blue)),
        _ if stretch.iter().all(|rules| standard(rules).is_some()) => Logic::AnyPair,
        _ => Logic::AnyRule,
    }
}

fn serves(logic: Logic, needed: Logic) -> bool {
    match (logic, needed) {
        (Logic::AnyPair, Logic::Pair(..)) => true,
        // Only B3/S23's own kernels let tiles sleep.
        (Logic::AnyRule, _) => needed != Logic::Life,
        _ => logic == needed,
    }
}

/// The first sweep of the cheapest way through a schedule. `usable` holds both kernels of depth 1.
pub fn next_kernel(schedule: &[Rules], usable: &[Kernel], tile_rows: u32) -> Kernel {
    let ahead = &schedule[..schedule.len().min(LOOK_AHEAD)];
    let mut cheapest = [(0, Kernel::life(1)); LOOK_AHEAD + 1];
    for start in (0..ahead.len()).rev() {
        let ends = start + 1..=ahead.len().min(start + DEEPEST as usize);
        let needed: Vec<_> = ends.map(|end| narrowest_logic(&ahead[start..end])).collect();
        let cost_with = |&kernel: &Kernel| {
            let depth = kernel.depth as usize;
            serves(kernel.logic, *needed.get(depth - 1)?)
                .then(|| (work_per_tile(kernel, tile_rows) + cheapest[start + depth].0, kernel))
        };
        // Of kernels that cost the same, the deepest is taken.
        cheapest[start] = usable
            .iter()
            .filter_map(cost_with)
            .min_by_key(|&(cost, kernel)| (cost, Reverse(kernel.depth)))
            .expect("depth 1 always fits");
    }
    cheapest[0].1
}

/// Both players' birth and survival bitmasks, as the shaders take them.
pub fn masks(rules: Rules) -> [u32; 4] {
    [
        rules.red.birth,
        rules.red.survival,
        rules.blue.birth,
        rules.blue.survival,
    ]
    .map(|counts| counts.mask())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Rule;

    fn next(schedule: &[Rules]) -> (u32, Logic) {
        let kernel = next_kernel(schedule, &Kernel::all().collect::<Vec<_>>(), 128);
        (kernel.depth, kernel.logic)
    }

    fn red(rule: Rule) -> Rules {
        Rules {
            red: rule,
            ..Rules::LIFE
        }
    }

    #[test]
    fn a_plain_generation_joins_the_sweep_of_a_power_up_and_plain_stretches_go_deep() {
        let gnarl = red(Rule::GNARL);
        assert_eq!(next(&[Rules::LIFE, gnarl, gnarl]), (3, Logic::AnyPair));
        assert_eq!(next(&[Rules::LIFE; 100]), (7, Logic::Life));
        assert_eq!(next(&[Rules::LIFE; 2]), (1, Logic::Life));
    }

    #[test]
    fn a_steady_pair_gets_its_own_circuit_and_a_house_rule_the_general_kernel() {
        let amoeba = red(Rule::AMOEBA);
        assert_eq!(next(&[amoeba; 3]), (3, Logic::Pair(Standard::Life, Standard::Amoeba)));
        let answer = Rules {
            blue: Rule::AMOEBA,
            ..Rules::LIFE
        };
        assert_eq!(next(&[amoeba, amoeba, answer]), (3, Logic::AnyPair));
        assert_eq!(
            next(&[amoeba, amoeba, red("B36/S23".parse().unwrap())]),
            (3, Logic::AnyRule)
        );
    }
}
