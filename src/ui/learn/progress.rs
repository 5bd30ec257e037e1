//! The player's record, as this window knows it. The file is read and written away from the frames.

use crate::learn::{Achievement, Progress};
use crate::platform::{Job, Platform};
use crate::play::files::ProgressFile;
use crate::ui::services::Services;
use crate::ui::widgets::Toasts;

/// The record as the file now has it, and a notice if something went wrong.
type Merged = (Progress, Option<String>);

/// The player's record, which is kept in step with its file.
pub struct ProgressKeeper {
    pub record: Progress,
    /// The record's file. Without a data folder there is none, and the record lasts as long as the window.
    file: Option<ProgressFile>,
    platform: Platform,
    /// The jobs that merge the record with its file. They are never cancelled.
    merges: Vec<Option<Job<Merged>>>,
    has_failed: bool,
    /// Whether the file could be read, so that the record holds all that the player has done.
    is_known: bool,
}

impl ProgressKeeper {
    /// Reads the record at once, since the first screen must know whether this is a first launch.
    pub fn open(file: Option<ProgressFile>, services: &mut Services) -> Self {
        let (mut record, storage) = (Progress::default(), services.platform.storage());
        let notice = file.as_ref().and_then(|file| file.merge(storage, &mut record));
        if let Some(text) = &notice {
            services.toasts.add(text);
        }
        Self {
            is_known: file.is_some() && notice.is_none(),
            record,
            file,
            platform: services.platform.clone(),
            merges: Vec::new(),
            has_failed: false,
        }
    }

    /// Whether the first screen points to the lessons.
    pub fn is_newcomer(&self) -> bool {
        self.is_known && !self.record.introduced
    }

    /// Saves the record, and takes in what other windows have saved.
    pub fn exchange(&mut self) {
        let Some(file) = self.file.clone() else { return };
        let (mut record, platform) = (self.record.clone(), self.platform.clone());
        self.merges.push(Some(Job::start(&self.platform, async move |_| {
            let notice = file.merge(platform.storage(), &mut record);
            (record, notice)
        })));
    }

    pub fn enter(&mut self, achievement: Achievement) {
        if !self.record.holds(&achievement) {
            self.change(|record| record.enter(achievement));
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Progress)) {
        let before = self.record.clone();
        change(&mut self.record);
        if self.record != before {
            self.exchange();
        }
    }

    /// Takes in the merges that have finished.
    pub fn update(&mut self, toasts: &mut Toasts) {
        for merged in self.merges.iter_mut().filter_map(Job::take_finished) {
            let (record, notice) = merged.unwrap_or_else(|fault| (Progress::default(), Some(fault.to_string())));
            self.record.merge(record);
            self.has_failed = notice.is_some();
            if let Some(text) = notice {
                toasts.add(&text);
            }
        }
        self.merges.retain(Option::is_some);
    }

    /// Waits until the record is saved, and tries once more if the last save went wrong.
    #[cfg(feature = "desktop")]
    pub async fn wait_until_saved(&mut self) {
        if std::mem::take(&mut self.has_failed) {
            self.exchange();
        }
        for merge in self.merges.drain(..).flatten() {
            if let Ok((_, Some(notice))) = merge.finished().await {
                crate::platform::terminal::notice(notice);
            }
        }
    }
}
