//! The variants of the step shader, and which one takes the next generations of a schedule.

use super::tuning::Tuning;
use crate::gpu::shaders;
use crate::life::{Rules, Shape, WORD_CELLS};

/// Mirrors the constants in shaders/edges.wgsl.
#[derive(Clone, Copy, Debug)]
pub enum Border {
    AlignedTorus,
    RaggedTorus,
    Plane,
}

impl Border {
    pub fn of(shape: Shape) -> Self {
        match (shape.edges.wraps(), shape.size.width % WORD_CELLS) {
            (true, 0) => Self::AlignedTorus,
            (true, _) => Self::RaggedTorus,
            (false, _) => Self::Plane,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kernel {
    /// Generations in one sweep.
    pub depth: u32,
    /// Follows the masks in the uniform, rather than taking the short circuit for B3/S23.
    pub any_rule: bool,
}

impl Kernel {
    /// All odd: two sweeps then always span an even number of generations, so a tile of period two
    /// finds its next state already in the destination and can sleep.
    const LIFE_DEPTHS: [u32; 3] = [1, 3, shaders::DEEPEST];
    const ANY_RULE_DEPTHS: [u32; 3] = [1, 2, 4];

    pub fn all() -> impl Iterator<Item = Self> {
        let life = Self::LIFE_DEPTHS.map(|depth| Self { depth, any_rule: false });
        life.into_iter().chain(Self::ANY_RULE_DEPTHS.map(|depth| Self { depth, any_rule: true }))
    }

    /// The deepest kernel that suits the start of a schedule.
    pub fn next(schedule: &[Rules], tuning: Tuning) -> Self {
        let deepest =
            |depths: [u32; 3], most: usize| depths.into_iter().rfind(|&depth| depth as usize <= most).unwrap_or(1);
        let ahead = &schedule[..schedule.len().min(tuning.life_depth as usize)];
        let plain = ahead.iter().take_while(|&&rules| rules == Rules::LIFE).count();
        // One or two plain generations before a power-up are cheaper as part of its sweep.
        if plain >= 3 || plain == ahead.len() {
            Self { depth: deepest(Self::LIFE_DEPTHS, plain), any_rule: false }
        } else {
            let most = schedule.len().min(tuning.any_rule_depth as usize);
            Self { depth: deepest(Self::ANY_RULE_DEPTHS, most), any_rule: true }
        }
    }

    /// The effort of one tile, where one cell through one B3/S23 stage is 1.
    pub fn work_per_tile(self, tile_rows: u32) -> u64 {
        const TRANSFER: u32 = 3;
        let logic = if self.any_rule { 3 * self.depth } else { self.depth.max(2) };
        u64::from(WORD_CELLS * (tile_rows + 2 * self.depth) * (logic + TRANSFER))
    }

    pub fn source(self, border: Border, workgroup_size: u32) -> String {
        shaders::step(self.depth, self.any_rule, border as u32, workgroup_size)
    }
}

/// Both players' birth and survival bitmasks, as the shaders take them.
pub fn masks(rules: Rules) -> [u32; 4] {
    [rules.red.birth, rules.red.survival, rules.blue.birth, rules.blue.survival].map(|counts| counts.mask())
}
