//! The folder of recorded matches.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::formats::replay::{EXTENSION, Replay};
use crate::game::{Outcome, Seat};
use crate::life::{Generation, PerPlayer, Size};

const MOST_LISTED: usize = 50;
/// Names the last match that was recorded outside the folder, so that it is offered too.
const ELSEWHERE: &str = "elsewhere.txt";

#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

#[derive(Clone, Debug)]
pub struct MatchSummary {
    pub size: Size,
    pub seats: PerPlayer<Seat>,
    pub sandbox: bool,
    /// `None` during placement.
    pub reached: Option<Generation>,
    /// `None` if unfinished.
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug)]
pub struct Recorded {
    pub path: PathBuf,
    pub modified: SystemTime,
    /// Or why it cannot be opened.
    pub summary: Result<MatchSummary, String>,
}

impl Recorded {
    pub fn is_unfinished(&self) -> bool {
        self.summary.as_ref().is_ok_and(|summary| summary.outcome.is_none())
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

    /// The newest first, without any that another window is playing.
    pub fn recent(&self) -> Vec<Recorded> {
        let in_folder = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let replays = in_folder.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION));
        let elsewhere = fs::read_to_string(self.folder.join(ELSEWHERE)).map(PathBuf::from);
        let mut files: Vec<_> = replays
            .chain(elsewhere)
            .filter_map(|path| Some((fs::metadata(&path).ok()?.modified().ok()?, path)))
            .collect();
        files.sort_by(|one, other| other.cmp(one));
        files.dedup();
        files
            .into_iter()
            .filter(|(_, path)| !is_being_played(path))
            .take(MOST_LISTED)
            .map(|(modified, path)| Recorded { summary: summarise(&path), path, modified })
            .collect()
    }
}

/// `path`, or if that is taken, the same with a number added.
pub fn unused_path(path: &Path) -> PathBuf {
    let numbered = |number: u32| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    };
    std::iter::once(path.to_owned())
        .chain((2..).map(numbered))
        .find(|path| !path.exists())
        .expect("numbers do not run out")
}

fn is_being_played(path: &Path) -> bool {
    cfg!(unix)
        && fs::File::open(path).is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}

fn summarise(path: &Path) -> Result<MatchSummary, String> {
    let replay = Replay::open(path).map_err(|error| error.to_string())?;
    let settings = &replay.game.settings;
    Ok(MatchSummary {
        size: settings.shape.size,
        seats: settings.seats,
        sandbox: settings.sandbox,
        reached: replay.has_begun().then(|| replay.reached()),
        outcome: replay.end.and(replay.checkpoints().last()).map(|last| Outcome::by_count(last.population)),
    })
}
