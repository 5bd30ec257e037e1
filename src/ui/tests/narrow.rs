//! Every screen in a tall, narrow window.

use egui::{Rect, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::harness::Game;
use crate::game::Preset;
use crate::ui::action::Action;

impl Game {
    pub(super) fn narrow(preset: Preset) -> Self {
        let mut game = Self::new(preset);
        game.harness.set_size(vec2(390.0, 800.0));
        game.settle();
        game
    }

    /// Asserts that text has its normal size, and that nothing reaches past the sides.
    fn assert_fits(&mut self, screen: &str) {
        self.harness.run_steps(4);
        assert_eq!(self.harness.ctx.zoom_factor(), 1.0);
        let window = self.harness.ctx.viewport_rect().expand(0.5);
        let named = self
            .harness
            .query_all_by(|node| node.bounding_box().is_some() && node.children().next().is_none());
        for node in named {
            let Rect { min, max } = node.rect();
            let name = node.accesskit_node().label().or(node.accesskit_node().value());
            assert!(
                min.x >= window.min.x && max.x <= window.max.x,
                "{screen}: {name:?} lies from {} to {}",
                min.x,
                max.x
            );
        }
    }

    fn assert_dialog_fits(&mut self, labels: &[&str]) {
        for label in labels {
            self.click(label);
            self.assert_fits(label);
        }
        self.click("Close");
    }
}

#[test]
fn the_first_screen_and_its_dialogs_fit() {
    let mut game = Game::narrow(Preset::Classic);
    game.assert_fits("settings");
    for label in [
        "Play in turns",
        "Preset: Huge",
        "Preset: Classic",
        "Speed, coach and house rules",
        "Power-ups",
    ] {
        game.click(label);
        game.assert_fits(label);
    }
    game.click("Power-ups");
    game.assert_dialog_fits(&["Options"]);
    game.assert_dialog_fits(&["Help", "Page: Keys"]);
    game.assert_dialog_fits(&["Play over the network"]);
    game.assert_dialog_fits(&["New here? Learn and climb", "Page: Ladder", "Page: Puzzles"]);
}

#[test]
fn a_match_fits_from_placement_to_review() {
    for (preset, rival) in [(Preset::Classic, "BLUE: Easy"), (Preset::Large, "BLUE: Human")] {
        let mut game = Game::narrow(preset);
        game.click(rival);
        game.click("Reinforcements");
        game.click("CONTINUE");
        game.see("Fill the rest");
        game.assert_fits(&format!("{preset:?} placement"));
        for tool in ["Colony", "Stamps", "Cell"] {
            game.click(tool);
            game.assert_fits(&format!("{preset:?} {tool}"));
        }
        game.click("Fill the rest");
        game.see("PLAY");
        game.assert_fits(&format!("{preset:?} ready"));
        game.click("PLAY");
        game.see("Amoeba: ready");
        game.keys(&["Space", "KeyW", "Period", "Period", "Period"]);
        game.wait_for_generation(3);
        game.assert_fits(&format!("{preset:?} play"));
        game.key("Escape");
        game.see("REMATCH");
        game.assert_fits(&format!("{preset:?} result"));
        game.click("Review");
        game.see("Timeline");
        game.assert_fits(&format!("{preset:?} review"));
        game.gui().apply(Action::ToSettings);
        game.assert_dialog_fits(&["Recent matches"]);
    }
}

#[test]
fn reinforcements_take_their_room_from_the_chart_and_not_from_the_field() {
    let [without, with] = [&["BLUE: Easy"][..], &["BLUE: Easy", "Reinforcements"]].map(|labels| {
        let mut game = Game::narrow(Preset::Classic);
        game.harness.set_size(vec2(390.0, 844.0));
        game.gui().is_touch = true;
        game.settle();
        labels.iter().for_each(|label| game.click(label));
        game.click("CONTINUE");
        game.fill_and_play();
        game.harness.run_steps(4);
        game.harness.get_by_label("Field").rect().height()
    });
    assert!(with > 0.95 * without, "{with} points against {without}");
}

#[test]
fn turns_lessons_and_puzzles_fit() {
    for rival in ["BLUE: Human", "BLUE: Easy"] {
        let mut game = Game::narrow(Preset::Classic);
        game.click(rival);
        game.click("Reinforcements");
        game.begin_turns();
        game.keys(&["KeyW", "KeyP"]);
        game.see("RED's Gnarl: 150");
        game.assert_fits(&format!("turns, {rival}"));
    }
    let mut game = Game::narrow(Preset::Classic);
    game.click("New here? Learn and climb");
    for lesson in [
        "Start: What lives and what dies",
        "Start: Amoeba cuts both ways",
        "Start: In turns: look first",
        "Start: Reinforcements",
    ] {
        game.click(lesson);
        game.click("PLAY");
        game.assert_fits(lesson);
        game.key("Escape");
    }
    game.click("Page: Puzzles");
    game.click("Another: Grade 2");
    game.click("Hint");
    game.assert_fits("puzzle");
}

#[test]
fn the_sandbox_fits() {
    let mut game = Game::narrow(Preset::Classic);
    game.open_gun();
    game.assert_dialog_fits(&["Rule: B3/S23"]);
    game.assert_dialog_fits(&["Field: no edges", "Edges: Wrapping"]);
    game.assert_dialog_fits(&["Go to a generation"]);
    game.assert_dialog_fits(&["Play from here"]);
    for label in ["Power-ups", "Select", "Select all", "Stamps", "Block"] {
        game.click(label);
        game.assert_fits(label);
    }
}
