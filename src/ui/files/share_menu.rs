//! The Share menu of the result and the review.

use egui::{Popup, Response};

use crate::ui::action::Action;
use crate::ui::action::file_purpose::FilePurpose;
use crate::ui::match_screen::screen::TableScreen;

impl TableScreen<'_> {
    pub(in crate::ui) fn show_share_menu(&mut self, button: &Response) {
        Popup::menu(button).show(|ui| {
            ui.set_min_width(200.0);
            ui.spacing_mut().button_padding.x = 8.0;
            for (label, action) in [
                ("Copy the replay as text", Action::CopyReplay),
                ("Save the replay…", Action::Choose(FilePurpose::SaveReplay)),
                ("Save a picture…", Action::Choose(FilePurpose::SavePicture)),
                ("Save an animation…", Action::Choose(FilePurpose::SaveAnimation)),
            ] {
                if ui.button(label).clicked() {
                    self.actions.add(action);
                    ui.close();
                }
            }
        });
    }
}
