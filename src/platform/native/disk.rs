//! The desktop's storage, which is the file system.

use std::any::Any;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::busy::retry_while_busy;
use super::{atomic, claim};
use crate::platform::storage::{ClaimedFile, Contents, Entry, EntryKind, IfMissing, ReadableFile, Storage};

/// The most bytes that one write is sure to bring to the file whole, even if the program is killed.
const ONE_WRITE: usize = 4096;

pub struct Disk;

impl ClaimedFile for File {
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.set_len(length)
    }
}

impl Storage for Disk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let metadata = fs::metadata(path).ok()?;
        let kind = if metadata.is_file() {
            EntryKind::File
        } else if metadata.is_dir() {
            EntryKind::Folder
        } else {
            EntryKind::Stream
        };
        let modified = metadata
            .modified()
            .ok()
            .and_then(|time| time.try_into().ok())
            .unwrap_or_default();
        Some(Entry {
            path: path.to_owned(),
            kind,
            length: metadata.len(),
            modified,
        })
    }

    fn files_in(&self, folder: &Path, depth: usize, most: usize) -> Vec<Entry> {
        let walk = walkdir::WalkDir::new(folder).max_depth(depth).follow_links(true);
        let entries = walk.into_iter().flatten().filter_map(|found| self.entry(found.path()));
        entries
            .filter(|entry| entry.kind == EntryKind::File)
            .take(most)
            .collect()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadableFile>> {
        Ok(Box::new(File::open(path)?))
    }

    fn standard_input(&self) -> Box<dyn Read> {
        Box::new(io::stdin().lock())
    }

    fn write_whole(&self, path: &Path, contents: Contents<'_>) -> io::Result<()> {
        atomic::write_whole(path, contents)
    }

    fn set_modified(&self, path: &Path, time: jiff::Timestamp) -> io::Result<()> {
        File::options().write(true).open(path)?.set_modified(time.into())
    }

    fn write_secret(&self, path: &Path, text: &str) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        // In a seat, only a number rises, several times a second. A new file each time would keep a virus scanner busy.
        if text.len() <= ONE_WRITE
            && let Ok(mut file) = File::options().write(true).open(&path)
            && file.metadata()?.len() == text.len() as u64
        {
            return file.write_all(text.as_bytes());
        }
        let mut draft = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
        draft.write_all(text.as_bytes())?;
        atomic::replace_with(draft, &path)
    }

    fn open_stream(&self, path: &Path) -> io::Result<Box<dyn Write + Send>> {
        Ok(Box::new(File::options().append(true).open(path)?))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        retry_while_busy(|| fs::rename(from, to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        retry_while_busy(|| fs::remove_file(path))
    }

    fn claim(&self, path: &Path, if_missing: IfMissing) -> io::Result<Box<dyn ClaimedFile>> {
        let mut options = File::options();
        options
            .read(true)
            .write(true)
            .create(if_missing == IfMissing::Create)
            .truncate(false);
        Ok(Box::new(claim::claim(path, &options)?))
    }

    fn is_claimed(&self, path: &Path) -> bool {
        claim::is_claimed(path)
    }

    fn remove_unless_claimed(&self, path: &Path) -> io::Result<()> {
        claim::delete(path)
    }

    fn take_turn_at(&self, path: &Path) -> Box<dyn Any> {
        Box::new(atomic::wait_for_turn_at(path))
    }
}

#[test]
fn a_rising_number_does_not_replace_a_secret_file() {
    let folder = tempfile::tempdir().unwrap();
    let seat = folder.path().join("match.l42.seat");
    let other_name = folder.path().join("link");
    Disk.write_secret(&seat, "turn 98").unwrap();
    fs::hard_link(&seat, &other_name).unwrap();
    Disk.write_secret(&seat, "turn 99").unwrap();
    Disk.write_secret(&seat, "turn 100").unwrap();
    assert_eq!(fs::read_to_string(other_name).unwrap(), "turn 99");
    assert_eq!(fs::read_to_string(seat).unwrap(), "turn 100");
}
