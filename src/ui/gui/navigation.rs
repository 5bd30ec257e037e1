//! Handing each action to the part that carries it out, and going from one screen to the next.

use super::dialog::Dialog;
use super::{Exit, Gui, Screen};
use crate::engine::{EngineChoice, EngineKind};
use crate::game::{Score, Start, Tool};
use crate::net::Invite;
use crate::play::Request;
use crate::play::files::{Content, Imported, MatchSource, PatternPurpose};
use crate::play::sandbox::Command;
use crate::ui::action::{
    Action, Actions, DialogKind, DrawingAction, FileAction, FilePurpose, LearnAction, LearnPage, StampAction,
};
use crate::ui::files::{PatternSource, RecentMatches};
use crate::ui::learn::activity_of;
use crate::ui::match_screen::MatchScreen;
use crate::ui::playing::NewMatch;
use crate::ui::settings::start_backdrop;
use crate::ui::sound::Cue;

impl Gui {
    pub(super) fn apply_all(&mut self, actions: Actions) {
        for action in actions.0 {
            self.apply(action);
            self.services.ctx.request_repaint();
        }
    }

    /// Carries out what a screen, a key or the shell asks for.
    pub fn apply(&mut self, action: impl Into<Action>) {
        match action.into() {
            Action::Match(action) => {
                if let Screen::Match(screen) = &mut self.screen
                    && let Some(rest) = screen.apply(action, &mut self.services)
                {
                    self.apply(rest);
                }
            }
            Action::File(FileAction::Paste(text)) if Invite::is_plainly_in(&text) => self.follow_invite(text),
            Action::File(action) => self.apply_to_files(action),
            Action::Stamps(StampAction::PickUp(path)) => {
                let (shape, rule) = match &self.screen {
                    Screen::Match(screen) => (screen.live.view.settings.shape, screen.live.view.settings.base_rule),
                    Screen::Sandbox(screen) => (screen.view.shape, screen.view.presses.base_rule),
                    Screen::Settings(_) => return,
                };
                self.files.imports.pick_up(path, shape, rule, &self.services);
            }
            Action::Stamps(action) => {
                if let (Screen::Sandbox(screen), StampAction::Keep(_)) = (&mut self.screen, &action) {
                    screen.show_stamps();
                }
                self.files.stamps.apply(action, &mut self.services);
            }
            Action::Learn(action) => self.apply_to_learning(action),
            Action::Sandbox(action) => self.apply_to_sandbox(action),
            Action::Network(action) => self.apply_to_lobby(action),
            Action::Continue => {
                if let Some(settings) = self.settings.accept(&mut self.preferences) {
                    self.open_match(MatchSource::new(settings, Start::Placement), Score::default());
                }
            }
            Action::StartRematch(log) => {
                let score = self.screen.as_match().map(|screen| screen.result.score);
                self.open_match(MatchSource::of(*log), score.unwrap_or_default());
            }
            Action::ToSettings if self.has_rival_waiting() => {
                self.set_dialog(Some(Dialog::Leave { closes_window: false }))
            }
            Action::ToSettings => self.go_to_settings(),
            Action::LeaveRival => {
                self.set_dialog(None);
                self.go_to_settings();
            }
            Action::SupplyEngine => self.supply_engine(),
            Action::CallForAttention => self.services.shell.call_for_attention(),
            Action::Mute(is_muted) => self.preferences.network.muted = is_muted,
            Action::Show(kind) => {
                if let DialogKind::Recent = kind {
                    self.list_matches();
                }
                self.set_dialog(Some(Dialog::new(kind)));
            }
            Action::CloseDialog => self.set_dialog(None),
            Action::Quit => self.exit = Exit::Asked,
            Action::CloseWindow => self.close_anyway(),
            Action::TryBackend(backend) => self.settings.news.try_again(backend, &self.services),
            Action::ToggleFullScreen => {
                let ctx = &self.services.ctx;
                let is_full = ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
                ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
            }
            Action::ToggleSound => {
                self.preferences.sound.muted ^= true;
                let text = if self.preferences.sound.muted {
                    "sound is off: M turns it on"
                } else {
                    "sound is on"
                };
                self.services.toasts.replace("sound is", text);
                self.apply(Action::Sound(Cue::Countdown));
            }
            Action::Sound(cue) => {
                if let Some(volume) = self.preferences.sound.level() {
                    self.services.shell.play_sound(cue, volume);
                }
            }
            Action::Notice(text) => self.services.toasts.add(&text),
            Action::RecordBout(outcome) => {
                if let Some(view) = self.screen.match_view() {
                    let id = self.services.unique_number();
                    self.learning
                        .progress
                        .change(|record| record.add_bout(id, &view.settings, outcome));
                }
            }
            Action::AnnounceEnd => {
                if let Some(endings) = &self.endings
                    && let Some(ended) = self.screen.as_match().and_then(|screen| screen.live.played_match())
                {
                    endings.send(ended).ok();
                }
            }
            Action::ShowDataFolder => match &self.data_folder {
                Some(folder) => self.services.show_folder("files", folder),
                None => self.notice("there is no data folder, so nothing is saved"),
            },
            #[cfg(target_family = "wasm")]
            Action::PauseUnseen => {
                self.update();
                match self.screen {
                    Screen::Match(_) if self.screen.is_moving() => self.apply(Request::Pause),
                    Screen::Sandbox(ref mut screen) => screen.handle.send(Command::Pause),
                    Screen::Match(_) | Screen::Settings(_) => {}
                }
            }
            #[cfg(any(test, target_family = "wasm"))]
            Action::LookAtFilesAgain => {
                self.learning.progress.exchange();
                self.list_matches();
            }
            Action::CopyReport => {
                self.services.ctx.copy_text(super::report::report_on(self));
                self.notice("copied a report. It holds no code, key or invite");
            }
        }
    }

