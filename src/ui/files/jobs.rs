//! Slow work with files, done away from the frames.

use std::io;
use std::path::{Path, PathBuf};

use super::filming::Filming;
use crate::game::{MatchLog, Score};
use crate::learn::Puzzle;
use crate::platform::{Cancel, Job};
use crate::play::FieldUnavailable;
use crate::play::files::{
    Content, ImportError, ImportOptions, Imported, Library, MatchSource, ReplayEntry, copy_replay, field_as_text,
    is_replay, replay_as_text, save_field, save_picture, save_replay,
};
use crate::terminal::notice;
use crate::ui::Gui;
use crate::ui::action::Action;
use crate::ui::action::file_purpose::{FileChoice, FilePurpose};
use crate::ui::gui::dialog::Dialog;
use crate::ui::placement::toolbox::Tool;

const RUNNER_GONE: &str = "the match has been closed";

/// There is one of each kind at most, so a key that is held down starts no pile of them.
#[derive(Default)]
pub struct Jobs {
    /// It belongs to the screen that asked for it.
    pub loading: Option<Job<Result<Imported, ImportError>>>,
    pub rematch: Option<Job<Option<MatchLog>>>,
    pub puzzle: Option<Job<Puzzle>>,
    pub listing: Option<Job<Vec<ReplayEntry>>>,
    choosing: Option<Job<FileChoice>>,
    /// The text, and what it is.
    copying: Option<Job<Result<(String, &'static str), String>>>,
    pub filming: Option<Filming>,
    /// Each gives a notice. They are never cancelled.
    exports: Vec<Option<Job<String>>>,
}

impl Jobs {
    /// The window is gone by now, so the terminal is told how each export went.
    pub async fn wait_for_exports(&mut self) {
        if let Some(filming) = self.filming.take() {
            notice("the animation is still being saved, and the program ends when that is done");
            self.exports.push(filming.job);
        }
        for export in self.exports.drain(..).flatten() {
            export.finished().await.into_iter().for_each(notice);
        }
    }
}

pub fn export_notice(path: &Path, written: io::Result<()>) -> String {
    match written {
        Ok(()) => format!("saved {}", path.display()),
        Err(error) => format!("cannot save {}: {error}", path.display()),
    }
}

impl Gui {
    pub(in crate::ui) fn finish_jobs(&mut self) {
        if let Some(recent) = self.toasts.result_of(&mut self.jobs.listing) {
            self.recent = recent;
            self.settle_from_recent_matches();
        }
        if let Some(Some(log)) = self.toasts.result_of(&mut self.jobs.rematch) {
            self.open_match(MatchSource::of(log));
        }
        match self.toasts.result_of(&mut self.jobs.loading) {
            Some(Ok(imported)) => self.receive(imported),
            Some(Err(cause)) => {
                self.toasts.add(&cause.to_string());
                self.list_matches();
            }
            None => {}
        }
        match self.toasts.result_of(&mut self.jobs.copying) {
            Some(Ok((text, what))) => {
                self.ctx.copy_text(text);
                self.toasts.add(&format!("copied {what}"));
            }
            Some(Err(cause)) => self.toasts.add(&cause),
            None => {}
        }
        let filming = self.jobs.filming.iter_mut().map(|filming| &mut filming.job);
        for export in self.jobs.exports.iter_mut().chain(filming) {
            if let Some(notice) = self.toasts.result_of(export) {
                self.toasts.add(&notice);
            }
        }
        self.jobs.filming.take_if(|filming| filming.job.is_none());
        self.jobs.exports.retain(Option::is_some);
        if let Some(choice) = Job::take_finished(&mut self.jobs.choosing)
            && let Some(Dialog::Choosing(purpose)) = &self.dialog
        {
            self.apply(match choice.unwrap_or(FileChoice::NoDialog) {
                FileChoice::File(path) => Action::Chosen(purpose.clone(), path),
                FileChoice::Cancelled => Action::CloseDialog,
                FileChoice::NoDialog => Action::Show(Dialog::ask_for_path(purpose.clone())),
            });
        }
    }

