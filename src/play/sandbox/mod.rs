//! The sandbox: a field that can be drawn on, run, and taken back. It is no match, so it has no log and no runner.

mod autosave;
mod edit;
mod handle;
mod task;
#[cfg(test)]
mod tests;
mod timeline;
mod view;
mod workbench;

pub use edit::Edit;
pub use handle::SandboxHandle;
pub use view::{Command, SandboxView};
pub use workbench::EngineMaker;
