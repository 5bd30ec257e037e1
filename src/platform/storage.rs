//! Files and folders, wherever the platform keeps them.

use std::any::Any;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Folder,
    /// A pipe or a device, which can be read or written only once.
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no pipes"))]
    Stream,
}

/// What is known of a path without opening it.
#[cfg_attr(not(program), expect(dead_code, reason = "the library lists no files"))]
#[derive(Clone, Debug)]
pub struct Entry {
    pub path: PathBuf,
    pub kind: EntryKind,
    pub length: u64,
    pub modified: jiff::Timestamp,
}

/// Gives a path as a message names it. A page's folders are its own affair, so there that is the file's name alone.
#[cfg(program)]
pub fn named(path: &Path) -> std::path::Display<'_> {
    let name = path.file_name().filter(|_| cfg!(target_family = "wasm"));
    name.map_or(path, Path::new).display()
}

/// A file that is open for reading.
pub trait ReadableFile: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadableFile for T {}

/// A file that others can still read, but not claim or delete, until this is dropped or the program ends.
pub trait ClaimedFile: ReadableFile + Write {
    #[cfg_attr(not(program), expect(dead_code, reason = "the library claims no file"))]
    fn truncate(&mut self, length: u64) -> io::Result<()>;
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    #[cfg_attr(not(program), expect(dead_code, reason = "the library claims no file"))]
    Fail,
}

/// What fills a new file.
pub type Contents<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// The place where replays, records and stamps are kept. Several windows may use it at once.
#[cfg_attr(not(program), expect(dead_code, reason = "the library keeps only its findings"))]
pub trait Storage: Send + Sync {
    /// Describes what is at a path, or gives `None` if nothing is there.
    fn entry(&self, path: &Path) -> Option<Entry>;

    /// Gives up to `most` files of a folder. A `depth` of 1 leaves out the folders inside it.
    fn files_in(&self, folder: &Path, depth: usize, most: usize) -> Vec<Entry>;

    /// Gives the spelling of a path that does not depend on the working folder.
    fn absolute(&self, path: &Path) -> PathBuf;

    fn create_folder(&self, path: &Path) -> io::Result<()>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadableFile>>;

    fn standard_input(&self) -> Box<dyn Read>;

    /// Replaces a file, whole or not at all.
    fn write_whole(&self, path: &Path, contents: Contents<'_>) -> io::Result<()>;

    /// Replaces a small file that only its owner may read. It is quick, because it does not wait for the disk.
    fn write_secret(&self, path: &Path, text: &str) -> io::Result<()>;

    fn set_modified(&self, path: &Path, time: jiff::Timestamp) -> io::Result<()>;

    /// Opens an [`EntryKind::Stream`] for writing.
    fn open_stream(&self, path: &Path) -> io::Result<Box<dyn Write + Send>>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Opens a file for reading and writing. If somebody else has claimed it, the error is [`claim_refusal`].
    fn claim(&self, path: &Path, if_missing: IfMissing) -> io::Result<Box<dyn ClaimedFile>>;

    fn is_claimed(&self, path: &Path) -> bool;

    fn remove_unless_claimed(&self, path: &Path) -> io::Result<()>;

    /// Keeps other windows from changing a file until the result is dropped.
    fn take_turn_at(&self, path: &Path) -> Box<dyn Any>;

    fn is_in_memory(&self) -> bool {
        false
    }

    fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        self.entry(path).is_some_and(|entry| entry.kind == EntryKind::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.entry(path).is_some_and(|entry| entry.kind == EntryKind::Folder)
    }

    /// Makes the folder that a file is to go in.
    fn create_folder_of(&self, file: &Path) -> io::Result<()> {
        file.parent().map_or(Ok(()), |folder| self.create_folder(folder))
    }

    /// Gives `path`, or if that is taken, the same with a number added.
    fn unused_path(&self, path: &Path) -> PathBuf {
        numbered(path)
            .find(|path| !self.exists(path))
            .expect("numbers do not run out")
    }
}

/// Gives `path`, and then the same with each number from 2 on added.
pub fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let with = move |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name)
            .with_added_extension(path.extension().unwrap_or_default())
    };
    std::iter::once(path.to_owned()).chain((2..).map(with))
}

pub fn claim_refusal() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "it is being played in another window")
}

pub fn is_claim_refusal(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::ResourceBusy
}
