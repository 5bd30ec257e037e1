//! The window as a whole: which screen is on show, the dialog over it, and the services that they share.

mod closing;
mod dialog;
mod keys;
mod launch;
mod navigation;
mod network;
#[cfg(target_family = "wasm")]
mod page;
mod report;
mod restoring;
mod sandbox;
mod screen;
#[cfg(feature = "desktop")]
pub mod shutdown;
mod touch_guard;

use std::path::PathBuf;
use std::sync::mpsc::Sender;

use dialog::Dialog;
use screen::Screen;
use touch_guard::TouchGuard;

use crate::life::Random;
use crate::platform::{Moment, Platform};
use crate::play::files::{ProgressFile, Site, SketchFolder, StampFolder};
use crate::play::{Closing, Request};
use crate::ui::action::Actions;
use crate::ui::files::Files;
use crate::ui::learn::Learning;
use crate::ui::live_field::{LiveField, PlayedMatch};
use crate::ui::network::{LinkedResult, LobbyFlags};
use crate::ui::options::Preferences;
use crate::ui::playing::MatchContext;
use crate::ui::render::Pipelines;
use crate::ui::services::Services;
use crate::ui::settings::{News, SettingsContext, SettingsScreen, pace_backdrop, start_backdrop};
use crate::ui::shell::Shell;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{Toasts, note_fingers, show_work};

pub use launch::Launch;
#[cfg(target_family = "wasm")]
pub use page::PageStatus;
pub use report::Status;

/// Whether the player is looking at this window.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Attention {
    /// The window has never had the keyboard. Some desktops never say that it has.
    Unknown,
    Here,
    Elsewhere,
}

/// What the player wants of the window.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Exit {
    Stay,
    /// The window is to close, unless that would lose something.
    Asked,
    Decided,
}

/// The screens of one window, with the dialog over them and all that they share.
pub struct Gui {
    pub preferences: Preferences,
    pub(super) services: Services,
    pub(super) settings: SettingsScreen,
    pub(super) files: Files,
    pub(super) learning: Learning,
    pub(super) screen: Screen,
    /// The dialog that is open, if one is. The match is held meanwhile.
    pub(super) dialog: Option<Dialog>,
    /// What the frame that is being drawn has asked for.
    actions: Actions,
    attention: Attention,
    /// The number of screens that have been left.
    visit: u32,
    #[cfg(target_family = "wasm")]
    followed_link: Option<page::FollowedLink>,
    /// When Esc last closed a dialog or a menu.
    escaped_at: Option<Moment>,
    exit: Exit,
    lobby_flags: LobbyFlags,
    results: Option<Sender<LinkedResult>>,
    endings: Option<Sender<PlayedMatch>>,
    data_folder: Option<PathBuf>,
    /// Whether the player last used a finger.
    pub(super) is_touch: bool,
}

impl Gui {
    pub fn new(
        ctx: &egui::Context,
        pipelines: Pipelines,
        platform: Platform,
        shell: Box<dyn Shell>,
        launch: Launch,
    ) -> Self {
        theme::install(ctx);
        ctx.add_plugin(TouchGuard::new(platform.clone()));
        let folder = launch.data_folder.as_deref();
        let mut services = Services {
            ctx: ctx.clone(),
            toasts: Toasts::new(platform.clone()),
            sketches: SketchFolder::new(folder.map(|folder| folder.join("sandbox")), platform.clone()),
            platform,
            shell,
            pipelines: None,
            engine: launch.engine,
            replays: launch.replays,
            random: Random::new(launch.seed),
            closing: Closing::default(),
        };
        services.attach_device(pipelines);
        for text in &launch.notices {
            services.toasts.add(text);
        }
        let news = News::gather(&services, folder);
        let mut files = Files::default();
        files.stamps.shelf = folder.map(|folder| StampFolder::new(folder.join("stamps")));
        let mut gui = Self {
            preferences: launch.preferences,
            settings: SettingsScreen::new(launch.settings, launch.remember_field, news),
            files,
            learning: Learning::open(folder.map(ProgressFile::in_folder), &mut services),
            screen: Screen::Settings(Box::new(start_backdrop(&services))),
            dialog: None,
            actions: Actions::default(),
            attention: Attention::Unknown,
            visit: 0,
            #[cfg(target_family = "wasm")]
            followed_link: None,
            escaped_at: None,
            exit: Exit::Stay,
            lobby_flags: launch.lobby_flags,
            results: launch.results,
            endings: launch.endings,
            data_folder: launch.data_folder,
            is_touch: launch.is_touch,
            services,
        };
        if let Some(file) = launch.file {
            gui.settings.news.tell(&mut gui.services.toasts);
            gui.receive(file);
        } else {
            gui.list_matches();
        }
        if launch.offer.is_some() {
            gui.open_lobby(|lobby| lobby.offer = launch.offer);
        }
        if let Some(way_back) = launch.way_back {
            gui.go_back(way_back);
        }
        gui
    }

