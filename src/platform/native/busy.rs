//! Waiting out the scanners and indexers that hold a file for a moment on Windows.

use std::io;
use std::time::Duration;

const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;

/// The waits between tries. They add up to about half a second.
const PAUSES_IN_MILLISECONDS: [u64; 8] = [2, 4, 8, 16, 32, 64, 128, 256];

/// Renames, replaces or deletes a file, and tries again while another program seems to hold it.
pub fn retry_while_busy<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    if cfg!(windows) {
        retry_windows_errors(change)
    } else {
        change()
    }
}

fn retry_windows_errors<T>(mut change: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    for pause in PAUSES_IN_MILLISECONDS {
        match change() {
            Err(error)
                if matches!(
                    error.raw_os_error(),
                    Some(ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION)
                ) =>
            {
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    change()
}

#[test]
fn only_a_busy_file_is_tried_again_and_not_for_ever() {
    let tries_after = |failures: &[i32]| {
        let mut tries = 0;
        let result = retry_windows_errors(|| {
            tries += 1;
            failures
                .get(tries - 1)
                .map_or(Ok(()), |&code| Err(io::Error::from_raw_os_error(code)))
        });
        (tries, result.is_ok())
    };
    assert_eq!(tries_after(&[5, 32, 5]), (4, true));
    assert_eq!(tries_after(&[2]), (1, false));
    assert_eq!(tries_after(&[32; 100]), (9, false));
}
