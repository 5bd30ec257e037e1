//! The first screen. It outlives the matches, so that the settings are still there when the player comes back.

mod backdrop;
mod card;
mod device_trial;
mod memory_check;
mod news;

use card::SettingsCard;
use device_trial::{DeviceTrial, Shortfall};
use memory_check::MemoryCheck;

use crate::game::{Preset, Settings};
use crate::ui::form::Form;
use crate::ui::options::Preferences;
use crate::ui::services::Services;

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
    device_trial: DeviceTrial,
    shortfall: Option<Shortfall>,
    memory_check: MemoryCheck,
}

impl SettingsScreen {
    pub fn new(offered: Settings, remembers_field: bool, news: News) -> Self {
        let mut form = Form::new(&offered);
        let size = offered.shape.size;
        if !remembers_field
            && Preset::ALL
                .into_iter()
                .any(|preset| preset.settings().shape.size == size)
        {
            form.size_from_preset = Some(size);
        }
        Self {
            form,
            offered,
            remembers_field,
            news,
            device_trial: DeviceTrial::default(),
            shortfall: None,
            memory_check: MemoryCheck::default(),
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

    /// Finds out whether the device is quick enough, and then whether the field fits its memory. The second question is
    /// asked of the form in a dialog, if there is one.
    pub fn try_device(&mut self, form_in_dialog: Option<&mut Form>, services: &Services) {
        let Some(gpu) = services.gpu() else { return };
        // Each trial takes memory, which would spoil the other's answer, so they never run together.
        if !self.memory_check.is_running() {
            self.shortfall = self
                .device_trial
                .shortfall(&self.form, services.engine, gpu, &services.platform);
        }
        if self.device_trial.is_running() {
            return;
        }
        let form = form_in_dialog.unwrap_or(&mut self.form);
        if self
            .memory_check
            .follow(form, services.engine, gpu, &services.closing, &services.platform)
        {
            // A quick CONTINUE may have met a refusal, which no longer applies.
            self.news.failure = None;
        }
    }

    pub fn show(&mut self, ui: &mut egui::Ui, context: SettingsContext<'_>) {
        let shortfall = if self.memory_check.is_running() {
            None
        } else {
            self.shortfall
        };
        SettingsCard {
            form: &mut self.form,
            news: &self.news,
            shortfall,
            context,
        }
        .show(ui);
    }

    /// Forgets what is shown only until the screen is left.
    pub fn leave(&mut self) {
        self.news.failure = None;
        self.news.panic = None;
        self.memory_check.forget();
    }

    pub fn release_device(&mut self) {
        self.device_trial = DeviceTrial::default();
        self.memory_check = MemoryCheck::default();
    }
}
