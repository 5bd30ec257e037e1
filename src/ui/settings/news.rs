//! Telling the player of a back end that is passed over, and trying it again.

use egui::{Button, Ui};

use crate::drivers::{Drivers, PassedOver};
use crate::gpu::Backend;
use crate::platform::{Job, Platform};
use crate::ui::action::{Action, Actions};
use crate::ui::widgets::{banner, problem_with_button};

pub struct DriverNews {
    drivers: Drivers,
    pub passed_over: Vec<PassedOver>,
    /// It runs in a probe, so the window stays usable even if the driver hangs.
    trial: Option<Job<Result<(), PassedOver>>>,
    /// A back end has become usable, and the window has not chosen its device again since.
    pub wants_new_device: bool,
}

impl DriverNews {
    pub fn new(drivers: Drivers) -> Self {
        Self { passed_over: drivers.passed_over(), drivers, trial: None, wants_new_device: false }
    }

    pub fn refresh(&mut self) {
        self.passed_over = self.drivers.passed_over();
    }

    pub fn try_again(&mut self, backend: Backend, platform: &Platform) {
        let drivers = self.drivers.clone();
        self.trial = Some(Job::start(platform, async move |_| drivers.probe(backend, true)));
    }

    /// Gives a notice when a trial has failed.
    pub fn update(&mut self) -> Option<String> {
        let result = Job::take_finished(&mut self.trial)?;
        self.refresh();
        match result {
            Ok(Ok(())) => {
                self.wants_new_device = true;
                None
            }
            Ok(Err(PassedOver { backend, cause })) => Some(format!("{backend} still fails: its driver {cause}")),
            Err(fault) => Some(fault.to_string()),
        }
    }

    pub fn show(&self, ui: &mut Ui, actions: &mut Actions) {
        for failure in &self.passed_over {
            banner(ui, |ui| {
                let label = if self.trial.is_some() { "Trying…" } else { "Try it again" };
                let button = |ui: &mut Ui| ui.add_enabled(self.trial.is_none(), Button::new(label));
                actions.on(problem_with_button(ui, &failure.to_string(), button), Action::TryBackend(failure.backend));
            });
        }
    }
}
