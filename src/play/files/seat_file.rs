//! The file beside a network match's replay that lets its player back in. It goes when the match is settled.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::library::numbered;
use crate::net::SeatRecord;

fn path_beside(replay: &Path) -> PathBuf {
    replay.with_added_extension("seat")
}

/// Only its owner can read it. It is replaced whole, but not synced: that would hold up every press.
pub fn write(replay: &Path, text: &str) -> io::Result<()> {
    let path = std::path::absolute(path_beside(replay))?;
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(&path)?;
    Ok(())
}

pub fn remove(replay: &Path) -> io::Result<()> {
    fs::remove_file(path_beside(replay))
        .or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

/// `None` for a match at one keyboard.
pub fn read(replay: &Path) -> Result<Option<SeatRecord>, String> {
    let path = path_beside(replay);
    if !path.is_file() {
        return Ok(None);
    }
    let mut text = String::new();
    let seat = File::open(&path).and_then(|file| file.take(SeatRecord::LONGEST).read_to_string(&mut text));
    let seat = seat.map_err(|error| error.to_string()).and_then(|_| text.parse());
    seat.map(Some).map_err(|cause| format!("{} cannot be used: {cause}", path.display()))
}

/// The last match that was recorded under this name, if it can be rejoined. A rematch has a number added.
pub fn last_under(name: &Path) -> Option<PathBuf> {
    let taken = numbered(name).take_while(|path| path.exists());
    taken.last().filter(|path| path_beside(path).is_file())
}
