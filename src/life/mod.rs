//! The vocabulary of two-colour Life: players, rules, the bit-packed grid and the plain step.

mod area;
pub mod circuit;
#[cfg(program)]
pub mod colours;
mod extent;
mod grid;
pub mod land;
mod player;
mod random;
mod rearrange;
pub mod reference;
mod rule;
mod shape;
mod sparse;
mod word;

pub use area::Area;
pub use extent::Extent;
pub use grid::{Grid, OutOfMemory, copy_live, count_cells, low_bits, set_bits};
#[cfg(program)]
pub use player::UnknownPlayer;
pub use player::{PerPlayer, Player, Population};
pub use random::Random;
#[cfg(program)]
pub use rearrange::Transform;
pub use rule::{BadRule, Counts, Rule, Rules};
#[cfg(program)]
pub use shape::BadSize;
pub use shape::{Cell, Edges, Point, Shape, Size};
pub use sparse::{SparseBuilder, SparseGrid};
pub use word::{WORD_CELLS, Word};

/// A number of steps since the start of a match.
pub type Generation = u64;
