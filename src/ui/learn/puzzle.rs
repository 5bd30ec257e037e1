//! A puzzle: its task above the field, and its timeline below.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use super::puzzle_board::PuzzleBoard;
use crate::game::{Outcome, Slot};
use crate::learn::{Achievement, PuzzleId};
use crate::life::{Generation, Player};
use crate::play::{Phase, Request, View};
use crate::ui::action::{Action, Actions, LearnAction, LearnPage};
use crate::ui::playing::{Activity, MatchContext, Preview};
use crate::ui::review::show_transport;
use crate::ui::sound::Cue;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{
    PuzzleTimeline, RowEnd, TimelineUse, main_button, show_bottom_panel, show_task_panel, show_two_parts,
};
use crate::ui::{theme, words};

/// What a puzzle adds to the match screen.
pub struct PuzzleActivity {
    pub board: PuzzleBoard,
}

#[derive(Clone, Copy)]
enum BoardEdit {
    Toggle(Generation, Slot),
    Clear,
    Hint,
    Solution,
}

impl Activity for PuzzleActivity {
    fn show_panels(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) -> bool {
        show_task_panel(ui, |ui| self.show_puzzle_task(ui, context));
        show_bottom_panel(ui, "puzzle", |ui| self.show_puzzle_panel(ui, context));
        true
    }

    fn sequel(&self, _: &View) -> Option<Action> {
        self.board
            .is_solved()
            .then(|| LearnAction::after_puzzle(self.board.puzzle.id).into())
    }

    fn exit(&self) -> Action {
        LearnAction::Open(LearnPage::Puzzles).into()
    }

    fn edit(&mut self, slot: Slot, view: &View, actions: &mut Actions) {
        if let Phase::Review { target, .. } = view.phase {
            self.apply(BoardEdit::Toggle(target, slot), actions);
        }
    }

    fn achievement(&self, _: &View) -> Option<Achievement> {
        Some(Achievement::Puzzle {
            id: self.board.puzzle.id,
            work: self.board.work(),
            is_solved: self.board.is_solved(),
        })
    }
}

impl PuzzleActivity {
    fn is_solved_unaided(&self) -> bool {
        self.board.is_solved() && !self.board.has_seen_solution
    }

    fn apply(&mut self, edit: BoardEdit, actions: &mut Actions) {
        match edit {
            BoardEdit::Hint => return self.board.add_hint(),
            BoardEdit::Clear => self.board.clear(),
            BoardEdit::Solution => self.board.show_solution(),
            BoardEdit::Toggle(generation, slot) => {
                if let Err(cause) = self.board.toggle(generation, slot) {
                    return actions.add(Action::Notice(cause.to_string()));
                }
            }
        }
        actions.add(Request::Revise(Box::new(self.board.played.clone())));
        if self.is_solved_unaided() {
            actions.add(Action::Sound(Cue::Result(Outcome::Win(Player::Red))));
        }
    }

