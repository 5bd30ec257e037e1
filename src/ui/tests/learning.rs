//! Lessons, puzzles and the ladder in the window, and what the record keeps of them.

use egui_kittest::kittest::Queryable;

use super::harness::Game;
use crate::game::{Level, Preset};
use crate::learn::{Attempt, Grade, LessonId, Progress, Puzzle};
use crate::play::files::ProgressFile;
use crate::ui::action::Action;
use crate::ui::learn::PuzzleBoard;

impl Game {
    fn saved_record(&mut self) -> Progress {
        self.finish(async |gui| gui.learning.progress.wait_until_saved().await);
        let mut record = Progress::default();
        let notice = ProgressFile::in_folder(self.home.path()).merge(&crate::platform::native::Disk, &mut record);
        assert_eq!(notice, None);
        record
    }

    fn enter_solution(&mut self) -> Puzzle {
        let activity: &dyn std::any::Any = &*self.gui().screen.as_match().unwrap().activity;
        let puzzle = activity.downcast_ref::<PuzzleBoard>().unwrap().puzzle.clone();
        for press in &puzzle.solution {
            self.see("At the end");
            let name = self.view().settings.power_ups[press.slot].name.clone();
            self.click(&format!("{name} at generation {}", press.generation));
        }
        puzzle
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
    game.see("Lesson 4 of 8");
    game.click("Skip");
    game.see("Lesson 5 of 8");
    game.key("Escape");
    game.see("Again: Gnarl");

    let record = game.saved_record();
    let passed = LessonId::all().filter(|&id| record.has_passed(id));
    assert_eq!(passed.map(LessonId::number).collect::<Vec<_>>(), [3]);
    assert!(record.introduced && game.gui().files.recent.entries.is_empty());
}

#[test]
fn a_puzzle_counts_when_it_is_solved_but_not_when_its_solution_is_shown() {
    let mut game = Game::open_page("Puzzles");
    game.click("Another: Grade 2");
    game.click("Hint");
    let puzzle = game.enter_solution();
    game.see("Solved");
    let seed = puzzle.id.seed;
    let line = format!("Life for Two, puzzle {seed}, grade 2: solved with 2 presses and 1 hint.");
    game.harness.get_by_label("Copy my result").click_accesskit();
    game.harness.step();
    let commands = &game.harness.output().platform_output.commands;
    assert_eq!(*commands, [egui::OutputCommand::CopyText(line)]);
    game.key("End");
    game.wait_for_generation(puzzle.generations);
    assert!(game.view().population.red > game.view().population.blue);

    game.key("Enter");
    game.click("Solution");
    game.click("SHOW IT");
    game.see("A solution");
    assert_eq!(Grade::ALL.map(|grade| game.saved_record().solved(grade)), [0, 1, 0]);
}

#[test]
fn a_past_days_puzzle_keeps_its_presses_and_never_counts_once_it_is_revealed() {
    let mut game = Game::open_page("Puzzles");
    game.click("A month back");
    game.click("2026-11-03");
    let open = |game: &mut Game| {
        game.click("3 Nov: Grade 2");
        game.see("3 November 2026, grade 2");
        game.see("Live cells over time");
    };
    open(&mut game);
    game.wait_until("the timeline", |game| game.gui().status().screen == "review");
    // There is no press at the count itself, and trying one costs nothing.
    game.keys(&["End", "ArrowLeft", "KeyW", "End", "KeyW"]);
    game.see("must come earlier");
    let presses = game.view().presses.clone();
    assert_eq!(presses.len(), 1);

    game.key("Escape");
    game.see("Begun");
    open(&mut game);
    assert_eq!(game.view().presses, presses);
    game.click("Solution");
    game.click("SHOW IT");
    game.click("Clear");
    game.key("Escape");
    game.see("Revealed");
    open(&mut game);
    game.enter_solution();
    game.see("A solution");
    assert_eq!(game.saved_record().solved(Grade::ALL[1]), 0);
}

#[test]
fn a_newcomer_is_pointed_to_the_lessons_until_one_is_started() {
    let mut game = Game::in_match();
    game.gui().apply(Action::ToSettings);
    assert!(!game.saved_record().introduced);
    game.click("New here? Learn and climb");
    game.click("Start: What lives and what dies");
    game.see("Lesson 1 of 8");
    for count in ["RED 2", "BLUE 3"] {
        game.wait_until(count, |game| {
            game.harness
                .query_by(|node| node.label().as_deref() == Some(count))
                .is_some()
        });
    }
    game.gui().apply(Action::ToSettings);
    game.click("Learn and climb");
}

#[test]
fn a_ladder_match_that_is_left_is_one_loss_and_stays_one_when_it_is_resumed_and_resigned() {
    let mut game = Game::open_page("Ladder");
    game.click("Play: Level 1");
    game.fill_and_play();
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

#[test]
fn a_square_that_was_tried_keeps_its_result() {
    let mut game = Game::open_page("Puzzles");
    game.click("Another: Grade 2");
    game.click("Gnarl at generation 3");
    game.click("Gnarl at generation 4");
    game.see("Gnarl at generation 3: RED's lead at the end is ");
    game.harness.get_by_label("Gnarl at generation 5");
}
