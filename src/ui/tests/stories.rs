//! What people do, from the first screen on.

use std::path::PathBuf;
use std::sync::Arc;

use egui_kittest::kittest::{NodeT, Queryable};

use super::harness::{Game, key_press, primary_button};
use crate::game::{Entry, Move, Preset, Seat, Start};
use crate::life::{Cell, PerPlayer, Player};
use crate::play::files::MatchSource;
use crate::ui::action::{Action, DialogKind};

#[test]
fn a_value_that_cannot_work_says_why_and_holds_back_continue() {
    let mut game = Game::new(Preset::Classic);
    game.fill_in("Field Width", "2");
    game.see("from 3 to 65,536");
    assert!(game.harness.get_by_label("CONTINUE").accesskit_node().is_disabled());
    game.fill_in("Field Height", "3");
    game.fill_in("Field Width", "4");
    game.see("from 1 to 6 cells");
    game.click("Preset: Huge");
    game.see("157 MB of graphics memory");
    game.click("Speed, coach and house rules");
    game.click("Power-ups");
    game.click("Power-up 2: Come alive with 0");
    game.see("B0 cannot work");
    game.click("Back to the standard set");
    assert!(!game.harness.get_by_label("CONTINUE").accesskit_node().is_disabled());
}

#[test]
fn a_match_runs_from_the_settings_to_a_review_and_a_rematch() {
    let mut game = Game::placing(Preset::Classic);
    game.see("RED's turn");
    game.play_and_pause();
    game.key("KeyE");
    game.key("KeyP");
    game.see("BLUE Explode: ACTIVE, 3 left");
    game.key("KeyQ");
    game.wait_until("a refusal", |game| {
        let screen = game.gui().screen.as_match().unwrap();
        screen
            .bars
            .refusal(Player::Red, crate::game::Slot::ALL[0], screen.live.session.now())
            .is_some()
    });
    game.keys(&["Period"; 4]);
    game.see("RED Explode: cooling down, 29");
    game.key("Escape");
    game.see("Ended with Esc at 0:04.");
    game.see("A draw");
    game.click("Review");
    game.see("RED Explode: ACTIVE, 3 left");
    game.click("One generation forward");
    game.see("RED Explode: ACTIVE, 2 left");
    game.click("Rematch");
    game.play_and_pause();
    game.key("Escape");
    game.see("Score: RED 0 – 0 BLUE, 2 drawn");
}

#[test]
fn cells_and_stamps_can_be_placed_by_keyboard_alone() {
    let mut game = Game::new(Preset::Classic);
    game.key("Enter");
    game.see("RED's turn");
    game.keys(&["Space", "Space"]);
    game.see("BLUE's turn");
    assert_eq!(game.owner(24, 16), Some(Player::Red));
    game.key("Space");
    game.see("To take that cell back, press Undo");

    game.harness.event(egui::Event::Paste("x = 3, y = 1\n3o!".into()));
    game.see("Put down");
    game.keys(&["KeyR", "ArrowRight", "Space"]);
    game.see("RED's turn");
    assert_eq!([15, 16, 17].map(|y| game.owner(25, y)), [Some(Player::Blue); 3]);
    game.click("Undo");
    game.see("BLUE's turn");
    assert_eq!(game.owner(25, 16), None);
    game.key("Escape");
    game.see("Good starts");
}

#[test]
fn a_bad_paste_leaves_the_field_alone_and_a_two_colour_one_is_a_ready_field() {
    let mut game = Game::placing(Preset::Classic);
    game.click("Fill the rest");
    game.see("PLAY");
    game.harness.event(egui::Event::Paste("x = 1, y = 1\n3o$2?!".into()));
    game.see("line 2");
    assert_eq!(game.view().population, PerPlayer::both(20));
    game.harness.event(egui::Event::Paste("3A2$B!".into()));
    game.wait_until("the field", |game| {
        game.view().population == PerPlayer { red: 3, blue: 1 }
    });
    game.click("PLAY");
    game.see("RED wins");
    game.see("BLUE died out at 0:01.");
}

