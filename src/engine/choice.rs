//! Picking and starting an engine.

use super::gpu::GpuEngine;
use super::reference::ReferenceEngine;
use super::{Engine, EngineError, cpu};
use crate::gpu::{Adapters, Gpu};
use crate::life::Grid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EngineKind {
    Gpu,
    Cpu,
    Reference,
}

impl EngineKind {
    pub fn id(self) -> &'static str {
        match self {
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
            Self::Reference => "reference",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EngineChoice {
    /// A hardware GPU if there is one, else the CPU
    #[default]
    Auto,
    /// Any graphics adapter, software ones too
    Gpu,
    /// Vector instructions on all cores
    Cpu,
    /// The plain, slow step that the others are tested against
    Reference,
}

/// An engine that holds a copy of `grid`.
pub fn start_engine(choice: EngineChoice, grid: &Grid) -> Result<Box<dyn Engine>, EngineError> {
    let on_gpu = |adapters| -> Result<Box<dyn Engine>, EngineError> {
        Ok(Box::new(GpuEngine::start(&Gpu::headless(adapters)?, grid)?))
    };
    match choice {
        EngineChoice::Auto => on_gpu(Adapters::Hardware).or_else(|error| {
            log::info!("using the CPU engine: {error}");
            cpu::start(grid)
        }),
        EngineChoice::Gpu => on_gpu(Adapters::Any),
        EngineChoice::Cpu => cpu::start(grid),
        EngineChoice::Reference => Ok(Box::new(ReferenceEngine::start(grid)?)),
    }
}
