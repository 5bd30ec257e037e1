//! A list of any length whose entries can be deleted.

use std::path::{Path, PathBuf};

use egui::{Button, Rect, RichText, Ui, UiBuilder, vec2};

use crate::ui::theme;

/// Shows rows that are all as high as the first, inside a scroll area. Only those in view or next to it cost any time.
pub fn show_long_list<T>(ui: &mut Ui, entries: &[T], mut show_row: impl FnMut(&mut Ui, &T)) {
    let mut pitch = None;
    for (index, entry) in entries.iter().enumerate() {
        let top = ui.cursor().min;
        let is_far = |&pitch: &f32| {
            let row = Rect::from_min_size(top, vec2(ui.available_width(), pitch));
            !ui.is_rect_visible(row.expand(2.0 * pitch))
        };
        match pitch.filter(is_far) {
            Some(pitch) => ui.add_space(pitch),
            None => {
                let row = UiBuilder::new().scope_id(ui.scope_id().with(index));
                ui.scope_builder(row, |ui| show_row(ui, entry));
                pitch.get_or_insert(ui.cursor().min.y - top.y);
            }
        }
    }
}

/// The Delete buttons of a list of files. Deleting takes two clicks, in two places.
#[derive(Default)]
pub struct Deleting(Option<PathBuf>);

impl Deleting {
    /// Whether this file's Delete has been clicked once.
    pub fn is_asking_about(&self, path: &Path) -> bool {
        self.0.as_deref() == Some(path)
    }

    /// Shows one file's buttons from right to left, and says whether it is to be deleted now.
    pub fn show(&mut self, ui: &mut Ui, path: &Path) -> bool {
        if !self.is_asking_about(path) {
            if ui.button("Delete").clicked() {
                self.0 = Some(path.into());
            }
            return false;
        }
        // "Keep" takes the place of "Delete", so that a double click deletes nothing.
        let keep = ui.add(Button::new("Keep").min_size([66.0, 0.0].into()));
        let delete = ui.button(RichText::new("Delete for good").color(theme::WARNING));
        self.0.take_if(|_| keep.clicked() || delete.clicked());
        delete.clicked()
    }
}
