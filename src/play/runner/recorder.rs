//! Handing a match's replay to a store as it grows, and again for as long as the store fails.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::formats::replay::Writer;
use crate::game::{Entry, MatchLog};
use crate::platform::storage::named;
use crate::platform::{Moment, Wake};
use crate::play::referee::Recording;

/// The time after which a store that has failed is tried again.
pub const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// Why a store has not taken a replay or a seat.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("there is no data folder, so choose a file with --record")]
    NoFolder,
    #[error("{path}: {1}", path = named(.0))]
    Replay(PathBuf, io::Error),
    #[error("it is not recorded in a file")]
    NoFile,
    #[error("nothing can be written beside {path}: {1}", path = named(.0))]
    Seat(PathBuf, io::Error),
}

/// Where one match's replay is kept.
pub trait Store: Send {
    /// Adds all of the text, or none of it and says why.
    fn append(&mut self, text: &[u8]) -> Result<(), StoreError>;

    /// Says where the text is, for a person to read.
    fn place(&self) -> Option<String>;

    /// Takes whatever the player should be told, once.
    fn take_notice(&mut self) -> Option<String> {
        None
    }

    /// Keeps beside the replay what is needed to rejoin a network match, or with `None` forgets it.
    fn keep_seat(&mut self, text: Option<&str>) -> Result<(), StoreError>;

    /// Removes what has been written, if that can be done, and is empty again.
    fn discard(&mut self);

    /// Gives an empty store for the next match.
    fn another(&self) -> Box<dyn Store>;
}

/// Whether a match is saved, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    /// Nothing has happened that needs saving.
    Unneeded,
    /// The place holds everything so far.
    SavedAt(String),
    /// The store fails for this cause, and is being tried again.
    Failing(String),
}

impl Saving {
    /// Adds to the cause of a match's stop where to find the match, if it is saved.
    pub fn explain(&self, cause: String) -> String {
        match self {
            Self::SavedAt(_) if cfg!(target_family = "wasm") => format!("{cause}. It is saved, under Recent matches"),
            Self::SavedAt(place) => format!("{cause}. It is saved in {place}"),
            Self::Unneeded | Self::Failing(_) => cause,
        }
    }
}

/// Writes a match's replay as it grows, and keeps what its store has not taken yet.
pub struct Recorder {
    store: Box<dyn Store>,
    /// The replay's writer. It is `None` until something has happened, so a match that is only looked at leaves no
    /// record.
    writer: Option<Writer>,
    unwritten: Vec<u8>,
    /// Why the store has failed, and when it is tried again.
    failure: Option<(StoreError, Moment)>,
}

/// A match that is no longer being played, and whose store has not taken all of it.
pub struct UnsavedMatch {
    pub recorder: Recorder,
    /// The whole match, so that it can be saved somewhere else.
    pub log: MatchLog,
}

impl Recorder {
    /// Makes a recorder for an empty store.
    pub fn new(store: Box<dyn Store>) -> Self {
        Self {
            store,
            writer: None,
            unwritten: Vec::new(),
            failure: None,
        }
    }

    /// Makes a recorder for a store that holds the log so far, as `writer` left it.
    pub fn resuming(store: Box<dyn Store>, writer: Writer) -> Self {
        Self {
            writer: Some(writer),
            ..Self::new(store)
        }
    }

    pub fn another(&self) -> Self {
        Self::new(self.store.another())
    }

    /// Starts the record although nothing has happened.
    pub fn begin(&mut self, log: &MatchLog) {
        if self.writer.is_none() {
            self.writer = Some(Writer::write_all(log, &mut self.unwritten).expect("memory takes any write"));
        }
    }

    /// Takes back a record in which nothing has happened.
    pub fn discard(&mut self) {
        self.store.discard();
        (self.writer, self.unwritten, self.failure) = (None, Vec::new(), None);
    }

    pub fn keep_seat(&mut self, text: Option<&str>) -> Result<(), StoreError> {
        self.store.keep_seat(text)
    }

    pub fn is_behind(&self) -> bool {
        !self.unwritten.is_empty()
    }

    /// Writes what is new, unless the store has only just failed. Gives a notice if there is news.
    pub fn flush(&mut self, now: Moment) -> Option<String> {
        let is_waiting = self.failure.as_ref().is_some_and(|&(_, retry_at)| now < retry_at);
        if is_waiting { None } else { self.flush_at_once(now) }
    }

    pub fn flush_at_once(&mut self, now: Moment) -> Option<String> {
        if !self.is_behind() {
            return None;
        }
        let had_failed = self.failure.take().is_some();
        match self.store.append(&self.unwritten) {
            Ok(()) => {
                self.unwritten = Vec::new();
                self.store
                    .take_notice()
                    .or(had_failed.then(|| "the match is being saved again".into()))
            }
            Err(cause) => {
                let notice = (!had_failed).then(|| format!("the match goes on, but cannot be saved: {cause}"));
                self.failure = Some((cause, now + RETRY_INTERVAL));
                notice
            }
        }
    }

    pub fn wake(&self) -> Wake {
        self.failure
            .as_ref()
            .map_or(Wake::OnRequest, |&(_, retry_at)| Wake::At(retry_at))
    }

    pub fn saving(&self) -> Saving {
        match &self.failure {
            Some((cause, _)) => Saving::Failing(cause.to_string()),
            None => self.store.place().map_or(Saving::Unneeded, Saving::SavedAt),
        }
    }
}

impl Recording for Option<Recorder> {
    fn note(&mut self, log: &MatchLog, entry: &Entry) {
        let Some(recorder) = self else { return };
        match &mut recorder.writer {
            Some(writer) => writer
                .append(log.settings(), entry, &mut recorder.unwritten)
                .expect("memory takes any write"),
            None => recorder.begin(log),
        }
    }
}
