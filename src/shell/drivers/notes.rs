//! What earlier starts have found out about each back end.
//!
//! Each fact is a small file, so that windows which start together need not take turns. The folder is only a
//! cache: without it, a start takes a little longer.
//!
//! | File | Meaning |
//! |---|---|
//! | `vulkan.works` | A probe with a window got through |
//! | `vulkan.failed` | The back end is passed over. The text says why |
//! | `vulkan-2-RANDOM.start` | A start is inside the driver, after one that never came out. Its process locks it |

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::engine::device::{Backend, PassedOver};

const MARK_SUFFIX: &str = ".start";
const LONGEST_CAUSE: u64 = 300;

#[derive(Clone)]
pub struct Notes {
    folder: Option<PathBuf>,
}

/// Says that this process is inside a driver, until it is dropped. If the process dies, the file stays behind.
pub struct StartMark {
    notes: Notes,
    backend: Backend,
    _file: Option<NamedTempFile>,
}

impl Drop for StartMark {
    fn drop(&mut self) {
        self.notes.forget_dead_starts(self.backend);
    }
}

/// The mark of a process that is gone.
struct DeadStart {
    path: PathBuf,
    /// How many starts in a row had died, with this one.
    streak: u32,
}

impl Notes {
    pub fn new(folder: Option<PathBuf>) -> Self {
        Self { folder }
    }

    fn path(&self, backend: Backend, fact: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(backend.id()).with_extension(fact))
    }

    fn write(&self, backend: Backend, fact: &str, text: &str) {
        let Some((folder, path)) = self.folder.as_ref().zip(self.path(backend, fact)) else {
            return;
        };
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, text)) {
            log::info!("cannot write {}: {error}", path.display());
        }
    }

    fn remove(&self, backend: Backend, fact: &str) {
        if let Some(path) = self.path(backend, fact) {
            fs::remove_file(path).ok();
        }
    }

    pub fn works_with_a_window(&self, backend: Backend) -> bool {
        self.path(backend, "works").is_some_and(|path| path.exists())
    }

    pub fn failure(&self, backend: Backend) -> Option<PassedOver> {
        let mut cause = String::new();
        File::open(self.path(backend, "failed")?)
            .ok()?
            .take(LONGEST_CAUSE)
            .read_to_string(&mut cause)
            .ok()?;
        // A full disk leaves the file empty.
        let cause = if cause.is_empty() {
            "failed".into()
        } else {
            cause.replace(char::is_control, " ")
        };
        Some(PassedOver { backend, cause })
    }

    pub fn note_success(&self, backend: Backend, had_window: bool) {
        self.remove(backend, "failed");
        if had_window {
            self.write(backend, "works", "");
        } else {
            // The doubt that led to this probe may lie in presenting, which it did not try.
            self.remove(backend, "works");
        }
    }

    pub fn note_failure(&self, failure: &PassedOver) {
        self.write(failure.backend, "failed", &failure.cause);
        self.remove(failure.backend, "works");
        self.forget_dead_starts(failure.backend);
    }

    /// How many starts in a row went into this back end, and never came out. Starts side by side count as one.
    pub fn deaths_in_a_row(&self, backend: Backend) -> u32 {
        self.dead_starts(backend)
            .iter()
            .map(|start| start.streak)
            .max()
            .unwrap_or(0)
    }

    pub fn mark_start(&self, backend: Backend) -> StartMark {
        let create = |folder: &PathBuf| -> io::Result<NamedTempFile> {
            fs::create_dir_all(folder)?;
            let prefix = format!("{}-{}-", backend.id(), self.deaths_in_a_row(backend).saturating_add(1));
            let file = tempfile::Builder::new()
                .prefix(&prefix)
                .suffix(MARK_SUFFIX)
                .tempfile_in(folder)?;
            file.as_file().lock()?;
            Ok(file)
        };
        StartMark {
            notes: self.clone(),
            backend,
            _file: self.folder.as_ref().and_then(|folder| create(folder).ok()),
        }
    }

    fn dead_starts(&self, backend: Backend) -> Vec<DeadStart> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let dead_start = |path: PathBuf| {
            let streak = streak_in_name(&path, backend)?;
            // A shared lock, so that two processes that look at once both see the mark as dead.
            File::open(&path).ok()?.try_lock_shared().ok()?;
            Some(DeadStart { path, streak })
        };
        entries.filter_map(|entry| dead_start(entry.path())).collect()
    }

    fn forget_dead_starts(&self, backend: Backend) {
        for start in self.dead_starts(backend) {
            fs::remove_file(start.path).ok();
        }
    }
}

fn streak_in_name(mark: &Path, backend: Backend) -> Option<u32> {
    let name = mark.file_name()?.to_str()?.strip_suffix(MARK_SUFFIX)?;
    let (streak, _random) = name.strip_prefix(backend.id())?.strip_prefix('-')?.split_once('-')?;
    streak.parse().ok()
}

#[test]
fn only_the_marks_of_dead_processes_count_and_a_finished_start_clears_them() {
    let folder = tempfile::tempdir().unwrap();
    let notes = Notes::new(Some(folder.path().into()));
    let other_window = notes.mark_start(Backend::Vulkan);
    assert_eq!(notes.deaths_in_a_row(Backend::Vulkan), 0);

    for name in [
        "vulkan-1-a.start",
        "vulkan-1-b.start",
        "vulkan-1-c.start",
        "gl-2-a.start",
    ] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    assert_eq!(
        [Backend::Vulkan, Backend::Gl].map(|backend| notes.deaths_in_a_row(backend)),
        [1, 2]
    );
    drop(other_window);
    assert_eq!(
        [Backend::Vulkan, Backend::Gl].map(|backend| notes.deaths_in_a_row(backend)),
        [0, 2]
    );
}
