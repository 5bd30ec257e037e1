//! The CPU engine, with vector instructions chosen when it starts.

mod adaptive;
mod bits;
mod block;
mod blocked;
mod forecast;
mod house_rules;
mod logic;
mod occupancy;
mod pace;
mod patch;
mod strips;
#[cfg(test)]
mod tests;
mod tiles;

use adaptive::AdaptiveEngine;
pub use patch::Patch;

use super::{EngineError, SyncEngine};
use crate::life::{Grid, Shape};

/// An engine with an empty field.
pub fn start(shape: Shape) -> Result<Box<dyn SyncEngine>, EngineError> {
    let small = shape.size.fits_in(Patch::LARGEST).then(|| Grid::new(shape));
    Ok(match small.as_ref().and_then(Patch::new) {
        Some(patch) => Box::new(patch),
        None => Box::new(AdaptiveEngine::start(shape, fearless_simd::Level::new())?),
    })
}

/// An engine that holds a copy of `grid`.
pub fn start_with(grid: &Grid) -> Result<Box<dyn SyncEngine>, EngineError> {
    let mut engine = start(grid.shape())?;
    engine.load(grid)?;
    Ok(engine)
}
