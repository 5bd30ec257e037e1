//! Carrying out actions.

use std::path::PathBuf;
use std::thread::JoinHandle;

use super::action::Action;
use super::files::{Content, FilePurpose, ImportOptions, Loaded, copy_replay};
use super::screens::Score;
use super::session::Session;
use super::toolbox::Tool;
use super::{Gui, backdrop};
use crate::formats::replay::{Replay, Start, is_replay};
use crate::game::{Move, Speed};
use crate::play::library::unused_path;
use crate::play::{Command, Export, Journal, Phase, Purpose, Request, Setup};

const BACKDROP_SPEED: Speed = Speed::PerSecond(2);

impl Gui {
    pub(super) fn apply_actions(&mut self) {
        for action in std::mem::take(&mut self.actions.0) {
            self.apply(action);
            self.ctx.request_repaint();
        }
    }

    pub(super) fn apply(&mut self, action: Action) {
        match action {
            Action::Send(request) => self.send(request),
            Action::Continue => {
                let Some(chosen) = self.form.settings() else { return };
                self.preferences.remember(&self.offered, &chosen, self.remember_field);
                self.score = Score::default();
                self.open_table(
                    Replay::new(chosen.0.clone(), Start::Placed(Vec::new())),
                    Purpose::Play,
                    None,
                    chosen.1,
                );
                self.offered = chosen;
            }
            Action::Rematch => {
                let Some(session) = &self.session else { return };
                self.open_table(session.rematch.clone(), Purpose::Play, None, session.view.speed);
            }
            Action::ToSettings => {
                self.start_session(Journal::new(backdrop::replay(), None), Purpose::Backdrop, BACKDROP_SPEED);
                (self.backdrop_runs, self.recent) = (true, Default::default());
            }
            Action::Fill => {
                let Some(session) = self.session.as_mut().filter(|session| !session.filling) else { return };
                session.filling = true;
                session.host.send(Request::Command(Command::Place(Move::Fill { seed: self.random.bits() })));
            }
            Action::PlayOn => {
                self.score = Score::default();
                let record = self.new_record();
                self.send(Request::PlayOn(record));
            }
            Action::Hold(tool) => self.session.iter_mut().for_each(|session| session.toolbox.tool = tool.clone()),
            Action::Show(dialog) => {
                let is_running = |session: &Session| {
                    !session.view.paused
                        && (session.view.phase.is_live() || matches!(session.view.phase, Phase::CatchingUp { .. }))
                };
                if self.table().is_some_and(is_running) {
                    self.paused_for_dialog = true;
                    self.send(Request::SetPaused(true));
                }
                self.dialog = Some(dialog);
            }
            Action::CloseDialog => {
                self.dialog = None;
                if std::mem::take(&mut self.paused_for_dialog) {
                    self.send(Request::SetPaused(false));
                }
            }
            Action::ToggleFullScreen => {
                let is_full = self.ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
            }
            Action::Notice(text) => self.toasts.add(&text),
            Action::Paste(_) if self.phase().is_some_and(Phase::is_live) => {
                self.toasts.add("end the match before pasting a pattern")
            }
            Action::Paste(text) => {
                let import_options = self.import_options();
                self.jobs.load(move || Loaded::from_text(&text, import_options));
            }
            Action::Choose(purpose) => {
                // What is saved is what was on screen.
                self.send(Request::SetPaused(true));
                self.jobs.choose_file(purpose);
            }
            Action::Chosen(purpose, path) => self.use_file(purpose, path),
            Action::Loaded(loaded) => self.receive(*loaded),
            Action::Listed(recent) => self.recent = recent,
            Action::Delete(path) => {
                if let Err(error) = std::fs::remove_file(&path) {
                    self.toasts.add(&format!("cannot delete {}: {error}", path.display()));
                }
                self.list_matches(None);
            }
        }
    }

    /// The session, unless it is only backdrop.
    fn table(&self) -> Option<&Session> {
        self.session.as_ref().filter(|_| self.at_table)
    }

