//! Opening, saving and listing files. All of it is done by jobs, away from the frames.

mod exports;
mod filming;
mod imports;
mod my_stamps;
mod path_dialog;
mod recent;
mod refusal;
mod share_menu;

use crate::game::Settings;
use crate::platform::Job;
use crate::play::files::StampFolder;
use crate::ui::action::{Action, DialogKind, FileAction, FilePurpose};
use crate::ui::live_field::LiveField;
use crate::ui::services::Services;
use crate::ui::shell::FileChoice;

pub use exports::Exports;
pub use imports::Imports;
use imports::purpose_beside;
pub use my_stamps::MyStamps;
pub use path_dialog::PathDialog;
pub use recent::{RecentMatches, describe_match};
pub use refusal::show_refusal;
pub use share_menu::{show_long_link, show_share_menu};

/// All the work on files that a window has in hand.
pub struct Files {
    pub imports: Imports,
    pub exports: Exports,
    pub recent: RecentMatches,
    pub stamps: MyStamps,
    /// The job that waits for the shell's file dialog.
    choosing: Option<Job<Action>>,
}

impl Files {
    pub fn new(stamps: Option<StampFolder>) -> Self {
        Self {
            imports: Imports::default(),
            exports: Exports::default(),
            recent: RecentMatches::default(),
            stamps: MyStamps::new(stamps),
            choosing: None,
        }
    }

    /// Carries out an action. `on_show` is the match on show, and `settings` are for a pattern that becomes a field of
    /// its own.
    pub fn apply(
        &mut self,
        action: FileAction,
        on_show: Option<&LiveField>,
        settings: Settings,
        services: &mut Services,
    ) {
        let view = on_show.map(|live| &*live.view);
        match action {
            FileAction::CopyField if let Some(live) = on_show => self.exports.copy_field(live, services),
            FileAction::CopyReplay if let Some(live) = on_show => self.exports.copy_replay(live, services),
            FileAction::CopyLink(site) if let Some(live) = on_show => self.exports.copy_link(site, live, services),
            FileAction::CopyField | FileAction::CopyReplay | FileAction::CopyLink(_) => {}
            FileAction::Paste(_) if view.is_some_and(|view| view.phase.is_live()) => {
                services.toasts.add("end the match before pasting")
            }
            FileAction::Paste(text) => self.imports.paste(text, purpose_beside(view), settings, services),
            FileAction::OpenAsCells => self.imports.open_as_cells(services),
            FileAction::Choose(purpose) => self.choose(purpose, services),
            FileAction::Chosen(FilePurpose::Open, path) => {
                self.imports.open(path, purpose_beside(view), settings, services)
            }
            FileAction::Chosen(FilePurpose::Resume, path) => self.imports.resume(path, services),
            FileAction::Chosen(purpose, path) => self.exports.save(purpose, &path, on_show, services),
            FileAction::Delete(path) => self.recent.delete(&path, services),
        }
    }

    fn choose(&mut self, purpose: FilePurpose, services: &Services) {
        let answer = services.shell.choose_file(&purpose);
        self.imports.cancel();
        self.choosing = Some(Job::start(&services.platform, async |_| match answer.await {
            FileChoice::File(path) => FileAction::Chosen(purpose, path).into(),
            FileChoice::Cancelled => Action::CloseDialog,
            FileChoice::NoDialog => Action::Show(DialogKind::Path(purpose)),
        }));
    }

    /// Says what is being read or written, if anything is.
    pub fn work(&self) -> Option<String> {
        match self.imports.progress() {
            Some(bytes) => Some(format!("Reading… {} MB", bytes / 1_000_000)),
            None => self.exports.is_busy().then(|| "Writing…".into()),
        }
    }

    /// Gives what follows from the answer of the shell's file dialog, once it has come.
    pub fn take_choice(&mut self) -> Option<Action> {
        Some(Job::take_finished(&mut self.choosing)?.unwrap_or(Action::CloseDialog))
    }
}
