//! Starting lessons, ladder matches and puzzles, and entering them in the record.

use super::puzzle_board::PuzzleBoard;
use crate::game::{LadderMatch, Outcome, Start};
use crate::learn::{Attempt, Mastery, Puzzle, PuzzleId, ladder};
use crate::life::Player;
use crate::platform::Job;
use crate::play::files::MatchSource;
use crate::play::{Mode, Phase, Request, Setup};
use crate::sound::Cue;
use crate::ui::Gui;
use crate::ui::action::learn::{LearnAction, PuzzleEdit};
use crate::ui::gui::dialog::Dialog;
use crate::ui::live_field::{Pursuit, Session};

impl Gui {
    pub(in crate::ui) fn apply_to_learning(&mut self, action: LearnAction) {
        self.progress.is_newcomer = false;
        match action {
            LearnAction::Open(page) => {
                if self.screen.table().is_some() {
                    self.go_to_settings();
                }
                self.progress.exchange();
                self.set_dialog(Some(Dialog::Learn(page)));
            }
            LearnAction::Lesson(id) => {
                self.open_unrecorded(Setup::of(id.lesson().log(), Mode::Lesson(id)), Pursuit::Lesson(id))
            }
            LearnAction::Climb(level) if self.progress.record.is_open(level) => {
                // With --seed, the window's own numbers would come again.
                let id = LadderMatch(getrandom::u64().unwrap_or_else(|_| self.random.bits()));
                self.open_match(MatchSource::new(ladder::settings(level, id), Start::Placement));
            }
            LearnAction::Climb(level) => self.toasts.add(&format!("{level} is not open yet: beat the rival before it")),
            LearnAction::Puzzle(id) => {
                self.jobs.puzzle = Some(Job::start(&self.desktop.platform, async move |_| Puzzle::generate(id)))
            }
            LearnAction::AnyPuzzle(grade) => {
                // Short enough to pass on, and never a date.
                let seed = self.random.below(1_000_000).into();
                self.apply_to_learning(LearnAction::Puzzle(PuzzleId { seed, grade }));
            }
            LearnAction::Edit(edit) => self.edit_puzzle(edit),
        }
    }

    fn open_unrecorded(&mut self, setup: Setup, pursuit: Pursuit) {
        let Some(engine) = self.engine_supplier() else { return };
        self.leave_screen();
        let mut session = Session::start(setup, engine, &self.desktop.platform, self.closing.clone());
        session.pursuit = Some(pursuit);
        self.enter(session);
    }

    fn edit_puzzle(&mut self, edit: PuzzleEdit) {
        let Some(Session { pursuit: Some(Pursuit::Puzzle(board)), runner, .. }) = self.screen.table_mut() else {
            return;
        };
        match edit {
            PuzzleEdit::Hint => return board.add_hint(),
            PuzzleEdit::Clear => board.clear(),
            PuzzleEdit::Solution => board.show_solution(),
            PuzzleEdit::Toggle(generation, slot) => {
                if let Err(cause) = board.toggle(generation, slot) {
                    return self.toasts.add(&cause);
                }
            }
        }
        runner.send(Request::Revise(Box::new(board.played.clone())));
        if board.is_solved() && !board.has_seen_solution {
            let id = board.puzzle.id;
            self.progress.change(|record| record.solve(id));
            self.play(Cue::Result(Outcome::Win(Player::Red)));
        }
    }

    /// Call it when the view is new.
    pub(in crate::ui) fn follow_learning(&mut self) {
        for notice in self.progress.update() {
            self.toasts.add(&notice);
        }
        if let Some(puzzle) = self
            .toasts
            .result_of(&mut self.jobs.puzzle)
            .filter(|_| self.screen.table().is_some() || self.dialog.is_some())
        {
            let board = PuzzleBoard::new(puzzle);
            self.open_unrecorded(
                Setup { is_review: true, ..Setup::of(board.played.clone(), Mode::Puzzle) },
                Pursuit::Puzzle(Box::new(board)),
            );
        }
        self.enter_in_record();
    }

    pub(in crate::ui) fn enter_in_record(&mut self) {
        let Some(Session { view, pursuit, .. }) = self.screen.table() else { return };
        let record = &self.progress.record;
        if let (&Some(Pursuit::Lesson(id)), Some(Mastery::Passed)) = (pursuit, view.mastery)
            && !record.has_passed(id)
        {
            return self.progress.change(|record| record.pass(id));
        }
        let attempt = match view.phase {
            Phase::Over(ending) => Attempt::of(Some(ending.outcome)),
            Phase::Playing { .. } if view.generation > 0 => Attempt::Unfinished,
            _ => return,
        };
        if let Some((id, level)) =
            ladder::entry_of(&view.settings).filter(|&(id, _)| record.attempt(id) != Some(attempt))
        {
            self.progress.change(|record| record.note_attempt(id, level, attempt));
        }
    }

    /// For a window that was killed between a match's end and the saving of the record.
    pub(in crate::ui) fn settle_from_recent_matches(&mut self) {
        for summary in self.recent.iter().filter_map(|recorded| recorded.summary.as_ref().ok()) {
            if let Some((id, level)) = ladder::entry_of(&summary.settings)
                && self.progress.record.attempt(id) == Some(Attempt::Unfinished)
            {
                self.progress.change(|record| record.note_attempt(id, level, Attempt::of(summary.outcome)));
            }
        }
    }
}
