//! Reinforcements, the closing stretch, held keys and names in the window.

use egui::Event;
use egui_kittest::kittest::Queryable;

use super::harness::{Game, primary_button};
use crate::game::{Preset, Speed, TURN};
use crate::life::Player::{self, Blue, Red};
use crate::ui::action::Action;
use crate::ui::sound::Cue;

impl Game {
    pub(super) fn click_field(&mut self) {
        let middle = self.middle_of_field();
        for event in [
            Event::PointerMoved(middle),
            primary_button(middle, true),
            primary_button(middle, false),
        ] {
            self.harness.event(event);
        }
        self.step();
    }

    /// Gives the player and the cost of each drop that is marked.
    pub(super) fn marked(&mut self) -> Vec<(Player, u64)> {
        let marked = self.view().reinforcements.clone().unwrap().marked;
        marked.iter().map(|drop| (drop.player, drop.cost())).collect()
    }

    /// Goes from the first screen to a match that runs at 30 generations a second.
    pub(super) fn begin_quick_match(&mut self) {
        self.gui().settings.form.speed = Speed::PerSecond(30);
        self.click("CONTINUE");
        self.fill_and_play();
        self.wait_until("play", |game| game.view().is_running());
    }

    pub(super) fn assert_fired_twice_on_the_beat(&mut self) {
        let first = self.view().presses[0].generation;
        self.wait_until("a third chance", |game| game.view().generation > first + 50);
        let fired: Vec<_> = self
            .view()
            .presses
            .iter()
            .map(|press| press.generation - first)
            .collect();
        assert_eq!(fired, [0, 22]);
    }

    fn with_reinforcements(rival: &str) -> Self {
        let mut game = Self::new(Preset::Classic);
        game.gui().settings.form.starting_cells = "40".into();
        game.click(rival);
        game.click("Reinforcements");
        game
    }
}

#[test]
fn one_person_drops_with_a_click_or_a_key_while_the_field_runs() {
    let mut game = Game::with_reinforcements("BLUE: Easy");
    game.click("CONTINUE");
    game.click("Fill the rest");
    game.see("You earn 10 cells every 5 s, to drop on open land beside your rival.");
    game.click("PLAY");
    game.wait_for_generation(1);
    game.see("RED Drop 0: +10 in 4 s");
    game.click_field();
    game.settle();
    assert!(game.sounds.try_iter().any(|cue| cue == Cue::Refusal(Red)));

    game.see("Click open land beside your rival");
    game.see("Costs 5 of your 10");
    game.click_field();
    game.see("RED Drop 5");
    game.click("Glider");
    game.keys(&["KeyA", "ArrowUp", "KeyA"]);
    game.see("RED Drop 0");
    game.wait_until("all the marks", |game| game.marked().contains(&(Blue, 5)));
    assert!(game.view().is_running() && game.gui().preferences.rules.reinforcements);
}

#[test]
fn two_people_take_the_pointer_with_their_keys_and_the_field_waits() {
    let mut game = Game::with_reinforcements("BLUE: Human");
    game.click("CONTINUE");
    game.fill_and_play();
    game.see("BLUE Drop 10");
    game.click_field();
    game.see("first press A for RED or L for BLUE");
    game.keys(&["KeyL", "KeyA"]);
    game.see("BLUE: click open land");
    let stopped_at = game.view().generation;
    (0..200).for_each(|_| game.step());
    game.click_field();
    game.see("RED: click open land");
    // Esc gives the pointer up, and does not end the match.
    game.key("Escape");
    game.see("Starting in");
    assert_eq!((game.marked(), game.view().generation), (vec![(Blue, 5)], stopped_at));
    game.wait_for_generation(stopped_at + 1);
}

#[test]
fn in_turns_a_drop_shows_on_the_cards_and_can_be_taken_back() {
    let mut game = Game::with_reinforcements("BLUE: Easy");
    game.click("Play in turns");
    game.click("CONTINUE");
    game.fill_and_play();
    for turn in 1..=2 {
        game.see("choose a card");
        game.key("KeyR");
        game.wait_for_generation(turn * TURN);
    }
    game.see("Click open land to drop");
    game.wait_until("the cards", |game| game.view().outlooks.red.is_some());
    let plain = game.view().outlooks.red.clone();
    game.click_field();
    game.wait_until("other cards", |game| {
        ![None, plain.clone()].contains(&game.view().outlooks.red)
    });
    assert_eq!(game.marked(), [(Red, 5)], "the computer's drops are hidden");
    game.click("Undo");
    game.wait_until("the same cards", |game| game.view().outlooks.red == plain);
    game.click_field();
    game.key("KeyR");
    game.see("RED passes and drops 5.");
}

#[test]
fn the_bars_and_a_sound_announce_the_closing_stretch_and_the_result_offers_reinforcements() {
    let mut game = Game::new(Preset::Classic);
    game.gui().settings.form.limit = "20".into();
    game.click("CONTINUE");
    game.click("Fill the rest");
    game.see("Outlive your rival, or have more cells at 0:20.");
    game.click("PLAY");
    game.see("RED Gnarl: closes in 3 s");
    game.see("RED Gnarl: closed");
    assert_eq!(game.view().generation, 16);
    game.key("KeyW");
    game.see("Time ran out");
    assert!(game.view().presses.is_empty() && game.sounds.try_iter().filter(|&cue| cue == Cue::Closing).count() == 1);
    game.click("Rematch with reinforcements");
    game.wait_until("the rematch", |game| game.view().settings.reinforcements == Some(5));
}

#[test]
fn on_a_big_field_a_key_that_is_held_fires_again_until_it_goes_up() {
    let mut game = Game::new(Preset::Large);
    game.begin_quick_match();
    game.key("KeyW");
    game.wait_until("a second press", |game| game.view().presses.len() == 2);
    game.gui().key_up("KeyW");
    game.assert_fired_twice_on_the_beat();
}

#[test]
fn on_a_big_field_the_pointer_says_how_much_of_a_sowing_would_be_wasted() {
    let mut game = Game::new(Preset::Large);
    game.click("BLUE: Easy");
    game.click("Reinforcements");
    game.begin_quick_match();
    game.see("Click open land or your rival's");
    game.point_at("Field");
    game.see("% of this is your own land");
    game.click_field();
    game.wait_until("the drop", |game| game.marked().contains(&(Red, 1250)));
}

#[test]
fn people_with_names_have_a_score_that_outlasts_the_series() {
    let mut game = Game::new(Preset::Classic);
    game.fill_in("RED's name", "Ann");
    game.fill_in("BLUE's name", "Bob");
    for _ in 0..2 {
        game.begin_match();
        game.keys(&["KeyW", "Period", "Escape"]);
        game.see("Ann wins");
        game.see("Score: Ann 1 – 0 Bob");
        if game.harness.query_by_label("In all: Ann 2 – 0 Bob").is_some() {
            return;
        }
        game.gui().apply(Action::ToSettings);
    }
    panic!("the record did not keep the first match");
}
