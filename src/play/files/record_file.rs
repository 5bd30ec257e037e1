//! The file that a match is recorded in. It is only ever appended to, so one claim lasts the whole match.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::claim::{claim, is_claim_refusal, is_claimed};
use super::library::{Library, unused_path};
use super::seat_file;
use crate::formats::replay::{self, ReplayError, Writer, is_replay};
use crate::game::MatchLog;
use crate::platform::Cancel;
use crate::play::{Recorder, Store};

/// Where new matches are recorded.
#[derive(Clone, Debug, Default)]
pub struct ReplayStore {
    /// `None` where the platform has no data folder.
    pub library: Option<Library>,
    /// From `--record`.
    pub chosen: Option<PathBuf>,
}

impl ReplayStore {
    /// No file is made until something happens.
    pub fn new_recorder(&self) -> Recorder {
        Recorder::new(Box::new(RecordFile { replays: self.clone(), open: None, notice: None }))
    }

    /// Claims an unfinished match and reads it. One whose file cannot be added to goes on in a new file.
    pub fn resume(&self, path: &Path, cancel: &Cancel) -> Result<(MatchLog, Recorder), ReplayError> {
        let mut file = match claim(path, File::options().read(true).write(true)) {
            Ok(file) => file,
            Err(error) if is_claim_refusal(&error) => return Err(error.into()),
            Err(_) => return Ok((replay::read(cancel.guard(File::open(path)?))?, self.new_recorder())),
        };
        let (log, writer) = replay::read_to_append(cancel.guard(&file))?;
        let Some(writer) = writer else { return Ok((log, self.new_recorder())) };
        let Some(length) = end_of_last_entry(&mut file, &writer)? else { return Ok((log, self.new_recorder())) };
        if replay::mark_as_current(&mut file).is_err() {
            return Ok((log, self.new_recorder()));
        }
        let open = OpenRecord { file, path: path.to_owned(), length: Some(length), line_is_open: true };
        let store = RecordFile { replays: self.clone(), open: Some(open), notice: None };
        Ok((log, Recorder::resuming(Box::new(store), writer)))
    }

    fn create(&self) -> Result<OpenRecord, String> {
        let Some(path) = self.chosen.clone().or_else(|| self.library.as_ref().map(Library::new_path)) else {
            return Err("there is no data folder, so choose a file with --record".into());
        };
        let open = OpenRecord::create(&path).map_err(|error| format!("{}: {error}", path.display()))?;
        if let Some(library) = self.library.as_ref().filter(|_| self.chosen.is_some()) {
            library.remember(&open.path);
        }
        Ok(open)
    }
}

/// The position just after the last seal. `None` if the file is not plain text as the game writes it.
fn end_of_last_entry(file: &mut File, writer: &Writer) -> io::Result<Option<u64>> {
    /// More than a line that was cut short is likely to be.
    const SEARCHED_BYTES: u64 = 1 << 20;
    let length = file.seek(SeekFrom::End(0))?;
    let start = file.seek(SeekFrom::Start(length.saturating_sub(SEARCHED_BYTES)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    let seal = writer.last_seal();
    let found = end.windows(seal.len()).rposition(|window| window == seal.as_bytes());
    Ok(found.map(|position| start + (position + seal.len()) as u64))
}

struct OpenRecord {
    file: File,
    path: PathBuf,
    /// Of the whole entries. `None` for a pipe or a device.
    length: Option<u64>,
    /// `length` stops short of the last line's end.
    line_is_open: bool,
}

impl OpenRecord {
    /// It never replaces a match: if `wanted` holds one, the new file goes beside it.
    fn create(wanted: &Path) -> io::Result<Self> {
        if wanted.metadata().is_ok_and(|existing| !existing.is_file()) {
            let file = File::options().append(true).open(wanted)?;
            return Ok(Self { file, path: wanted.to_owned(), length: None, line_is_open: false });
        }
        wanted.parent().map_or(Ok(()), fs::create_dir_all)?;
        let mut path = wanted.to_owned();
        loop {
            if !is_replay(&path) && !is_claimed(&path) {
                match claim(&path, File::options().write(true).create(true).truncate(false)) {
                    Ok(file) => {
                        // It would belong to a replay that is gone.
                        seat_file::remove(&path).ok();
                        return Ok(Self { file, path, length: Some(0), line_is_open: false });
                    }
                    Err(error) if is_claim_refusal(&error) => {}
                    Err(error) => return Err(error),
                }
            }
            path = unused_path(wanted);
        }
    }

    fn append(&mut self, text: &[u8]) -> io::Result<()> {
        let Some(length) = self.length else { return self.file.write_all(text) };
        // One write for all, so that a kill leaves whole lines.
        let text = [if self.line_is_open { &b"\n"[..] } else { b"" }, text].concat();
        if self.file.seek(SeekFrom::End(0))? != length {
            self.file.set_len(length)?;
            self.file.seek(SeekFrom::Start(length))?;
        }
        self.file.write_all(&text)?;
        self.length = Some(length + text.len() as u64);
        self.line_is_open = false;
        Ok(())
    }
}

struct RecordFile {
    replays: ReplayStore,
    open: Option<OpenRecord>,
    notice: Option<String>,
}

impl Store for RecordFile {
    fn append(&mut self, text: &[u8]) -> Result<(), String> {
        let open = match &mut self.open {
            Some(open) => open,
            None => {
                let open = self.replays.create()?;
                if self.replays.chosen.as_ref().is_some_and(|chosen| *chosen != open.path) {
                    self.notice = Some(format!("this match is recorded as {}", open.path.display()));
                }
                self.open.insert(open)
            }
        };
        let Err(error) = open.append(text) else { return Ok(()) };
        let cause = format!("{}: {error}", open.path.display());
        // A file with no whole entry would be listed as a broken match. The next try makes it again.
        if let Some(OpenRecord { file, path, .. }) = self.open.take_if(|open| open.length == Some(0)) {
            drop(file);
            fs::remove_file(path).ok();
        }
        Err(cause)
    }

    fn place(&self) -> Option<String> {
        self.open.as_ref().map(|open| open.path.display().to_string())
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn keep_seat(&mut self, text: Option<&str>) -> Result<(), String> {
        let Some(open) = self.open.as_ref().filter(|open| open.length.is_some()) else {
            return text.map_or(Ok(()), |_| Err("it is not recorded in a file".into()));
        };
        let kept = text.map_or_else(|| seat_file::remove(&open.path), |text| seat_file::write(&open.path, text));
        kept.map_err(|error| format!("nothing can be written beside {}: {error}", open.path.display()))
    }

    fn another(&self) -> Box<dyn Store> {
        Box::new(Self { replays: self.replays.clone(), open: None, notice: None })
    }
}

#[test]
fn a_record_whose_first_write_fails_leaves_no_file_and_is_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.l42");
    let mut open = OpenRecord::create(&path).unwrap();
    open.file = File::open(&path).unwrap();
    let replays = ReplayStore { library: None, chosen: Some(path.clone()) };
    let mut store = RecordFile { replays, open: Some(open), notice: None };
    assert!(store.append(b"entry\n").is_err() && !path.exists());
    store.append(b"entry\n").unwrap();
    assert_eq!(fs::read_to_string(path).unwrap(), "entry\n");
}
