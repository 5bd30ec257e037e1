//! The folder in which the sandbox keeps its work: one file for each sketch, which is never replaced by another.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use super::shelf::{NamedFile, plain_name};
use super::sketch_file::{self, BadSketch, KnownStart};
use crate::game::sketch::{About, Sketch};
use crate::platform::storage::{ClaimedFile, IfMissing, is_claim_refusal, numbered};
use crate::platform::sync::lock;
use crate::platform::text::one_line;
use crate::platform::{Platform, Storage};

const EXTENSION: &str = "json";

/// A sketch that its file has not taken.
#[derive(Clone)]
struct Unsaved {
    sketch: Sketch,
    cause: String,
}

/// The folder of sketches, as a handle that all the sandboxes of one window share.
#[derive(Clone)]
pub struct SketchFolder {
    /// Its path, or `None` where the platform has no data folder.
    folder: Option<PathBuf>,
    platform: Platform,
    /// The sketches that could not be saved. They open from memory until a save works.
    unsaved: Arc<Mutex<BTreeMap<PathBuf, Unsaved>>>,
}

/// The place of one sketch. No other window writes there while it lives.
pub struct SketchPlace {
    pub path: PathBuf,
    claim: Option<Box<dyn ClaimedFile>>,
    platform: Platform,
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_extension("lock")
}

impl Drop for SketchPlace {
    fn drop(&mut self) {
        if self.claim.take().is_some() {
            // One that is left behind does no harm.
            self.platform.storage().remove_unless_claimed(&lock_of(&self.path)).ok();
        }
    }
}

impl SketchFolder {
    pub fn new(folder: Option<PathBuf>, platform: Platform) -> Self {
        Self {
            folder,
            platform,
            unsaved: Arc::default(),
        }
    }

    fn storage(&self) -> &dyn Storage {
        self.platform.storage()
    }

    /// Lists the sketches, the last one changed first.
    pub fn list(&self) -> Vec<NamedFile> {
        let mut files = self
            .folder
            .as_ref()
            .map(|folder| self.storage().files_in(folder, 1, usize::MAX))
            .unwrap_or_default();
        let mut paths: Vec<PathBuf> = lock(&self.unsaved).keys().rev().cloned().collect();
        files.retain(|file| {
            file.path.extension().is_some_and(|ending| ending == EXTENSION) && !paths.contains(&file.path)
        });
        files.sort_by(|one, other| (other.modified, &other.path).cmp(&(one.modified, &one.path)));
        paths.extend(files.into_iter().map(|file| file.path));
        let entry = |path: PathBuf| NamedFile {
            name: one_line(&path.file_stem().unwrap_or_default().to_string_lossy()),
            path,
        };
        paths.into_iter().map(entry).collect()
    }

    /// Reads a sketch, from memory if it is unsaved. A file that cannot be opened is left as it is.
    pub fn load(&self, path: &Path) -> Result<Sketch, BadSketch> {
        self.unsaved_at(path)
            .map_or_else(|| sketch_file::read(self.storage(), path), Ok)
    }

    /// Gives the work that a file has not taken, if there is any.
    pub fn unsaved_at(&self, path: &Path) -> Option<Sketch> {
        lock(&self.unsaved).get(path).map(|unsaved| unsaved.sketch.clone())
    }

    /// Gives the list's spelling of a path, or `None` for a file that lies elsewhere, and so is never written.
    pub fn own_path(&self, path: &Path) -> Option<PathBuf> {
        let own = self.folder.clone().unwrap_or_default().join(path.file_name()?);
        let is_listed = path.extension()? == EXTENSION && (self.folder.is_some() || self.unsaved_at(path).is_some());
        (is_listed && self.storage().absolute(&own) == self.storage().absolute(path)).then_some(own)
    }

    /// Takes a place that no sketch has yet.
    pub fn take_new_place(&self, about: &About) -> SketchPlace {
        let time = self.platform.date_and_time().strftime("%Y-%m-%d %H%M").to_string();
        let stem = format!("{time} {}", plain_name(about.name.as_deref().unwrap_or("Drawing")));
        let first = self
            .folder
            .clone()
            .unwrap_or_default()
            .join(stem.trim())
            .with_extension(EXTENSION);
        let is_new = |path: &PathBuf| !self.storage().exists(path) && !lock(&self.unsaved).contains_key(path);
        let mut paths = numbered(&first).filter(is_new);
        paths
            .find_map(|path| self.take_place(path))
            .expect("numbers do not run out")
    }

    /// Takes the place of a sketch, unless another window has it. Any other failure shows when the sketch is saved.
    pub fn take_place(&self, path: PathBuf) -> Option<SketchPlace> {
        let claim = self
            .make_folder()
            .and_then(|()| self.storage().claim(&lock_of(&path), IfMissing::Create));
        if claim.as_ref().is_err_and(is_claim_refusal) {
            return None;
        }
        Some(SketchPlace {
            path,
            claim: claim.ok(),
            platform: self.platform.clone(),
        })
    }

    fn make_folder(&self) -> io::Result<()> {
        let Some(folder) = &self.folder else {
            return Err(io::Error::other("there is no data folder"));
        };
        self.storage().create_folder(folder)
    }

    /// Saves a sketch and gives the length of its file. If that fails, the sketch is kept in memory.
    pub fn save(&self, path: &Path, sketch: Sketch, known: &KnownStart) -> io::Result<usize> {
        let written = self
            .make_folder()
            .and_then(|()| sketch_file::write(self.storage(), path, &sketch, known));
        match written.as_ref().map_err(ToString::to_string) {
            Ok(_) => lock(&self.unsaved).remove(path),
            Err(cause) => lock(&self.unsaved).insert(path.into(), Unsaved { sketch, cause }),
        };
        written
    }

    /// Deletes a sketch, unless another window has it open.
    pub fn delete(&self, path: &Path) -> io::Result<()> {
        let _place = self
            .take_place(path.into())
            .ok_or_else(|| io::Error::other("it is open in another window"))?;
        lock(&self.unsaved).remove(path);
        if self.storage().exists(path) {
            self.storage().remove(path)?;
        }
        Ok(())
    }

    /// Tries once more to save what could not be.
    #[cfg(feature = "desktop")]
    pub fn try_again(&self) {
        let unsaved = lock(&self.unsaved).clone();
        for (path, Unsaved { sketch, .. }) in unsaved {
            self.save(&path, sketch, &KnownStart::default()).ok();
        }
    }

    /// Gives why some work is saved nowhere, if any is.
    pub fn failure(&self) -> Option<String> {
        lock(&self.unsaved).values().next().map(|unsaved| unsaved.cause.clone())
    }
}
