//! The ZIP of "Export everything", and adding one to the files that are there.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use zip::ZipArchive;
use zip::result::ZipError;

use super::seat_file;
use crate::formats::decode;
use crate::platform::slices::Slices;
use crate::platform::storage::numbered;
use crate::platform::text::{excerpt, with_commas};
use crate::platform::{Cancel, Storage};

const MOST_FILES: usize = 100_000;
/// The most bytes of the list of files, which is read before they can be counted.
const MOST_LIST_BYTES: u64 = 32 << 20;
const MOST_BYTES_OF_A_FILE: u64 = 256 << 20;
const MOST_BYTES: u64 = 1 << 30;
/// The most levels of a path, from the data folder down to the file.
const DEEPEST: usize = 6;

/// Why a ZIP is not taken in.
#[derive(Debug, thiserror::Error)]
pub enum BadBackup {
    #[error("it has over {} files", with_commas(MOST_FILES as u64))]
    TooMany,
    #[error("it unpacks to over 1 GiB, or has a file of over 256 MiB")]
    TooLarge,
    #[error("the name \"{}\" in it leads out of the game's folder", excerpt(.0))]
    Escapes(String),
    #[error("it holds none of the game's files. A pattern in it opens once it is unpacked")]
    Foreign,
    #[error("it is damaged ({0})")]
    Damaged(#[from] ZipError),
    #[error("{0}. Whatever was added before that stays")]
    Interrupted(#[from] io::Error),
}

/// What a ZIP has brought.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Restored {
    /// The matches, drawings and stamps that were added.
    pub added: usize,
    /// Those that were there already.
    pub known: usize,
    /// The files that are none of the game's.
    pub left_out: usize,
    /// The texts of the record and of the preferences, which their owners merge.
    pub record: Option<String>,
    pub preferences: Option<String>,
}

/// What a file in the ZIP is.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Member {
    /// A match, a drawing or a stamp, with its path in the data folder.
    Kept(PathBuf),
    /// The seat of the match at this path. Older exports have seats.
    Seat(PathBuf),
    Record,
    Preferences,
}

impl Member {
    /// Tells what a name stands for, or gives `None` for a file that is not the game's.
    fn named(name: &str) -> Result<Option<Self>, BadBackup> {
        let parts: Vec<&str> = name.split(['/', '\\']).collect();
        if parts[0].is_empty() || parts[0].contains(':') || parts.contains(&"..") {
            return Err(BadBackup::Escapes(name.into()));
        }
        // An export has all its files in one folder, which whoever packs it again may leave out.
        Ok(Self::at(&parts).or_else(|| Self::at(&parts[1..]).filter(|_| parts[0] != "__MACOSX")))
    }

    fn at(parts: &[&str]) -> Option<Self> {
        let anywhere = sanitize_filename::Options {
            windows: true,
            truncate: true,
            replacement: "_",
        };
        let safe = |part: &&str| sanitize_filename::sanitize_with_options(*part, anywhere.clone()).to_string();
        let path: PathBuf = parts.iter().map(safe).collect();
        match parts {
            ["record.json"] => Some(Self::Record),
            ["preferences.toml"] => Some(Self::Preferences),
            ["matches", name] if name.ends_with(".l42") => Some(Self::Kept(path)),
            ["matches", _] if seat_file::is_named_so(&path) => Some(Self::Seat(path.with_extension(""))),
            ["sandbox", name] if name.ends_with(".json") => Some(Self::Kept(path)),
            ["stamps", .., name] if parts.len() <= DEEPEST && !name.is_empty() => Some(Self::Kept(path)),
            _ => None,
        }
    }
}

/// A file of which only so many more bytes may be read.
struct Rationed<'a, R> {
    file: R,
    left: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = (&mut self.file).take(self.left.get()).read(buffer)?;
        self.left.set(self.left.get() - length as u64);
        Ok(length)
    }
}

impl<R: Seek> Seek for Rationed<'_, R> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.file.seek(position)
    }
}

/// Whether a path names a ZIP. Only plain files are looked at, because a pipe can be read but once.
pub fn is_backup(storage: &dyn Storage, path: &Path) -> bool {
    let mut start = [0; 4];
    let mut read = || storage.open(path)?.read_exact(&mut start);
    storage.is_file(path) && read().is_ok() && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06")
}