#[test]
fn a_dropped_file_of_one_colour_opens_in_the_sandbox() {
    #[derive(Debug)]
    struct Dropped(PathBuf);
    impl egui::DroppedFile for Dropped {
        fn path(&self) -> &std::path::Path {
            &self.0
        }

        fn bytes(&self) -> Result<Vec<u8>, String> {
            std::fs::read(&self.0).map_err(|error| error.to_string())
        }
    }
    let mut game = Game::new(Preset::Classic);
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/patterns/decide/gzipped.rle.gz");
    game.harness.input_mut().dropped_files.push(Arc::new(Dropped(path)));
    game.see("live cells 5");
    game.click("Run");
    game.see("generation 3");
}

#[test]
fn a_lone_person_has_both_sets_of_keys_and_a_coach_against_easy_until_that_is_switched() {
    let mut game = Game::new(Preset::Classic);
    game.click("RED: Easy");

    game.begin_match();
    game.see("Coach for BLUE Gnarl: ");
    game.key("KeyW");
    game.see("BLUE Gnarl: ACTIVE");
    game.gui().apply(Action::Show(DialogKind::Options));
    game.click("Coach BLUE");
    game.wait_until("no coach", |game| !game.view().coached.blue);
    assert_eq!(
        game.gui().preferences.coached(PerPlayer {
            red: Seat::Human,
            blue: Seat::Easy
        }),
        PerPlayer::both(false)
    );
}

#[test]
fn keys_are_rebound_in_the_options_and_shown_in_the_help() {
    let mut game = Game::new(Preset::Classic);
    game.click("Options");
    game.click("RED's key for Amoeba: Q");
    game.key("KeyI");
    game.see("I is already one of BLUE's keys");
    game.key("KeyZ");
    game.key("Escape");
    game.key("F1");
    game.see("How to play");
    game.harness.get_by_label("Z");
}