    /// Reads the recent matches, once a runner that is closing has written its last line.
    pub(in crate::ui) fn list_matches(&mut self) {
        let Some(library) = self.replays.library.clone().filter(|_| self.screen.table().is_none()) else { return };
        let (closing, platform) = (self.closing.clone(), self.desktop.platform.clone());
        self.jobs.listing = Some(Job::start(&self.desktop.platform, async move |_| {
            closing.finished().await;
            library.recent(&platform)
        }));
    }

    pub(in crate::ui) fn delete(&mut self, path: &Path) {
        if let Err(error) = Library::delete(self.desktop.platform.storage(), path) {
            self.toasts.add(&format!("cannot delete {}: {error}", path.display()));
        }
        self.list_matches();
    }

    /// The dialog holds the match and covers the screen, so what is saved is what was on show.
    pub(in crate::ui) fn choose_file(&mut self, purpose: FilePurpose) {
        let wait_for_answer = (self.desktop.choose_file)(&purpose);
        self.jobs.loading = None;
        self.jobs.choosing = Some(Job::start(&self.desktop.platform, async |_| wait_for_answer.await));
        self.set_dialog(Some(Dialog::Choosing(purpose)));
    }

    pub(in crate::ui) fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        let platform = self.desktop.platform.clone();
        let absolute = platform.storage().absolute(&path);
        match (purpose, self.screen.table()) {
            (FilePurpose::SaveField(_) | FilePurpose::SavePicture | FilePurpose::SaveAnimation, _)
                if is_replay(platform.storage(), &path) =>
            {
                self.toasts.add(&format!("nothing was saved: {} holds a match", path.display()))
            }
            (FilePurpose::Open, _) => {
                let options = self.import_options();
                self.load(async move |cancel| Imported::from_file(platform.storage(), &path, options, cancel));
            }
            (FilePurpose::Resume, _) => {
                let (replays, closing, sockets) =
                    (self.replays.clone(), self.closing.clone(), self.desktop.sockets.clone());
                self.load(async move |cancel| {
                    closing.finished().await;
                    Imported::to_resume(&path, &replays, &*sockets, cancel)
                });
            }
            (FilePurpose::SaveCopy(from), _) => {
                self.export(path, async move |to| copy_replay(platform.storage(), &from, to))
            }
            (FilePurpose::SaveEarlierMatch(log), _) => self.export_match(path, async move { Ok(*log) }),
            (FilePurpose::SaveField(format), Some(table)) => {
                let field = table.runner.copy_field();
                self.export(path, async move |to| {
                    let grid = field.await.map_err(io::Error::other)?;
                    save_field(platform.storage(), &grid, format, to)
                });
            }
            (FilePurpose::SaveReplay, Some(table)) => {
                let log = table.runner.copy_log();
                self.export_match(path, log);
            }
            (FilePurpose::SavePicture, Some(table)) => {
                let (field, log, generation) =
                    (table.runner.copy_field(), table.runner.copy_log(), table.view.generation);
                self.export(path, async move |to| {
                    let grid = field.await.map_err(io::Error::other)?;
                    save_picture(platform.storage(), log.await.map_err(io::Error::other)?, generation, &grid, to).await
                });
            }
            (FilePurpose::SaveAnimation, Some(_)) if self.jobs.filming.is_some() => {
                self.toasts.add("another animation is still being saved")
            }
            (FilePurpose::SaveAnimation, Some(table)) => {
                self.jobs.filming = Some(Filming::start(table.runner.copy_log(), absolute, &self.desktop.platform));
            }
            (_, None) => self.toasts.add(&format!("nothing was saved: {RUNNER_GONE}")),
        }
        if matches!(self.dialog, Some(Dialog::Choosing(_) | Dialog::Path { .. })) {
            self.set_dialog(None);
        }
    }

