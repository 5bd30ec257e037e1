//! Running matches: the runner, the two ways of driving it, and the files that matches come from and go to.

pub mod files;
mod job;
pub mod online;
mod runner;
pub mod script;
mod thread;
pub mod tournament;
mod wait;

pub use job::{Cancel, Job, Waker};
pub use runner::*;
pub use thread::{Clock, Closing, EndangeredMatch, EngineSupplier, Frame, RunnerThread};
pub use wait::receive_by;
