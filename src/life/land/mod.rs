//! A big field as land: who holds each block, and a map of that with its fronts.

#[cfg(program)]
mod map;
#[cfg(program)]
mod plane;
mod survey;

#[cfg(program)]
pub use map::{LandMap, Mapmaker};
pub use survey::{BLOCK_SIDE, Block, Survey};
