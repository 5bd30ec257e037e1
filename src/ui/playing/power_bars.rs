//! Both players' power-ups, below the field, with the coach's lanes.

use egui::{Response, Ui, Vec2, vec2};

use super::context::MatchContext;
use super::lane::show_lane;
use super::preview::Preview;
use crate::game::{Readiness, Slot};
use crate::life::{PerPlayer, Player};
use crate::play::Phase;
use crate::ui::action::MatchAction;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{
    Gauge, PowerBar, explain_power_up, is_fired, is_touched, show_bottom_panel, show_chart, show_far_panel,
    show_tall_panel,
};

const WIDEST_COLUMN: f32 = 440.0;
const WIDEST_COACHED_COLUMN: f32 = 720.0;
/// The width of a bar and its key, when a lane stands beside them.
const COACHED_BAR_WIDTH: f32 = 144.0;
const BAR_HEIGHT: f32 = 26.0;
const TALL_BAR_HEIGHT: f32 = 36.0;
/// The greatest height of a bar. A narrow window has height to spare, and a large bar is easy to hit.
const TALLEST_BAR_HEIGHT: f32 = 72.0;
const TOUCH_BAR_HEIGHT: f32 = 52.0;
const ROW_GAP: f32 = 5.0;
/// The height of three bars with no lanes.
pub const USUAL_BARS_HEIGHT: f32 = 3.0 * BAR_HEIGHT + 2.0 * ROW_GAP;
const GAP: f32 = 24.0;
/// The height that the savings and the tools for dropping take in a narrow window.
const STACKED_DROPS_HEIGHT: f32 = 98.0;

/// Shows the bars in a panel below the field or, for two who face each other, in one at each end.
pub fn show_bar_panels(ui: &mut Ui, context: &mut MatchContext<'_>) {
    if !context.view.is_shared() {
        return show_tall_panel(ui, "playing", |ui| show_bars(ui, context));
    }
    if !context.is_face_to_face(ui.ctx()) {
        return show_bottom_panel(ui, "playing", |ui| show_bars(ui, context));
    }
    let has_lanes = lanes_of(context);
    let mut show_end = |ui: &mut Ui, player| {
        let width = ui.available_width();
        if has_lanes[player] {
            let row = vec2(width, theme::control_height(ui.ctx()));
            show_column(ui, context, player, row, true);
        } else {
            ui.horizontal(|ui| show_row(ui, context, player, width));
        }
    };
    show_bottom_panel(ui, "playing", |ui| show_end(ui, Player::Red));
    show_far_panel(ui, |ui| show_end(ui, Player::Blue));
}

/// Says which players' bars come with the coach's lanes.
pub(super) fn lanes_of(context: &MatchContext<'_>) -> PerPlayer<bool> {
    PerPlayer::from_fn(|player| context.view.coached[player] && context.view.is_played_here(player))
}

fn show_bars(ui: &mut Ui, context: &mut MatchContext<'_>) {
    let (view, has_lanes) = (context.view, lanes_of(context));
    let has_chart = context.preferences.display.live_chart;
    if theme::is_narrow(ui.ctx()) {
        return show_stacked(ui, context, has_lanes, has_chart);
    }
    let width = ui.available_width();
    let room = width - if has_chart { 0.18 * width + GAP } else { 0.0 } - GAP;
    let columns = PerPlayer::from_fn(|player| match (has_lanes[player], has_lanes[player.rival()]) {
        (true, true) => (room / 2.0).min(WIDEST_COACHED_COLUMN),
        (true, false) => (room - COACHED_BAR_WIDTH).min(WIDEST_COACHED_COLUMN),
        (false, true) => COACHED_BAR_WIDTH,
        (false, false) => (room / 2.0).min(WIDEST_COLUMN),
    });
    let height = row_height(ui, has_lanes.red || has_lanes.blue);
    ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, ROW_GAP);
        ui.spacing_mut().interact_size.y = height;
        let red = show_column(ui, context, Player::Red, vec2(columns.red, height), has_lanes.red);
        let middle = width - columns.red - columns.blue;
        if has_chart {
            ui.add_space(GAP);
            ui.allocate_ui(vec2(middle - 2.0 * GAP, red), |ui| show_chart(ui, view, red));
            ui.add_space(GAP);
        } else {
            ui.add_space(middle);
        }
        show_column(ui, context, Player::Blue, vec2(columns.blue, height), has_lanes.blue);
    });
}

