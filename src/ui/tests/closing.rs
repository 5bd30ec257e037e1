//! Closing the window while something is not saved.

use std::fs::{self, File};
use std::path::PathBuf;

use super::harness::Game;
use crate::formats::replay;
use crate::game::Preset;
use crate::ui::action::{Action, FileAction, FilePurpose};
use crate::ui::shutdown;

/// Plays one generation of a match whose folder cannot be made, and goes back to the settings.
/// Gives the file that is in the folder's way.
fn leave_an_unsaved_match(game: &mut Game) -> PathBuf {
    let blocker = game.folder.path().join("blocker");
    fs::write(&blocker, "").unwrap();
    game.gui().services.replays.chosen = Some(blocker.join("match.l42"));
    game.click("CONTINUE");
    game.begin_match();
    game.keys(&["Period", "Escape"]);
    game.see("This match is not saved yet");
    game.gui().apply(Action::ToSettings);
    blocker
}

fn reached(path: PathBuf) -> u64 {
    replay::read(File::open(path).unwrap()).unwrap().reached()
}

#[test]
fn a_match_that_was_left_unsaved_holds_the_window_open_and_can_be_saved_elsewhere() {
    let mut game = Game::new(Preset::Classic);
    leave_an_unsaved_match(&mut game);
    assert!(!game.may_close());
    game.see("An earlier match on a field of 48 × 32 could not be saved");
    game.click("Save it elsewhere…");
    game.see("Path of the file");
    let copy = game.folder.path().join("copy.l42");
    game.type_path(&copy);
    game.click("Save");
    game.see("Saved /");
    assert_eq!(reached(copy), 1);
    assert!(game.may_close());
}

#[test]
fn the_window_closes_once_the_disk_takes_the_match() {
    let mut game = Game::new(Preset::Classic);
    let blocker = leave_an_unsaved_match(&mut game);
    assert!(!game.may_close());
    game.see("could not be saved");
    assert!(!shutdown::is_decided(game.gui()));
    fs::remove_file(&blocker).unwrap();
    game.wait_until("the end", |game| shutdown::is_decided(game.gui()));
    assert_eq!(reached(blocker.join("match.l42")), 1);
}

/// Starts saving a long match as an animation, and gives the file's path.
fn start_an_animation(game: &mut Game) -> PathBuf {
    game.gui().apply(FileAction::Paste(
        include_str!("../../../tests/replays/million-generations.l42").into(),
    ));
    game.see("Play on from here");
    let path = game.folder.path().join("match.gif");
    game.gui()
        .apply(FileAction::Chosen(FilePurpose::SaveAnimation, path.clone()));
    path
}

#[test]
fn the_window_waits_for_an_animation_and_then_closes() {
    let mut game = Game::new(Preset::Classic);
    let path = start_an_animation(&mut game);
    assert!(!game.may_close());
    game.wait_until("the end", |game| shutdown::is_decided(game.gui()));
    assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn an_animation_is_finished_when_the_window_is_taken_away() {
    let mut game = Game::new(Preset::Classic);
    let path = start_an_animation(&mut game);
    game.finish(shutdown::finish);
    assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
}
