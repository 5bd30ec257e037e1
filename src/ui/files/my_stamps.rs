//! The player's own stamps: those opened since the start, and those kept in the folder.

use std::path::PathBuf;

use crate::platform::Job;
use crate::play::files::{Imported, NamedStamp, StampFile, StampFolder};
use crate::ui::Gui;

pub enum StampAction {
    /// Looks for files that were put in the folder meanwhile.
    List,
    Keep(NamedStamp),
    PickUp(PathBuf),
    Delete(PathBuf),
    ShowFolder,
}

#[derive(Default)]
pub struct MyStamps {
    /// `None` where the platform has no data folder.
    shelf: Option<StampFolder>,
    /// The latest first.
    pub opened: Vec<NamedStamp>,
    pub kept: Vec<StampFile>,
    listing: Option<Job<Vec<StampFile>>>,
    pub search: String,
    /// Its Remove has been clicked once.
    pub removing: Option<PathBuf>,
}

impl MyStamps {
    pub fn new(shelf: Option<StampFolder>) -> Self {
        Self { shelf, ..Self::default() }
    }

    pub fn note_opened(&mut self, opened: NamedStamp) {
        if self.opened.iter().all(|known| known.stamp != opened.stamp) {
            self.opened.insert(0, opened);
        }
    }

    pub fn update(&mut self) {
        if let Some(Ok(kept)) = Job::take_finished(&mut self.listing) {
            self.kept = kept;
        }
    }
}

impl Gui {
    pub(in crate::ui) fn apply_to_stamps(&mut self, action: StampAction) {
        let Some(shelf) = self.stamps.shelf.clone() else {
            if !matches!(action, StampAction::List) {
                self.toasts.add("there is no data folder to keep stamps in");
            }
            return;
        };
        let platform = self.desktop.platform.clone();
        let done = match action {
            StampAction::List => Ok(()),
            StampAction::Keep(kept) => shelf
                .keep(platform.storage(), &kept)
                .map(|()| self.stamps.opened.retain(|opened| opened.stamp != kept.stamp)),
            StampAction::Delete(path) => platform.storage().remove(&path),
            StampAction::PickUp(path) => {
                if let Some(field) = self.screen.table().map(|table| table.view.settings.shape) {
                    self.load(async move |cancel| Imported::from_shelf(platform.storage(), &path, field, cancel));
                }
                return;
            }
            StampAction::ShowFolder => shelf.folder(platform.storage()).map(|folder| {
                (self.desktop.show_folder)(folder);
                self.toasts.add(&format!("your stamps are in {}", folder.display()));
            }),
        };
        if let Err(error) = done {
            self.toasts.add(&format!("cannot change the stamps folder: {error}"));
        }
        self.stamps.listing = Some(Job::start(&self.desktop.platform, async move |_| shelf.list(platform.storage())));
    }
}
