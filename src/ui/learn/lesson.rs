//! A lesson: its words above the field, and below it the few controls that it needs.

use egui::{Align, Button, Layout, RichText, Stroke, Ui, vec2};

use crate::game::Act;
use crate::learn::{LessonId, Mastery};
use crate::life::Player;
use crate::play::{PlacingView, Request, View};
use crate::ui::action::learn::{LearnAction, LearnPage};
use crate::ui::match_screen::screen::TableScreen;
use crate::ui::theme;
use crate::ui::widgets::{Viewport, main_button};

/// Two lines, so that the field holds still when the words change.
const WORDS_HEIGHT: f32 = 38.0;
const MAIN_BUTTON: egui::Vec2 = vec2(190.0, 40.0);

impl TableScreen<'_> {
    fn with_keys(&self, text: &str, view: &View) -> String {
        let mut text = text.to_owned();
        for slot in view.settings.power_ups.slots() {
            let name = format!("{{{}}}", view.settings.power_ups[slot].name);
            text = text.replace(&name, &self.preferences.keys.label(Player::Red, slot));
        }
        text
    }

    pub(in crate::ui) fn show_lesson_words(&mut self, ui: &mut Ui, view: &View, id: LessonId) {
        let lesson = id.lesson();
        ui.horizontal(|ui| {
            ui.label(theme::muted(format!("Lesson {} of {}", id.number(), LessonId::COUNT)));
            ui.label(theme::strong(lesson.title, 16.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.actions.on(ui.button("All lessons"), LearnAction::Open(LearnPage::Lessons));
                self.actions.on(ui.button("Skip"), LearnAction::after_lesson(id));
                self.actions.on(ui.button("Retry"), LearnAction::Lesson(id));
            });
        });
        let (text, ink) = match view.mastery {
            None => (lesson.task, theme::TEXT),
            Some(Mastery::Passed) => (lesson.success, theme::GOOD),
            Some(Mastery::Failed) => (lesson.failure, theme::WARNING),
        };
        ui.vertical(|ui| {
            ui.set_min_height(WORDS_HEIGHT);
            ui.label(RichText::new(self.with_keys(text, view)).size(15.0).color(ink));
        });
    }

    pub(in crate::ui) fn show_lesson_panel(&mut self, ui: &mut Ui, view: &View, id: LessonId) {
        if !id.lesson().is_placing() {
            self.show_own_power_bars(ui, view, Player::Red);
        }
        ui.horizontal(|ui| {
            ui.set_min_height(MAIN_BUTTON.y);
            if let Some(placing) = view.placing() {
                self.show_lesson_opening(ui, placing);
            } else if let Some(mastery) = view.mastery {
                let (verdict, ink, next) = match mastery {
                    Mastery::Passed if id.next().is_none() => ("You know the game", theme::GOOD, "TO THE LADDER"),
                    Mastery::Passed => ("Well done", theme::GOOD, "NEXT LESSON"),
                    Mastery::Failed => ("Not yet", theme::WARNING, "TRY AGAIN"),
                };
                ui.label(theme::strong(verdict, 26.0).color(ink));
                let button =
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| main_button(ui, next, MAIN_BUTTON));
                self.actions.on(button.inner, LearnAction::after_mastery(id, mastery));
            }
        });
    }

    fn show_lesson_opening(&mut self, ui: &mut Ui, placing: &PlacingView) {
        if placing.placement.is_some() {
            self.actions.on(ui.add_enabled(placing.can_undo, Button::new("Undo")), Act::Undo);
            self.actions.on(ui.add(Button::new("Peek").selected(placing.peeking)), Request::Peek);
            ui.label(theme::muted("Next generation: × dies, • is born."));
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let play = ui.add_enabled_ui(placing.mover.is_none(), |ui| main_button(ui, "PLAY", MAIN_BUTTON));
            self.actions.on(play.inner, Act::Play);
        });
    }
}

pub(in crate::ui) fn draw_marked_cell(ui: &Ui, viewport: Viewport, id: LessonId) {
    if let Some(square) = id.lesson().marked_cell().map(|cell| viewport.cell_rect(cell)) {
        ui.painter_at(viewport.rect).circle_stroke(
            square.center(),
            0.62 * square.width(),
            Stroke::new(2.0, theme::ACCENT),
        );
    }
}
