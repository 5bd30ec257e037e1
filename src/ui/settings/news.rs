//! What the first screen has to tell: a back end that is passed over, a panic, or a match that could not go on.

use std::path::Path;

use egui::{Button, Label, RichText, Ui};

use crate::engine::device::{Backend, PassedOver};
use crate::platform::Job;
use crate::platform::terminal::notice;
use crate::ui::action::{Action, Actions};
use crate::ui::report::PanicReport;
use crate::ui::services::Services;
use crate::ui::theme;
use crate::ui::widgets::{Toasts, banner, problem_with_button, sentence};

pub const COPY_REPORT_LABEL: &str = "Copy a report";

/// What the banners at the top of the first screen tell.
#[derive(Default)]
pub struct News {
    pub passed_over: Vec<PassedOver>,
    trial: Option<Job<Result<(), PassedOver>>>,
    /// Whether a back end has become usable since the window last chose its device.
    pub wants_new_device: bool,
    /// The words that say where the last run has left the report of a panic.
    pub panic: Option<String>,
    /// Why the last match could not go on.
    pub failure: Option<String>,
}

impl News {
    pub fn gather(services: &Services, data_folder: Option<&Path>) -> Self {
        let report = data_folder.map(PanicReport::in_folder);
        let news = report.filter(|report| report.take_news(services.platform.storage()));
        let panic = news.map(|PanicReport { path }| {
            format!(
                "the game met a fault last time, and left a report in {}",
                path.display()
            )
        });
        Self {
            passed_over: services.shell.passed_over(),
            panic: panic.inspect(|text| notice(text)),
            ..Self::default()
        }
    }

    /// Tells the news as notices, for a start that skips the first screen.
    pub fn tell(&mut self, toasts: &mut Toasts) {
        let passed_over = self.passed_over.iter().map(ToString::to_string);
        passed_over.chain(self.panic.take()).for_each(|text| toasts.add(&text));
    }

    pub fn try_again(&mut self, backend: Backend, services: &Services) {
        let answer = services.shell.try_backend(backend);
        self.trial = Some(Job::start(&services.platform, async |_| answer.await));
    }

    pub fn update(&mut self, services: &mut Services) {
        let Some(result) = services.toasts.result_of(&mut self.trial) else {
            return;
        };
        self.passed_over = services.shell.passed_over();
        match result {
            Ok(()) => self.wants_new_device = true,
            Err(PassedOver { backend, cause }) => services
                .toasts
                .add(&format!("{backend} still fails: its driver {cause}")),
        }
    }

    pub fn show(&self, ui: &mut Ui, actions: &mut Actions) {
        for failure in &self.passed_over {
            banner(ui, |ui| {
                let is_trying = self.trial.is_some();
                let button = Button::new(if is_trying { "Trying…" } else { "Try it again" });
                let again = problem_with_button(ui, &failure.to_string(), |ui: &mut Ui| {
                    ui.add_enabled(!is_trying, button)
                });
                actions.on(again, Action::TryBackend(failure.backend));
            });
        }
        if let Some(text) = &self.panic {
            banner(ui, |ui| {
                let copy = problem_with_button(ui, text, Button::new(COPY_REPORT_LABEL));
                actions.on(copy, Action::CopyReport);
            });
        }
        if let Some(failure) = &self.failure {
            banner(ui, |ui| {
                ui.add(Label::new(RichText::new(sentence(failure)).color(theme::WARNING)).wrap());
            });
        }
    }
}
