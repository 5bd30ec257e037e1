//! What the parts of the match screen have in common.

pub mod power_bars;