fn show_stacked(ui: &mut Ui, context: &mut MatchContext<'_>, has_lanes: PerPlayer<bool>, has_chart: bool) {
    let width = ui.available_width();
    ui.spacing_mut().item_spacing = vec2(0.0, ROW_GAP);
    let height = (ui.ctx().viewport_rect().height() / 12.0)
        .clamp(TALL_BAR_HEIGHT, TALLEST_BAR_HEIGHT)
        .floor();
    // The chart takes the height that would otherwise stay empty.
    let drops = context
        .view
        .settings
        .reinforcements
        .map_or(0.0, |_| STACKED_DROPS_HEIGHT);
    let spare = context.spare_height(ui.ctx()) - drops - 3.0 * (height + ROW_GAP) - GAP;
    if has_chart || spare >= TALLEST_BAR_HEIGHT {
        show_chart(ui, context.view, spare.max(TALLEST_BAR_HEIGHT));
    }
    if has_lanes.red || has_lanes.blue {
        for player in Player::BOTH {
            if has_lanes[player] {
                show_column(ui, context, player, vec2(width, row_height(ui, true)), true);
            } else {
                ui.horizontal(|ui| show_row(ui, context, player, width));
            }
        }
        return;
    }
    let row = vec2((width - GAP / 2.0) / 2.0, height);
    ui.horizontal_top(|ui| {
        show_column(ui, context, Player::Red, row, false);
        ui.add_space(GAP / 2.0);
        show_column(ui, context, Player::Blue, row, false);
    });
}

/// Shows one player's bars alone, for a lesson in which the rival never fires.
pub fn show_bars_of(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player) {
    let view = context.view;
    let has_lanes = view.coached[player];
    if theme::is_short(ui.ctx()) && !has_lanes {
        ui.horizontal(|ui| show_row(ui, context, player, ui.available_width()));
        return;
    }
    let row = vec2(ui.available_width(), row_height(ui, has_lanes));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 4.0);
        ui.spacing_mut().interact_size.y = row.y;
        // Before and after play the lanes would be empty.
        show_column(ui, context, player, row, has_lanes && view.phase.is_live());
    });
}

/// Shows all the bars side by side, which leaves a review more of the field.
pub fn show_bars_in_a_row(ui: &mut Ui, context: &mut MatchContext<'_>) {
    let width = ui.available_width();
    if theme::is_narrow(ui.ctx()) {
        for player in Player::BOTH {
            ui.horizontal(|ui| show_row(ui, context, player, width));
        }
        return;
    }
    let count = context.view.settings.power_ups.list().len() as f32;
    let each = ((width - GAP) / 2.0).min(count * 224.0);
    ui.horizontal(|ui| {
        show_row(ui, context, Player::Red, each);
        ui.add_space(ui.available_width() - each);
        show_row(ui, context, Player::Blue, each);
    });
}

fn show_row(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, width: f32) {
    const SPACING: f32 = 4.0;
    let power_ups = &context.view.settings.power_ups;
    let each = ((width + SPACING) / power_ups.list().len() as f32 - SPACING).floor();
    ui.spacing_mut().item_spacing.x = SPACING;
    for slot in power_ups.slots() {
        show_bar(
            ui,
            context,
            player,
            slot,
            vec2(each, theme::for_finger(ui.ctx(), TALL_BAR_HEIGHT)),
        );
    }
}

/// Shows one player's bars one above another, and gives their height.
fn show_column(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, row: Vec2, has_lanes: bool) -> f32 {
    let view = context.view;
    const SPACING: f32 = 6.0;
    let bar_width = if has_lanes { COACHED_BAR_WIDTH } else { row.x };
    let column = ui.vertical(|ui| {
        ui.set_width(row.x);
        for slot in view.settings.power_ups.slots() {
            ui.horizontal(|ui| {
                show_bar(ui, context, player, slot, vec2(bar_width, row.y));
                if has_lanes {
                    ui.add_space(SPACING);
                    show_lane(ui, context, player, slot, row - vec2(COACHED_BAR_WIDTH + SPACING, 0.0));
                }
            });
        }
    });
    column.response.rect.height()
}