    /// Takes in what the session and the jobs have done. Call it before each frame.
    pub(super) fn update(&mut self) {
        let mut actions = Actions::default();
        self.follow_jobs(&mut actions);
        let failure = match &mut self.screen {
            Screen::Match(screen) => screen.update(&mut self.services.toasts, &mut actions),
            Screen::Sandbox(screen) => {
                let failure = screen.update(&mut self.services);
                if let Some(dialog) = screen.take_fetched(&mut self.services) {
                    self.set_dialog(Some(Dialog::Sandbox(dialog)));
                }
                failure
            }
            Screen::Settings(backdrop) => {
                // Nobody needs to hear what the backdrop does.
                backdrop.session.events();
                backdrop.refresh()
            }
        };
        self.enter_in_record();
        self.apply_all(actions);
        #[cfg(target_family = "wasm")]
        self.tend_link();
        self.follow_dialog();
        self.try_device();
        self.pause_if_unattended();
        if let Some(error) = failure
            && !self.offer_to_watch(&error)
        {
            let cause = error.to_string();
            let saving = self.screen.match_view().map(|view| &view.saving);
            self.fail(saving.map_or(cause.clone(), |saving| saving.explain(cause)));
        }
    }

    fn follow_jobs(&mut self, actions: &mut Actions) {
        self.settings.news.update(&mut self.services);
        self.files.exports.update(&mut self.services, actions);
        self.files.stamps.update();
        if self.files.recent.update(&mut self.services.toasts) {
            self.learning.settle_from(&self.files.recent.entries);
        }
        match self.files.imports.take_finished(&mut self.services.toasts) {
            Some(Ok(imported)) => self.receive(imported),
            Some(Err(error)) if error.opens_as_cells() => self.set_dialog(Some(Dialog::Refusal(error.to_string()))),
            Some(Err(error)) => {
                self.services.toasts.add(&error.to_string());
                self.list_matches();
            }
            None => {}
        }
        if let Some(action) = self.files.take_choice()
            && matches!(self.dialog, Some(Dialog::Choosing(_)))
        {
            self.apply(action);
        }
        self.follow_restoring();
        self.follow_lobby();
        // A player who has closed the dialog meanwhile no longer wants the puzzle.
        if let Some(puzzle) = self.learning.update(&mut self.services.toasts)
            && (self.screen.as_match().is_some() || self.dialog.is_some())
        {
            self.enter(puzzle);
        }
    }

    fn enter_in_record(&mut self) {
        if let Some(screen) = self.screen.as_match()
            && let Some(achievement) = screen.activity.achievement(&screen.live.view)
        {
            self.learning.progress.enter(achievement);
        }
    }

    fn try_device(&mut self) {
        let form_in_dialog = match &mut self.dialog {
            Some(Dialog::Network(lobby)) => Some(&mut lobby.form),
            _ => None,
        };
        let SettingsScreen { form, news, checks, .. } = &mut self.settings;
        if self.screen.is_settings() && checks.follow(form, form_in_dialog, &self.services) {
            // A quick CONTINUE may have met a refusal, which no longer applies.
            news.failure = None;
        }
    }

    fn pause_if_unattended(&self) {
        if self.attention == Attention::Elsewhere
            && self.dialog.is_none()
            && let Some(LiveField { session, view, .. }) = self.screen.as_match().map(|screen| &screen.live)
            && view.permissions.pauses_when_unattended
            && view.phase.is_live()
            && !view.paused
        {
            session.send(Request::Pause);
        }
    }

