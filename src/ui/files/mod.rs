//! Opening, saving and listing files. All of it is done by jobs, away from the frames.

mod exports;
mod filming;
mod imports;
mod my_stamps;
mod path_dialog;
mod recent;
mod share_menu;

use crate::platform::Job;
use crate::play::files::backup::Restored;
use crate::ui::action::{Action, DialogKind, FileAction, FilePurpose};
use crate::ui::services::Services;
use crate::ui::shell::FileChoice;

pub use exports::Exports;
pub use imports::{Imports, PatternSource, show_refusal};
pub use my_stamps::MyStamps;
pub use path_dialog::PathDialog;
pub use recent::{RecentMatches, describe_match};
pub use share_menu::{show_long_link, show_paste_button, show_share_menu};

/// All the work on files that a window has in hand.
#[derive(Default)]
pub struct Files {
    pub imports: Imports,
    pub exports: Exports,
    pub recent: RecentMatches,
    pub stamps: MyStamps,
    /// The job that adds a backup to the player's files. It goes on whatever screen is left.
    pub restoring: Option<Job<anyhow::Result<Restored>>>,
    /// The job that waits for the shell's file dialog.
    choosing: Option<Job<Action>>,
}

impl Files {
    /// Opens the shell's file dialog.
    pub fn choose(&mut self, purpose: FilePurpose, services: &Services) {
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
            None if self.restoring.is_some() => Some("Importing…".into()),
            None => self.exports.is_busy().then(|| "Writing…".into()),
        }
    }

    /// Gives what follows from the answer of the shell's file dialog, once it has come.
    pub fn take_choice(&mut self) -> Option<Action> {
        Some(Job::take_finished(&mut self.choosing)?.unwrap_or(Action::CloseDialog))
    }
}
