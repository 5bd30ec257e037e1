//! Reading a file or a paste.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::{PowerUps, Settings};
use crate::life::{Rule, Shape};
use crate::platform::{Cancel, Job};
use crate::play::View;
use crate::play::files::{ImportError, ImportOptions, Imported, PatternPurpose};
use crate::ui::services::Services;
use crate::ui::widgets::Toasts;

/// The reading of a file or a paste. There is one at a time, so that a key that is held down starts no pile of them.
#[derive(Default)]
pub struct Imports {
    job: Option<Job<Result<Imported, ImportError>>>,
    /// The pattern that is being read, or that was refused but would open as cells only.
    pattern: Option<(PatternSource, ImportOptions)>,
}

#[derive(Clone)]
enum PatternSource {
    File(PathBuf),
    Paste(Arc<str>),
}

fn options_for(purpose: PatternPurpose, settings: Settings) -> ImportOptions {
    ImportOptions {
        settings,
        choice: Default::default(),
        limits_sandbox: false,
        purpose,
    }
}

/// Gives what a pattern is for, beside the match on show if there is one.
pub fn purpose_beside(view: Option<&View>) -> PatternPurpose {
    let placing = view.filter(|view| view.placing().is_some_and(|placing| placing.placement.is_some()));
    placing.map_or(PatternPurpose::Any, |view| PatternPurpose::Placing(view.settings.shape))
}

impl Imports {
    pub fn open(&mut self, path: PathBuf, purpose: PatternPurpose, settings: Settings, services: &Services) {
        self.read(PatternSource::File(path), options_for(purpose, settings), services);
    }

    pub fn paste(&mut self, text: String, purpose: PatternPurpose, settings: Settings, services: &Services) {
        self.read(
            PatternSource::Paste(text.into()),
            options_for(purpose, settings),
            services,
        );
    }

    /// Reads a refused pattern again, without the rule or the grid that the game lacks.
    pub fn open_as_cells(&mut self, services: &Services) {
        if let Some((source, mut options)) = self.pattern.take() {
            options.choice.cells_only = true;
            self.read(source, options, services);
        }
    }

    fn read(&mut self, source: PatternSource, options: ImportOptions, services: &Services) {
        let (pattern, platform) = ((source.clone(), options.clone()), services.platform.clone());
        self.start(services, async move |cancel| match source {
            PatternSource::File(path) => Imported::from_file(platform.storage(), &path, options, cancel).await,
            PatternSource::Paste(text) => Imported::from_text(&text, options, cancel).await,
        });
        self.pattern = Some(pattern);
    }

    pub fn resume(&mut self, path: PathBuf, services: &Services) {
        let (replays, closing, sockets) = (
            services.replays.clone(),
            services.closing.clone(),
            services.shell.sockets(),
        );
        self.start(services, async move |cancel| {
            closing.finished().await;
            Imported::to_resume(&path, &replays, &sockets, cancel).await
        });
    }

    /// Reads the sandbox's work from a file or, with none, its latest. A blank field gets these power-ups.
    pub fn open_sketch(&mut self, path: Option<PathBuf>, power_ups: PowerUps, services: &Services) {
        let (folder, closing) = (services.sketches.clone(), services.closing.clone());
        self.start(services, async move |_| {
            closing.finished().await;
            Imported::from_sketches(&folder, path, power_ups)
        });
    }

    /// Reads one of the player's own stamps, for a field of this shape and rule.
    pub fn pick_up(&mut self, path: PathBuf, field: Shape, rule: Rule, services: &Services) {
        let platform = services.platform.clone();
        self.start(services, async move |cancel| {
            Imported::from_shelf(platform.storage(), &path, field, rule, cancel).await
        });
    }

    fn start(
        &mut self,
        services: &Services,
        work: impl AsyncFnOnce(&Cancel) -> Result<Imported, ImportError> + Send + 'static,
    ) {
        self.job = Some(Job::start(&services.platform, work));
        self.pattern = None;
    }

    /// Stops the reading. Call it on leaving a screen, since what is being read belongs to the screen that asked for
    /// it.
    pub fn cancel(&mut self) {
        *self = Self::default();
    }

    /// Gives the bytes that have been read, while something is being read.
    pub fn progress(&self) -> Option<u64> {
        self.job.as_ref().map(Job::bytes_read)
    }

    pub fn take_finished(&mut self, toasts: &mut Toasts) -> Option<Result<Imported, ImportError>> {
        let result = toasts.result_of(&mut self.job)?;
        let may_be_asked_for = result.as_ref().is_err_and(ImportError::opens_as_cells);
        self.pattern.take_if(|_| !may_be_asked_for);
        Some(result)
    }
}
