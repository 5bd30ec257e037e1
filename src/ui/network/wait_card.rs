//! The card for a wait for the other end, with all that can be done about it.

use egui::{Button, Ui};

use super::card::{other_end, seconds_until, show_card, show_leave_button, show_note};
use crate::net::{Code, Invite, Reach};
use crate::platform::text::minutes_and_seconds;
use crate::play::{LinkRequest, LinkState, LinkView};
use crate::ui::playing::MatchContext;
use crate::ui::theme;
use crate::ui::widgets::{asking_button, problem, text_line};

/// The card that is shown while the other end keeps the match waiting.
#[derive(Default)]
pub struct WaitCard {
    /// What a guest has pasted, for a host whose address has changed.
    new_invite: String,
    problem: Option<String>,
}

fn words_for(link: &LinkView, other: &str) -> (String, &'static str) {
    let is_player = link.side.is_some();
    match link.state {
        _ if link.is_rival_catching_up && link.state == LinkState::Connecting => (
            format!("{other} is catching up"),
            "Their game is playing the match again, up to here.",
        ),
        LinkState::Left if is_player => (
            format!("{other} has left"),
            "The match is saved, and goes on if they come back.",
        ),
        LinkState::Left => ("The host has left".into(), "What you have seen is saved."),
        LinkState::Away => (
            format!("The link to {other} is down"),
            "They may have closed the game. If the link comes back, the match goes on from here.",
        ),
        LinkState::Connecting if is_player => (
            format!("Connecting to {other}…"),
            "The match goes on as soon as both are here.",
        ),
        LinkState::Connecting => (
            "Connecting to the host…".into(),
            "You see the match as soon as it answers.",
        ),
        _ if is_player => (
            format!("Waiting for {other}"),
            "The link holds, but the other machine is behind.",
        ),
        _ => (
            "Waiting for the players".into(),
            "The link holds, but the match stands still.",
        ),
    }
}

impl WaitCard {
    pub fn show(&mut self, ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView) {
        let (title, text) = words_for(link, &other_end(ui, context.view, link));
        let is_apart = matches!(link.state, LinkState::Away | LinkState::Left | LinkState::Connecting);
        show_card(ui, "wait", &title, |ui| {
            ui.label(theme::muted(text));
            if is_apart && link.has_lost_relay {
                problem(ui, LinkView::LOST_RELAY);
            }
            if is_apart && link.reach == Reach::ThisNetwork {
                match &link.invitation {
                    Some(invitation) => show_note(ui, &format!("The invite is {}", invitation.invite)),
                    None => self.show_redirect(ui, context),
                }
            }
            ui.add_space(4.0);
            ui.horizontal_wrapped(|ui| {
                show_halt_button(ui, context, link);
                if is_apart && !link.is_rival_catching_up {
                    show_free_seat_button(ui, context, link);
                }
                show_leave_button(ui, context);
            });
            if link.halt_at.is_some() {
                show_note(
                    ui,
                    "If you stop waiting, the match scores nothing. It can be played on.",
                );
            }
        });
    }

    fn show_redirect(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        ui.horizontal(|ui| {
            let entry = text_line(ui, &mut self.new_invite)
                .hint_text("If the host has a new invite, paste it here")
                .char_limit(Invite::LONGEST_TEXT);
            ui.add(entry.desired_width(ui.available_width() - 76.0))
                .accessible_name("New invite");
            let call = ui.add_enabled(!self.new_invite.trim().is_empty(), Button::new("Call"));
            if call.clicked() {
                // The seat has a key of its own, so only the address matters.
                let readings = Invite::readings(&self.new_invite, Some(Code::made_up()));
                self.problem = readings.as_ref().err().map(ToString::to_string);
                for invite in readings.into_iter().flatten() {
                    context.actions.add(LinkRequest::Redirect(invite.address));
                }
            }
        });
        if let Some(cause) = &self.problem {
            problem(ui, cause);
        }
    }
}

fn show_halt_button(ui: &mut Ui, context: &mut MatchContext<'_>, link: &LinkView) {
    let Some(halt_at) = link.halt_at else { return };
    let label = match seconds_until(halt_at, context.now) {
        0 => "Stop waiting".into(),
        left => format!("Stop waiting in {}", minutes_and_seconds(left)),
    };
    let halt = ui.add_enabled(link.may_halt(context.now), Button::new(label));
    context.actions.on(halt, LinkRequest::Halt);
}

pub fn show_free_seat_button(ui: &mut Ui, context: &mut MatchContext<'_>, link: &LinkView) {
    let question = "Your rival can no longer come back, and the score goes. Whoever has the invite can join.";
    if link.invitation.is_some() && asking_button(ui, "Free the seat", question, "FREE IT") {
        context.actions.add(LinkRequest::FreeSeat);
    }
}
