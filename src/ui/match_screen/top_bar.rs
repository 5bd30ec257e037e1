//! The bar above the field: the counts, the time, the speed and the menu.

use egui::{Align, Align2, Label, Layout, Role, Sense, Ui, Vec2, vec2};

use crate::life::{PerPlayer, Player, Population};
use crate::platform::text::{minutes_and_seconds, with_commas};
use crate::play::files::FieldFormat;
use crate::play::{Direction, Escape, Phase, Request, View};
use crate::ui::action::{Action, Actions, DialogKind, FileAction, FilePurpose, MatchAction, StampAction};
use crate::ui::files::show_paste_button;
use crate::ui::live_field::LiveField;
use crate::ui::playing::{Activity, MatchContext};
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{
    Icon, cell_shape, describe, draw_captioned, icon_button, keyed_button, show_from_right, show_popup, show_speed,
};
use crate::ui::{theme, words};

const HEIGHT: f32 = 30.0;
const LAND_WIDTH: f32 = 76.0;
/// The width of the mark before a name, and of the gaps around it.
const NAME_MARGINS: f32 = 22.0;

pub fn show_top_bar(ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity, live: &mut LiveField) {
    let view = context.view;
    let counts = (!matches!(view.phase, Phase::Preparing)).then(|| cells_left(view).unwrap_or(view.population));
    let is_narrow = theme::is_narrow(ui.ctx());
    show_from_right(ui, HEIGHT, |ui| {
        ui.set_min_height(HEIGHT);
        show_controls(ui, context, activity, live);
        if let Some(counts) = counts.filter(|_| !is_narrow) {
            show_counts(ui, context, counts);
        }
    });
    if is_narrow {
        show_from_right(ui, HEIGHT, |ui| show_counts(ui, context, counts.unwrap_or_default()));
    }
}

/// Gives the cells left to place, while the bar shows those in the place of the live ones.
fn cells_left(view: &View) -> Option<Population> {
    let placing = view.placing()?;
    (placing.mover.is_some() && !placing.peeking && view.permissions.counts_cells_left).then_some(placing.left)
}

/// Shows the menu, the help, the pace and the time, from right to left.
fn show_controls(ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity, live: &mut LiveField) {
    let view = context.view;
    let menu = icon_button(ui, Icon::Menu, "Menu", "");
    show_popup(&menu, |ui| show_menu(ui, context, activity, live));
    context
        .actions
        .on(icon_button(ui, Icon::Help, "Help", "H"), Action::Show(DialogKind::Help));
    ui.add_space(theme::by_width(ui.ctx(), 10.0, 0.0));
    let permissions = view.permissions;
    if view.phase.is_live() && permissions.pause && !permissions.change_speed {
        show_pause_button(ui, view, context.actions);
    }
    activity.show_in_bar(ui, context);
    match view.phase {
        Phase::Preparing => return,
        _ if cells_left(view).is_some() => {
            ui.label(theme::muted("cells left"));
            return;
        }
        Phase::Countdown { .. } | Phase::Playing { .. } if !permissions.change_speed => {}
        Phase::Countdown { .. } | Phase::Playing { .. } | Phase::Review { .. } => show_pace(ui, view, context.actions),
        _ => {}
    }
    show_time(ui, view);
}

