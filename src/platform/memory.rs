//! A storage that keeps its files in memory. The page has one, and so do the tests.

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use jiff::Timestamp;

use super::storage::{ClaimedFile, Contents, Entry, EntryKind, IfMissing, ReadableFile, Storage, claim_refusal};
use crate::platform::sync::lock;

/// What a storage shares with its claims.
struct Watch {
    clock: fn() -> Timestamp,
    has_changed: AtomicBool,
}

impl Watch {
    fn note_change(&self) {
        self.has_changed.store(true, Ordering::Relaxed);
    }
}

/// Names one state of one file. No two are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition(u64);

impl Edition {
    fn next() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A file as it is at one moment. Copies share their bytes.
#[derive(Clone)]
pub struct FileState {
    pub bytes: Arc<Vec<u8>>,
    pub modified: Timestamp,
    pub edition: Edition,
}

impl FileState {
    pub fn new(bytes: Vec<u8>, modified: Timestamp) -> Self {
        Self {
            bytes: Arc::new(bytes),
            modified,
            edition: Edition::next(),
        }
    }
}

impl AsRef<[u8]> for FileState {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

/// A file in memory. The storage holds one handle to it, and a claim a second.
type MemoryFile = Arc<Mutex<FileState>>;

struct Claim {
    file: MemoryFile,
    position: u64,
    watch: Arc<Watch>,
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.watch.note_change();
    }
}

impl Claim {
    fn look<T>(&mut self, look: impl FnOnce(&mut Cursor<FileState>) -> T) -> T {
        let mut cursor = Cursor::new(lock(&self.file).clone());
        cursor.set_position(self.position);
        let result = look(&mut cursor);
        self.position = cursor.position();
        result
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut Cursor<&mut Vec<u8>>) -> T) -> T {
        let mut file = lock(&self.file);
        self.watch.note_change();
        file.modified = (self.watch.clock)();
        file.edition = Edition::next();
        let mut cursor = Cursor::new(Arc::make_mut(&mut file.bytes));
        cursor.set_position(self.position);
        let result = change(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Read for Claim {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.look(|cursor| cursor.read(buffer))
    }
}

impl Seek for Claim {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.look(|cursor| cursor.seek(position))
    }
}

impl Write for Claim {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.change(|cursor| Growing(cursor).write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl ClaimedFile for Claim {
    fn truncate(&mut self, length: u64) -> io::Result<()> {
        self.change(|cursor| cursor.get_mut().truncate(length as usize));
        Ok(())
    }
}

/// Writes to memory, and fails when there is no more. A plain vector would end the program.
struct Growing<'a, 'b>(&'a mut Cursor<&'b mut Vec<u8>>);

impl Write for Growing<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.get_mut().try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A storage that keeps its files in memory, in which a folder exists as long as there is a file in it.
pub struct MemoryStorage {
    files: Mutex<BTreeMap<PathBuf, MemoryFile>>,
    claimed_elsewhere: Mutex<BTreeSet<PathBuf>>,
    watch: Arc<Watch>,
}

impl Default for MemoryStorage {
    fn default() -> Self {
        Self::new(|| Timestamp::UNIX_EPOCH)
    }
}

impl MemoryStorage {
    pub fn new(clock: fn() -> Timestamp) -> Self {
        Self {
            files: Mutex::default(),
            claimed_elsewhere: Mutex::default(),
            watch: Arc::new(Watch {
                clock,
                has_changed: false.into(),
            }),
        }
    }

    /// Whether a file or a claim has come, changed or gone since the last call.
    #[cfg(target_family = "wasm")]
    pub fn take_has_changed(&self) -> bool {
        self.watch.has_changed.swap(false, Ordering::Relaxed)
    }

    pub fn get(&self, path: &Path) -> Option<FileState> {
        lock(&self.files).get(path).map(|file| lock(file).clone())
    }

    pub fn put(&self, path: &Path, file: FileState) {
        self.watch.note_change();
        lock(&self.files).insert(path.to_owned(), Arc::new(Mutex::new(file)));
    }

    /// Gives every file in a folder, however deep, but for the lock files. They mean nothing once the window is gone.
    pub fn kept_in(&self, folder: &Path) -> BTreeMap<PathBuf, FileState> {
        let files = lock(&self.files);
        let is_kept = |path: &Path| path.starts_with(folder) && path.extension().is_none_or(|ending| ending != "lock");
        let inside = files.iter().filter(|(path, _)| is_kept(path));
        inside.map(|(path, file)| (path.clone(), lock(file).clone())).collect()
    }

    /// Gives the files that are claimed through this storage.
    pub fn own_claims(&self) -> Vec<PathBuf> {
        let files = lock(&self.files);
        let claimed = files.iter().filter(|(_, file)| Arc::strong_count(file) > 1);
        claimed.map(|(path, _)| path.clone()).collect()
    }

    /// Notes which files other windows have claimed in their copies of the storage.
    #[cfg(target_family = "wasm")]
    pub fn note_claims_elsewhere(&self, paths: BTreeSet<PathBuf>) {
        *lock(&self.claimed_elsewhere) = paths;
    }
}

impl Storage for MemoryStorage {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let is_folder = || lock(&self.files).keys().any(|file| file.starts_with(path));
        let (kind, length, modified) = match self.get(path) {
            Some(file) => (EntryKind::File, file.bytes.len() as u64, file.modified),
            None if is_folder() => (EntryKind::Folder, 0, Timestamp::UNIX_EPOCH),
            None => return None,
        };
        Some(Entry {
            path: path.to_owned(),
            kind,
            length,
            modified,
        })
    }

    fn files_in(&self, folder: &Path, depth: usize, most: usize) -> Vec<Entry> {
        let is_inside = |path: &&PathBuf| path.strip_prefix(folder).is_ok_and(|rest| rest.iter().count() <= depth);
        let paths: Vec<_> = lock(&self.files).keys().filter(is_inside).take(most).cloned().collect();
        paths.iter().filter_map(|path| self.entry(path)).collect()
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn create_folder(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadableFile>> {
        Ok(Box::new(Cursor::new(self.get(path).ok_or(io::ErrorKind::NotFound)?)))
    }

    fn standard_input(&self) -> Box<dyn Read> {
        Box::new(io::empty())
    }

    fn write_whole(&self, path: &Path, contents: Contents<'_>) -> io::Result<()> {
        let mut bytes = Vec::new();
        contents(&mut Growing(&mut Cursor::new(&mut bytes)))?;
        self.put(path, FileState::new(bytes, (self.watch.clock)()));
        Ok(())
    }

    fn set_modified(&self, path: &Path, modified: Timestamp) -> io::Result<()> {
        let file = self.get(path).ok_or(io::ErrorKind::NotFound)?;
        self.put(
            path,
            FileState {
                modified,
                edition: Edition::next(),
                ..file
            },
        );
        Ok(())
    }

    fn write_secret(&self, path: &Path, text: &str) -> io::Result<()> {
        self.write_whole(path, &mut |out| out.write_all(text.as_bytes()))
    }

    fn open_stream(&self, _: &Path) -> io::Result<Box<dyn Write + Send>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = lock(&self.files);
        let file = files.remove(from).ok_or(io::ErrorKind::NotFound)?;
        self.watch.note_change();
        files.insert(to.to_owned(), file);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        lock(&self.files).remove(path).ok_or(io::ErrorKind::NotFound)?;
        self.watch.note_change();
        Ok(())
    }

    fn claim(&self, path: &Path, if_missing: IfMissing) -> io::Result<Box<dyn ClaimedFile>> {
        if self.is_claimed(path) {
            return Err(claim_refusal());
        }
        if if_missing == IfMissing::Create && self.get(path).is_none() {
            self.write_secret(path, "")?;
        }
        self.watch.note_change();
        Ok(Box::new(Claim {
            file: lock(&self.files).get(path).ok_or(io::ErrorKind::NotFound)?.clone(),
            position: 0,
            watch: self.watch.clone(),
        }))
    }

    fn is_claimed(&self, path: &Path) -> bool {
        let is_shared = |file: &MemoryFile| Arc::strong_count(file) > 1;
        lock(&self.claimed_elsewhere).contains(path) || lock(&self.files).get(path).is_some_and(is_shared)
    }

    fn remove_unless_claimed(&self, path: &Path) -> io::Result<()> {
        self.claim(path, IfMissing::Fail)?;
        self.remove(path)
    }

    /// Returns at once: everything runs on one thread, so nobody has to wait.
    fn take_turn_at(&self, _: &Path) -> Box<dyn Any> {
        Box::new(())
    }

    fn is_in_memory(&self) -> bool {
        true
    }
}
