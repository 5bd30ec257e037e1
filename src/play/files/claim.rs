//! Owning a match's file. The operating system ends the claim when its window closes or is killed.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
use std::time::Duration;

/// Another window that is only listing the matches lets go within this time.
const PATIENCE: Duration = Duration::from_millis(20);
const TRIES: u32 = 5;

fn in_play() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "it is being played in another window")
}

pub fn is_claim_refusal(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ResourceBusy
}

/// Opens a file that others can still read, but not claim.
pub fn claim(path: &Path, options: &OpenOptions) -> io::Result<File> {
    for _ in 1..TRIES {
        match try_claim(path, options) {
            Err(error) if is_claim_refusal(&error) => std::thread::sleep(PATIENCE),
            result => return result,
        }
    }
    try_claim(path, options)
}

pub fn is_claimed(path: &Path) -> bool {
    try_claim(path, File::options().read(true)).is_err_and(|error| is_claim_refusal(&error))
}

/// Deletes a file, unless somebody has claimed it.
pub fn delete(path: &Path) -> io::Result<()> {
    let file = claim(path, File::options().read(true))?;
    if cfg!(windows) {
        // There a claim bars deleting, ours as much as one that is made just now.
        drop(file);
    }
    std::fs::remove_file(path)
}

/// A lock on Windows would bar readers too, so the file is opened for sharing with readers only.
#[cfg(windows)]
fn try_claim(path: &Path, options: &OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let opened = options.clone().share_mode(FILE_SHARE_READ).open(path);
    opened.map_err(|error| if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) { in_play() } else { error })
}

#[cfg(not(windows))]
fn try_claim(path: &Path, options: &OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(std::fs::TryLockError::WouldBlock) => return Err(in_play()),
        // Some network drives have no locks. A match is still better saved than not.
        Err(std::fs::TryLockError::Error(error)) => log::info!("cannot lock {}: {error}", path.display()),
    }
    // It may have been deleted between the opening and the lock.
    path.metadata()?;
    Ok(file)
}
