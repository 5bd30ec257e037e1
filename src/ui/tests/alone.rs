//! The screens with no machine under them: one thread, a fake clock, and storage in memory.

use std::time::Duration;

use super::harness::{Game, World};
use crate::engine::EngineChoice;
use crate::formats::replay;
use crate::game::{Preset, Reason, Seat};
use crate::life::Player;
use crate::platform::Moment;
use crate::platform::fake::FakeMachine;
use crate::ui::action::Action;

#[test]
fn a_whole_match_is_played_left_resumed_and_saved_on_one_thread() {
    let mut game = Game::on(Preset::Classic, World::default(), FakeMachine::platform);
    game.gui().services.engine = EngineChoice::Cpu;
    game.gui().settings.form.starting_cells = "200".into();
    game.gui().settings.form.limit = "12".into();
    game.click("BLUE: Easy");
    game.click("CONTINUE");
    game.fill_and_play();
    game.wait_for_generation(2);
    game.key("KeyE");
    game.wait_for_generation(5);
    game.gui().apply(Action::ToSettings);
    game.click("Resume");
    game.see("Time ran out at 0:12.");

    let platform = game.gui().services.platform.clone();
    let (storage, folder) = (platform.storage(), game.folder.path());
    let files = storage.files_in(folder, 1, usize::MAX);
    let paths: Vec<_> = files.iter().map(|file| &file.path).collect();
    assert_eq!(paths, [&folder.join("2026-12-25-120000.l42")]);
    let log = replay::read(storage.open(&files[0].path).unwrap()).unwrap();
    assert_eq!(
        (log.reached(), log.end(), log.settings().seats.blue),
        (12, Some(Reason::Limit), Seat::Easy)
    );
    let mut presses = log.presses().list().iter();
    assert!(presses.any(|press| (press.player, press.generation) == (Player::Red, 2)));
    // Twelve generations take twelve seconds, and each of the two countdowns 2.4.
    assert!((Duration::from_secs(16)..Duration::from_secs(19)).contains(&platform.now().since(Moment::START)));
    assert_eq!(
        folder.read_dir().unwrap().count() + game.home.path().read_dir().unwrap().count(),
        0
    );
}
