//! The host's invite: as a link with its QR code, or as an address and a code.

use egui::{Button, Label, Ui, vec2};

use super::card::{show_card, show_note};
use crate::net::{Address, Invite, Reach, USUAL_PORT};
use crate::play::{Invitation, LinkState, LinkView};
use crate::ui::action::{Action, Actions};
use crate::ui::errand::Errand;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{QrCode, add_for_finger, main_button, problem};

const QR_SIDE: f32 = 200.0;

/// Gives the link that leads to an invite. A page cannot call a local address, so only a game on the internet gets a
/// link.
fn link_to(ctx: &egui::Context, invite: &Invite) -> Option<String> {
    let site = Surroundings::of(ctx)
        .site
        .filter(|_| invite.address.reach() == Reach::Internet)?;
    Some(site.link_to_game(invite))
}

/// Copies what the host passes on: the link if there is one, and else the invite itself.
pub fn copy_invite(ui: &Ui, invite: &Invite, actions: &mut Actions) {
    let text = link_to(ui.ctx(), invite).unwrap_or_else(|| invite.to_string());
    ui.ctx().copy_text(text);
    actions.add(Action::Notice("copied the invite".into()));
}

/// Shows the invite while the host waits for a guest. `qr_code` is the last one that was made.
pub fn show_invite_card(ui: &Ui, link: &LinkView, qr_code: &mut Option<QrCode>, actions: &mut Actions) {
    let Some(invitation) = &link.invitation else { return };
    show_card(ui, "invite", "Waiting for your guest", |ui| {
        match &invitation.invite.address {
            Address::Local(_) => show_local(ui, invitation),
            Address::Internet(_, relay) => {
                show_link(ui, &invitation.invite, qr_code);
                let relay = relay.name();
                let note = format!("Your guest calls through the relay {relay}, which cannot read the game.");
                show_note(ui, &note);
            }
        }
        if link.has_lost_relay {
            problem(ui, LinkView::LOST_RELAY);
        }
        if link.state == LinkState::GuestWasUnable {
            let cause = "a guest came, but their device cannot hold this field: leave, and host a smaller one";
            problem(ui, cause);
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let size = |ui: &Ui, beside: f32| vec2(ui.available_width() - beside, 36.0);
            let to_share = link_to(ui.ctx(), &invitation.invite).filter(|_| Surroundings::of(ui.ctx()).can_share);
            let copy = if let Some(link) = to_share {
                Errand::Share(link).mark(&main_button(ui, "SEND", size(ui, 196.0)));
                add_for_finger(ui, [80.0, 36.0], Button::new("Copy"))
            } else {
                main_button(ui, "COPY THE INVITE", size(ui, 108.0))
            };
            if Errand::Copy.clicked_on(&copy) {
                copy_invite(ui, &invitation.invite, actions);
            }
            actions.on(
                add_for_finger(ui, [100.0, 36.0], Button::new("Leave")),
                Action::ToSettings,
            );
        });
    });
}

fn show_link(ui: &mut Ui, invite: &Invite, qr_code: &mut Option<QrCode>) {
    let Some(link) = link_to(ui.ctx(), invite) else {
        ui.label(theme::muted(
            "Send this invite. Your guest pastes it into the game, and so can spectators.",
        ));
        return show_on_plate(ui, &invite.to_string(), theme::SMALL);
    };
    if qr_code.as_ref().is_none_or(|code| code.text != link) {
        *qr_code = QrCode::of(link.clone());
    }
    ui.label(theme::muted(
        "Send this link, or let a phone scan it. It lets spectators in too.",
    ));
    let contents = |ui: &mut Ui| {
        if let Some(code) = qr_code {
            code.show(ui, QR_SIDE);
        }
        ui.vertical(|ui| show_on_plate(ui, &link, theme::SMALL));
    };
    if theme::is_narrow(ui.ctx()) {
        ui.vertical_centered(contents);
    } else {
        ui.horizontal_top(contents);
    }
}

fn show_on_plate(ui: &mut Ui, text: &str, size: f32) {
    let plate = egui::Frame::new()
        .fill(theme::BACKGROUND)
        .corner_radius(8)
        .inner_margin(12);
    plate.show(ui, |ui| {
        let mut job = egui::text::LayoutJob::simple(text.into(), theme::bold(size), theme::TEXT, ui.available_width());
        job.wrap.break_anywhere = true;
        ui.vertical_centered(|ui| ui.add(Label::new(job).wrap()));
    });
}

fn show_local(ui: &mut Ui, Invitation { invite, endpoint }: &Invitation) {
    ui.label(theme::muted(
        "Send this invite, or read it out. It works only on this network, and lets spectators in too.",
    ));
    ui.add_space(4.0);
    show_on_plate(ui, &invite.to_string(), 24.0);
    show_note(
        ui,
        "A guest who picks this game from the list types only what follows the /.",
    );
    if endpoint.has_spare_port {
        let note = format!("Another program has port {USUAL_PORT}, so this game has another one.");
        show_note(ui, &note);
    }
    if !endpoint.other_addresses.is_empty() {
        let others: Vec<_> = endpoint.other_addresses.iter().map(Address::to_string).collect();
        let others = others.join(", ");
        let note = format!("If nobody answers there, try this computer's other addresses: {others}");
        show_note(ui, &note);
    }
}