/// Adds the files of a ZIP to a data folder. Nothing is written unless all its names and sizes can be taken.
pub async fn restore(storage: &dyn Storage, zip: &Path, folder: &Path, cancel: &Cancel) -> Result<Restored, BadBackup> {
    let left = Cell::new(MOST_LIST_BYTES);
    let file = io::BufReader::new(storage.open(zip).map_err(ZipError::from)?);
    let mut archive = match ZipArchive::new(Rationed { file, left: &left }) {
        Err(_) if left.get() == 0 => return Err(BadBackup::TooMany),
        opened => opened?,
    };
    left.set(u64::MAX);
    let (members, left_out) = list(&mut archive)?;
    let mut restored = Restored {
        left_out,
        ..Restored::default()
    };
    let (mut added, mut slices) = (BTreeMap::new(), Slices::of(1 << 20));
    for (member, index) in members {
        cancel.check()?;
        let (bytes, modified) = unpack(&mut archive, index)?;
        slices.count(bytes.len() + (1 << 14)).await;
        match member {
            Member::Kept(name) => match keep(storage, &folder.join(&name), &bytes, modified)? {
                Some(path) => drop(added.insert(name, path)),
                None => restored.known += 1,
            },
            Member::Seat(replay) => {
                if let Some(replay) = added.get(&replay) {
                    seat_file::write(storage, replay, &decode(&bytes[..])?)?;
                }
            }
            Member::Record => restored.record = Some(decode(&bytes[..])?),
            Member::Preferences => restored.preferences = Some(decode(&bytes[..])?),
        }
    }
    restored.added = added.len();
    Ok(restored)
}

/// Gives the game's files with their places in the ZIP, the seats after their matches, and the number of other files.
fn list(archive: &mut ZipArchive<impl Read + Seek>) -> Result<(Vec<(Member, usize)>, usize), BadBackup> {
    if archive.len() > MOST_FILES {
        return Err(BadBackup::TooMany);
    }
    let (mut members, mut left_out, mut bytes) = (Vec::new(), 0, 0);
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        bytes += file.size().min(MOST_BYTES);
        if file.size() > MOST_BYTES_OF_A_FILE || bytes > MOST_BYTES {
            return Err(BadBackup::TooLarge);
        }
        match Member::named(&file.name()?)? {
            _ if !file.is_file() => {}
            Some(member) => members.push((member, index)),
            None => left_out += 1,
        }
    }
    members.sort();
    (!members.is_empty())
        .then_some((members, left_out))
        .ok_or(BadBackup::Foreign)
}

/// Gives a file's bytes and its time. No more is read than the ZIP has said there is.
fn unpack(
    archive: &mut ZipArchive<impl Read + Seek>,
    index: usize,
) -> Result<(Vec<u8>, Option<jiff::Timestamp>), BadBackup> {
    let file = archive.by_index(index)?;
    let modified = file.last_modified().and_then(|time| {
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(|part| part as i8);
        let time = jiff::civil::DateTime::new(time.year() as i16, month, day, hour, minute, second, 0);
        TimeZone::UTC.to_timestamp(time.ok()?).ok()
    });
    let (size, mut bytes) = (file.size(), Vec::new());
    file.take(size + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > size {
        return Err(BadBackup::TooLarge);
    }
    Ok((bytes, modified))
}

/// Writes a file under its name or, where another file has that, with a number added. Gives its path, or `None` if it
/// is there already.
fn keep(
    storage: &dyn Storage,
    name: &Path,
    bytes: &[u8],
    modified: Option<jiff::Timestamp>,
) -> io::Result<Option<PathBuf>> {
    for path in numbered(name) {
        let Some(other) = storage.entry(&path) else {
            storage.create_folder_of(&path)?;
            storage.write_whole(&path, &mut |out| out.write_all(bytes))?;
            modified.map_or(Ok(()), |time| storage.set_modified(&path, time))?;
            return Ok(Some(path));
        };
        let mut theirs = Vec::new();
        if other.length == bytes.len() as u64 && storage.is_file(&path) {
            storage.open(&path)?.read_to_end(&mut theirs)?;
            if theirs == bytes {
                break;
            }
        }
    }
    Ok(None)
}

/// Gives a folder as a ZIP. Seats are left out, since whoever has one can play as its owner.
#[cfg(any(test, target_family = "wasm"))]
pub fn export(storage: &dyn Storage, folder: &Path) -> zip::result::ZipResult<Vec<u8>> {
    let mut archive = zip::ZipWriter::new(io::Cursor::new(Vec::new()));
    for file in storage.files_in(folder, DEEPEST, usize::MAX) {
        let is_for_this_device = file.path.ends_with(crate::engine::gpu::FINDINGS_FILE);
        if is_for_this_device
            || seat_file::is_named_so(&file.path)
            || file.path.extension().is_some_and(|ending| ending == "lock")
        {
            continue;
        }
        let time = file.modified.to_zoned(TimeZone::UTC);
        let [month, day, hour, minute, second] =
            [time.month(), time.day(), time.hour(), time.minute(), time.second()].map(|part| part as u8);
        let modified = zip::DateTime::from_date_and_time(time.year() as u16, month, day, hour, minute, second);
        let options = zip::write::SimpleFileOptions::default().last_modified_time(modified.unwrap_or_default());
        let name = folder.parent().and_then(|above| file.path.strip_prefix(above).ok());
        archive.start_file_from_path(name.unwrap_or(&file.path), options)?;
        io::copy(&mut storage.open(&file.path)?, &mut archive)?;
    }
    Ok(archive.finish()?.into_inner())
}

#[cfg(test)]
mod tests;
