//! The review: a timeline, the coach's verdicts, and the cooldown bars as they were.

use egui::{Align, Button, Key, Layout, RichText, Slider, Ui, vec2};

use crate::game::{Rematch, TURN};
use crate::life::Generation;
use crate::opponent::{Advice, Verdict};
use crate::play::{Direction, Highlight, HighlightKind, Phase, RematchRule, Request, View};
use crate::ui::action::{Actions, MatchAction};
use crate::ui::files::show_share_menu;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::playing::{Activity, MatchContext, show_bars_in_a_row, show_ending, show_turn_list};
use crate::ui::widgets::{
    FieldView, Icon, RowEnd, icon_button, main_button, show_chart, show_chart_legend, show_two_parts,
};
use crate::ui::{theme, words};

/// The width of the buttons beside the timeline.
const BUTTONS_WIDTH: f32 = 448.0;

/// Shows the buttons that step back, play and step forward.
pub fn show_transport(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (icon, name) = if view.paused {
        (Icon::Play, "Play")
    } else {
        (Icon::Pause, "Pause")
    };
    let unit = if view.settings.in_turns { "turn" } else { "generation" };
    let [back, forward] = [Direction::Back, Direction::Forward].map(|direction| step(view, direction));
    actions.on(
        icon_button(ui, Icon::StepBack, &format!("One {unit} back"), "Left"),
        back,
    );
    actions.on(icon_button(ui, icon, name, "Space"), Request::TogglePause);
    actions.on(
        icon_button(ui, Icon::StepForward, &format!("One {unit} forward"), "Right"),
        forward,
    );
}

/// Gives the request for one step of a review, which in turns goes from stop to stop.
fn step(view: &View, direction: Direction) -> Request {
    match (&view.phase, direction) {
        (Phase::Review { target, .. }, Direction::Forward) if view.settings.in_turns => {
            Request::Seek(view.settings.next_stop(target + 1))
        }
        (Phase::Review { target, .. }, Direction::Back) if view.settings.in_turns => {
            Request::Seek(start_of_turn(view, target.saturating_sub(1)))
        }
        _ => Request::Step(direction),
    }
}

fn start_of_turn(view: &View, generation: Generation) -> Generation {
    (view.settings.turn_at(generation) - 1) * TURN
}

pub fn show_review_panel(ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity) {
    let view = context.view;
    let Phase::Review {
        target,
        length,
        can_play_from_here,
        ending,
    } = view.phase
    else {
        return;
    };
    ui.spacing_mut().item_spacing.y = 4.0;
    if let Some(ending) = ending.filter(|_| view.permissions.is_contest) {
        show_ending(ui, view, activity, ending, 15.0);
    }
    if view.settings.in_turns {
        show_turn_list(ui, context);
    } else if !theme::is_in_column(ui.ctx()) {
        show_bars_in_a_row(ui, context);
    }
    let mut wanted = show_chart(ui, view, 74.0).unwrap_or(target);
    show_legend_and_highlights(ui, context);
    let slider_room = theme::by_width(ui.ctx(), BUTTONS_WIDTH, 0.0);
    show_two_parts(ui, 30.0, |ui, part| match part {
        RowEnd::Start => {
            ui.spacing_mut().item_spacing.x = 4.0;
            show_transport(ui, view, context.actions);
            ui.add_space(8.0);
            ui.spacing_mut().slider_width = ui.available_width() - slider_room;
            let slider = Slider::new(&mut wanted, 0..=length)
                .show_value(false)
                .trailing_fill(true)
                .smart_aim(false);
            ui.add(slider).accessible_name("Timeline");
        }
        RowEnd::End => show_ways_on(
            ui,
            view,
            activity,
            context.actions,
            can_play_from_here && target == view.generation,
        ),
    });
    if wanted != target {
        if view.settings.in_turns && wanted < length {
            wanted = start_of_turn(view, wanted + TURN / 2);
        }
        context.actions.add(Request::Seek(wanted));
    }
}

fn show_legend_and_highlights(ui: &mut Ui, context: &mut MatchContext<'_>) {
    let view = context.view;
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 18.0;
        ui.spacing_mut().button_padding.x = 6.0;
        ui.horizontal(|ui| {
            show_chart_legend(ui, view);
            if !theme::is_narrow(ui.ctx()) {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    for &highlight in view.highlights.iter().rev() {
                        show_highlight(ui, view, context.actions, highlight);
                    }
                });
            }
        });
        if theme::is_narrow(ui.ctx()) {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 4.0;
                for &highlight in view.highlights.iter() {
                    show_highlight(ui, view, context.actions, highlight);
                }
            });
        }
    });
}

/// Shows the buttons that lead out of a review, from right to left.
fn show_ways_on(ui: &mut Ui, view: &View, activity: &dyn Activity, actions: &mut Actions, can_play_from_here: bool) {
    let (label, width) = theme::by_width(ui.ctx(), ("Play on from here", 176.0), ("Play on", 90.0));
    let is_enabled = can_play_from_here && view.permissions.play_from_here;
    let play = ui.add_enabled_ui(is_enabled, |ui| main_button(ui, label, vec2(width, 30.0)));
    let hint = "Start a new match at this generation";
    actions.on(play.inner.on_hover_text(hint), Request::PlayFromHere);
    let can_rematch = view.permissions.rematch != RematchRule::NotNow;
    let rematch = ui.add_enabled(can_rematch, Button::new("Rematch"));
    actions.on(rematch, MatchAction::Rematch(Rematch::Afresh));
    show_share_menu(&ui.button("Share"), actions);
    let (label, to_settings) = activity.other_settings(view);
    actions.on(ui.button(label), to_settings);
}

/// Shows one of the best or worst moments, as a button that goes to its press.
fn show_highlight(ui: &mut Ui, view: &View, actions: &mut Actions, Highlight { kind, verdict }: Highlight) {
    let Verdict { press, advice } = verdict;
    let (label, verb) = match kind {
        HighlightKind::Best => ("! Best", "gained"),
        HighlightKind::Worst => ("? Worst", "cost"),
        HighlightKind::Missed => ("• Missed", "would have gained"),
    };
    let (worth, effect) = if advice.wipes_out {
        ("fatal".into(), "was fatal".into())
    } else {
        (
            words::signed(advice.gain),
            format!("{verb} {}", words::cells(&view.settings, advice.gain.unsigned_abs())),
        )
    };
    let text = RichText::new(format!("{label} {worth}"))
        .size(theme::SMALL)
        .color(theme::colour(press.player));
    let hint = format!(
        "{} {effect}, counted {} generations on",
        words::press(ui.ctx(), &view.settings, press),
        Advice::horizon(&view.settings)
    );
    actions.on(
        ui.add(
            Button::new(text)
                .small()
                .min_size(egui::vec2(0.0, theme::for_finger(ui.ctx(), 0.0))),
        )
        .on_hover_text(hint),
        Request::Seek(press.generation),
    );
}

/// Gives the meaning of a key in a review, or `None` if it has no special one.
pub fn review_key(key: &KeyPress, view: &View, field: &FieldView) -> Option<Meaning> {
    let Phase::Review { length, .. } = view.phase else {
        return None;
    };
    let request = match key.symbol? {
        Key::Home => Request::Seek(0),
        Key::End => Request::Seek(length),
        Key::ArrowLeft if field.shows_whole_field() => step(view, Direction::Back),
        Key::ArrowRight if field.shows_whole_field() => step(view, Direction::Forward),
        _ => return None,
    };
    Some(key.repeating(request))
}
