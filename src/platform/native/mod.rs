//! The platform of a desktop: the real clock, and a thread for each task.

mod threads;
mod wait;

use std::sync::Arc;

pub use threads::Wait;
pub use wait::receive_by;

use super::Platform;

pub fn platform() -> Platform {
    Platform::new(Arc::new(threads::Threads))
}
