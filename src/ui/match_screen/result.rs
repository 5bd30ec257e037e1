//! The end of a match: who won, why, and what to play next. It stands below the field, which stays in sight.

use std::time::Duration;

use egui::{Align, Button, Color32, Layout, Rect, Ui, vec2};

use super::overlays::draw_glow;
use super::screen::TableScreen;
use crate::game::{Ending, Level, Outcome, Reason, Rematch, Start};
use crate::learn::{Attempt, ladder};
use crate::opponent::Skill;
use crate::play::{LinkState, Request, Saving, View};
use crate::text::with_commas;
use crate::ui::action::Action;
use crate::ui::action::file_purpose::FilePurpose;
use crate::ui::action::learn::{LearnAction, LearnPage};
use crate::ui::widgets::{Chart, main_button, problem};
use crate::ui::{theme, words};

const REVEAL: Duration = Duration::from_millis(700);
const BUTTON_COLUMN: f32 = 244.0;
const BUTTON_HEIGHT: f32 = 32.0;

fn explanation(ending: Ending, view: &View) -> String {
    let moment = view.settings.moment(view.generation);
    match (ending.reason, ending.outcome) {
        (Reason::Extinction, Outcome::Win(winner)) => format!("{} died out at {moment}.", winner.rival()),
        (Reason::Extinction, Outcome::Draw) => format!("Both died out at {moment}."),
        (Reason::Esc, _) if view.link.is_some() => format!("Both agreed to a count at {moment}."),
        (Reason::Esc, _) => format!("Ended with Esc at {moment}."),
        (Reason::Resignation(loser), _) => format!("{loser} resigned at {moment}."),
        (Reason::Abandonment(loser), _) => format!("{loser} left at {moment}."),
        (Reason::Limit, _) if view.settings.rate().is_some() => format!("Time ran out at {moment}."),
        (Reason::Limit, _) => format!("The limit of {} generations was reached.", with_commas(view.generation)),
    }
}

fn headline(ending: Ending, view: &View) -> (String, Color32) {
    match ending.outcome {
        _ if view.settings.sandbox => ("Stopped".into(), theme::TEXT),
        Outcome::Win(player) => (format!("{player} wins"), theme::colour(player)),
        Outcome::Draw => ("A draw".into(), theme::TEXT),
    }
}

