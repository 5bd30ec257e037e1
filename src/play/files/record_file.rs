//! The file that a match is recorded in. It is only ever appended to, so one claim lasts the whole match.

use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::input::is_replay;
use super::library::Library;
use super::seat_file;
use crate::formats::replay::{self, ReplayError, Writer};
use crate::game::MatchLog;
use crate::platform::storage::{ClaimedFile, IfMissing, is_claim_refusal};
use crate::platform::{Cancel, Platform, Storage};
use crate::play::runner::{Recorder, Store, StoreError};

/// Where new matches are recorded.
#[derive(Clone)]
pub struct ReplayStore {
    pub platform: Platform,
    /// The folder of matches, or `None` where the platform has no data folder.
    pub library: Option<Library>,
    /// The file that `--record` names.
    pub chosen: Option<PathBuf>,
}

impl ReplayStore {
    pub fn in_data_folder(platform: &Platform, folder: Option<&Path>) -> Self {
        Self {
            platform: platform.clone(),
            library: folder.map(|folder| Library::new(folder.join("matches"))),
            chosen: None,
        }
    }

    /// Makes the recorder of a new match. No file is made until something happens.
    pub fn new_recorder(&self) -> Recorder {
        Recorder::new(self.store(None))
    }

    /// Claims an unfinished match and reads it. One whose file cannot be added to goes on in a new file.
    pub fn resume(&self, path: &Path, cancel: &Cancel) -> Result<(MatchLog, Recorder), ReplayError> {
        let storage = self.platform.storage();
        let mut file = match storage.claim(path, IfMissing::Fail) {
            Ok(file) => file,
            Err(error) if is_claim_refusal(&error) => return Err(error.into()),
            Err(_) => return Ok((replay::read(cancel.guard(storage.open(path)?))?, self.new_recorder())),
        };
        let (log, writer) = replay::read_to_append(cancel.guard(&mut file))?;
        if let Some(writer) = writer
            && let Some(length) = end_of_last_entry(&mut file, &writer)?
            && replay::mark_as_current(&mut file).is_ok()
        {
            let store = self.store(Some(OpenRecord::of_file(file, path.into(), length)));
            return Ok((log, Recorder::resuming(store, writer)));
        }
        Ok((log, self.new_recorder()))
    }

    fn store(&self, open: Option<OpenRecord>) -> Box<dyn Store> {
        Box::new(RecordFile {
            replays: self.clone(),
            open,
            notice: None,
        })
    }

    fn create(&self) -> Result<OpenRecord, StoreError> {
        let storage = self.platform.storage();
        let path = match (&self.chosen, &self.library) {
            (Some(chosen), _) => chosen.clone(),
            (None, Some(library)) => library.new_path(&self.platform),
            (None, None) => return Err(StoreError::NoFolder),
        };
        let open = OpenRecord::create(storage, &path).map_err(|error| StoreError::Replay(path, error))?;
        if let (Some(_), Some(library)) = (&self.chosen, &self.library) {
            library.remember(storage, &open.path);
        }
        Ok(open)
    }
}

