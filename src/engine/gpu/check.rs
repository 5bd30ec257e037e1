//! Comparing what a device computes with the reference step. A driver's compiler can get a shader wrong.

use std::fmt;

use super::counters::SweepUniform;
use super::kernel::{Border, Kernel, Logic};
use super::tuning::Tuning;
use super::{GpuEngine, Sweep, layout};
use crate::circuit::Standard;
use crate::engine::{AtExtinction, EngineError};
use crate::gpu::Gpu;
use crate::life::{Cell, Grid, Player, Random, Rule, Rules, Shape, Size, reference};

/// The field of a check has several tiles of this height each way, so that their seams are tried too.
const TILE_ROWS: u32 = 32;
const SWEEPS: usize = 3;

/// One shader that a device may be given.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub kernel: Kernel,
    pub border: Border,
    pub workgroup_size: u32,
}

/// Why a device cannot be trusted with a variant.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Flaw {
    #[error("cannot compile the step shader ({0})")]
    CannotCompile(Variant),
    #[error("computes wrong cells ({0})")]
    WrongCells(Variant),
    #[error("failed while it was checked: {0}")]
    Failure(#[from] EngineError),
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let border = match self.border {
            Border::AlignedTorus => "a torus of whole words",
            Border::RaggedTorus => "a ragged torus",
            Border::Plane => "a plane",
        };
        write!(
            f,
            "{} at depth {} on {border}, in workgroups of {}",
            self.kernel.logic, self.kernel.depth, self.workgroup_size
        )
    }
}

impl Variant {
    /// Every variant that this device could be given. Those for one pair are many, so one workgroup size stands for all.
    pub fn all_for(gpu: &Gpu) -> Vec<Self> {
        let usual = [Tuning::usual_workgroup_size(gpu)];
        let mut variants = Vec::new();
        for kernel in Kernel::all().filter(|kernel| gpu.is_software() || kernel.suits_hardware()) {
            let has_one_size = gpu.is_software() || kernel.is_for_one_pair();
            let workgroup_sizes: &[u32] = if has_one_size { &usual } else { &Tuning::WORKGROUP_SIZES };
            for border in [Border::AlignedTorus, Border::RaggedTorus, Border::Plane] {
                variants.extend(workgroup_sizes.iter().map(|&workgroup_size| Self {
                    kernel,
                    border,
                    workgroup_size,
                }));
            }
        }
        variants
    }

    /// The two that a classic match needs. Checking them costs a start little, as it would compile them anyway.
    pub fn first_for(gpu: &Gpu) -> [Self; 2] {
        let workgroup_size = Tuning::usual_workgroup_size(gpu);
        [Kernel::life(1), Kernel::any_rule(1)].map(|kernel| Self {
            kernel,
            border: Border::RaggedTorus,
            workgroup_size,
        })
    }

    /// Steps random soup with this variant alone, and compares every cell and both counts with the reference.
    pub async fn check(self, gpu: &Gpu) -> Result<(), Flaw> {
        let mut random = Random::new(1);
        let mut expected = soup(self.shape(), &mut random);
        let depth = self.kernel.depth;
        let tuning = Tuning {
            tile_rows: TILE_ROWS,
            workgroup_size: self.workgroup_size,
            life_depth: depth,
            any_rule_depth: depth,
        };
        let mut engine = GpuEngine::start_tuned(gpu, self.shape(), tuning, layout::side_limit(gpu))?;
        if !engine.passes.prepare(self.kernel).map_err(EngineError::from)? {
            return Err(Flaw::CannotCompile(self));
        }
        engine.load(&expected).await?;
        for index in 0..SWEEPS {
            let schedule = self.schedule(index, &mut random);
            let uniform = SweepUniform::new(engine.front(), &schedule, AtExtinction::CarryOn);
            let sweep = Sweep {
                kernel: self.kernel,
                uniform,
                rouse: index == 0 || !self.kernel.lets_tiles_sleep(),
            };
            let counters = engine.run_batch(&[sweep]).await.map_err(EngineError::from)?;
            for rules in schedule {
                expected = reference::next_grid(&expected, rules);
            }
            if counters.population(engine.front()) != expected.population() || engine.read().await? != expected {
                return Err(Flaw::WrongCells(self));
            }
        }
        Ok(())
    }

    fn shape(self) -> Shape {
        match self.border {
            Border::AlignedTorus => Shape::torus(Size::new(192, 70)),
            Border::RaggedTorus => Shape::torus(Size::new(150, 70)),
            Border::Plane => Shape::plane(Size::new(150, 70)),
        }
    }

    /// Gives rules for one sweep.
    fn schedule(self, sweep: usize, random: &mut Random) -> Vec<Rules> {
        let pick = |_| match self.kernel.logic {
            Logic::Life => Rules::LIFE,
            Logic::Pair(one, other) => {
                Rules::from_fn(|player| Rule::standard([one, other][(player.index() + sweep) % 2]))
            }
            Logic::AnyPair | Logic::AnyRule => {
                Rules::from_fn(|_| Rule::standard(Standard::ALL[random.below(Standard::ALL.len() as u32) as usize]))
            }
        };
        (0..self.kernel.depth).map(pick).collect()
    }
}

fn soup(shape: Shape, random: &mut Random) -> Grid {
    let mut grid = Grid::new(shape);
    for _ in 0..shape.size.area() {
        let cell = Cell {
            x: random.below(shape.size.width),
            y: random.below(shape.size.height),
        };
        grid.set(cell, random.pick(&Player::BOTH).copied());
    }
    grid
}
