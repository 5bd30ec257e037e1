//! Asking for a file by name, on a desktop that has no file dialog.

use std::path::PathBuf;

use egui::{Button, TextEdit, Ui, vec2};

use crate::ui::action::{Action, Actions};
use crate::ui::files::FilePurpose;
use crate::ui::theme;
use crate::ui::widgets::problem;

pub fn show(ui: &mut Ui, purpose: &FilePurpose, text: &mut String, is_new: bool, actions: &mut Actions) {
    let label = ui.label(theme::muted("Path of the file"));
    let entry =
        ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0))).labelled_by(label.id);
    if is_new {
        entry.request_focus();
    }
    let path = PathBuf::from(text.trim().trim_matches('"'));
    let is_saving = purpose.suggested_name().is_some();
    let replaces = is_saving && path.is_file();
    ui.horizontal(|ui| {
        let verb = if replaces {
            "Replace"
        } else if is_saving {
            "Save"
        } else {
            "Open"
        };
        let clicked = ui.add_enabled(!path.as_os_str().is_empty(), Button::new(verb)).clicked();
        // Enter is too easy a way to lose a file.
        let entered = entry.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) && !replaces;
        if replaces {
            problem(ui, "a file of that name is already there");
        }
        if clicked || entered {
            actions.add(Action::CloseDialog);
            actions.add(Action::Chosen(purpose.clone(), path));
        }
    });
}
