//! The computer's offer to resign, and the two answers to it.

use egui::{Align2, Area, Button, Id, Key, Ui, vec2};

use crate::life::Player;
use crate::play::{Request, View};
use crate::ui::action::Actions;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::theme;
use crate::ui::widgets::main_button;

const WIDTH: f32 = 300.0;

pub fn show_resignation(ui: &Ui, by: Player, actions: &mut Actions) {
    Area::new(Id::unique("resignation"))
        .anchor(Align2::CENTER_CENTER, [0.0, -40.0])
        .show(ui.ctx(), |ui| {
            theme::card(ui.ctx()).show(ui, |ui| {
                ui.set_width(WIDTH);
                ui.label(theme::strong(format!("{by} resigns"), theme::LARGE).color(theme::colour(by)));
                ui.label(theme::muted(
                    "It has held under a tenth of the live cells for 60 generations.",
                ));
                ui.horizontal(|ui| {
                    actions.on(
                        main_button(ui, "TAKE THE WIN", vec2(180.0, 36.0)),
                        Request::AcceptResignation,
                    );
                    let play_on = ui.add_sized([ui.available_width(), 36.0], Button::new("Play on"));
                    actions.on(play_on, Request::DeclineResignation);
                });
            });
        });
}

/// Gives the meaning of a key that answers an offer to resign, or `None` for any other.
pub fn resignation_key(key: &KeyPress, view: &View) -> Option<Meaning> {
    let offer = view.resignation?;
    match key.symbol? {
        Key::Enter => Some(key.once(Request::AcceptResignation)),
        Key::Escape | Key::Space if offer.awaits_answer => Some(key.once(Request::DeclineResignation)),
        _ => None,
    }
}
