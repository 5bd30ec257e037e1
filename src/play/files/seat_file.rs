//! The file beside a network match's replay that lets its player back in. It goes when the match is settled.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::library::numbered;
use crate::formats::{replace_with, retry_while_busy};
use crate::net::SeatRecord;

fn path_beside(replay: &Path) -> PathBuf {
    replay.with_added_extension("seat")
}

/// A write that is no longer than this reaches the file whole, even if the program is killed.
const ONE_WRITE: usize = 4096;

/// Only its owner can read it. It changes whole or not at all, but is not synced: that would hold up every press.
pub fn write(replay: &Path, text: &str) -> io::Result<()> {
    let path = std::path::absolute(path_beside(replay))?;
    // Several times a second, only a number rises. A new file each time would keep a virus scanner busy.
    if text.len() <= ONE_WRITE
        && let Ok(mut file) = File::options().write(true).open(&path)
        && file.metadata()?.len() == text.len() as u64
    {
        return file.write_all(text.as_bytes());
    }
    let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    replace_with(draft, &path)
}

pub fn remove(replay: &Path) -> io::Result<()> {
    retry_while_busy(|| fs::remove_file(path_beside(replay)))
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

#[test]
fn a_rising_number_does_not_replace_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("match.l42");
    let other_name = folder.path().join("link");
    write(&replay, "turn 98").unwrap();
    fs::hard_link(path_beside(&replay), &other_name).unwrap();
    write(&replay, "turn 99").unwrap();
    write(&replay, "turn 100").unwrap();
    assert_eq!(fs::read_to_string(other_name).unwrap(), "turn 99");
    assert_eq!(fs::read_to_string(path_beside(&replay)).unwrap(), "turn 100");
}
