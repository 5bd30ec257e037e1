//! The lessons, the ladder and the puzzles.

mod calendar;
mod dialog;
mod ladder;
mod lesson;
mod progress;
mod puzzle;
mod puzzle_board;

use ladder::LadderActivity;
use lesson::LessonActivity;
use progress::ProgressKeeper;

use crate::game::{LadderMatch, Preset, Start};
use crate::learn::{Achievement, Attempt, Puzzle, PuzzleId, Series};
use crate::platform::Job;
use crate::play::files::{MatchSource, ProgressFile, ReplayEntry};
use crate::play::{Mode, Setup};
use crate::ui::action::LearnAction;
use crate::ui::playing::{Activity, NewMatch, Ordinary};
use crate::ui::services::Services;
use crate::ui::widgets::Toasts;

pub use dialog::show_learn_pages;
pub use puzzle_board::PuzzleBoard;

/// The player's record, and the making of the next puzzle.
pub struct Learning {
    pub progress: ProgressKeeper,
    /// A puzzle that is being made.
    puzzle: Option<Job<Puzzle>>,
}

/// Gives what a recorded match of this kind adds to the screen.
pub fn activity_of(mode: Mode) -> Box<dyn Activity> {
    match mode {
        Mode::Ladder(id, level) => Box::new(LadderActivity { id, level }),
        _ => Box::new(Ordinary),
    }
}

impl Learning {
    pub fn open(file: Option<ProgressFile>, services: &mut Services) -> Self {
        let progress = ProgressKeeper::open(file, services);
        Self { progress, puzzle: None }
    }

    /// Carries out an action, and gives the match to go into if that leads to one at once.
    pub fn apply(&mut self, action: LearnAction, services: &mut Services) -> Option<NewMatch> {
        if !matches!(action, LearnAction::Open(_)) {
            self.progress.change(|record| record.introduced = true);
        }
        match action {
            LearnAction::Open(_) => self.progress.exchange(),
            LearnAction::Lesson(id) => {
                let setup = Setup::of(id.lesson().log(), Mode::Lesson(id));
                return Some(NewMatch::local(setup, Box::new(LessonActivity(id))));
            }
            LearnAction::Climb(level) if self.progress.record.is_open(level) => {
                let id = LadderMatch(services.unique_number());
                let source = MatchSource::new(crate::learn::ladder::settings(level, id), Start::Placement);
                let setup = services.setup_for(source, Preset::Classic.speed());
                return Some(NewMatch::local(setup, Box::new(LadderActivity { id, level })));
            }
            LearnAction::Climb(level) => services
                .toasts
                .add(&format!("{level} is not open yet: beat the rival before it")),
            LearnAction::Puzzle(id) => self.make_puzzle(id, services),
            LearnAction::AnyPuzzle(grade) => {
                // The seed is short enough to pass on, and never a date.
                let (series, seed) = (Series::CURRENT, services.random.below(1_000_000).into());
                self.make_puzzle(PuzzleId { series, seed, grade }, services);
            }
        }
        None
    }

    fn make_puzzle(&mut self, id: PuzzleId, services: &Services) {
        self.puzzle = Some(Job::start(&services.platform, async move |_| {
            Puzzle::generate_in_slices(id).await
        }));
    }

    pub fn is_making_puzzle(&self) -> bool {
        self.puzzle.is_some()
    }

    /// Gives a puzzle that has just become ready.
    pub fn update(&mut self, toasts: &mut Toasts) -> Option<NewMatch> {
        self.progress.update(toasts);
        let puzzle = toasts.result_of(&mut self.puzzle)?;
        let work = self.progress.record.work_on(puzzle.id);
        let board = PuzzleBoard::new(puzzle, work);
        let setup = Setup {
            is_review: true,
            ..Setup::of(board.played.clone(), Mode::Puzzle)
        };
        Some(NewMatch::local(setup, Box::new(board)))
    }

    /// Drops what belongs to the screen that is being left.
    pub fn leave_screen(&mut self) {
        self.puzzle = None;
    }

    /// Settles the ladder matches of a window that was killed between a match's end and the saving of the record.
    pub fn settle_from(&mut self, recent: &[ReplayEntry]) {
        for summary in recent.iter().filter_map(|entry| entry.summary.as_ref().ok()) {
            if let Mode::Ladder(id, level) = Mode::of(&summary.settings)
                && self.progress.record.attempt(id) == Some(Attempt::Unfinished)
            {
                self.progress
                    .enter(Achievement::Ladder(id, level, Attempt::of(summary.outcome)));
            }
        }
    }
}