/// Gives a power-up's bar, without its key.
pub(super) fn bar_of(ctx: &egui::Context, context: &MatchContext<'_>, player: Player, slot: Slot) -> Gauge {
    let view = context.view;
    let (readiness, is_held) = (
        view.readiness[player][slot.index()],
        view.keys_down[player].contains(&slot),
    );
    let bar = PowerBar {
        player,
        power_up: &view.settings.power_ups[slot],
        key: None,
        readiness,
        blocked: view.active(player).is_some(),
        refusal: context.bars.refusal(player, slot, context.now).filter(|_| !is_held),
        verdict: view.verdicts[player][slot.index()].map(|verdict| verdict.advice),
        is_calm: context.preferences.display.reduce_flashing,
    };
    let gauge = bar.gauge(ctx);
    let is_spent = view
        .settings
        .closes_at()
        .is_some_and(|start| view.ready_at[player][slot.index()] >= start);
    match context.last_call() {
        _ if matches!(readiness, Readiness::Active { .. }) => gauge,
        _ if is_spent && view.phase.is_live() || view.is_closing() => gauge.closed(),
        Some(time) if gauge.is_ready => gauge.closing_in(&time),
        _ if is_held => Gauge {
            outline: theme::colour(player),
            ..gauge
        },
        _ => gauge,
    }
}

/// Fires a power-up whose bar or pad was met, and notes a finger that stays on it.
pub(super) fn take_touch(response: &Response, context: &mut MatchContext<'_>, player: Player, slot: Slot) {
    if is_fired(response) {
        context.actions.add(MatchAction::Choose(player, slot.into()));
    }
    if is_touched(response) {
        context.touched.push((player, slot));
    }
}

fn show_bar(ui: &mut Ui, context: &mut MatchContext<'_>, player: Player, slot: Slot, size: Vec2) {
    let view = context.view;
    let is_review = matches!(view.phase, Phase::Review { .. });
    let takes_keys = !is_review && view.is_played_here(player);
    let power_up = &view.settings.power_ups[slot];
    let is_calm = context.preferences.display.reduce_flashing;
    let bar = Gauge {
        key: (takes_keys && !Surroundings::of(ui.ctx()).is_touch).then(|| context.preferences.keys.label(player, slot)),
        ..bar_of(ui.ctx(), context, player, slot)
    };
    let mut response = bar.show(ui, size);
    // PLAY lies where the bars appear, and a pointer that is left there must not cover the match.
    let may_explain = (is_review || view.paused) && !Surroundings::of(ui.ctx()).is_touch;
    let outlook = view.outlooks[player]
        .clone()
        .filter(|outlook| outlook.prospect(slot.into()).is_some());
    if let Some(outlook) = outlook {
        if context.is_chosen(&response, player, slot.into()) && takes_keys {
            context.actions.add(MatchAction::Choose(player, slot.into()));
        }
        let is_looked_at = context.is_looking_at(player, slot.into());
        if is_looked_at || response.hovered() {
            context.preview = Some(Preview {
                outlook,
                choice: slot.into(),
                has_numbers: true,
                awaits_tap: is_looked_at && takes_keys,
            });
        }
        return;
    }
    if may_explain {
        response = response.on_hover_ui(|ui| {
            ui.set_width(theme::card_width(ui.ctx(), 420.0));
            explain_power_up(ui, power_up, player, is_calm, |_| ());
        });
    }
    if takes_keys {
        take_touch(&response, context, player, slot);
    }
}

fn row_height(ui: &Ui, has_lanes: bool) -> f32 {
    let is_touch = Surroundings::of(ui.ctx()).is_touch;
    if is_touch && !theme::is_short(ui.ctx()) {
        TOUCH_BAR_HEIGHT
    } else if has_lanes || is_touch {
        theme::for_finger(ui.ctx(), TALL_BAR_HEIGHT)
    } else {
        BAR_HEIGHT
    }
}
