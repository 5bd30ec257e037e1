//! The player's own stamps: those opened since the start, and those kept in the folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use crate::game::Stamp;
use crate::platform::Job;
use crate::play::files::{NamedFile, NamedStamp, StampFolder};
use crate::ui::action::StampAction;
use crate::ui::services::Services;

/// The stamp in each file that has been read, or `None` for a file that is too large or cannot be read.
type Thumbnails = BTreeMap<PathBuf, Option<Stamp>>;

/// The stamps that the player has opened or kept, with their thumbnails.
#[derive(Default)]
pub struct MyStamps {
    /// The folder of kept stamps, or `None` where the platform has no data folder.
    pub shelf: Option<StampFolder>,
    /// The stamps that were opened since the start, the latest first.
    pub opened: Vec<NamedStamp>,
    pub kept: Vec<NamedFile>,
    listing: Option<Job<Vec<NamedFile>>>,
    pub thumbnails: Thumbnails,
    /// The files whose thumbnails the last frame lacked. Only the stamps that are on show get read.
    pub wanted_thumbnails: BTreeSet<PathBuf>,
    glancing: Option<Job<Thumbnails>>,
    pub search: String,
    /// The stamp whose Remove has been clicked once.
    pub removing: Option<PathBuf>,
}

impl MyStamps {
    pub fn note_opened(&mut self, opened: NamedStamp) {
        if self.opened.iter().all(|known| known.stamp != opened.stamp) {
            self.opened.insert(0, opened);
        }
    }

    pub fn update(&mut self) {
        if let Some(Ok(kept)) = Job::take_finished(&mut self.listing) {
            self.kept = kept;
            self.thumbnails.clear();
        }
        if let Some(Ok(thumbnails)) = Job::take_finished(&mut self.glancing) {
            self.thumbnails.extend(thumbnails);
        }
    }

    /// Reads the stamps that the last frame had no thumbnail for.
    pub fn fetch_thumbnails(&mut self, services: &Services) {
        let wanted = std::mem::take(&mut self.wanted_thumbnails);
        if self.glancing.is_none() && !wanted.is_empty() {
            self.glancing = Some(services.start_job(async move |platform, _| {
                let glance = |path: PathBuf| (path.clone(), StampFolder::glance_at(platform.storage(), &path));
                wanted.into_iter().map(glance).collect()
            }));
        }
    }

    /// Carries out an action on the folder, and lists it again.
    pub fn apply(&mut self, action: StampAction, services: &mut Services) {
        let Some(shelf) = self.shelf.clone() else {
            if !matches!(action, StampAction::List) {
                services.toasts.add("there is no data folder to keep stamps in");
            }
            return;
        };
        let platform = services.platform.clone();
        let storage = platform.storage();
        let done = match action {
            StampAction::List | StampAction::PickUp(_) => Ok(()),
            StampAction::Keep(kept) => shelf
                .keep(storage, &kept)
                .map(|()| self.opened.retain(|opened| opened.stamp != kept.stamp)),
            StampAction::Delete(path) => storage.remove(&path),
            StampAction::ShowFolder => shelf
                .folder(storage)
                .map(|folder| services.show_folder("stamps", folder)),
        };
        if let Err(error) = done {
            services
                .toasts
                .add(&format!("cannot change the stamps folder: {error}"));
        }
        self.listing = Some(services.start_job(async move |platform, _| shelf.list(platform.storage())));
    }
}
