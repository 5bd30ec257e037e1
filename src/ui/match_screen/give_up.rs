//! What Esc asks where it cannot simply end the match.

use egui::{Button, Ui};

use crate::game::Act;
use crate::play::{LinkRequest, Request};
use crate::ui::action::{Action, Actions};
use crate::ui::theme;

pub fn show_give_up(ui: &mut Ui, may_offer_count: bool, actions: &mut Actions) {
    let mut choice = |label: &str, effect: &str, action: Option<Action>| {
        ui.horizontal(|ui| {
            if ui.add_sized([130.0, 32.0], Button::new(label)).clicked() {
                actions.add(Action::CloseDialog);
                actions.0.extend(action);
            }
            ui.add(egui::Label::new(theme::muted(effect)).wrap());
        });
    };
    choice("Resign", "Your rival wins.", Some(Act::Resign.into()));
    if may_offer_count {
        let offer = Request::Link(LinkRequest::OfferCount);
        choice(
            "Offer a count",
            "If your rival agrees, more cells win.",
            Some(offer.into()),
        );
    }
    choice(
        "Play on",
        if may_offer_count {
            "The match has not stopped."
        } else {
            ""
        },
        None,
    );
}
