//! What the parts of the match screen have in common.

mod activity;
mod context;
mod power_bars;

pub use activity::{Activity, NewMatch, NextSteps, Ordinary};
pub use context::MatchContext;
pub use power_bars::PowerBars;
