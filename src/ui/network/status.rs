//! One line at the foot of the field that says what the link is waiting for, with buttons where it needs an answer.

use std::time::Duration;

use egui::{Align2, Area, Id, Label, Ui, vec2};

use super::card::{other_end, seconds_until, show_leave_button};
use super::wait_card::show_free_seat_button;
use crate::game::Rematch;
use crate::net::Proposal;
use crate::platform::Moment;
use crate::platform::text::with_commas;
use crate::play::{LinkRequest, LinkState, LinkView, PauseView, Phase, View};
use crate::ui::playing::MatchContext;
use crate::ui::widgets::{Viewport, draw_pill};
use crate::ui::{theme, words};

/// A deadline is shown once it is this near.
const WARNING_TIME: Duration = Duration::from_secs(20);
const ABOVE_FOOT: egui::Vec2 = vec2(0.0, -12.0);

pub fn show_status(ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView, viewport: Viewport) {
    let (view, now) = (context.view, context.now);
    let other = other_end(ui, view, link);
    let at = viewport.rect.center_bottom() + ABOVE_FOOT;
    let is_placing = view.placing().is_some();
    let is_in_review = matches!(view.phase, Phase::Review { .. });
    if let Some(offer) = link.offer.filter(|_| link.has_rivals_offer()) {
        let [own, rivals] = [offer.player.rival(), offer.player].map(|player| with_commas(view.population[player]));
        let text = format!(
            "{other} offers a count: you have {own} cells to their {rivals}. Answer within {} s.",
            seconds_until(offer.at, now)
        );
        show_question(ui, at, &text, |ui| {
            let accept = words::for_mouse_or_finger(ui.ctx(), "Accept (Enter)", "Accept");
            context.actions.on(ui.button(accept), LinkRequest::AcceptCount);
            let decline = words::for_mouse_or_finger(ui.ctx(), "Decline (Esc)", "Decline");
            context.actions.on(ui.button(decline), LinkRequest::DeclineCount);
        });
    } else if is_placing && link.is_rival_overdue(now) {
        let text = format!("{other} has had a minute. You can leave with nothing lost.");
        show_question(ui, at, &text, |ui| show_leave_button(ui, context));
    } else if link.state != LinkState::Together && link.invitation.is_some() && !is_in_review {
        show_question(ui, at, &absence(link, &other), |ui| {
            show_free_seat_button(ui, context, link)
        });
    } else if let Some(text) = status(ui, view, link, &other, now) {
        draw_pill(ui, at, Align2::CENTER_BOTTOM, &text, theme::BACKGROUND, theme::ACCENT);
    }
}

fn show_question(ui: &Ui, at: egui::Pos2, text: &str, buttons: impl FnOnce(&mut Ui)) {
    Area::new(Id::unique("link question"))
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(at)
        .show(ui.ctx(), |ui| {
            let frame = theme::card(ui.ctx())
                .stroke(egui::Stroke::new(1.5, theme::ACCENT))
                .inner_margin(10);
            frame.show(ui, |ui| {
                ui.set_width(theme::card_width(ui.ctx(), 380.0));
                ui.add(Label::new(theme::strong(text, theme::BODY)).wrap());
                ui.horizontal(buttons);
            });
        });
}

fn absence(link: &LinkView, other: &str) -> String {
    let state = match link.state {
        LinkState::Left if link.side.is_none() => "The host has left.".into(),
        LinkState::Left => format!("{other} has left."),
        _ => format!("The link to {other} is down."),
    };
    if link.side.is_some() && link.can_be_played_on() {
        state + " If both return, you can play on."
    } else {
        state
    }
}

fn status(ui: &Ui, view: &View, link: &LinkView, other: &str, now: Moment) -> Option<String> {
    if link.state != LinkState::Together {
        return Some(absence(link, other));
    }
    if let Some(offer) = link.offer {
        let left = seconds_until(offer.at, now);
        return Some(format!("You have offered a count. {other} has {left} s to answer."));
    }
    if let Some(pause) = link.pause {
        return Some(pause_text(ui, view, link, pause, now));
    }
    if matches!(view.phase, Phase::Playing { .. }) && link.may_halt(now) {
        let way = words::for_mouse_or_finger(ui.ctx(), "Esc", "The menu");
        return Some(format!("{other} keeps the match waiting. {way} lets you stop it."));
    }
    proposal_text(view, link, other).or_else(|| deadline_text(view, link, other, now))
}

fn pause_text(ui: &Ui, view: &View, link: &LinkView, pause: PauseView, now: Moment) -> String {
    let by = words::player(ui.ctx(), &view.settings, pause.by);
    let left = pause.ends_at.map(|end| seconds_until(end, now));
    let until = left.map(|left| format!(", for {left} s more")).unwrap_or_default();
    let wait = seconds_until(pause.free_at, now);
    let resumes = words::for_mouse_or_finger(ui.ctx(), " Space resumes.", "");
    match link.side {
        None => format!("{by} has stopped the match for a moment."),
        Some(side) if side == pause.by => format!("You asked for a pause{until}.{resumes}"),
        Some(_) if now < pause.free_at => format!("{by} asked for a pause. You can resume in {wait} s."),
        Some(_) => format!("{by} asked for a pause{until}.{resumes}"),
    }
}

fn deadline_text(view: &View, link: &LinkView, other: &str, now: Moment) -> Option<String> {
    let (player, at) = link.deadline.map(|deadline| (deadline.player, deadline.at))?;
    Some(
        match (seconds_until(at, now), Some(player) == link.side, view.placing()) {
            _ if at.since(now) > WARNING_TIME => return None,
            (0, true, Some(_)) => format!("Your time is up: {other} may leave."),
            (0, ..) => return None,
            (left, true, Some(_)) => format!("You have {left} s left."),
            (left, true, None) => format!("You have {left} s left, and then you pass."),
            (left, false, _) => format!("{other} has {left} s left."),
        },
    )
}

fn proposal_text(view: &View, link: &LinkView, other: &str) -> Option<String> {
    let what = |proposal: &Proposal| match proposal {
        // Other settings have a card of their own.
        Proposal::Undo | Proposal::Settings(_) => None,
        Proposal::Fill | Proposal::Continents => Some(("wants to fill the rest", "Fill the rest")),
        Proposal::Play => Some(("is ready", "PLAY")),
        Proposal::PlayOn => Some(("wants to play on", "PLAY ON")),
        Proposal::Rematch(Rematch::Afresh) if link.difference.is_some() => Some(("wants a new match", "New match")),
        Proposal::Rematch(Rematch::Afresh) => Some(("wants a rematch", "REMATCH")),
        Proposal::Rematch(Rematch::SameOpening) => Some(("wants a rematch from the same opening", "Same opening")),
        Proposal::Rematch(Rematch::ColoursSwapped) => {
            Some(("wants a rematch with the colours swapped", "Swap colours"))
        }
    };
    let is_unshared = |proposal: &&Proposal| !link.own_proposals.contains(proposal);
    let asked = link.rivals_proposals.iter().rev().filter(is_unshared).find_map(what);
    match (asked, link.own_proposals.iter().find(|&&own| own != Proposal::Undo)) {
        _ if view.long_work.is_some() => None,
        (Some((wants, button)), _) => Some(format!("{other} {wants}. Press “{button}” to agree.")),
        (None, asking) => asking.map(|_| format!("Waiting for {other} to agree…")),
    }
}
