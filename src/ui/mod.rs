//! The egui screens, and the state between them. Nothing here knows of a window.

mod action;
mod apply;
mod backdrop;
mod dialogs;
mod files;
mod form;
mod keymap;
mod keys;
mod preferences;
mod screens;
mod session;
#[cfg(test)]
mod tests;
pub mod theme;
mod toasts;
mod toolbox;
mod widgets;

use std::path::PathBuf;
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;

use action::{Action, Actions};
use dialogs::Dialog;
use files::{FilePurpose, Jobs};
pub use files::{ImportOptions, Loaded};
use form::Form;
pub use keymap::KeyPress;
pub use preferences::Preferences;
use screens::{Score, SettingsScreen, TableScreen};
use session::Session;
use toasts::Toasts;

use crate::game::{Settings, Speed};
use crate::gpu::Gpu;
use crate::life::Random;
use crate::play::library::{Library, Recorded};
use crate::play::{Event, Export, Request, Wake};
use crate::render::Pipelines;

/// What the window opens with.
pub struct Launch {
    pub preferences: Preferences,
    /// The preferences with the flags on top.
    pub settings: (Settings, Speed),
    /// Off under `--preset`, so that `run.bat` leaves the usual field alone.
    pub remember_field: bool,
    pub file: Option<Loaded>,
    /// `None` where the platform has no data folder.
    pub library: Option<Library>,
    pub record: Option<PathBuf>,
    pub seed: u64,
    pub notices: Vec<String>,
}

pub struct Gui {
    ctx: egui::Context,
    pipelines: Arc<Pipelines>,
    pub preferences: Preferences,
    form: Form,
    /// What the form held when it was last filled in or accepted.
    offered: (Settings, Speed),
    remember_field: bool,
    library: Option<Library>,
    /// From `--record`, and whether a match has taken it.
    record: Option<(PathBuf, bool)>,
    random: Random,
    recent: Arc<[Recorded]>,
    /// On the settings screen this is the backdrop.
    session: Option<Session>,
    at_table: bool,
    /// The thread of the last table, while it winds down.
    closing: Option<JoinHandle<()>>,
    score: Score,
    /// Why the last table could not go on.
    failure: Option<String>,
    dialog: Option<Dialog>,
    /// The dialog paused the match, and closing it resumes.
    paused_for_dialog: bool,
    backdrop_runs: bool,
    toasts: Toasts,
    jobs: Jobs,
    actions: Actions,
}

impl Gui {
    pub fn new(ctx: &egui::Context, gpu: &Gpu, screen_format: wgpu::TextureFormat, wake: Wake, launch: Launch) -> Self {
        theme::install(ctx);
        let mut gui = Self {
            ctx: ctx.clone(),
            pipelines: Arc::new(Pipelines::new(gpu, screen_format)),
            preferences: launch.preferences,
            form: Form::new(&launch.settings),
            offered: launch.settings,
            remember_field: launch.remember_field,
            library: launch.library,
            record: launch.record.map(|path| (path, false)),
            random: Random::new(launch.seed),
            recent: Arc::default(),
            session: None,
            at_table: false,
            closing: None,
            score: Score::default(),
            failure: None,
            dialog: None,
            paused_for_dialog: false,
            backdrop_runs: true,
            toasts: Toasts::default(),
            jobs: Jobs::new(wake),
            actions: Actions::default(),
        };
        launch.notices.iter().for_each(|notice| gui.toasts.add(notice));
        gui.apply(launch.file.map_or(Action::ToSettings, |file| Action::Loaded(Box::new(file))));
        gui
    }

