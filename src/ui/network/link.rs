//! What a match over the network adds to the screen: the round trip, the rival's pointer and proposals, and every wait.

use std::time::Duration;

use egui::{Align2, Area, Button, Id, Label, RichText, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::game::Rematch;
use crate::life::{Cell, Generation, Player};
use crate::net::{Invite, Proposal};
use crate::platform::Moment;
use crate::play::{LinkRequest, LinkState, LinkView, Phase, Request, View};
use crate::text::minutes_and_seconds;
use crate::ui::action::{Action, MatchAction};
use crate::ui::playing::MatchContext;
use crate::ui::theme;
use crate::ui::widgets::{Viewport, draw_pill, main_button, problem, sentence};

/// A shorter wait is over before it could be read.
const NOTICEABLE: Duration = Duration::from_millis(500);
/// A longer one gets a card, even while the link holds.
const LONG: Duration = Duration::from_secs(5);
const CARD_WIDTH: f32 = 420.0;

/// "BLUE", or for a spectator "the host".
fn other_end(link: &LinkView) -> String {
    link.side.map_or("the host".into(), |side| side.rival().to_string())
}

/// Gives how long the match has been kept waiting, not counting the time that one generation takes anyway.
fn delay(view: &View, link: &LinkView, now: Moment) -> Duration {
    let generation = Duration::from_secs(1) / view.speed.rate().unwrap_or(u32::MAX);
    link.waited(now).saturating_sub(generation)
}

fn card(ui: &Ui, title: &str, content: impl FnOnce(&mut Ui)) {
    Area::new(Id::unique("link"))
        .anchor(Align2::CENTER_CENTER, [0.0, -30.0])
        .show(ui.ctx(), |ui| {
            theme::card(ui.ctx()).show(ui, |ui| {
                ui.set_width(theme::card_width(ui.ctx(), CARD_WIDTH));
                ui.label(theme::strong(title, theme::LARGE));
                content(ui);
            });
        });
}

fn proposal_text(link: &LinkView, view: &View) -> Option<String> {
    let rival = other_end(link);
    let what = |proposal: &Proposal| match proposal {
        Proposal::Undo => None,
        Proposal::Fill => Some(("wants to fill the rest", "Fill the rest")),
        Proposal::Continents => Some(("wants a quick start", "QUICK START")),
        Proposal::Play => Some(("is ready", "PLAY")),
        Proposal::Rematch(Rematch::Afresh) => Some(("wants a rematch", "REMATCH")),
        Proposal::Rematch(Rematch::SameOpening) => Some(("wants a rematch from the same opening", "REMATCH")),
        Proposal::Rematch(Rematch::ColoursSwapped) => Some(("wants a rematch with the colours swapped", "REMATCH")),
    };
    let asked = link
        .rivals_proposals
        .iter()
        .rev()
        .find_map(what)
        .map(|(wants, button)| format!("{rival} {wants}. Press “{button}” to agree."));
    let asking = link
        .own_proposals
        .iter()
        .find_map(what)
        .map(|_| format!("Waiting for {rival} to agree…"));
    if view.task.is_none() { asked.or(asking) } else { None }
}

fn remark(view: &View, link: &LinkView, now: Moment) -> Option<String> {
    let rival = other_end(link);
    let text = match (link.pause, link.offer) {
        _ if link.state == LinkState::Left => format!("{rival} has left."),
        _ if link.state != LinkState::Together => format!("The link to {rival} is down."),
        (_, Some(by)) if Some(by) != link.side => format!("{by} offers a count. Esc accepts, and more cells win."),
        (Some((by, _)), _) if link.side.is_none() => format!("{by} asked for a pause."),
        (Some((by, _)), _) if Some(by) == link.side => "You asked for a pause. Space resumes.".into(),
        (Some((by, free_at)), _) if now < free_at => {
            format!(
                "{by} asked for a pause. You can resume in {:.0} s.",
                free_at.since(now).as_secs_f32().ceil()
            )
        }
        (Some((by, _)), _) => format!("{by} asked for a pause. Space resumes."),
        (None, Some(_)) => format!("You have offered a count. {rival} may accept for ten seconds."),
        (None, None) => proposal_text(link, view)?,
    };
    Some(sentence(&text))
}

/// Shows the round trip, in a bar that is laid out from right to left.
pub fn show_link_in_bar(ui: &mut Ui, context: &mut MatchContext<'_>, link: &LinkView) {
    let view = context.view;
    let is_waiting = view.phase.is_live() && delay(view, link, context.now) >= NOTICEABLE;
    let round_trip = if link.state == LinkState::Together {
        link.round_trip
    } else {
        None
    };
    let text = match round_trip {
        _ if is_waiting => RichText::new(format!("Waiting for {}", other_end(link))).color(theme::WARNING),
        Some(time) if link.side.is_none() => theme::muted(format!("Watching, {} ms", time.as_millis())),
        Some(time) if link.spectators > 0 => {
            theme::muted(format!("{} ms, {} watching", time.as_millis(), link.spectators))
        }
        Some(time) => theme::muted(format!("Round trip {} ms", time.as_millis())),
        None => theme::muted(if link.number == 0 { "No guest yet" } else { "No link" }),
    };
    let label = ui.add_sized([120.0, 28.0], Label::new(text.size(theme::SMALL)).extend());
    if link.delay > 0 {
        label.on_hover_text(format!(
            "Generations by which both players' presses are delayed: {}",
            link.delay
        ));
    }
}

pub fn show_link(ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView, viewport: Viewport) {
    let view = context.view;
    let now = context.now;
    if link.waiting_since.is_some() || link.pause.is_some() {
        ui.request_repaint_after(NOTICEABLE / 2);
    }
    if let Some((cell, side)) = link.rivals_pointer.zip(link.side)
        && view.placing().is_some()
    {
        draw_pointer(ui, viewport, cell, side.rival());
    }
    let is_over = matches!(view.phase, Phase::Over(_) | Phase::Review { .. });
    match (link.state, &link.invite) {
        (LinkState::Differs(generation), _) => show_difference(ui, context, generation),
        _ if view.task.is_some() => {}
        (LinkState::Inviting | LinkState::GuestWasUnable, Some(invite)) => show_invite(ui, context, link, invite),
        (LinkState::Inviting, None) => card(ui, "Waiting for the second player", |ui| show_leave_button(ui, context)),
        (state, _)
            if !is_over && delay(view, link, now) >= if state == LinkState::Together { LONG } else { NOTICEABLE } =>
        {
            show_wait(ui, context, link, now)
        }
        (state, _) if is_over || state == LinkState::Together => {
            let is_peeking = view.placing().is_some_and(|placing| placing.peeking);
            if let Some(text) = remark(view, link, now)
                && !is_peeking
            {
                let at = viewport.rect.center_bottom() - vec2(0.0, 26.0);
                draw_pill(ui, at, Align2::CENTER_CENTER, &text, theme::BACKGROUND, theme::ACCENT);
            }
        }
        _ => {}
    }
}

fn show_leave_button(ui: &mut Ui, context: &mut MatchContext<'_>) {
    context.actions.on(ui.button("Leave"), Action::ToSettings);
}

fn show_invite(ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView, invite: &Invite) {
    card(ui, "Waiting for your guest", |ui| {
        ui.label(theme::muted(
            "Send this invite, or read it out. It lets spectators in too.",
        ));
        ui.add_space(4.0);
        egui::Frame::new()
            .fill(theme::BACKGROUND)
            .corner_radius(8)
            .inner_margin(12)
            .show(ui, |ui| {
                ui.vertical_centered(|ui| ui.label(theme::strong(invite.to_string(), 24.0)));
            });
        ui.label(
            theme::muted("A guest who picks this game from the list types only what follows the /.").size(theme::SMALL),
        );
        if link.state == LinkState::GuestWasUnable {
            problem(
                ui,
                "a guest came, but their device cannot hold this field: leave, and host a smaller one",
            );
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            context.actions.on(
                main_button(ui, "COPY THE INVITE", vec2(CARD_WIDTH - 108.0, 36.0)),
                MatchAction::CopyInvite,
            );
            context
                .actions
                .on(ui.add_sized([100.0, 36.0], Button::new("Leave")), Action::ToSettings);
        });
    });
}

