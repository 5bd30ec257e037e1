//! Reading a file or a paste.

use std::path::PathBuf;
use std::sync::Arc;

use crate::game::{PowerUps, Settings};
use crate::life::{Rule, Shape};
use crate::platform::{Cancel, Job, Platform};
use crate::play::files::{ImportError, ImportOptions, Imported, PatternPurpose};
use crate::ui::action::{Action, Actions, FileAction};
use crate::ui::services::Services;
use crate::ui::theme;
use crate::ui::widgets::{Toasts, sentence};

/// The reading of a file or a paste. There is one at a time, so that a key that is held down starts no pile of them.
#[derive(Default)]
pub struct Imports {
    job: Option<Job<Result<Imported, ImportError>>>,
    /// The pattern that is being read, or that was refused but would open as cells only.
    pattern: Option<(PatternSource, ImportOptions)>,
}

/// Where a pattern, a replay or a link is read from.
#[derive(Clone)]
pub enum PatternSource {
    File(PathBuf),
    Paste(Arc<str>),
}

impl Imports {
    /// Starts reading. `settings` are for a pattern that becomes a field of its own.
    pub fn open(&mut self, source: PatternSource, purpose: PatternPurpose, settings: Settings, services: &Services) {
        let options = ImportOptions {
            settings,
            choice: Default::default(),
            limits_sandbox: false,
            purpose,
        };
        self.read(source, options, services);
    }

    /// Reads a refused pattern again, without the rule or the grid that the game lacks.
    pub fn open_as_cells(&mut self, services: &Services) {
        if let Some((source, mut options)) = self.pattern.take() {
            options.choice.cells_only = true;
            self.read(source, options, services);
        }
    }

    fn read(&mut self, source: PatternSource, options: ImportOptions, services: &Services) {
        let pattern = (source.clone(), options.clone());
        self.start(services, async move |platform, cancel| match source {
            PatternSource::File(path) => Imported::from_file(platform.storage(), &path, options, cancel).await,
            PatternSource::Paste(text) => Imported::from_text(&text, options, cancel).await,
        });
        self.pattern = Some(pattern);
    }

    pub fn resume(&mut self, path: PathBuf, services: &Services) {
        let (replays, closing) = (services.replays.clone(), services.closing.clone());
        let sockets = services.shell.sockets();
        self.start(services, async move |_, cancel| {
            closing.finished().await;
            Imported::to_resume(&path, &replays, &sockets, cancel).await
        });
    }

    /// Reads the sandbox's work from a file or, with none, its latest. A blank field gets these power-ups.
    pub fn open_sketch(&mut self, path: Option<PathBuf>, power_ups: PowerUps, services: &Services) {
        let (folder, closing) = (services.sketches.clone(), services.closing.clone());
        self.start(services, async move |_, _| {
            closing.finished().await;
            Imported::from_sketches(&folder, path, power_ups)
        });
    }

    /// Reads one of the player's own stamps, for a field of this shape and rule.
    pub fn pick_up(&mut self, path: PathBuf, field: Shape, rule: Rule, services: &Services) {
        self.start(services, async move |platform, cancel| {
            Imported::from_shelf(platform.storage(), &path, field, rule, cancel).await
        });
    }

    fn start(
        &mut self,
        services: &Services,
        work: impl AsyncFnOnce(&Platform, &Cancel) -> Result<Imported, ImportError> + Send + 'static,
    ) {
        self.job = Some(services.start_job(work));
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

/// Shows what is offered for a pattern whose rule or grid the game lacks.
pub fn show_refusal(ui: &mut egui::Ui, cause: &str, actions: &mut Actions) {
    ui.label(format!("{}.", sentence(cause)));
    ui.label(theme::muted(
        "Its cells can still be opened, without what the game lacks. They will not do what the pattern was made to do.",
    ));
    if ui.button("Open as cells only").clicked() {
        actions.add(Action::CloseDialog);
        actions.add(FileAction::OpenAsCells);
    }
}
