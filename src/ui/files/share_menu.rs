//! The Share menu of the result and the review.

use egui::{Popup, Response};

use crate::ui::action::{Actions, FileAction, FilePurpose};

pub fn show_share_menu(button: &Response, actions: &mut Actions) {
    Popup::menu(button).show(|ui| {
        ui.set_min_width(200.0);
        ui.spacing_mut().button_padding.x = 8.0;
        for (label, action) in [
            ("Copy the replay as text", FileAction::CopyReplay),
            ("Save the replay…", FileAction::Choose(FilePurpose::SaveReplay)),
            ("Save a picture…", FileAction::Choose(FilePurpose::SavePicture)),
            ("Save an animation…", FileAction::Choose(FilePurpose::SaveAnimation)),
        ] {
            if ui.button(label).clicked() {
                actions.add(action);
                ui.close();
            }
        }
    });
}
