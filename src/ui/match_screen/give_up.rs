//! What is asked where a match cannot simply be ended or left.

use egui::{Button, Ui};

use crate::game::Act;
use crate::play::{LinkRequest, Request};
use crate::ui::action::{Action, Actions};
use crate::ui::theme;

fn show_choice(ui: &mut Ui, label: &str, effect: &str, action: Option<Action>, actions: &mut Actions) {
    ui.horizontal(|ui| {
        if ui.add_sized([130.0, 32.0], Button::new(label)).clicked() {
            actions.add(Action::CloseDialog);
            actions.0.extend(action);
        }
        ui.add(egui::Label::new(theme::muted(effect)).wrap());
    });
}

pub fn show_give_up(ui: &mut Ui, may_offer_count: bool, may_halt: bool, actions: &mut Actions) {
    show_choice(ui, "Resign", "Your rival wins.", Some(Act::Resign.into()), actions);
    if may_offer_count {
        let offer = Request::Link(LinkRequest::OfferCount).into();
        show_choice(
            ui,
            "Offer a count",
            "The field stops. If your rival agrees, more cells win.",
            Some(offer),
            actions,
        );
    }
    if may_halt {
        let halt = Request::Link(LinkRequest::Halt).into();
        show_choice(ui, "Stop waiting", "The result stays unconfirmed.", Some(halt), actions);
    }
    let effect = if may_offer_count {
        "The match has not stopped."
    } else {
        ""
    };
    show_choice(ui, "Play on", effect, None, actions);
}

pub fn show_leave(ui: &mut Ui, has_begun: bool, actions: &mut Actions) {
    let effect = if has_begun {
        "Your rival waits a minute for you to resume. Then the result is unconfirmed."
    } else {
        "Nothing is scored, and you can resume it."
    };
    show_choice(ui, "Leave now", effect, Some(Action::LeaveRival), actions);
    show_choice(ui, "Stay", "", None, actions);
}
