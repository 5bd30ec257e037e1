//! Opening the file that a path names. `-` names standard input.

use std::io::{self, Read};
use std::path::Path;

use crate::formats::pattern::{Pattern, PatternError};
use crate::formats::replay;
use crate::platform::Storage;

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

pub fn open_input(storage: &dyn Storage, path: &Path) -> io::Result<Box<dyn Read>> {
    if is_standard_input(path) {
        return Ok(storage.standard_input());
    }
    Ok(storage.open(path)?)
}

/// Opens a file that may hold a pattern. One that is too long for that is refused before any of it is read.
pub fn open_pattern(storage: &dyn Storage, path: &Path) -> Result<Box<dyn Read>, PatternError> {
    if storage
        .entry(path)
        .is_some_and(|file| file.length > Pattern::MOST_BYTES)
    {
        return Err(PatternError::TooLong);
    }
    Ok(open_input(storage, path)?)
}

/// Whether a path names a replay. Only plain files are looked at, because a pipe can be read but once.
pub fn is_replay(storage: &dyn Storage, path: &Path) -> bool {
    storage.is_file(path)
        && storage
            .open(path)
            .and_then(replay::recognise)
            .is_ok_and(|(is_replay, _)| is_replay)
}
