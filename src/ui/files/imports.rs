//! Reading a file or a paste.

use std::path::PathBuf;

use crate::game::{PowerUps, Settings};
use crate::life::Shape;
use crate::platform::{Cancel, Job};
use crate::play::View;
use crate::play::files::{ImportError, ImportOptions, Imported, PatternPurpose};
use crate::ui::services::Services;
use crate::ui::widgets::Toasts;

/// There is one at a time, so that a key that is held down starts no pile of them.
#[derive(Default)]
pub struct Imports(Option<Job<Result<Imported, ImportError>>>);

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
        let (options, platform) = (options_for(purpose, settings), services.platform.clone());
        self.start(services, async move |cancel| {
            Imported::from_file(platform.storage(), &path, options, cancel).await
        });
    }

    pub fn paste(&mut self, text: String, purpose: PatternPurpose, settings: Settings, services: &Services) {
        let options = options_for(purpose, settings);
        self.start(services, async move |cancel| {
            Imported::from_text(&text, options, cancel).await
        });
    }

    pub fn resume(&mut self, path: PathBuf, services: &Services) {
        let (replays, closing, sockets) = (
            services.replays.clone(),
            services.closing.clone(),
            services.shell.sockets(),
        );
        self.start(services, async move |cancel| {
            closing.finished().await;
            Imported::to_resume(&path, &replays, &*sockets, cancel).await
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

    /// Reads one of the player's own stamps, for a field of this shape.
    pub fn pick_up(&mut self, path: PathBuf, field: Shape, services: &Services) {
        let platform = services.platform.clone();
        self.start(services, async move |cancel| {
            Imported::from_shelf(platform.storage(), &path, field, cancel).await
        });
    }

    fn start(
        &mut self,
        services: &Services,
        work: impl AsyncFnOnce(&Cancel) -> Result<Imported, ImportError> + Send + 'static,
    ) {
        self.0 = Some(Job::start(&services.platform, work));
    }

    /// What is being read belongs to the screen that asked for it, so this is called when that is left.
    pub fn cancel(&mut self) {
        self.0 = None;
    }

    /// Gives the bytes that have been read, while something is being read.
    pub fn progress(&self) -> Option<u64> {
        self.0.as_ref().map(Job::bytes_read)
    }

    #[cfg(test)]
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn take_finished(&mut self, toasts: &mut Toasts) -> Option<Result<Imported, ImportError>> {
        toasts.result_of(&mut self.0)
    }
}
