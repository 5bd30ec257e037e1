//! Turns in the window, what pointing shows, and how a match against the computer ends.

use egui_kittest::kittest::Queryable;

use super::harness::Game;
use crate::game::{Preset, Score, TURN};

impl Game {
    /// Goes from the first screen to the first choice.
    pub(super) fn begin_turns(&mut self) {
        self.gui().settings.form.starting_cells = "150".into();
        self.click("Play in turns");
        self.click("CONTINUE");
        self.fill_and_play();
        self.see("choose a card");
    }

    pub(super) fn point_at(&mut self, label: &str) {
        self.harness.get_by_label_contains(label).hover();
        self.settle();
    }
}

#[test]
fn the_screen_and_the_sound_say_that_a_player_has_chosen_but_never_what() {
    let all_that_shows = |key| {
        let mut game = Game::new(Preset::Classic);
        game.begin_turns();
        game.sounds.try_iter().count();
        game.key(key);
        game.see("RED has chosen. BLUE, choose a card.");
        game.harness.run_steps(20);
        let sounds: Vec<_> = game.sounds.try_iter().collect();
        assert_eq!(sounds.len(), 1);
        (
            game.harness.render().unwrap(),
            format!("{:?}", game.harness.root()),
            sounds,
        )
    };
    let after_a_pass = all_that_shows("KeyR");
    for key in ["KeyQ", "KeyW", "KeyE"] {
        assert!(all_that_shows(key) == after_a_pass, "{key}");
    }
}

#[test]
fn a_turn_is_chosen_by_key_and_by_card_and_the_screen_says_what_it_did() {
    let mut game = Game::new(Preset::Classic);
    game.begin_turns();
    game.see("Turn 1 of 30");
    let promised = game.view().outlooks.blue.clone().unwrap();
    game.point_at("BLUE Gnarl");
    game.see("With BLUE's Gnarl, after this turn. It is ready again in 4 turns.");
    game.click("BLUE Gnarl");
    game.key("KeyR");
    game.see("BLUE fires Gnarl.");
    game.wait_for_generation(TURN);
    let cells = promised.prospect(crate::game::Slot::ALL[1].into()).unwrap().cells;
    game.see(&format!("BLUE fired Gnarl, and went from 150 to {} cells", cells.blue));
    game.see(&format!("RED passed, and went from 150 to {} cells", cells.red));
    game.see("BLUE Gnarl: in 3 turns");
    assert!(game.gui().preferences.rules.in_turns);
}

#[test]
fn a_quick_esc_scores_nothing_against_the_computer_and_pointing_shows_why_to_fire() {
    let mut game = Game::new(Preset::Classic);
    game.click("BLUE: Easy");
    game.begin_match();
    game.keys(&["Period"]);
    game.wait_for_generation(1);
    game.point_at("RED Gnarl: ready");
    game.see("RED's Gnarl at generation 1: the field 16 generations on (");
    game.key("Escape");
    game.see("scores nothing");
    assert_eq!(game.gui().screen.as_match().unwrap().result.score, Score::default());
}

#[test]
fn a_fatal_card_says_so_with_no_coach_and_the_computers_cards_can_be_looked_at() {
    let mut game = Game::new(Preset::Classic);
    game.click("BLUE: Hard");
    game.click("Play in turns");
    game.paste("3A7.2B$10.2B!");
    game.click("PLAY");
    game.see("RED Amoeba: wipes you out");
    assert!(!game.view().coached.red);
    game.point_at("BLUE Gnarl");
    game.see("With BLUE's Gnarl, after this turn");
}

#[test]
fn the_review_goes_turn_by_turn_and_names_a_much_better_card() {
    let mut game = Game::new(Preset::Classic);
    game.click("Play in turns");
    game.click("CONTINUE");
    game.fill_and_play();
    for turn in 1..=2 {
        game.see("choose a card each");
        game.keys(&["KeyR", if turn == 1 { "KeyO" } else { "KeyU" }]);
        game.wait_for_generation(turn * TURN);
    }
    game.key("Escape");
    game.click("Review");
    game.see("Turn 1: RED Pass; BLUE Gnarl");
    game.see("Turn 2: RED Pass, better: Gnarl +");
    for (key, turns) in [("ArrowRight", 1), ("ArrowRight", 2), ("ArrowLeft", 1)] {
        game.key(key);
        game.wait_for_generation(turns * TURN);
    }
    game.wait_until("the cards", |game| game.view().outlooks.red.is_some());
    let view = game.view();
    let better = view.past_turns[1].choices.red.better.unwrap();
    let on_card = view.outlooks.red.as_ref().unwrap().prospect(better.choice).unwrap();
    assert_eq!(better.gain, on_card.advice.gain);
}