    /// Draws a frame, and collects what it asks for.
    pub(super) fn show(&mut self, ui: &mut egui::Ui) {
        self.note_surroundings();
        note_fingers(ui.ctx());
        theme::fit_to_window(ui);
        let (preferences, files, actions) = (&mut self.preferences, &mut self.files, &mut self.actions);
        let progress = &self.learning.progress;
        match &mut self.screen {
            Screen::Match(screen) => {
                let (view, now) = (screen.live.view.clone(), screen.live.session.now());
                let mut context = MatchContext {
                    view: &view,
                    preferences,
                    record: &progress.record,
                    now,
                    today: self.services.today(),
                    bars: screen.bars,
                    actions,
                    preview: None,
                    hint: None,
                    touched: Vec::new(),
                };
                screen.show(ui, &mut context, &mut files.stamps);
            }
            Screen::Sandbox(screen) => screen.show(ui, preferences, &mut files.stamps, actions),
            Screen::Settings(backdrop) => {
                let mut context = SettingsContext {
                    preferences,
                    backdrop: &backdrop.field,
                    latest: files.recent.entries.first(),
                    is_newcomer: progress.is_newcomer(),
                    actions,
                };
                self.settings.show(ui, &mut context);
            }
        }
        self.show_dialog(ui.ctx());
        self.files.exports.filming.take_if(|filming| filming.show(ui.ctx()));
        let of_puzzle = || self.learning.is_making_puzzle().then(|| "Making the puzzle…".into());
        show_work(ui.ctx(), self.files.work().or_else(of_puzzle));
        self.services.toasts.show(ui.ctx());
        self.take_clipboard_and_drops(ui.ctx());
        self.guard_touches();
    }

    fn note_surroundings(&mut self) {
        let (ctx, shell) = (&self.services.ctx, &self.services.shell);
        let is_touch = |event: &egui::Event| matches!(event, egui::Event::Touch { .. });
        self.is_touch |= ctx.input(|input| input.events.iter().any(is_touch));
        let page = shell.page_address();
        let surroundings = Surroundings {
            is_touch: self.is_touch,
            is_page: page.is_some(),
            can_share: shell.can_share(),
            is_storage_failing: shell.is_storage_failing(),
            site: page.map_or_else(|| self.preferences.links.site(), |address| Site::new(&address)),
        };
        surroundings.note(ctx);
    }

    /// Draws the field that the frame shows, and carries out what the frame asked for. Call it after each frame.
    ///
    /// Says whether a picture of the field has changed.
    pub(super) fn after_frame(&mut self) -> bool {
        let has_field_changed = self.draw_field();
        let actions = std::mem::take(&mut self.actions);
        self.apply_all(actions);
        self.try_device();
        self.files.stamps.fetch_thumbnails(&self.services);
        match &self.screen {
            Screen::Match(screen) => {
                screen.follow_preferences(&self.preferences);
                screen.follow_held();
            }
            Screen::Sandbox(_) => {}
            Screen::Settings(backdrop) => {
                let is_seen = self.services.ctx.input(|input| input.focused) && self.dialog.is_none();
                pace_backdrop(backdrop, is_seen && !self.preferences.display.reduce_flashing);
            }
        }
        has_field_changed
    }

    fn draw_field(&mut self) -> bool {
        let Some(pipelines) = &self.services.pipelines else {
            return false;
        };
        match self.screen.field().draw(pipelines) {
            Ok(refreshed) => {
                if let Some(wait) = refreshed.due_in {
                    self.services.ctx.request_repaint_after(wait);
                }
                return refreshed.has_changed;
            }
            // The window sees a lost device too.
            Err(error) if error.is_loss() => {}
            Err(error) => self.fail(error.to_string()),
        }
        true
    }

    /// Tells the screens that the window has got or lost the keyboard.
    pub fn set_focused(&mut self, is_focused: bool) {
        if is_focused {
            self.attention = Attention::Here;
        } else if self.attention == Attention::Here {
            self.attention = Attention::Elsewhere;
        }
        // A key that goes up elsewhere is never heard of.
        if let Screen::Match(screen) = &mut self.screen {
            screen.held = Default::default();
        }
        self.update();
    }

    /// Tells the player something, in a toast.
    pub fn notice(&mut self, text: &str) {
        self.services.toasts.add(text);
        self.services.ctx.request_repaint();
    }

    /// Lets go of all that was made on the graphics device. The session and the jobs follow as soon as they can.
    pub(super) fn release_device(&mut self) {
        self.services.pipelines = None;
        self.settings.checks = Default::default();
        if let Some(live) = self.screen.live() {
            // A match on the processor could go on, but nobody would see it.
            live.session.send(Request::Hold);
            live.session.release_device();
        }
        self.tell_sandbox_of_device();
        self.screen.field().release_device();
    }

    /// Carries on with a new device.
    pub(super) fn attach_device(&mut self, pipelines: Pipelines) {
        self.services.attach_device(pipelines);
        self.supply_engine();
        if let Some(screen) = self.screen.as_match().filter(|_| self.dialog.is_none()) {
            screen.live.session.send(Request::Release);
        }
        self.tell_sandbox_of_device();
        self.settings.news.passed_over = self.services.shell.passed_over();
    }

    /// Whether a back end has just become usable, so that the choice of a device should be made again.
    pub(super) fn take_device_request(&mut self) -> bool {
        self.screen.is_settings() && std::mem::take(&mut self.settings.news.wants_new_device)
    }
}
