//! Owning a match's file. The operating system ends the claim when its window closes or is killed.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;
use std::time::Duration;

use super::busy::retry_while_busy;
use crate::platform::storage::{claim_refusal, is_claim_refusal};

/// How long to wait for a claimed file. Another window that is only listing the matches lets go within this time.
const PATIENCE: Duration = Duration::from_millis(20);
const TRIES: u32 = 5;

/// Opens a file that others can still read, but not claim.
pub fn claim(path: &Path, options: &OpenOptions) -> io::Result<File> {
    for _ in 1..TRIES {
        match retry_while_busy(|| try_claim(path, options)) {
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
    retry_while_busy(|| std::fs::remove_file(path))
}

/// Tries once to claim a file. A lock on Windows would bar readers too, so the file is opened for sharing with readers
/// only.
#[cfg(windows)]
fn try_claim(path: &Path, options: &OpenOptions) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let is_violation = |error: &io::Error| error.raw_os_error() == Some(ERROR_SHARING_VIOLATION);
    // A window that has claimed a file writes to it, and lets others read. A scanner does not do both.
    let is_held_by_a_window = || {
        let has_writer = File::options().read(true).share_mode(FILE_SHARE_READ).open(path);
        has_writer.is_err_and(|error| is_violation(&error)) && File::open(path).is_ok()
    };
    match options.clone().share_mode(FILE_SHARE_READ).open(path) {
        Err(error) if is_violation(&error) && is_held_by_a_window() => Err(claim_refusal()),
        opened => opened,
    }
}

#[cfg(not(windows))]
fn try_claim(path: &Path, options: &OpenOptions) -> io::Result<File> {
    let file = options.open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(std::fs::TryLockError::WouldBlock) => return Err(claim_refusal()),
        // Some network drives have no locks. A match is still better saved than not.
        Err(std::fs::TryLockError::Error(error)) => log::info!("cannot lock {}: {error}", path.display()),
    }
    // It may have been deleted between the opening and the lock.
    path.metadata()?;
    Ok(file)
}

#[cfg(windows)]
#[test]
fn a_scanner_is_waited_for_and_is_not_taken_for_another_window() {
    use std::os::windows::fs::OpenOptionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.l42");
    std::fs::write(&path, "").unwrap();
    let scanner = File::options().read(true).share_mode(0).open(&path).unwrap();
    assert!(!is_claimed(&path));
    std::thread::spawn(move || {
        std::thread::sleep(Duration::from_millis(50));
        drop(scanner);
    });
    let _claim = claim(&path, File::options().write(true)).unwrap();
    assert!(is_claimed(&path));
}
