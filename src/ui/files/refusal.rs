//! What is offered for a pattern whose rule or grid the game lacks.

use egui::Ui;

use crate::ui::action::{Action, Actions, FileAction};
use crate::ui::theme;
use crate::ui::widgets::sentence;

pub fn show_refusal(ui: &mut Ui, cause: &str, actions: &mut Actions) {
    ui.label(format!("{}.", sentence(cause)));
    ui.label(theme::muted(
        "Its cells can still be opened, without what the game lacks. They will not do what the pattern was made to do.",
    ));
    if ui.button("Open as cells only").clicked() {
        actions.add(Action::CloseDialog);
        actions.add(FileAction::OpenAsCells);
    }
}