/// Shows the time left where there is a clock, and else the time gone. The generation stands under it.
fn show_time(ui: &mut Ui, view: &View) {
    let (settings, generation) = (&view.settings, view.generation);
    let is_over = matches!(view.phase, Phase::Review { .. } | Phase::Over(_));
    let counts_down = if is_over { None } else { settings.limit };
    let time = match (counts_down, settings.seconds_left(generation)) {
        _ if settings.in_turns => {
            let last = settings
                .last_turn()
                .map(|last| format!(" of {}", with_commas(last)))
                .unwrap_or_default();
            format!("Turn {}{last}", with_commas(settings.turn_at(generation)))
        }
        (Some(_), Some(seconds)) => format!("{} left", minutes_and_seconds(seconds)),
        (Some(limit), None) => format!("{} left", with_commas(limit.saturating_sub(generation))),
        (None, _) if settings.rate().is_some() => settings.moment(generation),
        (None, _) => with_commas(generation),
    };
    let counted = format!("generation {}", with_commas(generation));
    // The width holds still, so that the bar beside it does not jump with every digit.
    let width = 6.5 * counted.len().max(time.len() * 3 / 2).max(16) as f32;
    let (rect, response) = ui.allocate_exact_size(vec2(width.min(ui.available_width()), HEIGHT), Sense::hover());
    describe(&response, Role::Label, format!("{time}, {counted}"));
    let painter = ui.painter();
    if view.phase.is_live() && view.permissions.is_contest && settings.last_seconds(generation).is_some() {
        painter.rect_filled(rect.expand2(vec2(0.0, 3.0)), 8, theme::WARNING);
        painter.text(
            rect.center(),
            Align2::CENTER_CENTER,
            time,
            theme::bold(theme::LARGE),
            theme::BACKGROUND,
        );
        return;
    }
    let caption = if counts_down.is_none() && settings.rate().is_none() && !settings.in_turns {
        "generation"
    } else {
        &counted
    };
    let figure = (time.as_str(), 17.0, theme::TEXT);
    draw_captioned(painter, rect, Align2::CENTER_CENTER, figure, caption);
}

fn show_pause_button(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let (icon, name) = match view.pauses_left() {
        _ if view.has_pause() => (Icon::Play, "Resume".into()),
        Some(left) => (Icon::Pause, format!("Pause: {left} left")),
        None => (Icon::Pause, "Pause".into()),
    };
    actions.on(icon_button(ui, icon, &name, "Space"), Request::TogglePause);
    ui.add_space(10.0);
}

/// Shows the controls that step, pause and change the speed, from right to left.
fn show_pace(ui: &mut Ui, view: &View, actions: &mut Actions) {
    let is_review = matches!(view.phase, Phase::Review { .. });
    if !is_review && !theme::is_narrow(ui.ctx()) {
        let can_step = !view.awaits_a_person();
        let step = ui.add_enabled_ui(can_step, |ui| icon_button(ui, Icon::StepForward, "One generation", "."));
        actions.on(step.inner, Request::Step(Direction::Forward));
    }
    if !is_review {
        show_pause_button(ui, view, actions);
    }
    let rate = view.real_rate.filter(|_| !view.paused);
    show_speed(ui, view.speed, rate, [Request::Faster, Request::Slower], actions);
    ui.add_space(theme::by_width(ui.ctx(), 6.0, 0.0));
}

/// Shows BLUE's count, the balance of the two and RED's count, from right to left.
fn show_counts(ui: &mut Ui, context: &mut MatchContext<'_>, counts: Population) {
    let view = context.view;
    if !theme::is_narrow(ui.ctx()) {
        ui.add_space(10.0);
    }
    let digits = with_commas(counts.red.max(counts.blue)).len().max(3) as f32;
    let is_tight = ui.available_width() < 2.0 * (64.0 + 12.0 * digits) + 50.0;
    let font = if is_tight { theme::BODY } else { theme::LARGE };
    let least_width = if view.land.is_some() { LAND_WIDTH } else { 0.0 };
    let names = PerPlayer::from_fn(|player| {
        words::given_name(ui.ctx(), &view.settings, player).unwrap_or_else(|| view.mode.name_of(player))
    });
    let count_width = (0.6 * font * digits).max(least_width);
    let longest = names.red.chars().count().max(names.blue.chars().count());
    let wanted = if longest > "BLUE".len() {
        94.0f32.max(26.0 + 8.5 * longest as f32)
    } else {
        64.0
    };
    let name_width = wanted.min((ui.available_width() / 2.0 - count_width - 8.0).max(64.0));
    let side = vec2(name_width + count_width, HEIGHT);
    let show_side = |ui: &mut Ui, player: Player, layout: Layout| {
        ui.allocate_ui_with_layout(side, layout, |ui| {
            ui.set_min_size(side);
            let (mark, _) = ui.allocate_exact_size(Vec2::splat(13.0), Sense::hover());
            let (shapes, colour) = (context.preferences.display.shapes, theme::colour(player));
            ui.painter().add(cell_shape(mark, player, shapes, colour));
            let name = Label::new(theme::strong(&names[player], theme::BODY).color(colour));
            ui.scope(|ui| {
                ui.set_max_width(name_width - NAME_MARGINS);
                ui.add(name.truncate())
                    .on_hover_text(view.settings.seats[player].to_string());
            });
            ui.add_space(2.0);
            let Some(land) = &view.land else {
                let count = theme::strong(with_commas(counts[player]), font);
                ui.label(count).accessible_name(format!("{player} {}", counts[player]));
                return;
            };
            show_count_and_land(ui, player, counts[player], land.shares[player], font.min(17.0));
        });
    };
    show_side(ui, Player::Blue, Layout::right_to_left(Align::Center));
    let (balance, _) = ui.allocate_exact_size(
        vec2((ui.available_width() - side.x - 4.0).max(0.0), 8.0),
        Sense::hover(),
    );
    show_side(ui, Player::Red, Layout::left_to_right(Align::Center));

    let balance = balance.shrink2(vec2(4.0, 0.0));
    if balance.width() > 16.0 && counts.total() > 0 {
        let split = balance.min.x + balance.width() * counts.red as f32 / counts.total() as f32;
        let parts = [balance.with_max_x(split - 1.0), balance.with_min_x(split + 1.0)];
        for (part, player) in parts.into_iter().zip(Player::BOTH) {
            if part.width() > 0.0 {
                ui.painter().rect_filled(part, 3, theme::colour(player));
            }
        }
    }
}

