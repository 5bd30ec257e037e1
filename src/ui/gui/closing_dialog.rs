//! What closing the window asks when it would lose something.

use egui::Ui;

use crate::play::{EndangeredMatch, RETRY_INTERVAL};
use crate::ui::action::{Action, Actions, FileAction, FilePurpose};
use crate::ui::widgets::problem;

/// What closing the window now would lose.
pub struct AtStake {
    /// Why the match on show cannot be saved, if it cannot.
    pub match_on_show: Option<String>,
    pub earlier_matches: Vec<EndangeredMatch>,
    /// Why some of the sandbox's work cannot be saved, if it cannot.
    pub sketch: Option<String>,
    pub has_unfinished_animation: bool,
}

impl AtStake {
    pub fn is_nothing(&self) -> bool {
        self.match_on_show.is_none()
            && self.earlier_matches.is_empty()
            && self.sketch.is_none()
            && !self.has_unfinished_animation
    }

    pub fn show(&self, ui: &mut Ui, actions: &mut Actions) {
        // The stores are tried again meanwhile, and one may take its match.
        ui.request_repaint_after(RETRY_INTERVAL);
        if let Some(cause) = &self.match_on_show {
            ui.label("This match could not be saved.");
            problem(ui, cause);
            actions.on(
                ui.button("Save it elsewhere…"),
                FileAction::Choose(FilePurpose::SaveReplay),
            );
            ui.separator();
        }
        for EndangeredMatch { log, cause } in &self.earlier_matches {
            ui.label(format!(
                "An earlier match on a field of {} could not be saved.",
                log.settings().shape.size
            ));
            problem(ui, cause);
            if ui.button("Save it elsewhere…").clicked() {
                actions.add(FileAction::Choose(FilePurpose::SaveEarlierMatch(Box::new(log.clone()))));
            }
            ui.separator();
        }
        if let Some(cause) = &self.sketch {
            ui.label("Your work in the sandbox could not be saved. Its menu can save it elsewhere, as RLE.");
            problem(ui, cause);
            ui.separator();
        }
        if self.has_unfinished_animation {
            ui.label("The animation is still being saved. The window closes as soon as everything is done.");
            ui.separator();
        }
        actions.on(ui.button("Close without saving"), Action::CloseWindow);
    }
}
