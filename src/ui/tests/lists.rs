//! The lists of recorded matches and of earlier work, however long they get.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, SystemTime};

use egui::{Event, Modifiers, MouseWheelUnit, TouchPhase, pos2, vec2};
use egui_kittest::kittest::Queryable;

use super::harness::Game;
use crate::game::Preset;

/// Writes files whose numbers say how new they are.
fn fill(folder: &Path, count: u64, extension: &str, text: &str) {
    fs::create_dir_all(folder).unwrap();
    for number in 0..count {
        let mut file = File::create(folder.join(format!("Number {number}.{extension}"))).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        let time = SystemTime::UNIX_EPOCH + Duration::from_secs(number);
        file.set_modified(time).unwrap();
    }
}

impl Game {
    fn delete_the_last_entry(&mut self) {
        self.see("Delete");
        self.harness.event(Event::PointerMoved(pos2(400.0, 300.0)));
        self.harness.event(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, -1e6),
            phase: TouchPhase::Move,
            source: egui::MouseWheelSource::Unknown,
            modifiers: Modifiers::NONE,
        });
        self.harness.run_steps(8);
        let buttons: Vec<_> = self.harness.get_all_by_label("Delete").collect();
        assert!(buttons.len() < 30);
        buttons.last().unwrap().click_accesskit();
        self.click("Delete for good");
    }
}

#[test]
fn the_oldest_of_many_sketches_is_listed_and_can_be_deleted() {
    let mut game = Game::new(Preset::Classic);
    let folder = game.home.path().join("sandbox");
    let sketch = include_str!("../../../tests/samples/sketch-v1.json");
    fill(&folder, 260, "json", sketch);
    for label in ["Sandbox", "Menu", "Earlier work…"] {
        game.click(label);
    }
    game.delete_the_last_entry();
    assert!(!folder.join("Number 0.json").exists());
    game.click("Number 1");
    game.wait_until("the sketch", |game| {
        game.gui().screen.as_sandbox().unwrap().view.path == Some(folder.join("Number 1.json"))
    });
}

#[test]
fn the_oldest_of_many_matches_is_listed_and_can_be_deleted() {
    let mut game = Game::new(Preset::Classic);
    let folder = game.folder.path().to_owned();
    fill(&folder, 70, "l42", include_str!("../../../tests/samples/replay-v1.l42"));
    game.gui().apply(crate::ui::action::Action::LookAtFilesAgain);
    game.click("Recent matches");
    game.delete_the_last_entry();
    assert!(!folder.join("Number 0.l42").exists() && folder.join("Number 1.l42").exists());
}

#[test]
fn a_backup_brings_its_matches_and_its_record_and_only_the_options_that_were_not_changed_here() {
    let mut game = Game::new(Preset::Classic);
    game.gui().preferences.sound.volume = 90;
    let backup = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/export-v1.zip");
    for outcome in ["4 added", "0 added, 4 here already"] {
        game.click("Options");
        game.click("Import…");
        game.type_path(&backup);
        game.click("Open");
        game.see(outcome);
    }
    game.see("4,000 cells");
    let sound = game.gui().preferences.sound;
    assert!(sound.muted && sound.volume == 90 && game.gui().learning.progress.record.introduced);
    assert!(game.home.path().join("matches/2026-12-01-180000.l42").exists());
}
