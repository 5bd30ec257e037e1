//! The egui screens, and the state between them. Nothing here knows of a window.

mod action;
mod files;
mod form;
mod gui;
mod help;
mod learn;
mod live_field;
mod match_screen;
mod network;
mod options;
mod placement;
mod playing;
mod review;
mod settings;
#[cfg(test)]
mod tests;
pub mod theme;
mod toasts;
mod widgets;
mod words;

pub use action::file_purpose::{FileChoice, FileChooser, FileKind};
pub use gui::launch::{Desktop, Launch};
pub use gui::linking::LinkedResult;
pub use network::lobby::Offer;
pub use options::keymap::KeyPress;
pub use options::preferences::Preferences;
use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use action::file_purpose::FilePurpose;
use action::{Action, Actions};
use files::filming;
use files::jobs::Jobs;
use files::my_stamps::MyStamps;
use form::Form;
use gui::attention::Attention;
use gui::dialog::Dialog;
use gui::{dialog_frame, report};
use learn::progress::ProgressKeeper;
use live_field::Session;
use match_screen::screen::TableScreen;
use placement::toolbox::Tool;
use settings::backdrop;
use settings::card::SettingsScreen;
use settings::device_trial::DeviceTrial;
use settings::memory_check::MemoryCheck;
use settings::news::DriverNews;
use toasts::Toasts;

use super::engine::EngineChoice;
use super::game::{Preset, Score, Settings};
use super::life::Random;
use super::play::files::{ReplayEntry, ReplayStore};
use super::play::{Closing, LinkState, Phase, Request};
use super::render::Pipelines;
use super::report::PanicReport;
use super::sound::Cue;

enum Screen {
    Settings {
        backdrop: Session,
        /// Why the last match could not go on.
        failure: Option<String>,
    },
    Match(Session),
}

impl Screen {
    fn session(&mut self) -> &mut Session {
        match self {
            Self::Settings { backdrop: session, .. } | Self::Match(session) => session,
        }
    }

    fn table(&self) -> Option<&Session> {
        if let Self::Match(session) = self { Some(session) } else { None }
    }

    fn table_mut(&mut self) -> Option<&mut Session> {
        if let Self::Match(session) = self { Some(session) } else { None }
    }
}

pub struct Gui {
    ctx: egui::Context,
    desktop: Desktop,
    /// `None` while one device makes way for the next.
    pipelines: Option<Arc<Pipelines>>,
    engine: EngineChoice,
    pub preferences: Preferences,
    form: Form,
    /// What the form held when it was last filled in or accepted.
    offered: Settings,
    remember_field: bool,
    listen_on: Option<SocketAddr>,
    results: Option<Sender<LinkedResult>>,
    replays: ReplayStore,
    stamps: MyStamps,
    progress: ProgressKeeper,
    random: Random,
    recent: Vec<ReplayEntry>,
    screen: Screen,
    /// The runner before this screen's.
    closing: Closing,
    score: Score,
    /// While one is open, the match is held.
    dialog: Option<Dialog>,
    /// When Esc last closed a dialog or a menu.
    escaped_at: Option<crate::platform::Moment>,
    wants_to_close: bool,
    wants_to_quit: bool,
    attention: Attention,
    toasts: Toasts,
    jobs: Jobs,
    device_trial: DeviceTrial,
    memory_check: MemoryCheck,
    driver_news: DriverNews,
    panic_report: Option<PanicReport>,
    /// The first screen shows it until it is left.
    panic_news: Option<String>,
    actions: Actions,
}

