//! The Rust side of shaders/counters.wgsl.

use bytemuck::{Pod, Zeroable};

use super::kernel::masks;
use crate::engine::AtExtinction;
use crate::engine::device::shaders::{BUCKETS, DEEPEST};
use crate::life::{Population, Rules};

pub use crate::engine::device::shaders::MOST_SWEEPS;

/// One of the two ping-pong textures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side(bool);

impl Side {
    pub const BOTH: [Self; 2] = [Self(false), Self(true)];

    pub fn other(self) -> Self {
        Self(!self.0)
    }

    /// The side that holds the field after this many sweeps.
    pub fn after(self, sweeps: usize) -> Self {
        Self(self.0 ^ (sweeps % 2 == 1))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Mirrors `Sweep` in shaders/counters.wgsl, padded to the alignment of a dynamic offset.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SweepUniform {
    masks: [[u32; 4]; DEEPEST as usize],
    pub index: u32,
    side: u32,
    halts_at_extinction: u32,
    pub first: u32,
    padding: [[u32; 4]; 15 - DEEPEST as usize],
}

impl SweepUniform {
    pub fn new(source: Side, rules: &[Rules], at_extinction: AtExtinction) -> Self {
        let mut sweep = Self {
            side: source.index() as u32,
            halts_at_extinction: (at_extinction == AtExtinction::Stop).into(),
            ..Self::zeroed()
        };
        for (slot, &rules) in sweep.masks.iter_mut().zip(rules) {
            *slot = masks(rules);
        }
        sweep
    }

    pub fn source(&self) -> Side {
        Side(self.side == 1)
    }
}

/// Mirrors `SweepCounters` in shaders/counters.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct SweepCounters {
    totals: [[[u32; BUCKETS]; 2]; 2],
    pub halted_at: u32,
    pub awake_count: [u32; MOST_SWEEPS],
}

impl SweepCounters {
    /// Everything from here on is cleared before a batch.
    pub const BATCH_OFFSET: u64 = std::mem::offset_of!(Self, halted_at) as u64;

    pub fn population(&self, side: Side) -> Population {
        let [red, blue] = self.totals[side.index()].map(|buckets| buckets.into_iter().map(u64::from).sum());
        Population { red, blue }
    }
}

/// One sweep's indirect dispatch before `gather` has sized it.
pub fn dispatch_arguments(workgroup_size: u32) -> [u32; 4] {
    [0, 1, 1, workgroup_size]
}

/// Unpacks an entry of `tile_counts`.
pub fn tile_population(packed: u32) -> Population {
    Population {
        red: (packed & 0xffff).into(),
        blue: (packed >> 16).into(),
    }
}

#[test]
fn the_structs_match_the_shaders() {
    use crate::engine::device::shaders::{assert_mirrors, schedule};
    assert_mirrors!(
        &schedule(),
        "Sweep",
        SweepUniform,
        [masks, index, side, halts_at_extinction, first]
    );
    assert_mirrors!(
        &schedule(),
        "SweepCounters",
        SweepCounters,
        [totals, halted_at, awake_count]
    );
}