    /// Takes in what the table and the jobs have done. Call it before each frame.
    pub fn update(&mut self) {
        self.actions.0.extend(self.jobs.finished());
        self.apply_actions();
        let Some(session) = &mut self.session else { return };
        let mut failure = session
            .refresh(&self.pipelines)
            .err()
            .filter(|_| self.pipelines.gpu.check().is_ok())
            .map(|error| error.to_string());
        for event in session.host.events().collect::<Vec<_>>() {
            match event {
                Event::Notice(text) => self.toasts.add(&text),
                Event::Refused(player, slot, refusal) => session.note_refusal(player, slot, refusal),
                Event::Copied(text) => self.ctx.copy_text(text),
                Event::Ended(ending) => {
                    session.ended_at = Some(Instant::now());
                    self.score.add(ending.outcome);
                }
                Event::Failed(cause) => failure = Some(cause),
            }
        }
        if let Some(cause) = failure {
            if self.at_table {
                self.apply(Action::ToSettings)
            } else {
                self.close_session()
            }
            self.failure = Some(cause);
        }
    }

    /// Draws a frame, and collects what it asks for.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        theme::fit_to_window(ui.ctx());
        let Self { preferences, actions, .. } = self;
        match self.session.as_mut().filter(|_| self.at_table) {
            Some(session) => TableScreen { session, preferences, score: self.score, actions }.show(ui),
            None => {
                let (form, backdrop, failure) = (&mut self.form, self.session.as_ref(), self.failure.as_deref());
                SettingsScreen { form, preferences, backdrop, failure, latest: self.recent.first(), actions }.show(ui);
            }
        }
        if let Some(dialog) = &mut self.dialog {
            let power_ups = self
                .session
                .as_ref()
                .filter(|_| self.at_table)
                .map_or(&self.form.power_ups[..], |session| session.view.settings.power_ups.list());
            dialog.show(ui.ctx(), &mut self.preferences, power_ups, &self.recent, &mut self.actions);
        }
        self.toasts.show(ui.ctx());
        self.take_clipboard_and_drops(ui.ctx());
    }

    /// Carries out what the frame asked for. Call it after each frame.
    pub fn after_frame(&mut self) {
        self.apply_actions();
        let Some(session) = &self.session else { return };
        if self.at_table && session.view.coached != self.preferences.coached() {
            session.host.send(Request::Coach(self.preferences.coached()));
        }
        // Backdrop that nobody is looking at would only use power.
        let runs =
            self.ctx.input(|input| input.focused) && self.dialog.is_none() && !self.preferences.display.reduce_flashing;
        if !self.at_table && std::mem::replace(&mut self.backdrop_runs, runs) != runs {
            session.host.send(Request::SetPaused(!runs));
        }
    }

    fn take_clipboard_and_drops(&mut self, ctx: &egui::Context) {
        let is_free = self.dialog.is_none() && !ctx.text_edit_focused();
        ctx.input(|input| {
            for event in input.events.iter().filter(|_| is_free) {
                match event {
                    egui::Event::Copy if self.at_table => self.actions.add(Request::Export(Export::Clipboard)),
                    egui::Event::Paste(text) => self.actions.add(Action::Paste(text.clone())),
                    _ => {}
                }
            }
            self.actions.0.extend(
                input.raw.dropped_files.first().map(|file| Action::Chosen(FilePurpose::Open, file.path().to_owned())),
            );
        });
    }

    pub fn notice(&mut self, text: &str) {
        self.toasts.add(text);
        self.ctx.request_repaint();
    }

    /// Carries on with a new device after the old one was lost.
    pub fn replace_device(&mut self, gpu: &Gpu, screen_format: wgpu::TextureFormat) {
        self.pipelines = Arc::new(Pipelines::new(gpu, screen_format));
        if !self.at_table {
            return self.apply(Action::ToSettings);
        }
        self.toasts.add("the graphics device was lost, and the match carries on with a new one");
        if let Some(session) = &self.session {
            session.host.send(Request::NewDevice(gpu.clone()));
        }
    }

    /// Waits until the match is saved, and says where.
    pub fn shut_down(&mut self) -> Option<PathBuf> {
        let saved_at = self.session.as_ref().and_then(|session| session.host.view().saved_at.clone());
        self.close_session();
        self.closing.take().map(JoinHandle::join);
        saved_at
    }
}

/// A driver must not be unloaded under a table that is still using it.
impl Drop for Gui {
    fn drop(&mut self) {
        self.shut_down();
    }
}