impl Gui {
    pub fn new(ctx: &egui::Context, pipelines: Pipelines, desktop: Desktop, launch: Launch) -> Self {
        theme::install(ctx);
        let backdrop = backdrop::start(&desktop.platform, Closing::default());
        let (progress, problem) = ProgressKeeper::open(launch.progress, desktop.platform.clone());
        let mut gui = Self {
            progress,
            toasts: Toasts::new(desktop.platform.clone()),
            panic_news: launch
                .panic_report
                .as_ref()
                .and_then(|report| report::take_panic_news(report, desktop.platform.storage())),
            ctx: ctx.clone(),
            desktop,
            pipelines: Some(Arc::new(pipelines)),
            engine: launch.engine,
            preferences: launch.preferences,
            form: Form::new(&launch.settings),
            offered: launch.settings,
            remember_field: launch.remember_field,
            listen_on: launch.listen_on,
            results: launch.results,
            replays: launch.replays,
            stamps: MyStamps::new(launch.stamps),
            random: Random::new(launch.seed),
            recent: Vec::new(),
            screen: Screen::Settings { backdrop, failure: None },
            closing: Closing::default(),
            score: Score::default(),
            dialog: None,
            escaped_at: None,
            wants_to_close: false,
            wants_to_quit: false,
            attention: Attention::default(),
            jobs: Jobs::default(),
            device_trial: DeviceTrial::default(),
            panic_report: launch.panic_report,
            memory_check: MemoryCheck::default(),
            driver_news: DriverNews::new(launch.drivers),
            actions: Actions::default(),
        };
        if !gui.remember_field {
            let size = gui.offered.shape.size;
            let is_preset = Preset::ALL.into_iter().any(|preset| preset.settings().shape.size == size);
            gui.form.size_from_preset = is_preset.then_some(size);
        }
        for notice in launch.notices.iter().chain(&problem) {
            gui.toasts.add(notice);
        }
        match launch.file {
            Some(file) => {
                // The first screen, which would say these, is skipped.
                for news in gui.driver_news.passed_over.iter().map(ToString::to_string).chain(gui.panic_news.take()) {
                    gui.toasts.add(&news);
                }
                gui.receive(file)
            }
            None => gui.list_matches(),
        }
        if launch.offer.is_some() {
            gui.open_lobby(launch.offer);
        }
        gui
    }

    /// Takes in what the runner and the jobs have done. Call it before each frame.
    pub fn update(&mut self) {
        self.finish_jobs();
        self.stamps.update();
        if let Some(notice) = self.driver_news.update() {
            self.toasts.add(&notice);
        }
        if let Some(Dialog::Network(lobby)) = &mut self.dialog {
            lobby.update();
        }
        // Events first, so that the view is never older than they are.
        let events = self.screen.session().runner.events();
        let failure = self.screen.session().refresh();
        if self.screen.table().is_some() {
            for event in events {
                self.take_event(event);
            }
            for cue in self.screen.session().take_cues() {
                self.play(cue);
            }
        }
        self.follow_learning();
        self.follow_closing();
        self.check_memory();
        self.pause_if_unattended();
        if let Some(cause) = failure {
            self.fail(cause);
        }
    }

    /// Holds the form that is on show against the graphics memory.
    fn check_memory(&mut self) {
        let (Screen::Settings { failure, .. }, Some(pipelines)) = (&mut self.screen, &self.pipelines) else { return };
        let form = if let Some(Dialog::Network(lobby)) = &mut self.dialog { &mut lobby.form } else { &mut self.form };
        if self.memory_check.follow(form, self.engine, &pipelines.gpu, &self.closing, &self.desktop.platform) {
            // A quick CONTINUE may have met a refusal, which no longer applies.
            *failure = None;
        }
    }

    fn play(&self, cue: Cue) {
        if let Some(volume) = self.preferences.sound.level() {
            (self.desktop.play_sound)(cue, volume);
        }
    }

    fn fail(&mut self, cause: String) {
        if self.screen.table().is_some() {
            self.apply(Action::ToSettings);
        }
        if let Screen::Settings { failure, .. } = &mut self.screen {
            *failure = Some(cause);
        }
    }

    /// Draws a frame, and collects what it asks for.
    pub fn show(&mut self, ui: &mut egui::Ui) {
        theme::fit_to_window(ui.ctx());
        let Self { preferences, actions, form, .. } = self;
        match &mut self.screen {
            Screen::Match(session) => TableScreen {
                session,
                today: self.desktop.platform.date_and_time().timestamp(),
                preferences,
                score: self.score,
                record: &self.progress.record,
                stamps: &mut self.stamps,
                actions,
            }
            .show(ui),
            Screen::Settings { backdrop, failure } => {
                // The trial of speed takes memory, which would spoil the other's answer.
                let gpu = if self.memory_check.is_running() {
                    None
                } else {
                    self.pipelines.as_ref().map(|pipelines| &pipelines.gpu)
                };
                let shortfall =
                    gpu.and_then(|gpu| self.device_trial.shortfall(form, self.engine, gpu, &self.desktop.platform));
                let screen = SettingsScreen {
                    shortfall,
                    panic_news: self.panic_news.as_deref(),
                    driver_news: &self.driver_news,
                    form,
                    preferences,
                    backdrop: &backdrop.field,
                    failure: failure.as_deref(),
                    latest: self.recent.first(),
                    is_newcomer: self.progress.is_newcomer,
                    actions,
                };
                screen.show(ui);
            }
        }
        if let Some(dialog) = &mut self.dialog {
            let surroundings = dialog_frame::Surroundings {
                preferences,
                power_ups: self
                    .screen
                    .table()
                    .map_or(&form.power_ups[..], |table| table.view.settings.power_ups.list()),
                coachable: self.screen.table().map_or(Some(form.seats), |table| {
                    table.view.permissions.fixed_coach.is_none().then_some(table.view.settings.seats)
                }),
                record: &self.progress.record,
                today: self.desktop.platform.date_and_time().timestamp(),
                recent: &self.recent,
                storage: self.desktop.platform.storage(),
                can_drop_files: self.desktop.can_drop_files,
                is_linked: self.screen.table().is_some_and(|table| table.view.link.is_some()),
                actions,
            };
            dialog_frame::show(ui.ctx(), dialog, surroundings);
        }
        filming::show(ui.ctx(), &mut self.jobs.filming);
        self.toasts.show(ui.ctx());
        self.take_clipboard_and_drops(ui.ctx());
    }

