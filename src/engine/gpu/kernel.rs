//! Which variants of the step take a schedule, and what each costs.

pub use crate::gpu::shaders::{Border, Kernel};
use crate::life::{Rules, Shape, WORD_CELLS};

/// A choice that looks further ahead than this changes nothing.
const LOOK_AHEAD: usize = 14;

pub fn border_of(shape: Shape) -> Border {
    match (shape.edges.wraps(), shape.size.width % WORD_CELLS) {
        (true, 0) => Border::AlignedTorus,
        (true, _) => Border::RaggedTorus,
        (false, _) => Border::Plane,
    }
}

/// The effort of one tile, where one cell through one B3/S23 stage is 1.
pub fn work_per_tile(kernel: Kernel, tile_rows: u32) -> u64 {
    const TRANSFER: u32 = 3;
    let logic = if kernel.any_rule {
        2 * kernel.depth
    } else {
        kernel.depth.max(2)
    };
    u64::from(WORD_CELLS * (tile_rows + 2 * kernel.depth) * (logic + TRANSFER))
}

/// The first sweep of the cheapest way through a schedule. `usable` holds both kernels of depth 1.
pub fn next_kernel(schedule: &[Rules], usable: &[Kernel], tile_rows: u32) -> Kernel {
    let ahead = &schedule[..schedule.len().min(LOOK_AHEAD)];
    let mut cheapest = [(0, Kernel::life(1)); LOOK_AHEAD + 1];
    for start in (0..ahead.len()).rev() {
        let cost_with = |&kernel: &Kernel| {
            let end = start + kernel.depth as usize;
            let is_plain = ahead.get(start..end)?.iter().all(|&rules| rules == Rules::LIFE);
            // Only B3/S23's own kernels let tiles sleep.
            (kernel.any_rule != is_plain).then(|| (work_per_tile(kernel, tile_rows) + cheapest[end].0, kernel))
        };
        // Of kernels that cost the same, the deepest is taken.
        cheapest[start] = usable
            .iter()
            .rev()
            .filter_map(cost_with)
            .min_by_key(|&(cost, _)| cost)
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

#[test]
fn a_plain_generation_joins_the_sweep_of_a_power_up_and_plain_stretches_go_deep() {
    let fired = Rules {
        red: "B1/S1".parse().unwrap(),
        ..Rules::LIFE
    };
    let next = |schedule: &[Rules]| next_kernel(schedule, &Kernel::ALL, 128);
    assert_eq!(next(&[Rules::LIFE, fired, fired]), Kernel::any_rule(3));
    assert_eq!(next(&[Rules::LIFE; 100]), Kernel::life(7));
    assert_eq!(next(&[Rules::LIFE; 2]), Kernel::life(1));
}