/// Gives the position just after the last seal, or `None` if the file is not plain text as the game writes it.
fn end_of_last_entry(file: &mut (impl Read + Seek), writer: &Writer) -> io::Result<Option<u64>> {
    /// How much of the file's end is searched. A line that was cut short is unlikely to be longer.
    const SEARCHED_BYTES: u64 = 1 << 20;
    let length = file.seek(SeekFrom::End(0))?;
    let start = file.seek(SeekFrom::Start(length.saturating_sub(SEARCHED_BYTES)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    let seal = writer.last_seal();
    let found = end.windows(seal.len()).rposition(|window| window == seal.as_bytes());
    Ok(found.map(|position| start + (position + seal.len()) as u64))
}

enum Target {
    File {
        file: Box<dyn ClaimedFile>,
        /// The length of the whole entries.
        length: u64,
        /// Whether that length stops short of the last line's end.
        line_is_open: bool,
    },
    Stream(Box<dyn Write + Send>),
}

struct OpenRecord {
    target: Target,
    path: PathBuf,
}

impl OpenRecord {
    /// Goes on after the first `length` bytes of a file, which are none, or end with a seal.
    fn of_file(file: Box<dyn ClaimedFile>, path: PathBuf, length: u64) -> Self {
        let target = Target::File {
            file,
            length,
            line_is_open: length > 0,
        };
        Self { target, path }
    }

    /// Opens a new record. It never replaces a match: if `wanted` holds one, the new file goes beside it.
    fn create(storage: &dyn Storage, wanted: &Path) -> io::Result<Self> {
        if storage.exists(wanted) && !storage.is_file(wanted) {
            return Ok(Self {
                target: Target::Stream(storage.open_stream(wanted)?),
                path: wanted.to_owned(),
            });
        }
        storage.create_folder_of(wanted)?;
        let mut path = wanted.to_owned();
        loop {
            if !is_replay(storage, &path) && !storage.is_claimed(&path) {
                match storage.claim(&path, IfMissing::Create) {
                    Ok(file) => {
                        // It would belong to a replay that is gone.
                        seat_file::remove(storage, &path).ok();
                        return Ok(Self::of_file(file, path, 0));
                    }
                    Err(error) if is_claim_refusal(&error) => {}
                    Err(error) => return Err(error),
                }
            }
            path = storage.unused_path(wanted);
        }
    }

    fn append(&mut self, text: &[u8]) -> io::Result<()> {
        let (file, length, line_is_open) = match &mut self.target {
            Target::File {
                file,
                length,
                line_is_open,
            } => (file, length, line_is_open),
            Target::Stream(stream) => return stream.write_all(text),
        };
        // All goes in one write, so that a kill leaves whole lines.
        let text = [if *line_is_open { &b"\n"[..] } else { b"" }, text].concat();
        if file.seek(SeekFrom::End(0))? != *length {
            file.truncate(*length)?;
            file.seek(SeekFrom::Start(*length))?;
        }
        file.write_all(&text)?;
        *length += text.len() as u64;
        *line_is_open = false;
        Ok(())
    }
}

struct RecordFile {
    replays: ReplayStore,
    open: Option<OpenRecord>,
    notice: Option<String>,
}

impl Store for RecordFile {
    fn append(&mut self, text: &[u8]) -> Result<(), StoreError> {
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
        let cause = StoreError::Replay(open.path.clone(), error);
        // A file with no whole entry would be listed as a broken match. The next try makes it again.
        if matches!(open.target, Target::File { length: 0, .. }) {
            self.discard();
        }
        Err(cause)
    }

    fn place(&self) -> Option<String> {
        self.open.as_ref().map(|open| open.path.display().to_string())
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn keep_seat(&mut self, text: Option<&str>) -> Result<(), StoreError> {
        let Some(open) = self
            .open
            .as_ref()
            .filter(|open| matches!(open.target, Target::File { .. }))
        else {
            return text.map_or(Ok(()), |_| Err(StoreError::NoFile));
        };
        let storage = self.replays.platform.storage();
        let kept = match text {
            Some(text) => seat_file::write(storage, &open.path, text),
            None => seat_file::remove(storage, &open.path),
        };
        kept.map_err(|error| StoreError::Seat(open.path.clone(), error))
    }

    fn discard(&mut self) {
        let is_file = |open: &mut OpenRecord| matches!(open.target, Target::File { .. });
        if let Some(OpenRecord { target, path }) = self.open.take_if(is_file) {
            drop(target);
            self.replays.platform.storage().remove(&path).ok();
        }
    }

    fn another(&self) -> Box<dyn Store> {
        self.replays.store(None)
    }
}

#[test]
fn a_record_whose_first_write_fails_leaves_no_file_and_is_made_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.l42");
    let replays = ReplayStore {
        platform: crate::platform::native::platform(),
        library: None,
        chosen: Some(path.clone()),
    };
    std::fs::write(&path, "").unwrap();
    let read_only = Box::new(std::fs::File::open(&path).unwrap());
    let mut store = replays.store(Some(OpenRecord::of_file(read_only, path.clone(), 0)));
    assert!(store.append(b"entry\n").is_err() && !path.exists());
    store.append(b"entry\n").unwrap();
    assert_eq!(std::fs::read_to_string(path).unwrap(), "entry\n");
}