    fn phase(&self) -> Option<&Phase> {
        self.table().map(|session| &session.view.phase)
    }

    fn send(&self, request: Request) {
        if let Some(session) = self.table() {
            session.host.send(request);
        }
    }

    /// Reads the recent matches, once a table that is closing has written its last line.
    fn list_matches(&self, closing: Option<JoinHandle<()>>) -> JoinHandle<()> {
        let library = self.library.clone();
        self.jobs.start(move || {
            closing.map(JoinHandle::join);
            Some(Action::Listed(library?.recent().into()))
        })
    }

    fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        let import_options = self.import_options();
        match purpose {
            FilePurpose::Open => self.jobs.load(move || Loaded::from_file(&path, import_options)),
            FilePurpose::Resume => self.jobs.load(move || Loaded::from_replay(&path, Purpose::Play)),
            FilePurpose::SaveRle => self.send(Request::Export(Export::Rle(path))),
            FilePurpose::SavePng => self.send(Request::Export(Export::Png(path))),
            FilePurpose::SaveCopy(from) => {
                drop(self.jobs.start(move || Some(Action::Notice(copy_replay(&from, &path)))))
            }
        }
    }

    fn import_options(&self) -> ImportOptions {
        let view = self.table().map(|session| &session.view);
        let placing = view.filter(|view| matches!(view.phase, Phase::Placing { placement: Some(_), .. }));
        let settings = self.form.settings().map_or_else(|| self.offered.0.clone(), |(settings, _)| settings);
        ImportOptions { settings, choice: Default::default(), placing_on: placing.map(|view| view.settings.shape) }
    }

    fn receive(&mut self, Loaded { content, notices }: Loaded) {
        notices.iter().for_each(|notice| self.toasts.add(notice));
        match content {
            Content::Stamp(_) if matches!(self.phase(), Some(Phase::Placing { mover: None, .. })) => {
                self.toasts.add("every cell has been placed: undo to make room for a stamp")
            }
            Content::Stamp(stamp) => self.apply(Action::Hold(Tool::Stamp(stamp))),
            Content::Match(replay, purpose, record) => {
                self.score = Score::default();
                self.open_table(*replay, purpose, record, self.form.speed);
            }
        }
    }

    /// Where the next match is recorded. `--record` never replaces another match.
    fn new_record(&mut self) -> Option<PathBuf> {
        let Some((path, taken)) = &mut self.record else {
            if self.library.is_none() {
                self.toasts.add("there is no data folder, so this match is not saved: choose a file with --record");
            }
            return self.library.as_ref().map(|library| library.new_path());
        };
        let is_taken = std::mem::replace(taken, true) || is_replay(path);
        let path = if is_taken { unused_path(path) } else { path.clone() };
        if is_taken {
            self.toasts.add(&format!("this match is recorded as {}", path.display()));
        }
        self.library.iter().for_each(|library| library.remember(&path));
        Some(path)
    }

    fn open_table(&mut self, replay: Replay, purpose: Purpose, record: Option<PathBuf>, speed: Speed) {
        let record = if purpose == Purpose::Play { record.or_else(|| self.new_record()) } else { None };
        (self.failure, self.dialog, self.paused_for_dialog) = (None, None, false);
        self.start_session(Journal::new(replay, record), purpose, speed);
    }

    fn start_session(&mut self, journal: Journal, purpose: Purpose, speed: Speed) {
        self.close_session();
        self.at_table = purpose != Purpose::Backdrop;
        self.ctx.memory_mut(|memory| memory.stop_text_input());
        let last_table = self.closing.take();
        let after = if self.at_table { last_table } else { Some(self.list_matches(last_table)) };
        let (wake, seed) = (self.jobs.wake.clone(), if self.at_table { self.random.bits() } else { 0 });
        self.session =
            Some(Session::start(Setup { gpu: self.pipelines.gpu.clone(), journal, purpose, speed, seed, wake, after }));
    }

    pub(super) fn close_session(&mut self) {
        if let Some(session) = self.session.take() {
            self.closing = Some(session.host.close());
        }
    }
}
