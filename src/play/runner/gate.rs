//! How far a match over the network may run.

use crate::life::Generation;

/// How far a match over the network may run, and how far it must hurry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    /// The generation before which all presses are known. The match waits there.
    pub frontier: Generation,
    /// The generation up to which the match runs as fast as it can, even while it is held.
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
