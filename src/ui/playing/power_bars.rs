//! Both players' power-ups, below the field, with the coach's lanes.

use egui::{Id, Ui, Vec2, vec2};

use crate::game::Slot;
use crate::life::{PerPlayer, Player};
use crate::play::{View, lane_length};
use crate::ui::action::Action;
use crate::ui::match_screen::screen::TableScreen;
use crate::ui::theme;
use crate::ui::widgets::{Chart, Lane, PowerBar, explain_power_up};

const WIDEST_COLUMN: f32 = 440.0;
const WIDEST_COACHED_COLUMN: f32 = 720.0;
/// Beside a lane, with its key.
const COACHED_BAR_WIDTH: f32 = 144.0;
const BAR_HEIGHT: f32 = 26.0;
const TALL_BAR_HEIGHT: f32 = 36.0;
const GAP: f32 = 24.0;
/// While a match runs, a bar explains itself only this long after the pointer has moved.
const HOVER_SECONDS: f32 = 5.0;

impl TableScreen<'_> {
    pub(in crate::ui) fn show_power_bars(&mut self, ui: &mut Ui, view: &View) {
        let has_lanes = PerPlayer::from_fn(|player| view.coached[player] && view.is_played_here(player));
        let has_chart = self.preferences.display.live_chart;
        let width = ui.available_width();
        let room = width - if has_chart { 0.18 * width + GAP } else { 0.0 } - GAP;
        let columns = PerPlayer::from_fn(|player| match (has_lanes[player], has_lanes[player.rival()]) {
            (true, true) => (room / 2.0).min(WIDEST_COACHED_COLUMN),
            (true, false) => (room - COACHED_BAR_WIDTH).min(WIDEST_COACHED_COLUMN),
            (false, true) => COACHED_BAR_WIDTH,
            (false, false) => (room / 2.0).min(WIDEST_COLUMN),
        });
        let height = if has_lanes.red || has_lanes.blue { TALL_BAR_HEIGHT } else { BAR_HEIGHT };
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 5.0);
            ui.spacing_mut().interact_size.y = height;
            let red = self.show_column(ui, view, Player::Red, vec2(columns.red, height), has_lanes.red);
            let middle = width - columns.red - columns.blue;
            if has_chart {
                ui.add_space(GAP);
                let chart = Chart { view, length: view.generation.max(60), detailed: false, playhead: None };
                ui.allocate_ui(vec2(middle - 2.0 * GAP, red), |ui| chart.show(ui, red));
                ui.add_space(GAP);
            } else {
                ui.add_space(middle);
            }
            self.show_column(ui, view, Player::Blue, vec2(columns.blue, height), has_lanes.blue);
        });
    }

    /// For a lesson, in which the rival never fires.
    pub(in crate::ui) fn show_own_power_bars(&mut self, ui: &mut Ui, view: &View, player: Player) {
        let has_lanes = view.coached[player];
        let row = vec2(ui.available_width(), if has_lanes { TALL_BAR_HEIGHT } else { BAR_HEIGHT });
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 4.0);
            ui.spacing_mut().interact_size.y = row.y;
            self.show_column(ui, view, player, row, has_lanes);
        });
    }

    /// All the bars side by side, which leaves a review more of the field.
    pub(in crate::ui) fn show_power_bars_in_a_row(&mut self, ui: &mut Ui, view: &View) {
        const SPACING: f32 = 4.0;
        let count = view.settings.power_ups.list().len() as f32;
        let width = ((ui.available_width() - GAP) / 2.0 / count - SPACING).min(220.0);
        let middle = ui.available_width() - 2.0 * count * (width + SPACING);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = SPACING;
            for player in Player::BOTH {
                for slot in view.settings.power_ups.slots() {
                    self.show_bar(ui, view, player, slot, vec2(width, TALL_BAR_HEIGHT));
                }
                if player == Player::Red {
                    ui.add_space(middle);
                }
            }
        });
    }

    /// Gives its height.
    fn show_column(&mut self, ui: &mut Ui, view: &View, player: Player, row: Vec2, has_lanes: bool) -> f32 {
        const SPACING: f32 = 6.0;
        let column = ui.vertical(|ui| {
            ui.set_width(row.x);
            for slot in view.settings.power_ups.slots() {
                ui.horizontal(|ui| {
                    self.show_bar(
                        ui,
                        view,
                        player,
                        slot,
                        vec2(if has_lanes { COACHED_BAR_WIDTH } else { row.x }, row.y),
                    );
                    if has_lanes {
                        ui.add_space(SPACING);
                        self.show_lane(ui, view, player, slot, row - vec2(COACHED_BAR_WIDTH + SPACING, 0.0));
                    }
                });
            }
        });
        column.response.rect.height()
    }

    fn show_bar(&mut self, ui: &mut Ui, view: &View, player: Player, slot: Slot, size: Vec2) {
        let takes_keys = (view.phase.is_live() || self.session.lesson().is_some()) && view.is_played_here(player);
        let power_up = &view.settings.power_ups[slot];
        let is_calm = self.preferences.display.reduce_flashing;
        let bar = PowerBar {
            player,
            power_up,
            key: takes_keys.then(|| self.preferences.keys.label(player, slot)),
            readiness: view.readiness[player][slot.index()],
            blocked: view.active(player).is_some(),
            refusal: self.session.refusal(player, slot),
            verdict: view.verdicts[player][slot.index()].map(|verdict| verdict.advice),
            is_calm,
        };
        let mut response = bar.show(ui, size);
        // PLAY lies where the bars appear, and a pointer that is left there must not cover the match.
        let is_forgotten = (view.phase.is_live() || self.session.lesson().is_some())
            && !view.paused
            && ui.input(|input| input.pointer.time_since_last_movement() > HOVER_SECONDS);
        if !is_forgotten {
            response = response.on_hover_ui(|ui| {
                ui.set_width(420.0);
                explain_power_up(ui, power_up, player, is_calm, |_| ());
            });
        }
        if response.clicked() && takes_keys {
            self.actions.add(Action::Press(player, slot));
        }
    }

    fn show_lane(&self, ui: &mut Ui, view: &View, player: Player, slot: Slot, size: Vec2) {
        let steps = &view.lanes[player];
        let gains = steps.iter().flat_map(|step| step.advice).flatten().map(|advice| advice.gain);
        // One scale for a player's three lanes, on which a trifle never looks tall.
        let wanted_scale = (gains.max().unwrap_or(0) as f32).max(view.population[player] as f32 / 4.0).max(12.0);
        let progress = self.session.progress_to_next_generation();
        if progress.is_some() {
            ui.request_repaint();
        }
        let lane = Lane {
            name: format!("{player} {}", theme::name_of(ui.ctx(), &view.settings.power_ups[slot])),
            steps,
            slot,
            // The line stands where a press would count.
            generation: view.generation + view.link.as_ref().map_or(0, |link| link.delay),
            progress: progress.unwrap_or(0.5),
            length: lane_length(view.speed),
            is_estimate: view.settings.shape.size.is_big(),
            full_scale: ui.animate_value_with_time(Id::unique(("lane scale", player)), wanted_scale, 0.3),
            is_calm: self.preferences.display.reduce_flashing,
        };
        lane.show(ui, size);
    }
}
