//! Comparing what a device computes with the reference step. A driver's compiler can get a shader wrong.

use super::counters::SweepUniform;
use super::findings::Question;
use super::kernel::{Border, Kernel, Logic, Variant};
use super::tuning::Tuning;
use super::{GpuEngine, Sweep, layout};
use crate::engine::device::Gpu;
use crate::engine::{AtExtinction, EngineError};
use crate::life::circuit::Standard;
use crate::life::{Counts, Grid, Player, Random, Rule, Rules, Shape, Size, reference};

/// The field of a check has several tiles of this height each way, so that their seams are tried too.
const TILE_ROWS: u32 = 32;
const SWEEPS: usize = 3;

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

impl Flaw {
    /// The error of an engine that cannot do without the variant. A device that steps wrongly is given up.
    pub(super) fn for_device(self, gpu: &Gpu) -> EngineError {
        match self {
            Self::Failure(error) => error,
            flaw => gpu.give_up(format!("it {flaw}")).into(),
        }
    }
}

impl Variant {
    /// Every variant that this device could be given. Those for one pair are many, so one workgroup size stands for all.
    #[cfg(feature = "desktop")]
    pub fn all_for(gpu: &Gpu) -> Vec<Self> {
        let usual = [Tuning::usual_workgroup_size(gpu)];
        let mut variants = Vec::new();
        for kernel in Kernel::all().filter(|kernel| gpu.is_software() || kernel.suits_hardware()) {
            let has_one_size = gpu.is_software() || kernel.is_for_one_pair();
            let workgroup_sizes: &[u32] = if has_one_size { &usual } else { &Tuning::WORKGROUP_SIZES };
            let gates = [false, true];
            let gates = &gates[..1 + usize::from(kernel.can_have_three_input_gates() && !gpu.is_software())];
            for border in Border::ALL {
                for &three_input_gates in gates {
                    variants.extend(workgroup_sizes.iter().map(|&workgroup_size| Self {
                        kernel,
                        border,
                        workgroup_size,
                        three_input_gates,
                    }));
                }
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
            three_input_gates: false,
        })
    }

    fn question(self, gpu: &Gpu) -> Question<'_> {
        let question = Question::new(gpu, self, "right");
        // A driver that tells no version may be another one at the next start.
        if gpu.description.driver.is_empty() {
            question.for_this_run()
        } else {
            question
        }
    }

    /// Gives what an earlier check has found with this driver, and checks only if there was none.
    pub async fn check_once(self, gpu: &Gpu) -> Result<(), Flaw> {
        match self.question(gpu).recall() {
            Some(true) => Ok(()),
            Some(false) => Err(Flaw::WrongCells(self)),
            None => self.check(gpu).await,
        }
    }

    /// Checks the variant, whatever was found before, and keeps the finding.
    pub async fn check(self, gpu: &Gpu) -> Result<(), Flaw> {
        let found = self.compare_with_reference(gpu).await;
        // Any other flaw may be gone at the next try.
        if matches!(found, Ok(()) | Err(Flaw::WrongCells(_))) {
            self.question(gpu).keep(found.is_ok());
        }
        found
    }

    /// Steps random soup with this variant alone, and compares every cell and both counts.
    async fn compare_with_reference(self, gpu: &Gpu) -> Result<(), Flaw> {
        let mut random = Random::new(1);
        let mut expected = soup(self.shape(), &mut random);
        let depth = self.kernel.depth;
        let tuning = Tuning {
            tile_rows: TILE_ROWS,
            workgroup_size: self.workgroup_size,
            life_depth: depth,
            any_rule_depth: depth,
            three_input_gates: self.three_input_gates,
        };
        let mut engine = GpuEngine::start_tuned(gpu, self.shape(), tuning, layout::side_limit(gpu))?;
        if !engine.passes.compile(self).await.map_err(EngineError::from)? {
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
            expected = reference::after(&expected, &schedule);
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
            Logic::AnyPair => {
                Rules::from_fn(|_| Rule::standard(Standard::ALL[random.below(Standard::ALL.len() as u32) as usize]))
            }
            // Birth at 3 keeps the soup alive, and no rule has birth at 0.
            Logic::AnyRule => Rules::from_fn(|_| Rule {
                birth: Counts::from_mask(random.bits() as u16 & !1 | 1 << 3),
                survival: Counts::from_mask(random.bits() as u16),
            }),
        };
        (0..self.kernel.depth).map(pick).collect()
    }
}

fn soup(shape: Shape, random: &mut Random) -> Grid {
    let mut grid = Grid::new(shape);
    for _ in 0..shape.size.area() {
        let cell = random.cell_in(shape.size);
        grid.set(cell, random.pick(&Player::BOTH).copied());
    }
    grid
}
