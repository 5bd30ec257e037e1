//! Saving a sandbox's work as it goes: an edit at once, and a run, which can be made again, now and then.

use std::io;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use crate::game::sketch::Sketch;
use crate::life::OutOfMemory;
use crate::platform::{Job, Moment, Platform, Wake};
use crate::play::files::{KnownStart, SketchFolder, SketchPlace};

/// The shortest rest between two saves. An edit waits for two saves and a rest at most, which is to be under a second.
const SHORTEST_REST: Duration = Duration::from_millis(250);
/// How many times as long as a slow save took, beyond the shortest rest, is left to other work.
const REST: u32 = 3;
/// The bytes a second that the saves of a field that only runs may come to.
const RUN_BYTES_PER_SECOND: f64 = 50_000.0;
const RUN_RESTS: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_secs(600);
/// The time between two looks at a save that is under way.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// What the file lacks. The more urgent compares as greater.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lag {
    Nothing,
    /// Generations of a run that is still going.
    Run,
    Edits,
}

/// The saving of one sandbox's work: its file, what that lacks, and when the next save is due.
pub struct Autosave {
    folder: SketchFolder,
    /// The work's file, which it gets once there is something to save.
    place: Option<SketchPlace>,
    /// What has changed since the last save began.
    pub lag: Lag,
    /// The save that is under way. It gives the bytes that it wrote.
    saving: Option<Job<io::Result<usize>>>,
    known_start: KnownStart,
    began: Moment,
    next_for_edits: Moment,
    next_for_run: Moment,
    pub failure: Option<String>,
}

impl Autosave {
    /// Prepares to save to `earlier`, the file that the work came from. If another window is at work there, the work
    /// gets a new one.
    pub fn new(folder: SketchFolder, earlier: Option<PathBuf>) -> Self {
        let place = earlier.and_then(|path| folder.take_place(path));
        let is_unsaved = place
            .as_ref()
            .is_some_and(|place| folder.unsaved_at(&place.path).is_some());
        Self {
            folder,
            place,
            lag: if is_unsaved { Lag::Edits } else { Lag::Nothing },
            saving: None,
            known_start: KnownStart::default(),
            began: Moment::START,
            next_for_edits: Moment::START,
            next_for_run: Moment::START,
            failure: None,
        }
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.place.as_ref().map(|place| place.path.clone())
    }

    pub fn note_change(&mut self, lag: Lag) {
        self.lag = self.lag.max(lag);
    }

    /// Says when it next has something to do. At `Wake::Now` it wants the work.
    pub fn wake(&mut self, now: Moment) -> Wake {
        if let Some(result) = Job::take_finished(&mut self.saving) {
            self.note_result(result.unwrap_or_else(|fault| Err(io::Error::other(fault))), now);
        }
        let next = match self.lag {
            _ if self.saving.is_some() => now + POLL_INTERVAL,
            Lag::Nothing => return Wake::OnRequest,
            Lag::Run => self.next_for_run,
            Lag::Edits => self.next_for_edits,
        };
        if next > now { Wake::At(next) } else { Wake::Now }
    }

    fn note_result(&mut self, result: io::Result<usize>, now: Moment) {
        let rest = SHORTEST_REST.max(REST * now.since(self.began + SHORTEST_REST));
        let run_rest = Duration::from_secs_f64(*result.as_ref().unwrap_or(&0) as f64 / RUN_BYTES_PER_SECOND);
        self.next_for_edits = now + rest;
        self.next_for_run = now + run_rest.clamp(*RUN_RESTS.start(), *RUN_RESTS.end()).max(rest);
        self.failure = result.err().map(|error| error.to_string());
        if self.failure.is_some() {
            self.lag = Lag::Edits;
            self.next_for_edits = self.next_for_run;
        }
    }

    /// Notes that the work could not even be read. It is asked for again later.
    pub fn note_failure(&mut self, cause: OutOfMemory, began: Moment, now: Moment) {
        self.began = began;
        self.note_result(Err(io::Error::other(cause)), now);
    }

    /// Starts to save a sketch. `began` is the moment before its field was read.
    pub fn start(&mut self, sketch: Sketch, began: Moment, platform: &Platform) {
        let (folder, known) = (self.folder.clone(), self.known_start.clone());
        let place = self.place.get_or_insert_with(|| folder.take_new_place(&sketch.about));
        let path = place.path.clone();
        self.saving = Some(Job::start(platform, async move |_| folder.save(&path, sketch, &known)));
        self.began = began;
        self.lag = Lag::Nothing;
    }

    /// Waits for the save that is under way, if there is one.
    pub async fn finish(&mut self, clock: impl Fn() -> Moment) {
        if let Some(saving) = self.saving.take() {
            let result = saving.finished().await;
            self.note_result(result.unwrap_or_else(|fault| Err(io::Error::other(fault))), clock());
        }
    }
}
