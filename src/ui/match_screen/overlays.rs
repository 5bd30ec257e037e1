//! What is shown on and around the field: the countdown, the light of active power-ups, hints and progress.

use std::time::Duration;

use egui::{Align2, Area, Button, Color32, Id, ProgressBar, Rect, Role, Sense, Ui, vec2};

use crate::life::{Generation, PerPlayer, Player};
use crate::platform::Moment;
use crate::platform::text::with_commas;
use crate::play::{Escape, LongWork, Phase, PlacingView, Request, View};
use crate::ui::action::{Action, Actions};
use crate::ui::playing::{Activity, MatchContext, headline};
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{Viewport, announce, describe, draw_glow, draw_hint, main_button};
use crate::ui::{theme, words};

/// The time after which a seek gets a progress bar. A shorter one is over before that could be read.
const NOTICEABLE_SEEK_SECONDS: f32 = 0.3;
const REVEAL: Duration = Duration::from_millis(700);

pub fn show_overlays(
    ui: &Ui,
    context: &mut MatchContext<'_>,
    activity: &dyn Activity,
    ended_at: Option<Moment>,
    viewport: Viewport,
) {
    let view = context.view;
    let rect = viewport.rect.intersect(viewport.field_rect(view.settings.shape.size));
    let hint = |text: &str| draw_hint(ui, viewport.rect, 20.0, text);
    let is_seeking = matches!(view.phase, Phase::Review { target, .. } if view.paused && target != view.generation);
    let seconds = if is_seeking { NOTICEABLE_SEEK_SECONDS } else { 0.0 };
    let is_slow_seek = ui.animate_value_with_time(Id::unique("seeking"), is_seeking.into(), seconds) == 1.0;
    match (view.long_work, &view.phase) {
        (_, Phase::Over(_)) | (None, _) => {}
        (Some(LongWork::WaitingForEngine | LongWork::SettingUp), _) => return hint("Setting up the field…"),
        (Some(LongWork::Filling { progress }), _) => {
            return hint(&format!("Filling the field… {:.0} %", 100.0 * progress));
        }
        (Some(LongWork::CatchingUp { generation, target }), _) => {
            return show_progress(
                ui,
                "Catching up",
                [generation, target],
                Action::ToSettings,
                context.actions,
            );
        }
    }
    if let Some(preview) = &context.preview {
        return preview.draw(ui, &view.settings, context.preferences.display.shapes, viewport);
    }
    if let Some(offer) = view.resignation.filter(|offer| offer.awaits_answer) {
        return show_resignation(ui, offer.by, context.actions);
    }
    let permissions = view.permissions;
    let is_touch = Surroundings::of(ui.ctx()).is_touch;
    let is_fuse_lit =
        permissions.shows_fuse && view.phase.is_live() && view.settings.last_seconds(view.generation).is_some();
    if is_fuse_lit {
        draw_last_seconds(ui, view, viewport.rect);
    }
    match view.phase {
        Phase::Placing(PlacingView { peeking: true, .. }) => hint("Peeking ahead. Nothing is placed for good."),
        Phase::Placing(_) if let Some(text) = &context.hint => hint(text),
        Phase::Preparing | Phase::Placing(_) => {}
        _ if let Some(text) = context.hint.as_ref().filter(|_| view.is_shared()) => hint(text),
        Phase::Countdown { .. } => {
            if let Some((number, share)) = view.countdown(context.now) {
                draw_countdown(ui, viewport.rect, number, share);
            }
        }
        Phase::Playing { .. } if let Some(text) = context.hint.as_ref().filter(|_| view.paused) => {
            hint(&format!("Paused. {text}"))
        }
        Phase::Playing { .. } if view.paused && is_touch => hint("Paused"),
        Phase::Playing { .. } if view.paused && view.turn.is_none() && view.outlooks != PerPlayer::default() => {
            hint("Paused. Point at a power-up to see what it would do. Space resumes.")
        }
        Phase::Playing { .. } if view.paused => hint("Paused. Space resumes."),
        Phase::Playing { .. } if let Some(offer) = view.resignation => {
            let by = words::player(ui.ctx(), &view.settings, offer.by);
            let way = words::for_mouse_or_finger(ui.ctx(), "Enter", "The menu");
            hint(&format!("{by} would resign. {way} takes the win."))
        }
        Phase::Playing { .. } if view.is_closing() => hint("The closing stretch: hands off until the count."),
        Phase::Playing { .. } if let Some(text) = &context.hint => hint(text),
        Phase::Playing { .. } if is_fuse_lit => {}
        Phase::Playing { settled: true }
            if permissions.is_contest && permissions.change_speed && permissions.escape == Escape::Counts =>
        {
            hint(words::for_mouse_or_finger(
                ui.ctx(),
                "The field has settled. A power-up or Esc will decide it.",
                "The field has settled. The menu can end the match.",
            ))
        }
        Phase::Playing { .. } => {}
        Phase::Over(ending) => {
            let (_, colour) = headline(ui.ctx(), view, activity, ending);
            return draw_result_glow(ui, rect, colour, ended_at.map(|ended| context.now.since(ended)));
        }
        Phase::Review { target, .. } if is_slow_seek => {
            let cancel = Request::CancelSeek.into();
            show_progress(ui, "Seeking", [view.generation, target], cancel, context.actions);
        }
        Phase::Review { .. } => {}
    }
    draw_active_power_ups(ui, context, rect);
}

