//! Asking for a file by name, on a desktop that has no file dialog.

use std::path::{Path, PathBuf};

use egui::{Button, Ui, vec2};

use crate::platform::Storage;
use crate::ui::action::{Actions, FileAction, FilePurpose};
use crate::ui::theme;
use crate::ui::widgets::{problem, text_line};

/// The dialog in which the player types a file's path.
pub struct PathDialog {
    pub purpose: FilePurpose,
    text: String,
    /// Whether it has yet to be given the keyboard.
    is_new: bool,
}

impl PathDialog {
    pub fn new(purpose: FilePurpose) -> Self {
        Self {
            text: purpose.writes().map(|kind| kind.suggested_name()).unwrap_or_default(),
            purpose,
            is_new: true,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, storage: &dyn Storage, actions: &mut Actions) {
        let Self { purpose, text, is_new } = self;
        let label = ui.label(theme::muted("Path of the file"));
        let entry = ui
            .add(text_line(ui, text).desired_width(f32::INFINITY).margin(vec2(8.0, 6.0)))
            .labelled_by(label.id);
        if std::mem::take(is_new) {
            entry.request_focus();
        }
        let mut path = PathBuf::from(text.trim().trim_matches('"'));
        if let Some(kind) = purpose.writes() {
            path = kind.complete(storage, path);
        }
        let is_saving = purpose.writes().is_some();
        let replaces = is_saving && storage.is_file(&path);
        let obstacle = obstacle(storage, &path, is_saving);
        let can_work = obstacle.is_none() && !path.as_os_str().is_empty();
        let has_entered = entry.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
        ui.horizontal(|ui| {
            let verb = match (is_saving, replaces) {
                (true, true) => "Replace",
                (true, false) => "Save",
                (false, _) => "Open",
            };
            let clicked = ui.add_enabled(can_work, Button::new(verb)).clicked();
            if let Some(warning) = obstacle.or(replaces.then_some("a file of that name is already there")) {
                problem(ui, warning);
            }
            // Enter is too easy a way to lose a file.
            if clicked || (has_entered && can_work && !replaces) {
                actions.add(FileAction::Chosen(purpose.clone(), path));
            } else if has_entered {
                entry.request_focus();
            }
        });
    }
}

/// Says why a path cannot work, if it cannot.
fn obstacle(storage: &dyn Storage, path: &Path, is_saving: bool) -> Option<&'static str> {
    let folder = path.parent()?;
    if storage.is_folder(path) {
        Some("that is a folder: add the name of a file")
    } else if !folder.as_os_str().is_empty() && !storage.is_folder(folder) {
        Some("there is no such folder")
    } else {
        (!is_saving && !storage.exists(path)).then_some("there is no such file")
    }
}
