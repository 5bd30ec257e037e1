//! The file beside a network match's replay that lets its player back in. It goes when they leave the result.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::net::{SeatError, SeatRecord};
use crate::platform::Storage;
use crate::platform::storage::named;
#[cfg(feature = "desktop")]
use crate::platform::storage::numbered;

#[derive(Debug, thiserror::Error)]
#[error("{} cannot be used: {cause}", named(path))]
pub struct BadSeat {
    path: PathBuf,
    cause: io::Error,
}

const EXTENSION: &str = "seat";

fn path_beside(replay: &Path) -> PathBuf {
    replay.with_added_extension(EXTENSION)
}

pub fn is_named_so(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

pub fn exists(storage: &dyn Storage, replay: &Path) -> bool {
    storage.is_file(&path_beside(replay))
}

pub fn write(storage: &dyn Storage, replay: &Path, text: &str) -> io::Result<()> {
    storage.write_secret(&path_beside(replay), text)
}

pub fn remove(storage: &dyn Storage, replay: &Path) -> io::Result<()> {
    match storage.remove(&path_beside(replay)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        result => result,
    }
}

/// Reads the seat beside a replay. A match at one keyboard has none.
pub fn read(storage: &dyn Storage, replay: &Path) -> Result<Option<SeatRecord>, BadSeat> {
    let path = path_beside(replay);
    if !storage.is_file(&path) {
        return Ok(None);
    }
    let text = storage
        .open(&path)
        .and_then(|file| io::read_to_string(file.take(SeatRecord::LONGEST)));
    let seat = text.and_then(|text| text.parse().map_err(io::Error::other::<SeatError>));
    seat.map(Some).map_err(|cause| BadSeat { path, cause })
}

/// Gives the last match that was recorded under this name, if it can be rejoined. A rematch has a number added.
#[cfg(feature = "desktop")]
pub fn last_under(storage: &dyn Storage, name: &Path) -> Option<PathBuf> {
    let taken = numbered(name).take_while(|path| storage.exists(path));
    taken.last().filter(|path| exists(storage, path))
}
