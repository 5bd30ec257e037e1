//! Both players' power-ups, below the field.

use egui::{Ui, vec2};

use super::TableScreen;
use crate::life::Player;
use crate::play::{Phase, View};
use crate::ui::action::Action;
use crate::ui::widgets::{Chart, PowerBar};

const WIDEST_COLUMN: f32 = 440.0;
const GAP: f32 = 24.0;

impl TableScreen<'_> {
    pub(super) fn show_power_bars(&mut self, ui: &mut Ui, view: &View) {
        let is_live = !matches!(view.phase, Phase::Review { .. });
        let has_chart = is_live && self.preferences.display.live_chart;
        let width = ui.available_width();
        let column = ((width - if has_chart { 0.18 * width + GAP } else { 0.0 } - GAP) / 2.0).min(WIDEST_COLUMN);
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 5.0);
            let red = self.show_column(ui, view, Player::Red, column, is_live);
            let middle = width - 2.0 * column;
            if has_chart {
                ui.add_space(GAP);
                let chart = Chart { view, length: view.generation.max(60), detailed: false, playhead: None };
                ui.allocate_ui(vec2(middle - 2.0 * GAP, red), |ui| chart.show(ui, red));
                ui.add_space(GAP);
            } else {
                ui.add_space(middle);
            }
            self.show_column(ui, view, Player::Blue, column, is_live);
        });
    }

    /// Gives its height.
    fn show_column(&mut self, ui: &mut Ui, view: &View, player: Player, width: f32, is_live: bool) -> f32 {
        let is_person = is_live && view.settings.seats[player].is_human();
        let column = ui.vertical(|ui| {
            ui.set_width(width);
            for slot in view.settings.power_ups.slots() {
                let bar = PowerBar {
                    player,
                    power_up: &view.settings.power_ups[slot],
                    key: is_person.then(|| self.preferences.keys.label(player, slot)),
                    readiness: view.readiness[player][slot.index()],
                    blocked: view.active(player).is_some(),
                    refusal: self.session.refusal(player, slot),
                    advice: (is_person && view.coached[player]).then(|| view.advice[player][slot.index()]),
                };
                if bar.show(ui).clicked() && is_person {
                    self.actions.add(Action::Press(player, slot));
                }
            }
        });
        column.response.rect.height()
    }
}
