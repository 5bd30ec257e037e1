//! Fingers on a phone.

use egui::{Event, Pos2, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;

use super::harness::{Game, primary_button};
use crate::game::Preset;
use crate::life::Player;

impl Game {
    fn on_phone() -> Self {
        let mut game = Self::narrow(Preset::Classic);
        game.gui().is_touch = true;
        game
    }

    /// Lets the time pass in which a touch is taken to be meant for the screen before.
    fn take_a_look(&mut self) {
        (0..40).for_each(|_| self.step());
    }

    fn tap(&mut self, label: &str) {
        let place = self.harness.get_by_label_contains(label).rect().center();
        self.touch(0, TouchPhase::Start, place);
        self.touch(0, TouchPhase::End, place);
        self.settle();
    }

    /// Sends one event of a finger. Finger 0 is the pointer too.
    fn touch(&mut self, finger: u64, phase: TouchPhase, pos: Pos2) {
        let events = &mut self.harness.input_mut().events;
        events.push(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(finger),
            phase,
            pos,
            force: None,
        });
        if finger == 0 {
            events.push(Event::PointerMoved(pos));
            events.extend((phase != TouchPhase::Move).then(|| primary_button(pos, phase == TouchPhase::Start)));
        }
        self.step();
    }

    pub(super) fn middle_of_field(&mut self) -> Pos2 {
        self.harness.get_by_label("Field").rect().center()
    }

    /// Spreads two fingers that are hardly moving at first.
    fn pinch(&mut self) {
        self.take_a_look();
        let middle = self.middle_of_field();
        let moves = [
            (TouchPhase::Start, 20.0),
            (TouchPhase::Move, 21.0),
            (TouchPhase::Move, 22.0),
            (TouchPhase::Move, 60.0),
            (TouchPhase::End, 60.0),
        ];
        for (phase, reach) in moves {
            self.touch(0, phase, middle - vec2(reach, 0.0));
            self.touch(1, phase, middle + vec2(reach, 0.0));
        }
        self.settle();
    }

    fn tap_field(&mut self) {
        let middle = self.middle_of_field();
        self.touch(0, TouchPhase::Start, middle);
        self.touch(0, TouchPhase::End, middle);
    }
}

#[test]
fn a_pinch_zooms_and_places_nothing_and_a_tap_places_a_cell() {
    let mut game = Game::on_phone();
    game.click("CONTINUE");
    game.see("Fill the rest");
    game.pinch();
    assert!(!game.gui().screen.live().unwrap().field.shows_whole_field());
    assert_eq!(game.placed().population().total(), 0);
    game.tap_field();
    game.wait_until("one cell", |game| game.placed().population().total() == 1);
}

#[test]
fn a_pinch_draws_nothing_in_the_sandbox_and_a_tap_draws_a_cell() {
    let mut game = Game::on_phone();
    game.click("Sandbox");
    game.see("live cells 0");
    game.pinch();
    game.see("live cells 0");
    game.tap_field();
    game.see("live cells 1");
}

#[test]
fn both_players_fire_from_their_own_ends_as_their_fingers_land() {
    let mut game = Game::on_phone();
    game.click("CONTINUE");
    game.fill_and_play();
    game.wait_for_generation(1);
    let [red, blue] = ["RED Gnarl", "BLUE Explode"].map(|pad| game.harness.get_by_label_contains(pad).rect());
    let field = game.middle_of_field();
    assert!(blue.bottom() < field.y && field.y < red.top() && red.height() >= 80.0);
    game.touch(0, TouchPhase::Start, red.center());
    game.touch(1, TouchPhase::Start, blue.center());
    game.wait_until("both presses", |game| {
        Player::BOTH.iter().all(|&player| game.view().active(player).is_some())
    });
}

#[test]
fn a_finger_is_told_of_no_keys_or_clicks() {
    let mut game = Game::on_phone();
    game.click("CONTINUE");
    game.see("Tap to place. Next step: × dies, • is born.");
    game.click("Fill the rest");
    game.see("RED fires by touch.");
}

#[test]
fn a_player_takes_the_field_with_their_pad_and_drops_with_a_tap() {
    let mut game = Game::on_phone();
    game.click("Reinforcements");
    game.click("CONTINUE");
    game.fill_and_play();
    game.see("BLUE Drop 5");
    game.tap("BLUE Drop 5");
    game.see("BLUE: tap open land");
    game.tap_field();
    game.wait_until("the drop", |game| game.marked() == [(Player::Blue, 5)]);
}

