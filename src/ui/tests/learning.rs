//! Lessons, puzzles and the ladder in the window, and what the record keeps of them.

use super::harness::Game;
use crate::game::{Level, Preset};
use crate::learn::{Attempt, Grade, LessonId, Progress};
use crate::play::files::ProgressFile;
use crate::ui::action::Action;
use crate::ui::learn::PuzzleActivity;

impl Game {
    fn saved_record(&mut self) -> Progress {
        self.finish(async |gui| gui.learning.progress.wait_until_saved().await);
        let mut record = Progress::default();
        assert_eq!(
            ProgressFile::in_folder(self.home.path()).merge(&crate::platform::native::Disk, &mut record),
            None
        );
        record
    }

    fn open_page(page: &str) -> Self {
        let mut game = Self::new(Preset::Classic);
        game.click("New here? Learn and climb");
        game.click(&format!("Page: {page}"));
        game
    }
}

#[test]
fn a_lesson_is_failed_tried_again_passed_and_kept() {
    let mut game = Game::open_page("Lessons");
    game.click("Start: Gnarl");
    for (key, verdict) in [("KeyQ", "Not yet"), ("KeyO", "Well done")] {
        game.see("then W to fire Gnarl");
        game.click("PLAY");
        game.key(key);
        game.see(verdict);
        game.key("Enter");
    }
    game.see("Lesson 4 of 7");
    game.click("Skip");
    game.see("Lesson 5 of 7");
    game.key("Escape");
    game.see("Again: Gnarl");

    let record = game.saved_record();
    assert_eq!(
        LessonId::all()
            .filter(|&id| record.has_passed(id))
            .map(LessonId::number)
            .collect::<Vec<_>>(),
        [3]
    );
    assert!(record.introduced && game.gui().files.recent.entries.is_empty());
}

#[test]
fn a_puzzle_counts_when_it_is_solved_but_not_when_its_solution_is_shown() {
    let mut game = Game::open_page("Puzzles");
    game.click("Another: Grade 2");
    game.click("Hint");
    let activity: &dyn std::any::Any = &*game.gui().screen.as_match().unwrap().activity;
    let puzzle = activity.downcast_ref::<PuzzleActivity>().unwrap().board.puzzle.clone();
    for press in &puzzle.solution {
        game.see("At the end");
        let name = game.view().settings.power_ups[press.slot].name.clone();
        game.click(&format!("{name} at generation {}", press.generation));
    }
    game.see("Solved");
    game.key("End");
    game.wait_for_generation(30);
    assert!(game.view().population.red > game.view().population.blue);

    game.key("Enter");
    game.click("Solution");
    game.see("A solution");
    assert_eq!(Grade::ALL.map(|grade| game.saved_record().solved(grade)), [0, 1, 0]);
}

#[test]
fn a_ladder_match_that_is_left_is_one_loss_and_stays_one_when_it_is_resumed_and_resigned() {
    let mut game = Game::open_page("Ladder");
    game.click("Play: Level 1");
    game.click("Fill the rest");
    game.click("PLAY");
    game.wait_until("play", |game| game.view().generation > 0);
    game.gui().apply(Action::ToSettings);
    assert_eq!(game.saved_record().losses(Level::FIRST), 1);

    game.click("Resume");
    game.see("LEVEL 1");
    game.see("Amoeba: ready");
    game.key("Period");
    game.see("cannot be stepped");
    game.key("Escape");
    game.click("Resign");
    game.see("RED resigned");
    game.see("Against Level 1: 0 won, 1 lost");
    assert_eq!(game.saved_record().count(Level::FIRST, Attempt::Lost), 1);
}
