//! Adding a backup to the player's files.

use std::path::PathBuf;

use super::Gui;
use crate::platform::text::with_commas;
use crate::play::files::ProgressFile;
use crate::play::files::backup::{self, Restored};
use crate::ui::action::{Action, StampAction};
use crate::ui::options::PreferencesFile;
use crate::ui::settings::SettingsScreen;

impl Gui {
    pub(super) fn restore(&mut self, zip: PathBuf) {
        let Some(folder) = self.data_folder.clone() else {
            return self.notice("there is no data folder to import into");
        };
        if self.files.restoring.is_some() {
            return self.notice("another backup is still being imported");
        }
        self.files.restoring = Some(self.services.start_job(async move |platform, cancel| {
            let restored = backup::restore(platform.storage(), &zip, &folder, cancel).await;
            let name = zip.file_name().unwrap_or_default().display();
            restored.map_err(|cause| anyhow::anyhow!("cannot import {name}: {cause}"))
        }));
    }

    pub(super) fn follow_restoring(&mut self) {
        match self.services.toasts.result_of(&mut self.files.restoring) {
            None => return,
            Some(Ok(restored)) => self.take_in(restored),
            Some(Err(error)) => self.notice(&error.to_string()),
        }
        self.list_matches();
        self.apply(Action::Stamps(StampAction::List));
    }

    fn take_in(&mut self, restored: Restored) {
        let counts = [
            (restored.known, "here already"),
            (restored.left_out, "left out as not the game's"),
        ];
        let others = counts.into_iter().filter(|&(count, _)| count > 0);
        let others: String = others
            .map(|(count, fate)| format!(", {} {fate}", with_commas(count as u64)))
            .collect();
        let added = with_commas(restored.added as u64);
        self.notice(&format!(
            "imported. Matches, drawings and stamps: {added} added{others}"
        ));
        match restored.record.map(|text| ProgressFile::parse(&text)) {
            Some(Ok(theirs)) => self.learning.progress.change(|record| record.merge(theirs)),
            Some(Err(why)) => self.notice(&format!("its record is left out: it {why}")),
            None => {}
        }
        match restored
            .preferences
            .map(|text| PreferencesFile::merged_with(&text, &self.preferences))
        {
            Some(Ok(merged)) => {
                if merged.settings() != self.preferences.settings() {
                    let news = std::mem::take(&mut self.settings.news);
                    self.settings = SettingsScreen::new(merged.settings(), true, news);
                }
                self.preferences = merged;
            }
            Some(Err(why)) => self.notice(&format!("its preferences are left out: that file {why}")),
            None => {}
        }
    }
}