    fn show_puzzle_task(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        let board = &self.board;
        let PuzzleId { seed, grade, .. } = board.puzzle.id;
        let name = match board.puzzle.id.day() {
            Some(day) if day == PuzzleId::day_at(context.today) => "Today's puzzle".into(),
            Some(day) => day.strftime("%-d %B %Y").to_string(),
            None => format!("Puzzle {seed}"),
        };
        let effort = ["One press does it", "Two presses do it", "Three presses do it"][grade.presses() - 1];
        ui.horizontal(|ui| {
            ui.label(theme::strong(
                format!("{name}, {}", grade.to_string().to_lowercase()),
                16.0,
            ));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                context
                    .actions
                    .on(ui.button("All puzzles"), LearnAction::Open(LearnPage::Puzzles));
                if let Some(site) = Surroundings::of(ui.ctx()).site
                    && ui
                        .button("Share")
                        .on_hover_text("Copies a link to this puzzle")
                        .clicked()
                {
                    ui.ctx().copy_text(site.link_to_puzzle(board.puzzle.id));
                    context
                        .actions
                        .add(Action::Notice("copied a link to this puzzle".into()));
                }
            });
        });
        let how = words::for_mouse_or_finger(
            ui.ctx(),
            "point at the timeline to look ahead, and click to fire",
            "tap the timeline to fire",
        );
        let task = format!(
            "Get RED ahead at generation {}. {effort}: {how}.",
            board.puzzle.generations
        );
        ui.label(RichText::new(task).size(15.0));
    }

    fn show_puzzle_panel(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        let view = context.view;
        let board = &self.board;
        let playhead = if let Phase::Review { target, .. } = view.phase {
            target
        } else {
            0
        };
        let keys = view
            .settings
            .power_ups
            .slots()
            .map(|slot| {
                words::for_mouse_or_finger(
                    ui.ctx(),
                    context.preferences.keys.label(Player::Red, slot),
                    String::new(),
                )
            })
            .collect();
        match (PuzzleTimeline {
            log: &board.played,
            playhead,
            keys,
            hints: board.hints().collect(),
        })
        .show(ui)
        {
            Some(TimelineUse::Seek(generation)) => context.actions.add(Request::Seek(generation)),
            Some(TimelineUse::Press(generation, slot)) => {
                self.apply(BoardEdit::Toggle(generation, slot), context.actions);
                // What follows from it is played at once.
                context.actions.add(Request::Seek(generation));
                context.actions.add(Request::TogglePause);
            }
            Some(TimelineUse::Point(generation, slot)) => {
                context.preview = Some(Preview {
                    outlook: board.outlook(generation, slot).into(),
                    choice: slot.into(),
                    // The numbers are for a later generation than the count, and would mislead.
                    has_numbers: false,
                });
            }
            None => {}
        }
        let mut edit = None;
        show_two_parts(ui, 32.0, |ui, part| match part {
            RowEnd::Start => self.show_count(ui, context),
            RowEnd::End => edit = self.show_buttons(ui, context.actions),
        });
        if let Some(edit) = edit {
            self.apply(edit, context.actions);
        }
    }

    fn show_count(&self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        let board = &self.board;
        ui.spacing_mut().item_spacing.x = 4.0;
        show_transport(ui, context.view, context.actions);
        ui.add_space(8.0);
        let end = board
            .played
            .checkpoints()
            .last()
            .map(|last| last.population)
            .unwrap_or_default();
        let (verdict, ink) = match (board.is_solved(), board.has_seen_solution) {
            (true, false) => ("Solved", theme::GOOD),
            (true, true) => ("A solution", theme::TEXT),
            (false, _) => ("At the end", theme::TEXT),
        };
        ui.label(theme::strong(format!("{verdict}: RED {}, BLUE {}", end.red, end.blue), 16.0).color(ink));
    }

    /// Shows the puzzle's buttons from right to left, and gives the change that one asks for.
    fn show_buttons(&self, ui: &mut Ui, actions: &mut Actions) -> Option<BoardEdit> {
        let board = &self.board;
        let mut edit = None;
        if board.is_solved() {
            actions.on(
                main_button(ui, "NEXT PUZZLE", vec2(150.0, 32.0)),
                LearnAction::after_puzzle(board.puzzle.id),
            );
        } else {
            if ui
                .button("Solution")
                .on_hover_text("Once you have seen it, this puzzle never counts as solved")
                .clicked()
            {
                edit = Some(BoardEdit::Solution);
            }
            let hint = ui.add_enabled(board.has_more_hints(), Button::new("Hint"));
            if hint.on_hover_text("Frames the squares that hold one press").clicked() {
                edit = Some(BoardEdit::Hint);
            }
        }
        if self.is_solved_unaided() && ui.button("Copy my result").clicked() {
            ui.ctx().copy_text(board.result_line());
            actions.add(Action::Notice("copied your result. It gives nothing away".into()));
        }
        if ui
            .add_enabled(!board.presses().is_empty(), Button::new("Clear"))
            .clicked()
        {
            edit = Some(BoardEdit::Clear);
        }
        edit
    }
}
