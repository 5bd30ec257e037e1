//! Closing the window while something is not saved.

use std::fs::{self, File};
use std::path::PathBuf;

use super::harness::Game;
use crate::formats::replay;
use crate::game::Preset;
use crate::ui::action::{Action, FileAction, FilePurpose};
use crate::ui::shutdown;

impl Game {
    /// Plays one generation of a match whose folder cannot be made, and ends it. Gives the file that is in the folder's
    /// way.
    pub(super) fn end_an_unsaved_match(&mut self) -> PathBuf {
        let blocker = self.folder.path().join("blocker");
        fs::write(&blocker, "").unwrap();
        self.gui().services.replays.chosen = Some(blocker.join("match.l42"));
        self.begin_match();
        self.keys(&["Period", "Escape"]);
        self.see("This match is not saved yet");
        blocker
    }
}

fn reached(path: PathBuf) -> u64 {
    replay::read(File::open(path).unwrap()).unwrap().reached()
}

#[test]
fn a_match_that_was_left_unsaved_holds_the_window_open_and_can_be_saved_elsewhere() {
    let mut game = Game::new(Preset::Classic);
    game.end_an_unsaved_match();
    game.gui().apply(Action::ToSettings);
    assert!(!game.may_close());
    game.see("An earlier match on a field of 48 × 32 could not be saved");
    game.click("Save it elsewhere…");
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
    let blocker = game.end_an_unsaved_match();
    game.gui().apply(Action::ToSettings);
    assert!(!game.may_close());
    game.see("could not be saved");
    assert!(!shutdown::is_decided(game.gui()));
    fs::remove_file(&blocker).unwrap();
    game.wait_until("the end", |game| shutdown::is_decided(game.gui()));
    assert_eq!(reached(blocker.join("match.l42")), 1);
}

/// Starts saving a long match as an animation, and gives the game and the file's path.
fn start_an_animation() -> (Game, PathBuf) {
    let mut game = Game::new(Preset::Classic);
    game.paste(include_str!("../../../tests/replays/million-generations.l42"));
    game.see("Play on from here");
    let path = game.folder.path().join("match.gif");
    game.gui()
        .apply(FileAction::Chosen(FilePurpose::SaveAnimation, path.clone()));
    (game, path)
}

#[test]
fn the_window_waits_for_an_animation_and_then_closes() {
    let (mut game, path) = start_an_animation();
    assert!(!game.may_close());
    game.wait_until("the end", |game| shutdown::is_decided(game.gui()));
    assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
}

#[test]
fn an_animation_is_finished_when_the_window_is_taken_away() {
    let (mut game, path) = start_an_animation();
    game.finish(shutdown::finish);
    assert!(fs::read(path).unwrap().starts_with(b"GIF89a"));
}
