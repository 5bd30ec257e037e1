//! Whole matches at a table, on the GPU engine.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::playback::{arrive, follow_towards};
use super::table::Table;
use super::*;
use crate::engine::{Engine, cpu};
use crate::formats::replay::{Replay, Start};
use crate::game::{Colony, Move, Preset, Readiness, Reason, Seat, Settings, Slot, Speed};
use crate::gpu::{Adapters, Gpu, test_gpu};
use crate::life::{Cell, Generation, PerPlayer, Player};

const GNARL: Slot = Slot::ALL[1];

fn journal(settings: Settings, path: Option<PathBuf>) -> Journal {
    Journal::new(Replay::new(settings, Start::Placed(Vec::new())), path)
}

fn open(journal: Journal, purpose: Purpose) -> Table {
    Table::open(&test_gpu(), journal, purpose, Speed::Unlimited, 1).unwrap()
}

fn obey(table: &mut Table, command: Command) {
    table.handle(Request::Command(command)).unwrap();
}

/// A large-preset match, paused at generation 0.
fn begun(path: &Path) -> Table {
    let mut table = open(journal(Preset::Large.settings(), Some(path.into())), Purpose::Play);
    obey(&mut table, Command::Place(Move::Fill { seed: 7 }));
    obey(&mut table, Command::Play);
    table.handle(Request::SetPaused(true)).unwrap();
    table
}

fn step(table: &mut Table, generations: u32) {
    (0..generations).for_each(|_| table.handle(Request::Step { back: false }).unwrap());
}

fn settle(table: &mut Table) -> View {
    while table.tick().unwrap() == Some(Duration::ZERO) {}
    table.view().unwrap()
}

/// Plays a file to its end on the CPU, which checks it against its checksums.
fn played_back(path: &Path, batch: Generation) -> (Replay, Box<dyn Engine>) {
    let mut replay = Replay::open(path).unwrap();
    let mut engine = cpu::start(&replay.start.field(&replay.game.settings).unwrap()).unwrap();
    arrive(&mut replay, &mut *engine, 0).unwrap();
    while replay.game.generation < replay.reached() {
        let target = replay.reached().min(replay.game.generation + batch);
        follow_towards(&mut replay, &mut *engine, target).unwrap();
    }
    (replay, engine)
}

#[test]
fn a_match_is_recorded_as_it_goes_and_replays_in_any_batch_size() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/match.l42");
    let mut table = begun(&path);
    step(&mut table, 5);
    Player::BOTH.into_iter().for_each(|player| obey(&mut table, Command::Press(player, GNARL)));
    assert_eq!(Replay::open(&path).unwrap().game.presses.list().len(), 2, "presses are on disk at once");
    table.handle(Request::SetPaused(false)).unwrap();
    while table.view().unwrap().generation < 70 {
        table.tick().unwrap();
    }
    obey(&mut table, Command::Esc);

    let view = table.view().unwrap();
    for batch in [1, 5, 1000] {
        let (replay, _) = played_back(&path, batch);
        assert_eq!(
            (replay.game.generation, replay.game.population, replay.end),
            (view.generation, view.population, Some(Reason::Esc))
        );
        assert!(replay.checkpoints().last().unwrap().checksum.is_some());
    }
}

#[test]
fn review_seeks_both_ways_and_playing_on_leaves_the_original_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (path, branch) = (folder.path().join("match.l42"), folder.path().join("branch.l42"));
    let mut table = begun(&path);
    let mut seen = Vec::new();
    for generation in 0..60 {
        if generation % 25 == 10 {
            obey(&mut table, Command::Press(Player::Red, GNARL));
        }
        let view = table.view().unwrap();
        seen.push((view.population, view.readiness));
        step(&mut table, 1);
    }
    obey(&mut table, Command::Esc);
    let original = std::fs::read(&path).unwrap();

    let mut table = open(Journal::new(Replay::open(&path).unwrap(), None), Purpose::Review);
    for generation in [59, 0, 36, 35, 17, 20] {
        table.handle(Request::Seek(generation)).unwrap();
        let view = settle(&mut table);
        assert_eq!((view.population, view.readiness), seen[generation as usize], "generation {generation}");
        assert!(!view.verdicts.is_empty());
    }
    table.handle(Request::PlayOn(Some(branch.clone()))).unwrap();
    assert_eq!(table.view().unwrap().readiness.red[GNARL.index()], Readiness::Cooling { left: 12 });
    step(&mut table, 20);
    obey(&mut table, Command::Esc);
    let (replay, _) = played_back(&branch, 9);
    assert_eq!((replay.reached(), replay.game.presses.list().len()), (40, 1));
    assert_eq!(std::fs::read(&path).unwrap(), original);
}

#[test]
fn an_unfinished_match_resumes_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.l42");
    let mut table = begun(&path);
    step(&mut table, 9);
    obey(&mut table, Command::Press(Player::Blue, GNARL));
    let before = table.view().unwrap();
    drop(table);

    let mut table = open(Journal::new(Replay::open(&path).unwrap(), Some(path.clone())), Purpose::Play);
    let after = settle(&mut table);
    assert!(matches!(after.phase, Phase::Countdown { .. }));
    assert_eq!((after.generation, after.population, after.readiness), (9, before.population, before.readiness));
    step(&mut table, 3);
    assert_eq!(played_back(&path, 100).0.reached(), 12);
}