/// Draws the winner's light around the field. It comes up once, slowly.
fn draw_result_glow(ui: &Ui, field: Rect, colour: Color32, age: Option<Duration>) {
    let progress = age.map_or(1.0, |age| age.div_duration_f32(REVEAL).min(1.0));
    if progress < 1.0 {
        ui.request_repaint();
    }
    let strength = if colour == theme::TEXT { 0.25 } else { 0.8 };
    let glow = colour.gamma_multiply(strength * egui::emath::easing::cubic_out(progress));
    draw_glow(ui, field, glow, glow);
}

fn draw_active_power_ups(ui: &Ui, context: &MatchContext<'_>, field: Rect) {
    let view = context.view;
    let is_calm = context.preferences.display.reduce_flashing;
    let [red, blue] = Player::BOTH.map(|player| {
        let strength = ui.animate_bool_with_time(
            Id::unique(("glow", player)),
            view.active(player).is_some(),
            if is_calm { 0.6 } else { 0.1 },
        );
        theme::colour(player).gamma_multiply(strength * if is_calm { 0.4 } else { 0.9 })
    });
    if red.a() > 0 || blue.a() > 0 {
        // One player's light runs all the way round, and is strongest on their own side.
        let side = |own: Color32, other: Color32| if own.a() > 0 { own } else { other.gamma_multiply(0.4) };
        draw_glow(ui, field, side(red, blue), side(blue, red));
    }
}

fn show_progress(ui: &Ui, doing: &str, [generation, target]: [Generation; 2], cancel: Action, actions: &mut Actions) {
    show_card(ui, "progress", 340.0, |ui| {
        let [reached, last] = [generation, target].map(with_commas);
        ui.label(format!("{doing}: generation {reached} of {last}"));
        let bar = ProgressBar::new(generation as f32 / target.max(1) as f32);
        ui.add(bar.desired_height(8.0).fill(theme::ACCENT))
            .accessible_name(doing);
        actions.on(ui.button("Cancel"), cancel);
    });
}

/// Draws a fuse along the top of the field, which burns in from both ends. It only ever shrinks, so it cannot flash.
fn draw_last_seconds(ui: &Ui, view: &View, area: Rect) {
    let Some((limit, rate)) = view.settings.limit.zip(view.settings.rate()) else {
        return;
    };
    let share = limit.saturating_sub(view.generation) as f32 / (10 * rate) as f32;
    let fuse = Rect::from_center_size(area.center_top() + vec2(0.0, 4.0), vec2(share * area.width(), 6.0));
    ui.painter().rect_filled(fuse, 3, theme::WARNING);
}

fn draw_countdown(ui: &Ui, rect: Rect, number: u8, share: f32) {
    let (number, centre) = (number.to_string(), rect.center());
    ui.painter()
        .circle_filled(centre, 58.0, theme::CARD.gamma_multiply(0.92));
    let on_ring =
        |step: u8| centre + 56.0 * egui::Vec2::angled(std::f32::consts::TAU * (f32::from(step) / 48.0 * share - 0.25));
    ui.painter()
        .line((0..=48).map(on_ring).collect(), egui::Stroke::new(4.0, theme::ACCENT));
    let text = ui
        .painter()
        .text(centre, Align2::CENTER_CENTER, &number, theme::bold(64.0), theme::TEXT);
    let response = ui.interact(text, Id::unique("countdown"), Sense::hover());
    describe(&response, Role::Label, format!("Starting in {number}"));
    announce(&response);
    ui.request_repaint();
}

/// Shows a card of this width a little above the middle of the window.
fn show_card(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui)) {
    let area = Area::new(Id::unique(name)).anchor(Align2::CENTER_CENTER, [0.0, -40.0]);
    area.show(ui.ctx(), |ui| {
        theme::card(ui.ctx()).show(ui, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    });
}

/// Shows the computer's offer to resign, and the two answers to it.
fn show_resignation(ui: &Ui, by: Player, actions: &mut Actions) {
    show_card(ui, "resignation", 300.0, |ui| {
        ui.label(theme::strong(format!("{by} resigns"), theme::LARGE).color(theme::colour(by)));
        ui.label(theme::muted(
            "It has held under a tenth of the live cells for 60 generations.",
        ));
        ui.horizontal(|ui| {
            let take = main_button(ui, "TAKE THE WIN", vec2(180.0, 36.0));
            actions.on(take, Request::AcceptResignation);
            let play_on = ui.add_sized([ui.available_width(), 36.0], Button::new("Play on"));
            actions.on(play_on, Request::DeclineResignation);
        });
    });
}
