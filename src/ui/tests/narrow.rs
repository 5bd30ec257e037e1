//! Every screen in a tall, narrow window, and on a phone both ways up.

use egui::{Rect, Vec2, vec2};
use egui_kittest::kittest::{NodeT, Queryable};

use super::harness::Game;
use crate::game::Preset;
use crate::ui::action::Action;

/// The size of each window, and whether it is touched.
pub(super) const WINDOWS: [(Vec2, bool); 3] = [
    (vec2(390.0, 800.0), false),
    (vec2(390.0, 664.0), true),
    (vec2(844.0, 390.0), true),
];

/// Gives a new game in each of the windows.
fn in_each_window(preset: Preset) -> impl Iterator<Item = Game> {
    WINDOWS.into_iter().map(move |(size, is_touch)| {
        let mut game = Game::new(preset);
        game.use_window(size, is_touch);
        game
    })
}

impl Game {
    pub(super) fn narrow(preset: Preset) -> Self {
        let mut game = Self::new(preset);
        game.use_window(vec2(390.0, 800.0), false);
        game
    }

    pub(super) fn use_window(&mut self, size: Vec2, is_touch: bool) {
        self.harness.set_size(size);
        self.gui().is_touch = is_touch;
        self.settle();
    }

    /// Asserts that text has nearly its normal size, that nothing reaches past the sides, and that a finger can hit
    /// every control.
    pub(super) fn assert_fits(&mut self, screen: &str) {
        self.harness.run_steps(4);
        let (zoom, is_touch) = (self.harness.ctx.zoom_factor(), self.gui().is_touch);
        assert!(zoom == 1.0 || is_touch && zoom >= 0.875, "{screen}: the zoom is {zoom}");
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
            let is_control = node
                .accesskit_node()
                .data()
                .supports_action(egui::accesskit::Action::Click);
            let height = zoom * node.rect().height();
            assert!(
                !is_touch || !is_control || height > 43.5,
                "{screen}: {name:?} is {height} points high"
            );
        }
    }

    /// Presses keys, without that being taken for a sign that the player has a keyboard.
    fn keys_unnoticed(&mut self, positions: &[&str]) {
        let is_touch = self.gui().is_touch;
        self.keys(positions);
        self.gui().is_touch = is_touch;
        self.settle();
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
    for mut game in in_each_window(Preset::Classic) {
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
        let keys = if game.gui().is_touch {
            "Page: Touch and keys"
        } else {
            "Page: Keys"
        };
        game.assert_dialog_fits(&["Help", keys]);
        game.assert_dialog_fits(&["Play over the network", "Network: Join a game"]);
        game.assert_dialog_fits(&["New here? Learn and climb", "Page: Ladder", "Page: Puzzles"]);
    }
}

#[test]
fn a_match_fits_from_placement_to_review() {
    for (preset, rival) in [(Preset::Classic, "BLUE: Easy"), (Preset::Large, "BLUE: Human")] {
        for mut game in in_each_window(preset) {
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
            game.keys_unnoticed(&["Space", "KeyW", "Period", "Period", "Period"]);
            game.wait_for_generation(3);
            game.assert_fits(&format!("{preset:?} play"));
            game.click("Menu");
            game.assert_fits(&format!("{preset:?} menu"));
            game.click("Menu");
            game.keys_unnoticed(&["Escape"]);
            game.see("REMATCH");
            game.assert_fits(&format!("{preset:?} result"));
            let tops = ["Review", "Share", "Settings"].map(|label| game.harness.get_by_label(label).rect().top());
            assert_eq!(tops, [tops[0]; 3], "a row of buttons is level");
            game.click("Review");
            game.see("Timeline");
            game.assert_fits(&format!("{preset:?} review"));
            game.gui().apply(Action::ToSettings);
            game.assert_dialog_fits(&["Recent matches"]);
        }
    }
}

#[test]
fn reinforcements_take_their_room_from_the_chart_and_not_from_the_field() {
    let [without, with] = [&["BLUE: Easy"][..], &["BLUE: Easy", "Reinforcements"]].map(|labels| {
        let mut game = Game::narrow(Preset::Classic);
        game.use_window(vec2(390.0, 844.0), true);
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
        for mut game in in_each_window(Preset::Classic) {
            game.click(rival);
            game.click("Reinforcements");
            game.begin_turns();
            game.keys_unnoticed(&["KeyW", "KeyP"]);
            game.wait_until("the turn", |game| game.view().generation > 0);
            game.assert_fits(&format!("turns, {rival}"));
        }
    }
    for mut game in in_each_window(Preset::Classic) {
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
            game.keys_unnoticed(&["Escape"]);
        }
        game.click("Page: Puzzles");
        game.click("Another: Grade 2");
        game.click("Hint");
        game.assert_fits("puzzle");
    }
}

#[test]
fn the_sandbox_fits() {
    for mut game in in_each_window(Preset::Classic) {
        game.open_gun();
        game.assert_fits("sandbox");
        game.click("Menu");
        game.assert_fits("the sandbox's menu");
        game.click("Menu");
        game.assert_dialog_fits(&["Rule: B3/S23"]);
        game.assert_dialog_fits(&["Field: no edges", "Edges: Wrapping"]);
        game.assert_dialog_fits(&["Go to a generation"]);
        game.assert_dialog_fits(&["Play from here"]);
        for label in ["Power-ups", "Select", "Select all", "Stamps", "Block"] {
            game.click(label);
            game.assert_fits(label);
        }
    }
}

#[test]
fn two_at_an_upright_tablet_each_have_one_end_with_a_coach_and_in_turns() {
    for is_in_turns in [false, true] {
        let mut game = Game::new(Preset::Classic);
        game.use_window(vec2(768.0, 1024.0), true);
        if is_in_turns {
            game.begin_turns();
        } else {
            for label in ["Speed, coach and house rules", "Coach RED", "Coach BLUE", "CONTINUE"] {
                game.click(label);
            }
            game.fill_and_play();
            game.wait_for_generation(2);
        }
        game.assert_fits("tablet");
        let field = game.harness.get_by_label("Field").rect();
        let place = |label| game.harness.get_all_by_label_contains(label).next().unwrap().rect();
        assert!(place("BLUE Gnarl").bottom() <= field.top() && field.bottom() <= place("RED Gnarl").top());
    }
}
