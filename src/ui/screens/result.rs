//! The end of a match.

use std::time::Duration;

use egui::{Align, Align2, Area, Button, Id, Layout, Rect, Ui, vec2};

use super::TableScreen;
use super::overlays::draw_glow;
use crate::game::{Ending, Outcome, Reason};
use crate::life::Player;
use crate::play::{Request, Saving, View};
use crate::text::with_commas;
use crate::ui::action::Action;
use crate::ui::file_choice::FilePurpose;
use crate::ui::theme;
use crate::ui::widgets::{Chart, main_button, problem};

const REVEAL: Duration = Duration::from_millis(700);

fn explanation(ending: Ending, view: &View) -> String {
    let generation = with_commas(view.generation);
    match (ending.reason, ending.outcome) {
        (Reason::Extinction, Outcome::Win(winner)) => {
            format!("{} died out at generation {generation}.", winner.rival())
        }
        (Reason::Extinction, Outcome::Draw) => format!("Both died out at generation {generation}."),
        (Reason::Esc, _) => format!("Ended with Esc at generation {generation}."),
        (Reason::Limit, _) if view.settings.rate().is_some() => "Time ran out.".into(),
        (Reason::Limit, _) => format!("The limit of {generation} generations was reached."),
    }
}

impl TableScreen<'_> {
    pub(super) fn show_result(&mut self, ui: &Ui, view: &View, ending: Ending, area: Rect, field: Rect) {
        let progress = self.session.ended_at.map_or(1.0, |ended| ended.elapsed().div_duration_f32(REVEAL).min(1.0));
        if progress < 1.0 {
            ui.request_repaint();
        }
        let reveal = egui::emath::easing::cubic_out(progress);
        let (headline, colour) = match ending.outcome {
            _ if view.settings.sandbox => ("Stopped".into(), theme::TEXT),
            Outcome::Win(player) => (format!("{player} wins"), theme::colour(player)),
            Outcome::Draw => ("A draw".into(), theme::TEXT),
        };
        let glow = colour.gamma_multiply(reveal * if colour == theme::TEXT { 0.15 } else { 0.45 });
        draw_glow(ui, field, glow, glow);

        let position = area.center() + vec2(0.0, 30.0 * (1.0 - reveal));
        Area::new(Id::unique("result"))
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(position)
            .interactable(false)
            .fade_in(false)
            .show(ui.ctx(), |ui| {
                ui.set_opacity(reveal);
                theme::card().fill(theme::CARD.gamma_multiply(0.93)).stroke(egui::Stroke::new(1.5, colour)).show(
                    ui,
                    |ui| {
                        ui.set_width(330.0);
                        ui.vertical_centered(|ui| {
                            ui.label(theme::strong(headline, 44.0).color(colour));
                            ui.label(explanation(ending, view));
                            let [red, blue] = Player::BOTH.map(|player| with_commas(view.population[player]));
                            ui.label(theme::muted(format!("Live cells: RED {red}, BLUE {blue}")));
                        });
                    },
                );
            });
    }

    pub(super) fn show_result_panel(&mut self, ui: &mut Ui, view: &View) {
        const COLUMN: f32 = 220.0;
        const HEIGHT: f32 = 132.0;
        if let Saving::Failing(cause) = &view.saving {
            ui.horizontal(|ui| {
                self.actions.on(ui.button("Save elsewhere…"), Action::Choose(FilePurpose::SaveReplay));
                problem(ui, &format!("this match is not saved yet: {cause}"));
            });
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - COLUMN - 16.0);
                (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (14.0, 2.0);
                Chart { view, length: view.generation, detailed: true, playhead: None }.show(ui, HEIGHT - 18.0);
                ui.horizontal(|ui| Chart::legend(ui, view));
            });
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(COLUMN, HEIGHT), Layout::top_down(Align::Center), |ui| {
                ui.add_space(6.0);
                if !view.settings.sandbox {
                    ui.label(theme::strong(self.score.describe(), 13.0));
                    ui.add_space(4.0);
                }
                self.actions.on(main_button(ui, "REMATCH", vec2(COLUMN, 44.0)), Action::Rematch);
                ui.horizontal(|ui| {
                    let half = [(COLUMN - 8.0) / 2.0, 32.0];
                    self.actions.on(ui.add_sized(half, Button::new("Review")), Request::Review);
                    self.actions.on(ui.add_sized(half, Button::new("Settings")), Action::ToSettings);
                });
            });
        });
    }
}
