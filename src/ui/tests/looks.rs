//! Whole frames against the pictures in tests/snapshots. `UPDATE_SNAPSHOTS=1` rewrites those.

use egui_kittest::SnapshotOptions;
use egui_kittest::kittest::Queryable;

use super::harness::Game;
use crate::game::Preset;
use crate::life::Player;
use crate::life::colours::{self, Rgb};

impl Game {
    fn assert_looks_like(&mut self, name: &str) {
        self.wait_until("a still picture", |game| {
            game.gui().status().screen != "working" && !game.harness.ctx.has_requested_repaint()
        });
        self.compare_with(name);
    }

    /// Gives the share of a widget's pixels that have a colour.
    fn share_of(&mut self, colour: Rgb, label: &str) -> f32 {
        self.harness.run_steps(4);
        let (rect, picture) = (self.harness.get_by_label(label).rect(), self.harness.render().unwrap());
        let has_colour = |pixel: [u8; 4]| (0..3).all(|channel| pixel[channel].abs_diff(colour[channel]) <= 2);
        let inside = picture
            .enumerate_pixels()
            .filter(|&(x, y, pixel)| rect.contains(egui::pos2(x as f32, y as f32)) && has_colour(pixel.0));
        inside.count() as f32 / rect.area()
    }

    fn compare_with(&mut self, name: &str) {
        // Drivers differ a little at the edges of shapes.
        self.harness
            .snapshot_options(name, &SnapshotOptions::new().threshold(1.5).max_failed_pixels(100));
    }
}

#[test]
fn the_screens_look_as_they_did() {
    let mut game = Game::placing(Preset::Classic);
    game.click("Fill the rest");
    game.see("PLAY");
    game.assert_looks_like("placement");
    game.click("PLAY");
    game.see("Amoeba: ready");
    game.keys(&["Space", "KeyW", "Period", "Period", "Period", "KeyP", "Period"]);
    game.wait_for_generation(4);
    game.assert_looks_like("playing");
    game.key("Escape");
    game.see("REMATCH");
    game.assert_looks_like("result");
    game.click("Review");
    game.wait_until("the review", |game| game.gui().status().screen == "review");
    game.key("End");
    game.wait_for_generation(4);
    game.assert_looks_like("review");

    // The demonstrations never rest, but they run on the harness's own time.
    game.key("F1");
    game.harness.run_steps(8);
    game.compare_with("help");
}

#[test]
fn the_first_screen_and_the_lobby_look_as_they_did() {
    let mut game = Game::new(Preset::Classic);
    // This keeps the field behind the settings still.
    game.gui().preferences.display.reduce_flashing = true;
    game.wait_until("a held backdrop", |game| {
        game.view().held && game.view().phase.is_live()
    });
    game.assert_looks_like("settings");
    game.click("Play over the network");
    game.assert_looks_like("lobby");
}

#[test]
fn a_lesson_and_a_puzzle_look_as_they_did() {
    let mut game = Game::new(Preset::Classic);
    game.click("New here? Learn and climb");
    game.click("Start: Gnarl");
    game.see("PLAY");
    game.assert_looks_like("lesson");
    game.key("Escape");
    game.click("Page: Puzzles");
    game.click("Another: Grade 2");
    game.click("Hint");
    game.assert_looks_like("puzzle");
}

#[test]
fn turns_look_as_they_did_in_a_wide_and_in_a_narrow_window() {
    let mut game = Game::new(Preset::Classic);
    game.click("BLUE: Easy");
    game.begin_turns();
    game.key("KeyW");
    game.see("RED fired Gnarl");
    game.assert_looks_like("turns");
    game.use_window(egui::vec2(390.0, 800.0), false);
    game.assert_looks_like("turns-narrow");
}

#[test]
fn the_sandbox_looks_as_it_did() {
    let mut game = Game::new(Preset::Classic);
    game.open_gun();
    game.click("Power-ups");
    game.assert_looks_like("sandbox");
}

#[test]
fn the_plane_looks_the_same_beyond_a_field_with_no_edges() {
    let mut game = Game::in_sandbox();
    let near = game.share_of(colours::DEAD, "Field");
    game.keys(&["ArrowLeft"; 200]);
    let far = game.share_of(colours::DEAD, "Field");
    assert!(near > 0.5 && (near - far).abs() < 0.05, "{near} and {far}");
}

#[test]
fn a_stamp_whose_cells_are_single_pixels_has_a_thumbnail() {
    let mut game = Game::new(Preset::Classic);
    game.open_text("square.rle", &format!("x = 20, y = 20\n{}!", "20o$".repeat(20)));
    game.click("Stamps");
    assert!(game.share_of(colours::of(Player::Red), "Pick up square") > 0.25);
}

#[test]
fn a_big_field_looks_as_it_did() {
    let mut game = Game::placing(Preset::Large);
    game.click("Fill the rest");
    game.click("PLAY");
    game.see("% of land");
    game.keys(&["Space", "KeyW"]);
    game.see("Paused");
    game.assert_looks_like("big-field");
}

#[test]
fn drops_and_the_review_of_turns_look_as_they_did() {
    let mut game = Game::new(Preset::Classic);
    for label in ["BLUE: Easy", "Reinforcements", "Play in turns", "CONTINUE"] {
        game.click(label);
    }
    game.fill_and_play();
    for (turn, key) in (1..).zip(["KeyW", "KeyR"]) {
        game.see("hoose a card");
        game.key(key);
        game.wait_for_generation(turn * crate::game::TURN);
    }
    game.click_field();
    game.wait_until("the drop", |game| {
        !game.marked().is_empty() && game.view().outlooks.red.is_some()
    });
    game.assert_looks_like("drop");
    game.key("KeyR");
    game.wait_for_generation(18);
    game.key("Escape");
    game.click("Review");
    game.key("ArrowRight");
    game.wait_until("the cards", |game| {
        game.view().generation == 6 && game.view().outlooks.red.is_some()
    });
    game.assert_looks_like("turns-review");
}