#[test]
fn on_a_big_field_a_pad_that_is_held_fires_again_until_the_finger_lifts() {
    let mut game = Game::narrow(Preset::Large);
    game.gui().is_touch = true;
    game.begin_quick_match();
    let pad = game.harness.get_by_label_contains("RED Gnarl").rect().center();
    game.touch(1, TouchPhase::Start, pad);
    game.wait_until("a second press", |game| game.view().presses.len() == 2);
    game.touch(1, TouchPhase::End, pad);
    game.assert_fired_twice_on_the_beat();
}

#[test]
fn taps_that_go_on_after_the_end_miss_the_rematch_and_a_double_tap_misses_play() {
    let mut game = Game::on_phone();
    game.gui().settings.form.limit = "2".into();
    game.click("CONTINUE");
    game.see("Fill the rest");
    game.take_a_look();
    game.tap("Fill the rest");
    game.see("PLAY");
    game.tap("PLAY");
    game.take_a_look();
    game.tap("PLAY");
    game.see("REMATCH");
    for _ in 0..6 {
        game.tap("REMATCH");
        (0..10).for_each(|_| game.step());
    }
    game.take_a_look();
    game.tap("REMATCH");
    game.see("Fill the rest");
}

#[test]
fn a_first_tap_only_looks_at_a_card_and_one_that_closes_the_menu_does_nothing_else() {
    let mut game = Game::on_phone();
    game.click("BLUE: Easy");
    game.begin_turns();
    game.take_a_look();
    game.tap("RED Explode");
    game.tap("RED Gnarl");
    game.see("With RED's Gnarl");
    game.see("Tap it again to play it.");
    game.tap("Menu");
    game.take_a_look();
    game.tap("RED Gnarl");
    game.take_a_look();
    assert!(game.view().presses.is_empty() && game.harness.query_by_label("Options").is_none());
    game.tap("RED Gnarl");
    game.see("RED fires Gnarl");
}

#[test]
fn a_stamp_in_the_sandbox_shows_before_any_touch_and_lands_where_the_finger_lifts() {
    let mut game = Game::on_phone();
    game.click("Sandbox");
    game.see("live cells 0");
    let ink = |game: &mut Game| {
        game.settle();
        let middle = game.middle_of_field() + vec2(2.0, 2.0);
        *game
            .harness
            .render()
            .unwrap()
            .get_pixel(middle.x as u32, middle.y as u32)
    };
    let blank = ink(&mut game);
    game.paste("x = 5, y = 5\n5o$5o$5o$5o$5o!");
    game.wait_until("the held cells", |game| ink(game) != blank);

    game.take_a_look();
    let middle = game.middle_of_field();
    let end = middle - vec2(100.0, 0.0);
    for (phase, place) in [
        (TouchPhase::Start, middle),
        (TouchPhase::Move, end),
        (TouchPhase::End, end),
    ] {
        game.see("live cells 0");
        game.touch(0, phase, place);
    }
    game.see("live cells 25");
    assert_eq!(ink(&mut game), blank);
}

#[test]
fn a_finger_slides_along_a_puzzles_row_and_fires_where_it_lifts() {
    let mut game = Game::on_phone();
    for label in ["New here? Learn and climb", "Page: Puzzles", "Another: Grade 2"] {
        game.click(label);
    }
    game.see("Gnarl at generation 9");
    game.take_a_look();
    let [start, end] = [2, 9].map(|generation| {
        let label = format!("Gnarl at generation {generation}");
        game.harness.get_by_label(&label).rect().center()
    });
    let mut slide = |end, last_phase| {
        for (phase, place) in [(TouchPhase::Start, start), (TouchPhase::Move, end), (last_phase, end)] {
            game.touch(0, phase, place);
        }
        game.settle();
        game.harness.query_by_label_contains("RED's lead at the end").is_some()
    };
    assert!(!slide(end - vec2(0.0, 150.0), TouchPhase::End) && !slide(end, TouchPhase::Cancel));
    assert!(slide(end, TouchPhase::End));
    game.see("Gnarl at generation 9: RED's lead");
    assert!(game.harness.query_by_label("Gnarl at generation 2").is_some());
}