#[test]
fn a_match_that_was_left_is_offered_again_and_deleted_only_when_asked_twice() {
    let mut game = Game::in_match();
    game.key("Period");
    game.wait_for_generation(1);
    game.gui().apply(Action::ToSettings);
    game.see("Your last match is unfinished");
    game.click("Resume");
    game.wait_for_generation(1);
    game.gui().apply(Action::ToSettings);
    game.click("Recent matches");
    game.click("Delete");
    assert_eq!(game.folder.path().read_dir().unwrap().count(), 1);
    game.click("Delete for good");
    game.see("will be listed here");
    assert_eq!(game.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_preset_from_the_flags_is_not_remembered_but_the_users_choices_are() {
    for (preset, remembered_cells) in [(Preset::Classic, 9), (Preset::Large, 20)] {
        let mut game = Game::new(preset);
        game.fill_in("Starting Cells", "9");
        game.click("BLUE: Hard");
        game.click("CONTINUE");
        let settings = game.gui().preferences.settings();
        assert_eq!(
            (settings.shape, settings.starting_cells, settings.seats.blue),
            (Preset::Classic.settings().shape, remembered_cells, Seat::Hard)
        );
    }
}

#[test]
fn a_table_that_cannot_be_set_up_returns_to_the_settings_with_the_cause() {
    let mut game = Game::new(Preset::Classic);
    let mut source = MatchSource::new(Preset::Classic.settings(), Start::Placement);
    source.log.apply(Entry::Move(Move::Cell(Cell { x: 99, y: 0 }))).unwrap();
    game.gui().open_match(source, Default::default());
    game.see("does not fit on the field");
    game.see("CONTINUE");
}

#[test]
fn play_and_help_in_one_instant_leave_the_match_held_until_help_closes() {
    let mut game = Game::placing(Preset::Classic);
    game.click("Fill the rest");
    game.keys(&["Enter", "KeyH"]);
    game.wait_until("a held match", |game| game.view().held && game.view().phase.is_live());
    game.key("KeyH");
    game.wait_for_generation(1);
}

#[test]
fn a_match_that_cannot_be_saved_can_be_saved_elsewhere_from_the_result() {
    let mut game = Game::new(Preset::Classic);
    game.end_an_unsaved_match();
    assert_eq!([game.may_close(), game.may_close()], [false, true]);
    game.click("Stay");
    game.click("Save elsewhere…");
    let folder = game.folder.path().to_owned();
    game.type_path(&folder);
    game.see("That is a folder");
    game.type_path(&folder.join("kept.l42"));
    game.click("Save");
    game.see("Saved /");
    let kept = crate::formats::replay::read(std::fs::File::open(folder.join("kept.l42")).unwrap()).unwrap();
    assert_eq!((kept.reached(), kept.end()), (1, Some(crate::game::Reason::Esc)));
    assert!(game.may_close(), "the copy holds the whole match");
}

#[test]
fn a_load_belongs_to_the_screen_that_asked_for_it() {
    let mut game = Game::new(Preset::Classic);
    game.paste("3A2$B!");
    game.gui().apply(Action::Continue);
    assert!(game.gui().files.imports.progress().is_none());
    game.see("RED's turn");
}

#[test]
fn the_second_of_two_quick_escapes_that_close_help_does_not_end_the_match() {
    let mut game = Game::in_match();
    game.key("F1");
    let escape = key_press("Escape");
    game.gui().key(&escape);
    game.gui().key(&escape);
    game.key("Period");
    game.wait_for_generation(1);
    assert!(game.view().phase.is_live());
}

#[test]
fn the_clock_is_chosen_in_minutes_counts_down_and_ends_the_match() {
    let mut game = Game::new(Preset::Classic);
    game.click("Clock: 2 min");
    assert_eq!(game.gui().settings.form.limit(), Ok(Some(120)));
    game.click("Clock: Other");
    game.fill_in("Generations", "3");
    game.see("then more cells win");
    game.click("CONTINUE");
    game.fill_and_play();
    game.see("Amoeba: closes in 3 s");
    game.key("Space");
    game.see("Paused");
    game.key("Period");
    game.see("0:02 left");
    game.keys(&["Period"; 2]);
    game.see("Time ran out");
}

#[test]
fn the_result_names_the_turning_point_shows_it_and_offers_the_same_opening_in_either_colour() {
    let mut game = Game::placing(Preset::Classic);
    game.click("Fill the rest");
    game.see("PLAY");
    let mut opening = game.placed();
    for rematch in ["Same opening", "Swap colours", "Swap colours", ""] {
        game.click("PLAY");
        game.see("Amoeba: ready");
        game.keys(&[
            "Period", "Period", "Period", "Period", "KeyW", "Period", "Period", "Escape",
        ]);
        game.see("RED's Gnarl at 0:04 ");
        if !rematch.is_empty() {
            game.click(rematch);
            game.see("PLAY");
            if rematch == "Swap colours" {
                opening.swap_colours();
            }
            assert!(game.placed() == opening);
        }
    }
    game.click("Show me");
    for (key, generation) in [("F9", 1), ("ArrowRight", 2), ("End", 6), ("ArrowLeft", 5), ("Home", 0)] {
        game.key(key);
        game.wait_for_generation(generation);
    }
}

#[test]
fn a_name_that_the_type_cannot_show_gives_way_to_the_rule() {
    let mut game = Game::new(Preset::Classic);
    game.gui().settings.form.power_ups[1].name = "炸弹".into();
    game.gui().settings.form.power_ups[2].name = "\u{200b}".into();
    game.begin_match();
    game.see("RED B1/S1: ready");
    game.see("RED B37/S235678: ready");
}

#[test]
fn a_drag_spends_nothing_and_a_stamp_that_was_just_placed_is_no_mistake() {
    let mut game = Game::placing(Preset::Classic);
    game.click("Blinker");
    let mut drag = |from: egui::Pos2, to: egui::Pos2| {
        for (pos, pressed) in [(from, true), (to, false)] {
            game.harness.event(egui::Event::PointerMoved(pos));
            game.harness.event(primary_button(pos, pressed));
        }
        game.harness.run_steps(4);
    };
    drag(egui::pos2(200.0, 200.0), egui::pos2(260.0, 200.0));
    drag(egui::pos2(407.0, 284.0), egui::pos2(409.0, 284.0));
    game.see("BLUE's turn");
    assert_eq!(
        (game.view().population, game.owner(24, 17)),
        (PerPlayer { red: 3, blue: 0 }, Some(Player::Red))
    );
    assert!(game.harness.query_by_label_contains("covers a live cell").is_none());
}

#[test]
fn what_happens_is_heard_once_and_m_mutes() {
    use crate::ui::sound::Cue;
    let [red, blue] = Player::BOTH;
    let mut game = Game::new(Preset::Classic);
    game.gui().settings.form.power_ups[2].cooldown = 1;
    game.gui().settings.form.limit = "14".into();
    game.gui().settings.form.starting_cells = "200".into();
    game.begin_match();
    let mut heard: Vec<_> = game.sounds.try_iter().collect();
    heard.retain(|&cue| cue != Cue::Countdown);
    assert_eq!(heard, [Cue::Place(red), Cue::Place(blue)]);

    let mut hear = |keys: &[&str], expected: &[Cue]| {
        game.keys(keys);
        let heard = std::cell::RefCell::new(Vec::new());
        game.wait_until("the sounds", |game| {
            heard.borrow_mut().extend(game.sounds.try_iter());
            heard.borrow().len() >= expected.len()
        });
        assert_eq!(heard.into_inner(), expected);
    };
    hear(&["KeyP"], &[Cue::Fire(blue, crate::game::Slot::ALL[2])]);
    hear(&["KeyO"], &[Cue::Refusal(blue)]);
    hear(&["Period"; 4], &[Cue::Ready(blue), Cue::LastSecond(10)]);
    game.keys(&["KeyM", "Escape"]);
    game.see("REMATCH");
    assert_eq!(game.sounds.try_iter().count(), 0);
}

#[test]
fn a_big_field_starts_in_three_clicks_and_a_close_up_leads_to_its_front() {
    let mut game = Game::placing(Preset::Large);
    game.see("Wide and thin");
    game.click("Fill the rest");
    game.click("PLAY");
    game.see("% of land");
    game.keys(&["Space", "KeyW", "KeyO"]);
    for generation in 1..=60 {
        game.key("Period");
        game.wait_for_generation(generation);
    }
    let shows_whole_field = |game: &mut Game| game.gui().screen.live().unwrap().field.shows_whole_field();
    game.click("Western front");
    assert!(!shows_whole_field(&mut game));
    let first = game.gui().screen.live().unwrap().field.centre_cell();
    game.key("KeyN");
    assert_ne!(game.gui().screen.live().unwrap().field.centre_cell(), first);
    game.key("KeyF");
    assert!(shows_whole_field(&mut game));

    game.gui().preferences.display.close_ups = false;
    game.harness.run_steps(3);
    assert!(game.harness.query_by_label("Western front").is_none());
}

#[test]
fn a_pasted_pattern_is_kept_found_among_thousands_and_removed() {
    let mut game = Game::new(Preset::Classic);
    let folder = game.home.path().join("stamps/collection");
    std::fs::create_dir_all(&folder).unwrap();
    for number in 0..3000 {
        std::fs::write(folder.join(format!("pattern {number}.rle")), "4o!").unwrap();
    }
    game.click("CONTINUE");
    game.see("RED's turn");
    game.paste("#N Hook\nx = 3, y = 2\n3o$o!");
    game.click("Stamps");
    game.click("Keep Hook");
    game.see("2,995 more");
    game.fill_in("Search the stamps", "hoo");
    game.click("Cell");
    game.click("Stamps");
    game.click("Hook");
    game.wait_until("the stamp", |game| game.gui().status().screen == "holding");
    game.click("Remove Hook");
    game.click("Delete the file");
    assert!(!game.home.path().join("stamps/Hook.rle").exists());
}

#[test]
fn a_result_is_shared_as_a_picture_and_an_animation_and_a_pasted_replay_opens() {
    let mut game = Game::in_match();
    game.keys(&["KeyW", "Period", "Escape"]);
    for (item, name, start) in [
        ("Save a picture…", "m.png", &b"\x89PNG"[..]),
        ("Save an animation…", "m.gif", b"GIF89a"),
    ] {
        let path = game.folder.path().join(name);
        game.click("Share");
        game.click(item);
        game.type_path(&path);
        game.click("Save");
        game.wait_until(name, |_| path.exists());
        assert!(std::fs::read(path).unwrap().starts_with(start));
    }
    let replay = include_str!("../../../tests/samples/replay-v1.l42").replace('\n', "\n> ");
    game.paste(&format!("Look!\n> {replay}"));
    game.see("Play on from here");
}
