//! The runner on a fake clock, with a disk and a device that fail on demand.

mod drops;
mod judgement;
mod learning;
mod random_play;
mod resignation;
pub mod rig;
mod stories;
mod turns;
