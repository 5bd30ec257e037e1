//! The Share menu of the result and the review, and the way back in for what was shared.

use egui::{Response, Ui};

use crate::play::files::TooLongForLink;
use crate::ui::action::{Actions, FileAction, FilePurpose};
use crate::ui::errand::Errand;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{main_button, sentence, show_popup};

pub fn show_share_menu(button: &Response, actions: &mut Actions) {
    show_popup(button, |ui| {
        ui.set_min_width(200.0);
        ui.spacing_mut().button_padding.x = 8.0;
        let site = Surroundings::of(ui.ctx()).site;
        let link = site.map(|site| ("Copy a link to the replay", FileAction::CopyLink(site)));
        for (label, action) in link.into_iter().chain([
            ("Copy the replay as text", FileAction::CopyReplay),
            ("Save the replay…", FileAction::Choose(FilePurpose::SaveReplay)),
            ("Save a picture…", FileAction::Choose(FilePurpose::SavePicture)),
            ("Save an animation…", FileAction::Choose(FilePurpose::SaveAnimation)),
        ]) {
            actions.on(ui.button(label), action);
        }
    });
}

pub fn show_long_link(ui: &mut Ui, actions: &mut Actions) {
    ui.label(sentence(&format!("{TooLongForLink}. Send it as a file instead.")));
    let save = main_button(ui, "Save the replay…", egui::vec2(ui.available_width(), 36.0));
    actions.on(save, FileAction::Choose(FilePurpose::SaveReplay));
}

/// Offers a box to paste into, on a page that may have no keys.
pub fn show_paste_button(ui: &mut Ui) {
    let surroundings = Surroundings::of(ui.ctx());
    if surroundings.is_page && surroundings.is_touch && Errand::Paste.clicked_on(&ui.button("Paste…")) {
        // The page does the rest, so there is no action that would close the menu.
        egui::Popup::close_all(ui.ctx());
    }
}
