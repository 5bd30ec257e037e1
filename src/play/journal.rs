//! A match's replay, kept in memory and appended to a file as things happen.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::formats::replay::{Entry, Replay, Start, Writer};
use crate::formats::write_whole;

const RETRY_INTERVAL: Duration = Duration::from_secs(10);

enum Disk {
    /// No file is made until something happens.
    Unwritten,
    Appending(File, Writer),
    FailedAt(Instant),
}

pub struct Journal {
    pub replay: Replay,
    path: Option<PathBuf>,
    disk: Disk,
    notice: Option<String>,
}

impl Journal {
    pub fn new(replay: Replay, path: Option<PathBuf>) -> Self {
        Self { replay, path, disk: Disk::Unwritten, notice: None }
    }

    /// The file that holds everything so far, if one does.
    pub fn saved_at(&self) -> Option<&Path> {
        self.path.as_deref().filter(|_| matches!(self.disk, Disk::Appending(..)))
    }

    /// Word of a disk that failed, given once.
    pub fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    /// Presses are already in the game when they come here. A failing disk never stops the match.
    pub fn record(&mut self, entry: Entry<'_>) {
        match (entry, &mut self.replay.start) {
            (Entry::Move(action), Start::Placed(moves)) => moves.push(action.clone()),
            (Entry::Undo, Start::Placed(moves)) => drop(moves.pop()),
            (Entry::Checkpoint(checkpoint), _) => self.replay.add_checkpoint(checkpoint),
            (Entry::End(reason), _) => self.replay.end = Some(reason),
            _ => {}
        }
        let Some(path) = &self.path else { return };
        let written = match &mut self.disk {
            Disk::Appending(file, writer) => {
                // One write for one entry, so that a kill leaves whole lines.
                let mut line = Vec::new();
                writer.append(&self.replay, entry, &mut line).and_then(|()| file.write_all(&line))
            }
            Disk::FailedAt(when) if when.elapsed() < RETRY_INTERVAL && self.replay.end.is_none() => return,
            _ => start_file(&self.replay, path).map(|disk| self.disk = disk),
        };
        if let Err(error) = written {
            if !matches!(self.disk, Disk::FailedAt(_)) {
                self.notice = Some(format!("the match goes on, but cannot be saved to {}: {error}", path.display()));
            }
            self.disk = Disk::FailedAt(Instant::now());
        }
    }

    /// Writes the whole replay to a file of the user's choosing.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        write_whole(path, |out| Writer::write_all(&self.replay, out)).map(drop)
    }
}

fn start_file(replay: &Replay, path: &Path) -> io::Result<Disk> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let writer = write_whole(path, |out| Writer::write_all(replay, out))?;
    let file = File::options().append(true).open(path)?;
    // It tells a second window to leave this match alone. On Windows a lock would bar readers too.
    if cfg!(unix) && file.try_lock().is_err() {
        log::info!("cannot lock {}", path.display());
    }
    Ok(Disk::Appending(file, writer))
}
