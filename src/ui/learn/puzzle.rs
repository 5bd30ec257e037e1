//! A puzzle: its task above the field, and its timeline below.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use crate::learn::{Puzzle, PuzzleId};
use crate::life::Player;
use crate::play::{Phase, Request, View};
use crate::ui::action::learn::{LearnAction, LearnPage, PuzzleEdit};
use crate::ui::match_screen::screen::TableScreen;
use crate::ui::review::show_transport;
use crate::ui::theme;
use crate::ui::widgets::{Timeline, TimelineClick, main_button};

impl TableScreen<'_> {
    pub(in crate::ui) fn show_puzzle_task(&mut self, ui: &mut Ui) {
        let Some(board) = self.session.puzzle() else { return };
        let PuzzleId { seed, grade } = board.puzzle.id;
        let name = if board.puzzle.id == PuzzleId::of_the_day(self.today, grade) {
            "Today's puzzle".into()
        } else {
            format!("Puzzle {seed}")
        };
        let effort = ["One press does it", "Two presses do it", "Three presses do it"][grade.presses() - 1];
        ui.horizontal(|ui| {
            ui.label(theme::strong(format!("{name}, {}", grade.to_string().to_lowercase()), 16.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.actions.on(ui.button("All puzzles"), LearnAction::Open(LearnPage::Puzzles));
            });
        });
        let task = format!(
            "Get RED ahead at generation {}. {effort}: click on the timeline below to fire.",
            Puzzle::GENERATIONS
        );
        ui.label(RichText::new(task).size(15.0));
    }

    pub(in crate::ui) fn show_puzzle_panel(&mut self, ui: &mut Ui, view: &View) {
        let Some(board) = self.session.puzzle() else { return };
        let playhead = if let Phase::Review { target, .. } = view.phase { target } else { 0 };
        let keys = view.settings.power_ups.slots().map(|slot| self.preferences.keys.label(Player::Red, slot)).collect();
        match (Timeline { log: &board.played, playhead, keys, hints: board.hints().collect() }).show(ui) {
            Some(TimelineClick::Seek(generation)) => self.actions.add(Request::Seek(generation)),
            Some(TimelineClick::Press(generation, slot)) => {
                self.actions.add(LearnAction::Edit(PuzzleEdit::Toggle(generation, slot)));
                // What follows from it is played at once.
                self.actions.add(Request::Seek(generation));
                self.actions.add(Request::TogglePause);
            }
            None => {}
        }
        ui.horizontal(|ui| {
            ui.set_min_height(32.0);
            ui.spacing_mut().item_spacing.x = 4.0;
            show_transport(ui, view, self.actions);
            ui.add_space(8.0);
            let end = board.played.checkpoints().last().map(|last| last.population).unwrap_or_default();
            let (verdict, ink) = match (board.is_solved(), board.has_seen_solution) {
                (true, false) => ("Solved", theme::GOOD),
                (true, true) => ("A solution", theme::TEXT),
                (false, _) => ("At the end", theme::TEXT),
            };
            ui.label(theme::strong(format!("{verdict}: RED {}, BLUE {}", end.red, end.blue), 16.0).color(ink));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if board.is_solved() {
                    self.actions.on(
                        main_button(ui, "NEXT PUZZLE", vec2(150.0, 32.0)),
                        LearnAction::after_puzzle(board.puzzle.id, self.today),
                    );
                } else {
                    self.actions.on(ui.button("Solution"), LearnAction::Edit(PuzzleEdit::Solution));
                    let hint = ui.add_enabled(board.has_more_hints(), Button::new("Hint"));
                    self.actions.on(
                        hint.on_hover_text("Frames the squares that hold one press"),
                        LearnAction::Edit(PuzzleEdit::Hint),
                    );
                }
                let clear = ui.add_enabled(!board.presses().is_empty(), Button::new("Clear"));
                self.actions.on(clear, LearnAction::Edit(PuzzleEdit::Clear));
            });
        });
    }
}