#[test]
fn a_disk_that_fails_gives_one_notice_and_the_match_goes_on() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut table = begun(&not_a_folder.path().join("match.l42"));
    step(&mut table, 4);
    assert_eq!(settle(&mut table).generation, 4);
    assert!(
        matches!(&table.events[..], [Event::Notice(text)] if text.contains("cannot be saved")),
        "{:?}",
        table.events
    );
}

#[test]
fn a_peek_commits_nothing_and_undo_takes_back_the_computers_answer_too() {
    let seats = PerPlayer { red: Seat::Human, blue: Seat::Easy };
    let mut table = open(journal(Settings { seats, ..Preset::Classic.settings() }, None), Purpose::Play);
    [3, 9].into_iter().for_each(|x| obey(&mut table, Command::Place(Move::Cell(Cell { x, y: 0 }))));
    let placed = table.view().unwrap().population;
    assert_eq!(placed, PerPlayer { red: 2, blue: 1 });
    table.handle(Request::Peek).unwrap();
    table.tick().unwrap();
    assert_eq!(table.view().unwrap().population.total(), 0, "lone cells die");
    table.handle(Request::Peek).unwrap();
    assert_eq!(table.view().unwrap().population, placed);
    (0..2).for_each(|_| obey(&mut table, Command::Undo));
    assert_eq!(table.view().unwrap().population.total(), 0);
}

#[test]
fn undo_gets_past_the_computers_fill() {
    let seats = PerPlayer { red: Seat::Human, blue: Seat::Easy };
    let settings = Settings { seats, starting_cells: 100, ..Preset::Classic.settings() };
    let everything = Move::Colony(Cell { x: 16, y: 16 }, Colony { side: 30, seed: 1 });
    let mut table = open(Journal::new(Replay::new(settings, Start::Placed(vec![everything])), None), Purpose::Play);
    assert_eq!(settle(&mut table).population, PerPlayer::both(100));
    obey(&mut table, Command::Undo);
    assert_eq!(table.view().unwrap().population.total(), 0);
}

#[test]
#[cfg(unix)]
fn a_match_in_play_is_not_offered_to_another_window() {
    let folder = tempfile::tempdir().unwrap();
    let library = library::Library::new(folder.path().into());
    let table = begun(&library.new_path());
    assert!(library.recent().is_empty());
    drop(table);
    assert!(library.recent()[0].is_unfinished());
}

#[test]
fn a_match_carries_on_from_its_log_when_the_device_is_destroyed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match.l42");
    let new_gpu = || Gpu::headless(Adapters::Any).unwrap();
    let (doomed, journal) = (new_gpu(), journal(Preset::Large.settings(), Some(path.clone())));
    let (speed, wake) = (Speed::PerSecond(250), Arc::new(|| ()));
    let host =
        Host::start(Setup { gpu: doomed.clone(), journal, purpose: Purpose::Play, speed, seed: 1, wake, after: None });
    let wait_for = |what: &str, condition: &dyn Fn(&View) -> bool| {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !condition(&host.view()) {
            assert!(Instant::now() < deadline, "never saw {what}: {:?}", host.events().collect::<Vec<_>>());
            std::thread::sleep(Duration::from_millis(5));
        }
    };
    [Command::Place(Move::Fill { seed: 7 }), Command::Play, Command::Press(Player::Red, GNARL)]
        .into_iter()
        .for_each(|command| host.send(Request::Command(command)));
    wait_for("play", &|view| view.generation >= 20);

    doomed.device.destroy();
    wait_for("the loss", &|_| doomed.check().is_err());
    let lost_at = host.view().generation;
    host.send(Request::NewDevice(new_gpu()));
    wait_for("play on the new device", &|view| {
        view.generation >= lost_at + 50 && matches!(view.phase, Phase::Playing { .. })
    });
    host.send(Request::Command(Command::Esc));
    wait_for("the end", &|view| matches!(view.phase, Phase::Over(_)));
    assert_eq!(played_back(&path, 100).1.population(), host.view().population);
    host.close().join().unwrap();
}

#[test]
fn memory_stays_bounded_over_a_million_generations() {
    let settings = Settings { sandbox: true, ..Preset::Classic.settings() };
    let start = Start::Placed(vec![Move::Fill { seed: 1 }]);
    let mut engine = cpu::start(&start.field(&settings).unwrap()).unwrap();
    let mut running = Match::new(Journal::new(Replay::new(settings, start), None), 0, true);
    running.begin(&mut *engine).unwrap();
    while running.game().generation < 1_000_000 {
        running.advance(&mut *engine, running.game().generation + 50).unwrap();
        running.note_position(None);
    }
    let (samples, checkpoints) = (running.history.samples(), running.journal.replay.checkpoints());
    assert!(
        (300..=1024).contains(&samples.len()) && checkpoints.len() <= 4096,
        "{} {}",
        samples.len(),
        checkpoints.len()
    );
    assert!(samples.windows(2).all(|pair| pair[1].0 - pair[0].0 < 20_000), "the chart has holes");
    assert_eq!([samples[0].0, checkpoints[0].generation, running.journal.replay.reached()], [0, 0, 1_000_000]);
    assert!(running.history.is_settled(1_000_000, 0) && !running.history.is_settled(1_000_000, 999_990));
}
