//! The settings of the step that suit one device better than another.

use serde::{Deserialize, Serialize};

use super::kernel::{Border, Kernel, Logic, Variant};
use crate::engine::device::Gpu;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tuning {
    /// The height of a tile. Tall tiles waste less on their halo rows; short ones give more threads and sleep more
    /// finely.
    pub tile_rows: u32,
    pub workgroup_size: u32,
    /// The most generations of B3/S23 in one sweep. Deep fusion saves memory traffic and costs registers.
    pub life_depth: u32,
    pub any_rule_depth: u32,
    /// Whether kernels use [three-input gates](Variant::three_input_gates) where they can.
    pub three_input_gates: bool,
}

impl Tuning {
    pub const TILE_ROWS: [u32; 4] = [16, 32, 64, 128];
    pub const WORKGROUP_SIZES: [u32; 3] = [32, 64, 128];

    pub fn kernels(self) -> impl Iterator<Item = Kernel> {
        let deepest = move |logic| match logic {
            Logic::Life => self.life_depth,
            // Their stages take as many registers as those of B3/S23.
            Logic::Pair(..) | Logic::AnyPair => self.life_depth.min(Kernel::PAIR_DEPTH).max(self.any_rule_depth),
            Logic::AnyRule => self.any_rule_depth,
        };
        Kernel::all().filter(move |kernel| kernel.depth <= deepest(kernel.logic))
    }

    /// The shader that serves for a kernel.
    pub fn variant(self, kernel: Kernel, border: Border) -> Variant {
        Variant {
            kernel,
            border,
            workgroup_size: self.workgroup_size,
            three_input_gates: self.three_input_gates && kernel.can_have_three_input_gates(),
        }
    }

    /// The workgroup size of a field that is not timed.
    pub fn usual_workgroup_size(gpu: &Gpu) -> u32 {
        if gpu.is_software() { 32 } else { 64 }
    }
}
