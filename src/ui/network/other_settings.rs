//! Changing the settings between two matches: the host's form, and the guest's answer.

use egui::{Ui, vec2};

use super::card::show_card;
use super::offer::show_settings;
use crate::game::Settings;
use crate::play::LinkRequest;
use crate::ui::action::{Action, Actions};
use crate::ui::form::Form;
use crate::ui::widgets::{add_for_finger, main_button, main_button_if};

const BUTTON_HEIGHT: f32 = 40.0;

/// Shows the body of the host's dialog.
pub fn show_other_settings(ui: &mut Ui, form: &mut Form, is_calm: bool, actions: &mut Actions) {
    form.show_field(ui);
    form.show_options(ui);
    form.show_clock(ui);
    form.show_more(ui, is_calm, None::<fn(&mut Ui)>);
    ui.add_space(4.0);
    let settings = form.settings();
    let propose = main_button_if(
        ui,
        "PROPOSE",
        vec2(ui.available_width(), BUTTON_HEIGHT),
        settings.is_some(),
    );
    if let Some(settings) = settings.filter(|_| propose.clicked()) {
        actions.add(Action::CloseDialog);
        actions.add(LinkRequest::OtherSettings(Box::new(settings)));
    }
}

/// Shows a guest what the host proposes, and says whether they have put that aside.
pub fn show_proposed_settings(ui: &Ui, host: &str, settings: &Settings, actions: &mut Actions) -> bool {
    let mut is_put_aside = false;
    show_card(ui, "other settings", &format!("{host} proposes other settings"), |ui| {
        show_settings(ui, settings);
        ui.horizontal(|ui| {
            let accept = main_button(ui, "ACCEPT", vec2(ui.available_width() - 128.0, BUTTON_HEIGHT));
            actions.on(accept, LinkRequest::OtherSettings(Box::new(settings.clone())));
            is_put_aside = add_for_finger(ui, [120.0, BUTTON_HEIGHT], egui::Button::new("Not now")).clicked();
        });
    });
    is_put_aside
}
