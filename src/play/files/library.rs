//! The folder of recorded matches.

use std::io;
use std::path::{Path, PathBuf};

use super::seat_file;
use crate::formats::replay::{EXTENSION, MatchSummary, ReplayError};
use crate::game::Venue;
use crate::net::SeatRecord;
use crate::platform::storage::{Entry, EntryKind};
use crate::platform::{Platform, Storage};

/// The file that names the last match recorded outside the folder, so that it is offered too.
const ELSEWHERE: &str = "elsewhere.txt";

/// The folder of recorded matches.
#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

/// One match in the list of recorded ones.
#[derive(Debug)]
pub struct ReplayEntry {
    pub path: PathBuf,
    pub modified: jiff::Zoned,
    pub summary: Result<MatchSummary, ReplayError>,
    /// Whether another window is playing it.
    pub is_in_play: bool,
    /// Whether it is a match over the network that can be rejoined.
    pub has_seat: bool,
}

impl ReplayEntry {
    fn read(platform: &Platform, Entry { path, modified, .. }: Entry) -> Self {
        let storage = platform.storage();
        Self {
            summary: storage.open(&path).map_err(Into::into).and_then(MatchSummary::read),
            is_in_play: storage.is_claimed(&path),
            has_seat: seat_file::exists(storage, &path),
            modified: modified.to_zoned(platform.date_and_time().time_zone().clone()),
            path,
        }
    }

    pub fn can_be_resumed(&self) -> bool {
        let goes_on =
            |summary: &MatchSummary| self.has_seat || (summary.venue == Venue::Here && summary.outcome.is_none());
        !self.is_in_play && self.summary.as_ref().is_ok_and(goes_on)
    }
}

impl Library {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Gives a name that no match has yet.
    pub fn new_path(&self, platform: &Platform) -> PathBuf {
        let stamp = platform.date_and_time().strftime("%Y-%m-%d-%H%M%S").to_string();
        platform
            .storage()
            .unused_path(&self.folder.join(stamp).with_extension(EXTENSION))
    }

    /// Lists a match that is recorded somewhere else. If that fails, the match is only not listed.
    pub fn remember(&self, storage: &dyn Storage, path: &Path) {
        let path = storage.absolute(path);
        let note = || storage.write_secret(&self.folder.join(ELSEWHERE), &path.to_string_lossy());
        if let Err(error) = storage.create_folder(&self.folder).and_then(|()| note()) {
            log::warn!("cannot list {} among the recent matches: {error}", path.display());
        }
    }

    fn match_elsewhere(&self, storage: &dyn Storage) -> Option<Entry> {
        let path = io::read_to_string(storage.open(&self.folder.join(ELSEWHERE)).ok()?).ok()?;
        storage
            .entry(Path::new(&path))
            .filter(|entry| entry.kind == EntryKind::File)
    }

    /// Gives every match, the newest first.
    pub fn recent(&self, platform: &Platform) -> Vec<ReplayEntry> {
        let mut files = platform.storage().files_in(&self.folder, 1, usize::MAX);
        files.retain(|file| file.path.extension().is_some_and(|extension| extension == EXTENSION));
        files.extend(self.match_elsewhere(platform.storage()));
        files.sort_by(|one, other| (other.modified, &other.path).cmp(&(one.modified, &one.path)));
        files.dedup_by(|one, other| one.path == other.path);
        files
            .into_iter()
            .map(|file| ReplayEntry::read(platform, file))
            .collect()
    }

    /// Gives the latest match whose seat is the wanted one. Another window may be playing it.
    pub fn find_seat(&self, platform: &Platform, is_wanted: impl Fn(&SeatRecord) -> bool) -> Option<PathBuf> {
        let has_wanted_seat = |path: &PathBuf| {
            let seat = seat_file::read(platform.storage(), path);
            seat.ok().flatten().is_some_and(|seat| is_wanted(&seat))
        };
        let seated = self.recent(platform).into_iter().filter(|entry| entry.has_seat);
        seated.map(|entry| entry.path).find(has_wanted_seat)
    }

    /// Deletes a match and its seat, unless it is being played.
    pub fn delete(storage: &dyn Storage, path: &Path) -> io::Result<()> {
        storage.remove_unless_claimed(path)?;
        seat_file::remove(storage, path)
    }
}
