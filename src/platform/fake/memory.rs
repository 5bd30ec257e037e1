//! A storage for tests, which keeps its files in memory.

use std::any::Any;
use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::platform::storage::{ClaimedFile, Contents, Entry, EntryKind, IfMissing, Source, Storage, claim_refusal};
use crate::sync::lock;

/// A claim is a second handle to a file.
#[derive(Clone, Default)]
struct MemoryFile(Arc<Mutex<Cursor<Vec<u8>>>>);

impl Read for MemoryFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        lock(&self.0).read(buffer)
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        lock(&self.0).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for MemoryFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        lock(&self.0).seek(position)
    }
}

impl ClaimedFile for MemoryFile {
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        lock(&self.0).get_mut().truncate(length as usize);
        Ok(())
    }
}

/// A folder exists as long as there is a file in it.
#[derive(Default)]
pub struct MemoryStorage(Mutex<BTreeMap<PathBuf, MemoryFile>>);

impl MemoryStorage {
    fn bytes(&self, path: &Path) -> io::Result<Vec<u8>> {
        let files = lock(&self.0);
        let file = files.get(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(lock(&file.0).get_ref().clone())
    }
}

impl Storage for MemoryStorage {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let (kind, length) = match self.bytes(path) {
            Ok(bytes) => (EntryKind::File, bytes.len() as u64),
            Err(_) if lock(&self.0).keys().any(|file| file.starts_with(path)) => (EntryKind::Folder, 0),
            Err(_) => return None,
        };
        Some(Entry {
            path: path.to_owned(),
            kind,
            length,
            modified: jiff::Timestamp::UNIX_EPOCH,
        })
    }

    fn files_in(&self, folder: &Path, depth: usize, most: usize) -> Vec<Entry> {
        let is_inside = |path: &&PathBuf| path.strip_prefix(folder).is_ok_and(|rest| rest.iter().count() <= depth);
        let paths: Vec<_> = lock(&self.0).keys().filter(is_inside).take(most).cloned().collect();
        paths.iter().filter_map(|path| self.entry(path)).collect()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(Cursor::new(self.bytes(path)?)))
    }

    fn standard_input(&self) -> Box<dyn Read> {
        Box::new(io::empty())
    }

    fn write_whole(&self, path: &Path, contents: Contents<'_>) -> io::Result<()> {
        let mut file = MemoryFile::default();
        contents(&mut file)?;
        lock(&self.0).insert(path.to_owned(), file);
        Ok(())
    }

    fn write_secret(&self, path: &Path, text: &str) -> io::Result<()> {
        self.write_whole(path, &mut |out| out.write_all(text.as_bytes()))
    }

    fn open_stream(&self, _: &Path) -> io::Result<Box<dyn Write + Send>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = lock(&self.0);
        let file = files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        lock(&self.0).remove(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(())
    }

    fn claim(&self, path: &Path, if_missing: IfMissing) -> io::Result<Box<dyn ClaimedFile>> {
        if self.is_claimed(path) {
            return Err(claim_refusal());
        }
        if if_missing == IfMissing::Fail {
            self.bytes(path)?;
        }
        let mut file = lock(&self.0).entry(path.to_owned()).or_default().clone();
        file.rewind()?;
        Ok(Box::new(file))
    }

    fn is_claimed(&self, path: &Path) -> bool {
        lock(&self.0)
            .get(path)
            .is_some_and(|file| Arc::strong_count(&file.0) > 1)
    }

    fn remove_unless_claimed(&self, path: &Path) -> io::Result<()> {
        self.claim(path, IfMissing::Fail)?;
        self.remove(path)
    }

    /// Everything runs on one thread, so nobody has to wait.
    fn take_turn_at(&self, _: &Path) -> Box<dyn Any> {
        Box::new(())
    }
}