    /// Whether leaving the screen would end a game that a rival elsewhere is in.
    pub(super) fn has_rival_waiting(&self) -> bool {
        let is_waiting = |MatchScreen { live, activity, .. }: &MatchScreen| {
            activity.has_rival_waiting(&live.view, live.session.now())
        };
        self.screen.as_match().is_some_and(is_waiting)
    }

    pub(super) fn supply_engine(&self) {
        if let Some((screen, engine)) = self.screen.as_match().zip(self.services.engine_source()) {
            screen.live.session.supply(engine);
        }
    }

    fn apply_to_files(&mut self, action: FileAction) {
        // The dialog holds the match and covers the screen, so what is saved is what was on show.
        if let FileAction::Choose(purpose) = &action {
            self.set_dialog(Some(Dialog::Choosing(purpose.clone())));
        }
        let is_answer = matches!(action, FileAction::Chosen(..));
        let (files, services) = (&mut self.files, &mut self.services);
        let live = self.screen.as_match().map(|screen| &screen.live);
        let sandbox = self.screen.as_sandbox().map(|screen| &screen.handle);
        match action {
            FileAction::CopyField if sandbox.is_some() => self.apply(DrawingAction::Copy),
            FileAction::CopyField if let Some(live) = live => files.exports.copy_field(live, services),
            FileAction::CopyReplay if let Some(live) = live => files.exports.copy_replay(None, live, services),
            FileAction::CopyLink(site) if let Some(live) = live => {
                files.exports.copy_replay(Some(site), live, services)
            }
            FileAction::CopyField | FileAction::CopyReplay | FileAction::CopyLink(_) => {}
            FileAction::Paste(_) if live.is_some_and(|live| live.view.phase.is_live()) => {
                services.toasts.add("end the match before pasting")
            }
            FileAction::Paste(text) => self.import(PatternSource::Paste(text.into())),
            FileAction::OpenAsCells => files.imports.open_as_cells(services),
            FileAction::Choose(purpose) => files.choose(purpose, services),
            FileAction::Chosen(FilePurpose::Open, path) => self.import(PatternSource::File(path)),
            FileAction::Chosen(FilePurpose::Resume, path) => files.imports.resume(path, services),
            FileAction::Chosen(purpose, path) => files.exports.save(purpose, &path, live, sandbox, services),
            FileAction::Delete(path) => files.recent.delete(&path, services),
        }
        if is_answer && matches!(self.dialog, Some(Dialog::Choosing(_) | Dialog::Path(_))) {
            self.set_dialog(None);
        }
    }

    /// Reads a file or a paste. The screen on show decides what a pattern in it is for.
    pub(super) fn import(&mut self, source: PatternSource) {
        let purpose = match (&self.screen, &source) {
            (Screen::Sandbox(screen), PatternSource::Paste(_)) => {
                PatternPurpose::Pasting(screen.view.presses.base_rule)
            }
            (Screen::Sandbox(_), PatternSource::File(_)) => PatternPurpose::Sketch,
            (Screen::Match(screen), _)
                if screen
                    .live
                    .view
                    .placing()
                    .is_some_and(|placing| placing.placement.is_some()) =>
            {
                PatternPurpose::Placing(screen.live.view.settings.shape)
            }
            _ => PatternPurpose::Any,
        };
        let settings = self.settings.usable_settings();
        self.files.imports.open(source, purpose, settings, &self.services);
    }