fn show_wait(ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView, now: Moment) {
    let view = context.view;
    let rival = other_end(link);
    let (title, text) = match link.state {
        LinkState::Left => (
            format!("{rival} has left"),
            "The match is saved, and goes on if they come back.",
        ),
        LinkState::Away => (
            format!("The link to {rival} is down"),
            "It reconnects by itself, and the match goes on from here.",
        ),
        LinkState::Connecting => (
            format!("Connecting to {rival}…"),
            "The match goes on as soon as both are here.",
        ),
        _ => (
            format!("Waiting for {rival}"),
            "The link holds, but the other machine is behind.",
        ),
    };
    card(ui, &sentence(&title), |ui| {
        ui.label(theme::muted(text));
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if view.phase.is_live() && link.side.is_some() {
                let left = LinkView::PATIENCE.saturating_sub(link.waited(now));
                let when = if left.is_zero() {
                    String::new()
                } else {
                    format!(" in {}", minutes_and_seconds(left.as_secs() + 1))
                };
                let claim = ui.add_enabled(left.is_zero(), Button::new(format!("Claim the win{when}")));
                context.actions.on(claim, Request::Link(LinkRequest::ClaimWin));
            }
            show_leave_button(ui, context);
        });
    });
}

fn show_difference(ui: &Ui, context: &mut MatchContext<'_>, generation: Generation) {
    let view = context.view;
    card(ui, "The two fields differ", |ui| {
        let moment = view.settings.moment(generation);
        ui.label(format!(
            "At {moment} the machines no longer had the same cells, so the match has stopped with no result."
        ));
        ui.label(theme::muted(
            "Each keeps its record. The one from a faulty device will not play back elsewhere.",
        ));
        show_leave_button(ui, context);
    });
}

fn draw_pointer(ui: &Ui, viewport: Viewport, cell: Cell, player: Player) {
    let (painter, colour) = (ui.painter_at(viewport.rect), theme::colour(player));
    let rect = viewport.cell_rect(cell);
    let rect = egui::Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(10.0)));
    painter.rect_stroke(rect, 3, Stroke::new(2.0, colour), StrokeKind::Outside);
    painter.text(
        rect.right_bottom() + vec2(4.0, 2.0),
        Align2::LEFT_TOP,
        player,
        theme::bold(11.0),
        colour,
    );
}