fn show_menu(ui: &mut Ui, context: &mut MatchContext<'_>, activity: &dyn Activity, live: &mut LiveField) {
    let view = context.view;
    ui.set_min_width(230.0);
    ui.spacing_mut().button_padding.x = 8.0;
    if view.resignation.is_some() {
        context
            .actions
            .on(keyed_button(ui, "Take the win", "Enter"), Request::AcceptResignation);
    }
    activity.show_in_menu(ui, context);
    if view.phase.is_live() && matches!(view.permissions.escape, Escape::Counts | Escape::Asks) {
        context
            .actions
            .on(keyed_button(ui, "End the match", "Esc"), MatchAction::Escape);
    }
    context
        .actions
        .on(ui.button("Leave for the settings"), Action::ToSettings);
    ui.separator();
    if keyed_button(ui, "Fit the field", "F").clicked() {
        live.field.fit();
    }
    context
        .actions
        .on(keyed_button(ui, "Full screen", "F11"), Action::ToggleFullScreen);
    context
        .actions
        .on(ui.button("Options"), Action::Show(DialogKind::Options));
    ui.menu_button("Files", |ui| show_files_menu(ui, context.actions))
        .response
        .accessible_name("Files");
}

fn show_files_menu(ui: &mut Ui, actions: &mut Actions) {
    ui.set_min_width(190.0);
    let shortcut = |key: &str| format!("{}+{key}", if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" });
    let save_as = |format| FileAction::Choose(FilePurpose::SaveField(format));
    for (label, key, action) in [
        ("Open…", shortcut("O"), FileAction::Choose(FilePurpose::Open)),
        ("Copy as RLE", shortcut("C"), FileAction::CopyField),
        ("Save as RLE…", shortcut("S"), save_as(FieldFormat::Rle)),
        ("Save as PNG…", String::new(), save_as(FieldFormat::Png)),
        (
            "Save the replay…",
            String::new(),
            FileAction::Choose(FilePurpose::SaveReplay),
        ),
    ] {
        actions.on(keyed_button(ui, label, &key), action);
    }
    show_paste_button(ui);
    let stamps = ui.button(Surroundings::of(ui.ctx()).stamps_label());
    actions.on(stamps, Action::Stamps(StampAction::ShowFolder));
}

/// Shows a player's live cells, which decide, over their share of the land.
fn show_count_and_land(ui: &mut Ui, player: Player, cells: u64, land: f32, font_size: f32) {
    let caption = format!("{:.0} % of land", 100.0 * land);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::hover());
    describe(&response, Role::Label, format!("{player} {cells}, {caption}"));
    let anchor = [Align2::LEFT_CENTER, Align2::RIGHT_CENTER][player.index()];
    let figure = (&*with_commas(cells), font_size, theme::TEXT);
    draw_captioned(ui.painter(), rect, anchor, figure, &caption);
    response.on_hover_text("Live cells decide. The land is the blocks of 32 × 32 in which a colour leads.");
}