    /// Draws the field that the frame shows, and carries out what the frame asked for. Call it after each frame.
    pub fn after_frame(&mut self) {
        if let Some(pipelines) = &self.pipelines {
            match self.screen.session().field.draw(pipelines) {
                Ok(Some(wait)) => self.ctx.request_repaint_after(wait),
                Ok(None) => {}
                // The window sees a lost device too.
                Err(error) if error.is_loss() => {}
                Err(error) => self.fail(error.to_string()),
            }
        }
        self.apply_actions();
        self.check_memory();
        match &self.screen {
            Screen::Match(session) => {
                let coached = session
                    .view
                    .permissions
                    .fixed_coach
                    .unwrap_or(self.preferences.coached(session.view.settings.seats));
                if session.view.coached != coached {
                    session.runner.send_repeat(Request::Coach(coached));
                }
            }
            Screen::Settings { backdrop, .. } => {
                if self.progress.is_newcomer && self.dialog.is_none() && !self.progress.record.introduced {
                    self.progress.change(|record| record.introduced = true);
                }
                // A backdrop that nobody is looking at would only use power.
                let is_seen = self.ctx.input(|input| input.focused) && self.dialog.is_none();
                let runs = is_seen && !self.preferences.display.reduce_flashing;
                if backdrop.view.held == runs {
                    backdrop.runner.send_repeat(if runs { Request::Release } else { Request::Hold });
                }
            }
        }
    }

    fn take_clipboard_and_drops(&mut self, ctx: &egui::Context) {
        let is_free = self.dialog.is_none() && !ctx.text_edit_focused();
        let takes_drops = !matches!(self.dialog, Some(Dialog::Choosing { .. }));
        ctx.input(|input| {
            for event in input.events.iter().filter(|_| is_free) {
                match event {
                    egui::Event::Copy => self.actions.add(Action::Copy),
                    egui::Event::Paste(text) => self.actions.add(Action::Paste(text.clone())),
                    _ => {}
                }
            }
            if let Some(file) = input.raw.dropped_files.first().filter(|_| takes_drops) {
                self.actions.add(Action::Chosen(FilePurpose::Open, file.path().to_owned()));
            }
        });
    }

    /// The share of the match's time that goes into stepping.
    pub fn load_on_runner(&self) -> f32 {
        self.screen.table().map_or(0.0, |table| table.view.load)
    }

    /// For the log.
    pub fn screen_name(&self) -> &'static str {
        match self.screen.table() {
            None if matches!(&self.dialog, Some(Dialog::Network(lobby)) if lobby.offer.is_some()) => "offer",
            None if self.jobs.listing.is_some() => "listing",
            None if self.form.too_large.is_some() => "too large",
            None => "settings",
            Some(table) if table.view.task.is_some() => "working",
            Some(table) if table.view.link.as_ref().is_some_and(|link| link.state != LinkState::Together) => "apart",
            Some(table) => match &table.view.phase {
                Phase::Placing(_) if matches!(table.toolbox.tool, Tool::Stamp(_)) => "holding",
                Phase::Placing(placing) if placing.mover.is_some() => "placing",
                Phase::Placing(_) => "ready",
                Phase::Over(_) => "result",
                Phase::Review { .. } => "review",
                Phase::Preparing | Phase::Countdown { .. } | Phase::Playing { .. } => "playing",
            },
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.toasts.add(text);
        self.ctx.request_repaint();
    }
}
