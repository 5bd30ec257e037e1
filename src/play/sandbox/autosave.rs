//! Saving a sandbox's work as it goes, for a small share of the time.

use std::time::Duration;

use crate::game::sketch::Sketch;
use crate::platform::{Job, Moment, Platform, Wake};
use crate::play::files::{SketchFolder, SketchPlace};

/// A crash loses about this much.
const SHORTEST_INTERVAL: Duration = Duration::from_secs(1);
/// After a save, this many times as long is left to other work.
const REST: u32 = 10;
/// A save that is under way is looked at this often.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

pub struct Autosave {
    folder: SketchFolder,
    pub place: SketchPlace,
    /// Whether the work has changed since the last save began.
    pub is_behind: bool,
    /// The save that is under way, with the moment at which it began.
    saving: Option<Job<Result<(), String>>>,
    began: Moment,
    next: Moment,
    pub failure: Option<String>,
}

impl Autosave {
    pub fn new(folder: SketchFolder, place: SketchPlace, is_behind: bool) -> Self {
        Self {
            folder,
            place,
            is_behind,
            saving: None,
            began: Moment::START,
            next: Moment::START,
            failure: None,
        }
    }

    /// Says when it next has something to do. At `Wake::Now` it wants the work.
    pub fn wake(&mut self, now: Moment) -> Wake {
        if let Some(result) = Job::take_finished(&mut self.saving) {
            self.note(result.unwrap_or_else(|fault| Err(fault.to_string())));
            self.next = now + SHORTEST_INTERVAL.max(REST * now.since(self.began));
        }
        match self.next {
            _ if self.saving.is_some() => Wake::At(now + POLL_INTERVAL),
            _ if !self.is_behind => Wake::OnRequest,
            next if next > now => Wake::At(next),
            _ => Wake::Now,
        }
    }

    fn note(&mut self, result: Result<(), String>) {
        self.is_behind |= result.is_err();
        self.failure = result.err();
    }

    /// `began` is from before the field was read.
    pub fn start(&mut self, sketch: Sketch, began: Moment, platform: &Platform) {
        let (folder, path) = (self.folder.clone(), self.place.path.clone());
        self.saving = Some(Job::start(platform, async move |_| folder.save(&path, sketch)));
        self.began = began;
        self.is_behind = false;
    }

    /// Waits for the save that is under way, if there is one.
    pub async fn finish(&mut self) {
        if let Some(saving) = self.saving.take() {
            self.note(saving.finished().await.unwrap_or_else(|fault| Err(fault.to_string())));
        }
    }
}