impl TableScreen<'_> {
    /// The winner's light comes up once, slowly, around the field.
    pub(in crate::ui) fn draw_result_glow(&self, ui: &Ui, view: &View, ending: Ending, field: Rect) {
        let progress = self
            .session
            .ended_at
            .map_or(1.0, |ended| self.session.runner.now().since(ended).div_duration_f32(REVEAL).min(1.0));
        if progress < 1.0 {
            ui.request_repaint();
        }
        let (_, colour) = headline(ending, view);
        let strength = if colour == theme::TEXT { 0.15 } else { 0.45 };
        let glow = colour.gamma_multiply(strength * egui::emath::easing::cubic_out(progress));
        draw_glow(ui, field, glow, glow);
    }

    pub(in crate::ui) fn show_result_panel(&mut self, ui: &mut Ui, view: &View, ending: Ending) {
        if let Saving::Failing(cause) = &view.saving {
            ui.horizontal(|ui| {
                self.actions.on(ui.button("Save elsewhere…"), Action::Choose(FilePurpose::SaveReplay));
                problem(ui, &format!("this match is not saved yet: {cause}"));
            });
        }
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - BUTTON_COLUMN - 16.0);
                ui.spacing_mut().item_spacing.y = 3.0;
                ui.horizontal(|ui| {
                    let (text, colour) = headline(ending, view);
                    ui.label(theme::strong(text, theme::TITLE).color(colour));
                    ui.add_space(6.0);
                    ui.label(theme::muted(explanation(ending, view)));
                });
                self.show_turning_point(ui, view);
                ui.spacing_mut().interact_size.y = 14.0;
                Chart { view, length: view.generation, detailed: true, playhead: None }.show(ui, 76.0);
                ui.horizontal(|ui| Chart::legend(ui, view));
            });
            ui.add_space(8.0);
            ui.allocate_ui_with_layout(vec2(BUTTON_COLUMN, 0.0), Layout::top_down(Align::Center), |ui| {
                self.show_next_steps(ui, view, ending)
            });
        });
    }

    fn show_turning_point(&mut self, ui: &mut Ui, view: &View) {
        let Some(point) = view.turning_point.filter(|_| !view.settings.sandbox) else { return };
        ui.horizontal_wrapped(|ui| {
            ui.label(words::turning_point(ui.ctx(), &view.settings, point));
            if ui.button("Show me").on_hover_text("Opens the review just before it").clicked() {
                let lead_in = view.settings.rate().unwrap_or(0).max(3);
                self.actions.add(Request::Review);
                self.actions.add(Request::Seek(point.generation().saturating_sub(lead_in)));
            }
        });
    }

    fn show_next_steps(&mut self, ui: &mut Ui, view: &View, ending: Ending) {
        ui.spacing_mut().button_padding.x = 4.0;
        ui.add_space(8.0);
        if let Some((_, level)) = ladder::entry_of(&view.settings) {
            return self.show_next_rung(ui, level, ending);
        }
        if !view.settings.sandbox {
            let score = view.link.as_ref().map_or(self.score, |link| link.score);
            ui.label(theme::strong(score.describe(), 13.0));
            ui.add_space(4.0);
        }
        let can_rematch = view
            .link
            .as_ref()
            .is_none_or(|link| link.side.is_some() && link.is_settled && link.state == LinkState::Together);
        ui.add_enabled_ui(can_rematch, |ui| self.show_rematch_buttons(ui));
        self.show_ways_out(ui, "Settings", Action::ToSettings);
    }

    fn show_next_rung(&mut self, ui: &mut Ui, level: Level, ending: Ending) {
        let (wins, losses) = (self.record.count(level, Attempt::Won), self.record.losses(level));
        ui.label(theme::strong(format!("Against {level}: {wins} won, {losses} lost"), 13.0));
        ui.add_space(4.0);
        let next = LearnAction::after_climb(level, ending.outcome);
        let (label, remark) = match next {
            LearnAction::Climb(rival) if rival == level => ("TRY AGAIN".into(), Skill::of(level).manner),
            LearnAction::Climb(rival) => {
                (format!("PLAY {}", rival.to_string().to_uppercase()), Skill::of(rival).manner)
            }
            _ => ("THE LADDER".into(), "You have beaten them all."),
        };
        self.actions.on(main_button(ui, &label, vec2(BUTTON_COLUMN, 44.0)), next);
        ui.allocate_ui_with_layout(vec2(BUTTON_COLUMN, BUTTON_HEIGHT), Layout::top_down(Align::Center), |ui| {
            ui.set_min_height(BUTTON_HEIGHT);
            ui.label(theme::muted(remark).size(theme::SMALL));
        });
        self.show_ways_out(ui, "Ladder", LearnAction::Open(LearnPage::Ladder).into());
    }

    fn show_ways_out(&mut self, ui: &mut Ui, exit: &str, leave: Action) {
        ui.horizontal(|ui| {
            let third = [(BUTTON_COLUMN - 16.0) / 3.0, BUTTON_HEIGHT];
            self.actions.on(ui.add_sized(third, Button::new("Review")), Request::Review);
            self.show_share_menu(&ui.add_sized(third, Button::new("Share")));
            self.actions.on(ui.add_sized(third, Button::new(exit)), leave);
        });
    }

    fn show_rematch_buttons(&mut self, ui: &mut Ui) {
        let half = [(BUTTON_COLUMN - 8.0) / 2.0, BUTTON_HEIGHT];
        self.actions.on(main_button(ui, "REMATCH", vec2(BUTTON_COLUMN, 44.0)), Action::Rematch(Rematch::Afresh));
        ui.horizontal(|ui| {
            // A field from a file is the same opening in any rematch.
            let mut size = [BUTTON_COLUMN, BUTTON_HEIGHT];
            if self.session.start == Start::Placement {
                size = half;
                let same =
                    ui.add_sized(size, Button::new("Same opening")).on_hover_text("A rematch from the same cells");
                self.actions.on(same, Action::Rematch(Rematch::SameOpening));
            }
            let swap = ui
                .add_sized(size, Button::new("Swap colours"))
                .on_hover_text("A rematch in which each has the other's opening");
            self.actions.on(swap, Action::Rematch(Rematch::ColoursSwapped));
        });
    }
}
