//! How far a match over the network may run.

use crate::life::Generation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// All presses before this generation are known. The match waits there.
    pub frontier: Generation,
    /// Up to here it runs as fast as it can, even while it is held.
    pub hurry_to: Generation,
}

impl Gate {
    pub const OPEN: Self = Self {
        frontier: Generation::MAX,
        hurry_to: 0,
    };
    pub const SHUT: Self = Self {
        frontier: 0,
        hurry_to: 0,
    };
}
