//! A puzzle: its task above the field, and its timeline below.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use super::puzzle_board::PuzzleBoard;
use crate::game::{Outcome, Press, Slot};
use crate::learn::{Achievement, PuzzleId};
use crate::life::{Generation, Player};
use crate::play::{Phase, Request, View};
use crate::ui::action::{Action, Actions, LearnAction, LearnPage};
use crate::ui::errand::Errand;
use crate::ui::playing::{Activity, MatchContext, Preview};
use crate::ui::review::show_transport;
use crate::ui::sound::Cue;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{
    PuzzleTimeline, RowEnd, TimelineUse, asking_button, main_button, show_tall_panel, show_task_panel, show_two_parts,
};
use crate::ui::{theme, words};

impl Activity for PuzzleBoard {
    fn show_panels(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) -> bool {
        show_tall_panel(ui, "puzzle", |ui| self.show_puzzle_panel(ui, context));
        show_task_panel(ui, |ui| self.show_puzzle_task(ui, context.today, context.actions));
        true
    }

    fn sequel(&self, _: &View) -> Option<Action> {
        let next = LearnAction::after_puzzle(self.puzzle.id);
        self.is_solved().then(|| next.into())
    }

    fn exit(&self) -> Action {
        LearnAction::Open(LearnPage::Puzzles).into()
    }

    fn edit(&mut self, slot: Slot, view: &View, actions: &mut Actions) {
        if let Phase::Review { target, .. } = view.phase {
            self.press(target, slot, actions);
        }
    }

    fn achievement(&self, _: &View) -> Option<Achievement> {
        Some(Achievement::Puzzle {
            id: self.puzzle.id,
            work: self.work(),
            is_solved: self.is_solved(),
        })
    }
}

impl PuzzleBoard {
    fn is_solved_unaided(&self) -> bool {
        self.is_solved() && !self.has_seen_solution
    }

    fn press(&mut self, generation: Generation, slot: Slot, actions: &mut Actions) {
        match self.toggled(generation, slot) {
            Ok(presses) => self.revise(&presses, actions),
            Err(cause) => actions.add(Action::Notice(cause.to_string())),
        }
    }

    /// Puts these presses on the timeline, in the place of those that are there.
    fn revise(&mut self, presses: &[Press], actions: &mut Actions) {
        self.try_out(presses);
        actions.add(Request::Revise(Box::new(self.played.clone())));
        if self.is_solved_unaided() {
            actions.add(Action::Sound(Cue::Result(Outcome::Win(Player::Red))));
        }
    }

    fn show_puzzle_task(&self, ui: &mut Ui, today: jiff::Timestamp, actions: &mut Actions) {
        let PuzzleId { seed, grade, .. } = self.puzzle.id;
        let name = match self.puzzle.id.day() {
            Some(day) if day == PuzzleId::day_at(today) => "Today's puzzle".into(),
            Some(day) => day.strftime("%-d %B %Y").to_string(),
            None => format!("Puzzle {seed}"),
        };
        let effort = ["One press does it", "Two presses do it", "Three presses do it"][grade.presses() - 1];
        let grade = grade.to_string().to_lowercase();
        ui.horizontal(|ui| {
            ui.label(theme::strong(format!("{name}, {grade}"), 16.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions.on(ui.button("All puzzles"), LearnAction::Open(LearnPage::Puzzles));
                if let Some(site) = Surroundings::of(ui.ctx()).site
                    && Errand::Copy.clicked_on(&ui.button("Share").on_hover_text("Copies a link to this puzzle"))
                {
                    ui.ctx().copy_text(site.link_to_puzzle(self.puzzle.id));
                    actions.add(Action::Notice("copied a link to this puzzle".into()));
                }
            });
        });
        let how = words::for_mouse_or_finger(
            ui.ctx(),
            "point at the timeline to look ahead, and click to fire",
            "slide along a row to look ahead, and lift to fire",
        );
        let end = self.puzzle.generations;
        let task = format!("Get RED ahead at generation {end}. {effort}: {how}.");
        ui.label(RichText::new(task).size(15.0));
    }

    fn show_puzzle_panel(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        let view = context.view;
        let key = |slot| context.preferences.keys.label(Player::Red, slot);
        let keys = view.settings.power_ups.slots().map(key);
        let timeline = PuzzleTimeline {
            log: &self.played,
            playhead: match view.phase {
                Phase::Review { target, .. } => target,
                _ => 0,
            },
            keys: keys
                .map(|key| words::for_mouse_or_finger(ui.ctx(), key, String::new()))
                .collect(),
            hints: self.hints().collect(),
            tried: self.tried_squares().collect(),
        };
        match timeline.show(ui) {
            Some(TimelineUse::Seek(generation)) => context.actions.add(Request::Seek(generation)),
            Some(TimelineUse::Press(generation, slot)) => {
                self.press(generation, slot, context.actions);
                // What follows from it is played at once.
                context.actions.add(Request::Seek(generation));
                context.actions.add(Request::TogglePause);
            }
            Some(TimelineUse::Point(generation, slot)) => {
                context.preview = Some(Preview {
                    outlook: self.outlook(generation, slot).into(),
                    choice: slot.into(),
                    // The numbers are for a later generation than the count, and would mislead.
                    has_numbers: false,
                    awaits_tap: false,
                });
            }
            None => {}
        }
        show_two_parts(ui, 32.0, |ui, part| match part {
            RowEnd::Start => self.show_count(ui, context),
            RowEnd::End => self.show_buttons(ui, context.actions),
        });
    }

    fn show_count(&self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        ui.spacing_mut().item_spacing.x = 4.0;
        show_transport(ui, context.view, context.actions);
        ui.add_space(8.0);
        let last = self.played.checkpoints().last();
        let end = last.map(|last| last.population).unwrap_or_default();
        let (verdict, ink) = match (self.is_solved(), self.has_seen_solution) {
            (true, false) => ("Solved", theme::GOOD),
            (true, true) => ("A solution", theme::TEXT),
            (false, _) => ("At the end", theme::TEXT),
        };
        ui.label(theme::strong(format!("{verdict}: RED {}, BLUE {}", end.red, end.blue), 16.0).color(ink));
    }

    /// Shows the puzzle's buttons from right to left.
    fn show_buttons(&mut self, ui: &mut Ui, actions: &mut Actions) {
        if self.is_solved() {
            let next = main_button(ui, "NEXT PUZZLE", vec2(150.0, 32.0));
            actions.on(next, LearnAction::after_puzzle(self.puzzle.id));
        } else {
            let warning = "Once you have seen it, this puzzle never counts as solved.";
            let is_wanted = if self.has_seen_solution {
                ui.button("Solution").clicked()
            } else {
                asking_button(ui, "Solution", warning, "SHOW IT")
            };
            if is_wanted {
                self.has_seen_solution = true;
                self.revise(&self.puzzle.solution.clone(), actions);
            }
            let hint = ui.add_enabled(self.hints < self.puzzle.solution.len(), Button::new("Hint"));
            if hint.on_hover_text("Frames the squares that hold one press").clicked() {
                self.hints = self.puzzle.solution.len().min(self.hints + 1);
            }
        }
        if self.is_solved_unaided() && Errand::Copy.clicked_on(&ui.button("Copy my result")) {
            ui.ctx().copy_text(self.result_line());
            actions.add(Action::Notice("copied your result. It gives nothing away".into()));
        }
        let clear = ui.add_enabled(!self.presses().is_empty(), Button::new("Clear"));
        if clear.clicked() {
            self.revise(&[], actions);
        }
    }
}
