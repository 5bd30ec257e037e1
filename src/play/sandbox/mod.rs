//! The sandbox: a field that can be drawn on, run, and taken back. It is no match, so it has no log and no runner.
//!
//! A field with no edges moves as it grows, so every position here is one of the plane, and not of the field.

mod autosave;
mod delta;
mod edit;
mod plane;
#[cfg(test)]
mod tests;
mod timeline;
mod view;
mod workbench;
mod worker;

pub use edit::Edit;
pub use plane::{have_same_edges, parts_on, place_on};
pub use view::{Command, Copying, SandboxView};
pub use workbench::EngineMaker;
pub use worker::SandboxHandle;
