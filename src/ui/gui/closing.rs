//! What closing the window asks when it would lose something.

use egui::Ui;

use super::{Exit, Gui};
use crate::platform::terminal::notice;
use crate::play::{EndangeredMatch, RETRY_INTERVAL, Saving};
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

impl Gui {
    pub(super) fn close_anyway(&mut self) {
        if self.files.exports.filming.take().is_some() {
            notice("the animation was not finished, so it is not saved");
        }
        self.exit = Exit::Decided;
    }

    pub(super) fn at_stake(&self, counts_match_on_show: bool) -> AtStake {
        AtStake {
            match_on_show: self.saving_failure().filter(|_| counts_match_on_show),
            earlier_matches: self.services.closing.backlog.endangered(),
            sketch: self.services.sketches.failure(),
            has_unfinished_animation: self.files.exports.filming.is_some(),
        }
    }

    pub(super) fn saving_failure(&self) -> Option<String> {
        match &self.screen.match_view()?.saving {
            Saving::Failing(cause) => Some(cause.clone()),
            Saving::Unneeded | Saving::SavedAt(_) => None,
        }
    }
}