    fn export(&mut self, path: PathBuf, write: impl AsyncFnOnce(&Path) -> io::Result<()> + Send + 'static) {
        let path = self.desktop.platform.storage().absolute(&path);
        self.jobs
            .exports
            .push(Some(Job::start(&self.desktop.platform, async move |_| export_notice(&path, write(&path).await))));
    }

    fn export_match(
        &mut self,
        path: PathBuf,
        fetch: impl Future<Output = Result<MatchLog, FieldUnavailable>> + Send + 'static,
    ) {
        let (backlog, platform) = (self.closing.backlog.clone(), self.desktop.platform.clone());
        self.export(path, async move |to| {
            let log = fetch.await.map_err(io::Error::other)?;
            save_replay(platform.storage(), &log, to)?;
            backlog.note_copy(log);
            Ok(())
        });
    }

    pub(in crate::ui) fn copy(&mut self) {
        let Some(table) = self.screen.table().filter(|_| self.jobs.copying.is_none()) else { return };
        let field = table.runner.copy_field();
        let as_text = async move |_: &Cancel| {
            Ok((
                field_as_text(&field.await.map_err(|error| error.to_string())?).map_err(|error| error.to_string())?,
                "the field as RLE",
            ))
        };
        self.jobs.copying = Some(Job::start(&self.desktop.platform, as_text));
    }

    pub(in crate::ui) fn copy_replay(&mut self) {
        let Some(log) = self.screen.table().map(|table| table.runner.copy_log()) else { return };
        let as_text = async move |_: &Cancel| {
            Ok((
                replay_as_text(&log.await.map_err(|error| error.to_string())?).map_err(|error| error.to_string())?,
                "the replay: Ctrl+V in the game opens it",
            ))
        };
        self.jobs.copying = Some(Job::start(&self.desktop.platform, as_text));
    }

    pub(in crate::ui) fn paste(&mut self, text: String) {
        if self.screen.table().is_some_and(|table| table.view.phase.is_live()) {
            return self.toasts.add("end the match before pasting");
        }
        let options = self.import_options();
        self.load(async move |cancel| Imported::from_text(&text, options, cancel));
    }

    pub(in crate::ui) fn load(
        &mut self,
        work: impl AsyncFnOnce(&Cancel) -> Result<Imported, ImportError> + Send + 'static,
    ) {
        self.jobs.loading = Some(Job::start(&self.desktop.platform, work));
    }

    fn import_options(&self) -> ImportOptions {
        let view = self.screen.table().map(|table| &table.view);
        let placing = view.filter(|view| view.placing().is_some_and(|placing| placing.placement.is_some()));
        ImportOptions {
            settings: self.form.settings().unwrap_or_else(|| self.offered.clone()),
            choice: Default::default(),
            limits_sandbox: false,
            placing_on: placing.map(|view| view.settings.shape),
        }
    }

    pub(in crate::ui) fn receive(&mut self, Imported { content, notices, for_stamp_list }: Imported) {
        if let Some(opened) = for_stamp_list {
            self.stamps.note_opened(opened);
        }
        for notice in &notices {
            self.toasts.add(notice);
        }
        let is_linked = self.screen.table().is_some_and(|table| table.view.link.is_some());
        let has_mover = self.screen.table().and_then(|table| table.view.placing()?.mover).is_some();
        match content {
            Content::Stamp(stamp) if has_mover => self.apply(Action::Hold(Tool::Stamp(stamp))),
            Content::Stamp(_) => self.toasts.add("every cell has been placed: undo to make room for a stamp"),
            Content::Match(_) if is_linked => {
                self.toasts.add("leave this match before opening another: your rival is in it")
            }
            Content::Online(venue) => self.open_linked(*venue),
            Content::Match(source) => {
                self.score = Score::default();
                self.open_match(*source);
            }
        }
    }
}
