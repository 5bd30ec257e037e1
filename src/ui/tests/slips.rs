//! What people do by the way: a key held down, another window, a name without its ending.

use egui_kittest::kittest::Queryable;

use super::harness::{Game, key_press};
use crate::formats::replay;
use crate::game::{Entry, Preset, Reason};
use crate::life::Player;
use crate::play::files::FieldFormat;
use crate::ui::action::{Action, FileAction, FilePurpose};
use crate::ui::key_press::KeyPress;

#[test]
fn a_bare_name_in_the_path_box_gets_its_extension_and_replaces_nothing_unasked() {
    let mut game = Game::in_match();
    let bare = game.folder.path().join("kept");
    for verb in ["Save", "Replace"] {
        game.gui()
            .apply(FileAction::Choose(FilePurpose::SaveField(FieldFormat::Rle)));
        game.type_path(&bare);
        game.click(verb);
        game.wait_until("the file", |_| bare.with_extension("rle").exists());
    }
    assert!(!bare.exists());
}

fn with_ctrl(position: &str) -> KeyPress {
    KeyPress {
        command: true,
        ..key_press(position)
    }
}

#[test]
fn power_ups_fire_under_a_held_ctrl_and_ctrl_o_opens_a_file_only_in_a_pause() {
    let mut game = Game::new(Preset::Classic);
    game.gui().settings.form.starting_cells = "200".into();
    game.begin_match();
    game.key("Space");
    game.wait_until("play", |game| game.view().is_running());
    game.gui().key(&with_ctrl("KeyO"));
    game.gui().key(&with_ctrl("KeyE"));
    game.key("Space");
    game.see("Paused");
    assert_eq!(game.view().presses.len(), 2);
    assert!(game.gui().dialog.is_none());
    game.gui().key(&with_ctrl("KeyO"));
    game.see("Path of the file");
}

#[test]
fn only_a_match_against_the_computer_pauses_when_the_player_goes_to_another_window() {
    for (rival, pauses) in [("BLUE: Easy", true), ("BLUE: Human", false)] {
        let mut game = Game::new(Preset::Classic);
        game.gui().settings.form.starting_cells = "200".into();
        game.click(rival);
        game.begin_match();
        game.key("Space");
        game.wait_until("play", |game| game.view().is_running());
        let left_at = game.view().generation;
        game.gui().set_focused(false);
        game.wait_until("a pause or more play", |game| {
            game.view().paused || game.view().generation > left_at + 1
        });
        assert_eq!(game.view().paused, pauses, "{rival}");
    }
}

#[test]
fn esc_leaves_a_replay_whose_field_is_still_being_set_up() {
    let mut game = Game::new(Preset::Classic);
    game.paste(include_str!("../../../tests/replays/dense-fill.l42"));
    game.wait_until("the setting up", |game| {
        matches!(game.view().phase, crate::play::Phase::Review { .. }) && game.view().long_work.is_some()
    });
    game.key("Escape");
    assert!(game.gui().screen.as_match().is_none());
}

#[test]
fn no_frame_shows_a_clipped_panel_and_the_field_stays_where_it_is_at_play() {
    let mut game = Game::placing(Preset::Classic);
    game.click("Fill the rest");
    game.see("PLAY");
    let placed_on = game.harness.get_by_label("Field").rect();
    for (key, lowest) in [("Enter", "BLUE Explode: ready"), ("Escape", "Settings")] {
        game.key(key);
        // It must not settle first, as the harness's own waits do.
        for _ in 0..10 {
            if game.harness.query_by_label(lowest).is_none() {
                game.step();
            }
        }
        let places = |game: &Game| [lowest, "Field"].map(|label| game.harness.get_by_label(label).rect());
        let at_first = places(&game);
        game.wait_until("play", |game| game.view().generation > 0);
        assert_eq!(at_first, places(&game), "{key}");
        assert!(key != "Enter" || at_first[1] == placed_on);
    }
}

#[test]
fn a_review_says_who_won_and_why_and_an_unconfirmed_match_has_no_winner() {
    let mut game = Game::new(Preset::Classic);
    let unconfirmed = include_str!("../../../tests/replays/unconfirmed.l42");
    game.paste(unconfirmed);
    game.see("Unconfirmed");
    game.see("broken off");
    assert!(game.harness.query_by_label_contains("wins").is_none());

    // Both have 43 cells there, so only the resignation decides.
    let mut log = replay::read(unconfirmed.as_bytes()).unwrap();
    log.apply(Entry::Reopen).unwrap();
    log.apply(Entry::End(Reason::Resignation(Player::Red))).unwrap();
    let mut resigned = Vec::new();
    replay::Writer::write_all(&log, &mut resigned).unwrap();
    game.gui().apply(Action::ToSettings);
    game.paste(str::from_utf8(&resigned).unwrap());
    game.see("BLUE wins");
    game.see("RED resigned at");
    assert_eq!(game.view().generation, 0);
}
