//! What closing the window asks when it would lose something.

use egui::Ui;

use super::closing::AtStake;
use crate::play::{EndangeredMatch, RETRY_INTERVAL};
use crate::ui::action::file_purpose::FilePurpose;
use crate::ui::action::{Action, Actions};
use crate::ui::widgets::problem;

pub fn show(ui: &mut Ui, at_stake: &AtStake, actions: &mut Actions) {
    // The stores are tried again meanwhile, and one may take its match.
    ui.request_repaint_after(RETRY_INTERVAL);
    if let Some(cause) = &at_stake.match_on_show {
        ui.label("This match could not be saved.");
        problem(ui, cause);
        actions.on(ui.button("Save it elsewhere…"), Action::Choose(FilePurpose::SaveReplay));
        ui.separator();
    }
    for EndangeredMatch { log, cause } in &at_stake.earlier_matches {
        ui.label(format!("An earlier match on a field of {} could not be saved.", log.settings().shape.size));
        problem(ui, cause);
        if ui.button("Save it elsewhere…").clicked() {
            actions.add(Action::Choose(FilePurpose::SaveEarlierMatch(Box::new(log.clone()))));
        }
        ui.separator();
    }
    if at_stake.has_unfinished_animation {
        ui.label("The animation is still being saved. The window closes as soon as everything is done.");
        ui.separator();
    }
    actions.on(ui.button("Close without saving"), Action::CloseWindow);
}
