//! Slow work with files, done away from the frames. Each job ends in an action.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::action::Action;
use super::dialogs::Dialog;
use crate::formats::pattern::{FieldChoice, Pattern};
use crate::formats::replay::{EXTENSION, Replay, Start, is_replay};
use crate::formats::write_whole;
use crate::game::{Settings, Stamp};
use crate::life::Shape;
use crate::play::{Purpose, Wake};

/// Why a file is wanted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Resume,
    SaveRle,
    SavePng,
    /// A copy of this replay.
    SaveCopy(PathBuf),
}

impl FilePurpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open | Self::Resume => "Open a pattern or a replay",
            Self::SaveRle => "Save as RLE",
            Self::SavePng => "Save as PNG",
            Self::SaveCopy(_) => "Save the replay",
        }
    }

    /// `None` when opening.
    pub fn suggested_name(&self) -> Option<String> {
        match self {
            Self::Open | Self::Resume => None,
            Self::SaveRle => Some("field.rle".into()),
            Self::SavePng => Some("field.png".into()),
            Self::SaveCopy(_) => Some(format!("match.{EXTENSION}")),
        }
    }
}

pub enum Content {
    Stamp(Stamp),
    /// A replay, and the file that goes on recording it.
    Match(Box<Replay>, Purpose, Option<PathBuf>),
}

/// A file or a paste, ready to use.
pub struct Loaded {
    pub content: Content,
    pub notices: Vec<String>,
}

/// How a pattern is to be taken.
#[derive(Clone)]
pub struct ImportOptions {
    /// For a field of its own: all but the shape.
    pub settings: Settings,
    pub choice: FieldChoice,
    /// The field on which cells are being placed, where one colour makes a stamp.
    pub placing_on: Option<Shape>,
}

impl Loaded {
    pub fn from_file(path: &Path, import_options: ImportOptions) -> Result<Self, String> {
        if is_replay(path) {
            return Self::from_replay(path, Purpose::Review);
        }
        let loaded = Pattern::open(path)
            .map_err(|error| error.to_string())
            .and_then(|pattern| Self::from_pattern(pattern, import_options));
        loaded.map_err(|cause| format!("cannot read {}: {cause}", path.display()))
    }

    pub fn from_text(text: &str, import_options: ImportOptions) -> Result<Self, String> {
        let loaded = Pattern::read(text.as_bytes())
            .map_err(|error| error.to_string())
            .and_then(|pattern| Self::from_pattern(pattern, import_options));
        loaded.map_err(|cause| format!("cannot paste that: {cause}"))
    }

    pub fn from_replay(path: &Path, purpose: Purpose) -> Result<Self, String> {
        let replay = Replay::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        let record = (purpose == Purpose::Play).then(|| path.to_owned());
        Ok(Self { content: Content::Match(Box::new(replay), purpose, record), notices: Vec::new() })
    }

    fn from_pattern(
        pattern: Pattern,
        ImportOptions { settings, choice, placing_on }: ImportOptions,
    ) -> Result<Self, String> {
        let (notices, is_contest) = (pattern.notices().to_vec(), pattern.has_both_colours());
        let content = if let Some(field) = placing_on.filter(|_| !is_contest) {
            let stamp = pattern.into_stamp().map_err(|error| error.to_string())?;
            if stamp.cost() == 0 {
                return Err("the pattern has no live cell".into());
            }
            if stamp.size().width.max(stamp.size().height) > field.size.width.max(field.size.height) {
                return Err(format!("the pattern is {}, and the field only {}", stamp.size(), field.size));
            }
            Content::Stamp(stamp)
        } else {
            let grid = pattern.into_field(choice).map_err(|error| error.to_string())?;
            let seats = if is_contest { settings.seats } else { Default::default() };
            let sandbox = settings.sandbox || !is_contest;
            let limit = settings.limit.filter(|&limit| !sandbox && Settings::check_limit(limit).is_ok());
            let settings = Settings { shape: grid.shape(), sandbox, limit, seats, ..settings };
            Content::Match(Box::new(Replay::new(settings, Start::from_field(&grid))), Purpose::Play, None)
        };
        Ok(Self { content, notices })
    }
}

pub fn copy_replay(from: &Path, to: &Path) -> String {
    match write_whole(to, |out| std::io::copy(&mut std::fs::File::open(from)?, out)) {
        Ok(_) => format!("saved {}", to.display()),
        Err(error) => format!("cannot copy the replay to {}: {error}", to.display()),
    }
}

pub struct Jobs {
    pub wake: Wake,
    sender: Sender<Option<Action>>,
    finished: Receiver<Option<Action>>,
}

impl Jobs {
    pub fn new(wake: Wake) -> Self {
        let (sender, finished) = mpsc::channel();
        Self { wake, sender, finished }
    }

    pub fn start(&self, job: impl FnOnce() -> Option<Action> + Send + 'static) -> JoinHandle<()> {
        let (wake, sender) = (self.wake.clone(), self.sender.clone());
        std::thread::spawn(move || {
            // Nobody is listening once the window has closed.
            drop(sender.send(job()));
            wake();
        })
    }

    pub fn load(&self, job: impl FnOnce() -> Result<Loaded, String> + Send + 'static) {
        self.start(|| Some(job().map_or_else(Action::Notice, |loaded| Action::Loaded(Box::new(loaded)))));
    }

    /// Shows the platform's file dialog. On a desktop without one, it asks for a typed path.
    pub fn choose_file(&self, purpose: FilePurpose) {
        /// Nobody cancels a dialog this quickly, so there was none.
        const INSTANTLY: Duration = Duration::from_millis(400);
        let (dialog, started) = (rfd::AsyncFileDialog::new().set_title(purpose.title()), Instant::now());
        // macOS makes its dialogs on the main thread, so only the waiting goes to another.
        let choice: std::pin::Pin<Box<dyn Future<Output = _> + Send>> = match purpose.suggested_name() {
            Some(name) => Box::pin(dialog.set_file_name(name).save_file()),
            None => Box::pin(dialog.pick_file()),
        };
        self.start(move || match pollster::block_on(choice) {
            Some(file) => Some(Action::Chosen(purpose, file.path().to_owned())),
            None => (started.elapsed() < INSTANTLY).then(|| Action::Show(Dialog::ask_for_path(purpose))),
        });
    }

    pub fn finished(&self) -> impl Iterator<Item = Action> {
        self.finished.try_iter().flatten()
    }
}
