//! The folder of recorded matches.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{claim, seat_file};
use crate::formats::replay::{EXTENSION, MatchSummary};

const MOST_LISTED: usize = 50;
/// Names the last match that was recorded outside the folder, so that it is offered too.
const ELSEWHERE: &str = "elsewhere.txt";

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct ReplayEntry {
    pub path: PathBuf,
    pub modified: SystemTime,
    /// Or why it cannot be opened.
    pub summary: Result<MatchSummary, String>,
    /// Another window is playing it.
    pub is_in_play: bool,
}

impl ReplayEntry {
    fn read(path: PathBuf, modified: SystemTime) -> Self {
        let summary = File::open(&path).map_err(Into::into).and_then(MatchSummary::read);
        let summary = summary.map_err(|error| error.to_string());
        Self { is_in_play: claim::is_claimed(&path), summary, path, modified }
    }

    pub fn can_be_resumed(&self) -> bool {
        !self.is_in_play && self.summary.as_ref().is_ok_and(|summary| summary.outcome.is_none())
    }
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// A name that no match has yet.
    pub fn new_path(&self) -> PathBuf {
        let stamp = jiff::Zoned::now().strftime("%Y-%m-%d-%H%M%S").to_string();
        unused_path(&self.folder.join(stamp).with_extension(EXTENSION))
    }

    /// Lists a match that is recorded somewhere else. If that fails, the match is only not listed.
    pub fn remember(&self, path: &Path) {
        let note = |path: PathBuf| {
            fs::create_dir_all(&self.folder)
                .and_then(|()| fs::write(self.folder.join(ELSEWHERE), path.to_string_lossy().as_bytes()))
        };
        if let Err(error) = std::path::absolute(path).and_then(note) {
            log::warn!("cannot list {} among the recent matches: {error}", path.display());
        }
    }

    /// The newest first.
    pub fn recent(&self) -> Vec<ReplayEntry> {
        let in_folder = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let replays = in_folder.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let elsewhere = fs::read_to_string(self.folder.join(ELSEWHERE)).map(PathBuf::from);
        let mut files: Vec<_> = replays
            .chain(elsewhere)
            .filter_map(|path| Some((fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?, path)))
            .collect();
        files.sort_by(|one, other| other.cmp(one));
        files.dedup();
        files.into_iter().take(MOST_LISTED).map(|(modified, path)| ReplayEntry::read(path, modified)).collect()
    }

    /// Refuses a match that is being played.
    pub fn delete(path: &Path) -> io::Result<()> {
        claim::delete(path).and_then(|()| seat_file::remove(path))
    }
}

/// `path`, and then the same with each number from 2 on added.
pub(super) fn numbered(path: &Path) -> impl Iterator<Item = PathBuf> {
    let with = move |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    std::iter::once(path.to_owned()).chain((2..).map(with))
}

/// `path`, or if that is taken, the same with a number added.
pub fn unused_path(path: &Path) -> PathBuf {
    numbered(path).find(|path| !path.exists()).expect("numbers do not run out")
}
