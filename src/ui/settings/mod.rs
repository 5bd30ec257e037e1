//! The first screen. It outlives the matches, so that the settings are still there when the player comes back.

mod backdrop;
mod card;
mod device_checks;
mod news;

use device_checks::DeviceChecks;

use crate::game::{Preset, Settings};
use crate::ui::form::Form;
use crate::ui::options::Preferences;

pub use backdrop::{pace_backdrop, start_backdrop};
pub use card::SettingsContext;
pub use news::{COPY_REPORT_LABEL, News};

/// The first screen: the form, its news, and the checks of the device behind it.
pub struct SettingsScreen {
    pub form: Form,
    /// What the form held when it was last filled in or accepted.
    offered: Settings,
    remembers_field: bool,
    pub news: News,
    pub checks: DeviceChecks,
}

impl SettingsScreen {
    pub fn new(offered: Settings, remembers_field: bool, news: News) -> Self {
        let mut form = Form::new(&offered);
        let mut sizes = Preset::ALL.into_iter().map(|preset| preset.settings().shape.size);
        form.size_from_preset = sizes.find(|&size| !remembers_field && size == offered.shape.size);
        Self {
            form,
            offered,
            remembers_field,
            news,
            checks: DeviceChecks::default(),
        }
    }

    /// Gives the settings in the form or, while those cannot work, the last that could.
    pub fn usable_settings(&self) -> Settings {
        self.form.settings().unwrap_or_else(|| self.offered.clone())
    }

    /// Gives the settings for a new match, if they can work, and remembers what the player has changed in them.
    pub fn accept(&mut self, preferences: &mut Preferences) -> Option<Settings> {
        let chosen = self.form.settings()?;
        preferences.remember(&self.offered, &chosen, self.remembers_field);
        self.offered = chosen.clone();
        Some(chosen)
    }

    /// Forgets what is shown only until the screen is left.
    pub fn leave(&mut self) {
        self.news.failure = None;
        self.news.panic = None;
        self.checks.asked = None;
    }
}
