//! The platform of a desktop: the real clock, a thread for each task, and the disk.

mod atomic;
mod busy;
mod claim;
mod disk;
mod threads;
mod wait;

use std::sync::Arc;

#[cfg(program)]
pub use atomic::is_same_file;
pub use disk::Disk;
pub use threads::Wait;
#[cfg(program)]
pub use wait::receive_by;

use super::Platform;

pub fn platform() -> Platform {
    Platform::new(Arc::new(threads::Threads), Arc::new(Disk))
}
