//! A big field as land: who holds each block, and a map of that with its fronts.

mod map;
mod plane;
mod survey;

pub use map::{LandMap, Mapmaker};
pub use survey::{BLOCK_SIDE, Survey};