    fn apply_to_learning(&mut self, action: LearnAction) {
        if let LearnAction::Open(page) = action {
            if self.screen.as_match().is_some() {
                self.go_to_settings();
            }
            self.set_dialog(Some(Dialog::Learn(page)));
        }
        if let Some(next) = self.learning.apply(action, &mut self.services) {
            self.enter(next);
        }
    }

    /// Opens or closes a dialog. Every such change goes through here, so that no match runs behind one.
    pub(super) fn set_dialog(&mut self, dialog: Option<Dialog>) {
        if let Some(screen) = self.screen.as_match()
            && dialog.is_some() != self.dialog.is_some()
            && self.services.pipelines.is_some()
        {
            let request = dialog.as_ref().map_or(Request::Release, |_| Request::Hold);
            screen.live.session.send(request);
        }
        if let (Screen::Sandbox(screen), Some(_)) = (&mut self.screen, &dialog) {
            screen.handle.send(Command::Pause);
        }
        self.dialog = dialog;
    }

    /// Takes up what a file or a paste has given.
    pub(super) fn receive(&mut self, imported: Imported) {
        if let Some(opened) = imported.for_stamp_list {
            self.files.stamps.note_opened(opened);
        }
        let toasts = &mut self.services.toasts;
        for text in &imported.notices {
            toasts.add(text);
        }
        let view = self.screen.match_view();
        let may_replace = view.is_none_or(|view| view.permissions.replace);
        let takes_stamps = view.is_some_and(|view| view.takes_stamps());
        match (imported.content, &mut self.screen) {
            (Content::Stamp(stamp), Screen::Match(screen)) if takes_stamps => screen.toolbox.tool = Tool::Stamp(stamp),
            (Content::Stamp(stamp), Screen::Sandbox(screen)) => screen.hold(stamp.grid().clone()),
            (Content::Cells(cells), Screen::Sandbox(screen)) => screen.hold(cells),
            (Content::Cells(_), _) => {}
            (Content::Stamp(_), _) => toasts.add("every cell has been placed: undo to make room for a stamp"),
            (Content::Match(_) | Content::Sketch(_) | Content::Puzzle(_), _) if !may_replace => {
                toasts.add("leave this match before opening another: your rival is in it")
            }
            (Content::Match(source), _) => self.open_match(*source, Score::default()),
            (Content::Sketch(source), _) => self.enter_sandbox(*source),
            (Content::Puzzle(id), _) => {
                self.apply(LearnAction::Open(LearnPage::Puzzles));
                self.apply(LearnAction::Puzzle(id));
            }
            (Content::Online(setup), _) => self.open_linked(*setup),
            (Content::Backup(zip), _) => self.restore(zip),
        }
    }

    pub(in crate::ui) fn open_match(&mut self, source: MatchSource, score: Score) {
        let setup = self.services.setup_for(source, self.settings.form.speed);
        let activity = activity_of(setup.mode);
        self.enter(NewMatch {
            score,
            ..NewMatch::local(setup, activity)
        });
    }

    pub(super) fn enter(&mut self, next: NewMatch) {
        let Some(engine) = self.services.engine_source() else {
            return;
        };
        self.leave_screen();
        let screen = MatchScreen::start(next, engine, &self.services);
        let (choice, size) = (self.services.engine, screen.live.view.settings.shape.size);
        if choice == EngineChoice::Auto
            && let Some(gpu) = self.services.gpu()
            && choice.in_window(gpu.kind(), size) == EngineKind::Cpu
        {
            self.notice("no graphics card was found, so this field runs on the processor");
        }
        self.screen = Screen::Match(Box::new(screen));
        let stays_open = |dialog: &Dialog| matches!(dialog, Dialog::Help | Dialog::Options(_));
        let still_open = self.dialog.take().filter(stays_open);
        self.set_dialog(still_open);
    }

    pub(super) fn go_to_settings(&mut self) {
        self.leave_screen();
        self.screen = Screen::Settings(Box::new(start_backdrop(&self.services)));
        self.list_matches();
    }

    /// Stops the screen's session, and whatever was being loaded for it.
    pub(super) fn leave_screen(&mut self) {
        if let Some(screen) = self.screen.as_match() {
            screen.activity.leave(&screen.live);
        }
        self.enter_in_record();
        self.services.closing = self.screen.stop();
        self.visit += 1;
        self.files.imports.cancel();
        self.files.recent = RecentMatches::default();
        self.learning.leave_screen();
        self.settings.leave();
        self.services.ctx.memory_mut(|memory| memory.stop_text_input());
    }

    pub(super) fn fail(&mut self, cause: String) {
        if !self.screen.is_settings() {
            self.go_to_settings();
        }
        self.settings.news.failure = Some(cause);
    }

    pub(super) fn list_matches(&mut self) {
        if self.screen.is_settings() {
            self.files.recent.list(&self.services);
        }
    }
}
