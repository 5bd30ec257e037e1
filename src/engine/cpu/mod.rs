//! The CPU engine, with vector instructions chosen when it starts.

mod block;
mod blocked;
mod patch;
mod rules;

pub use blocked::BlockedEngine;
pub use patch::Patch;

use super::{Engine, EngineError};
use crate::life::Grid;

pub fn start(grid: &Grid) -> Result<Box<dyn Engine>, EngineError> {
    Ok(match Patch::new(grid) {
        Some(patch) => Box::new(patch),
        None => Box::new(BlockedEngine::start(grid, fearless_simd::Level::new())?),
    })
}
