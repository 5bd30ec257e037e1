//! Records on a real disk.

use std::fs;
use std::path::{Path, PathBuf};

use super::*;
use crate::engine::cpu;
use crate::formats::replay;
use crate::game::{Act, Input, Level, MatchLog, Move, Preset, Speed, Start, Venue};
use crate::learn::{Grade, LessonId, Progress, PuzzleId, Series};
use crate::life::Player;
use crate::net::fake::FakeNetwork;
use crate::platform::native::Wait;
use crate::platform::native::{self, Disk};
use crate::platform::{Cancel, Moment, Wake};
use crate::play::runner::{Recorder, Runner};
use crate::play::{Direction, Mode, Request, Saving, Setup};

fn records_in(folder: &Path) -> ReplayStore {
    ReplayStore {
        platform: native::platform(),
        library: Some(Library::new(folder.into())),
        chosen: None,
    }
}

fn execute(runner: &mut Runner, request: impl Into<Request>) {
    runner.submit(request);
    while runner.tick(Moment::START).wait().unwrap() == Wake::Now {}
}

fn fill() -> Input {
    Input::before_play(Player::Red, Act::Place(Move::Fill { seed: 7 }))
}

fn open(log: MatchLog, recorder: Recorder) -> Runner {
    let engine = cpu::start(log.settings().shape).unwrap();
    let mut runner = Runner::new(Setup {
        log,
        mode: Mode::Free,
        is_review: false,
        recorder: Some(recorder),
        speed: Speed::PerSecond(1),
        seed: 1,
    });
    runner.give_engine(engine.into());
    execute(&mut runner, Request::Release);
    runner
}

/// A match at generation 1, and its file.
fn begun(replays: &ReplayStore) -> (Runner, PathBuf) {
    let mut runner = open(
        MatchLog::new(Preset::Large.settings(), Start::Placement),
        replays.new_recorder(),
    );
    execute(&mut runner, fill());
    execute(&mut runner, Input::before_play(Player::Red, Act::Play));
    execute(&mut runner, Request::Step(Direction::Forward));
    let Saving::SavedAt(place) = runner.view().saving else {
        panic!("not saved")
    };
    (runner, place.into())
}

fn reached(path: &Path) -> u64 {
    replay::read(fs::File::open(path).unwrap()).unwrap().reached()
}

#[test]
fn a_match_in_play_belongs_to_one_window() {
    let folder = tempfile::tempdir().unwrap();
    let replays = records_in(&folder.path().join("new folder"));
    let library = replays.library.clone().unwrap();
    let (runner, path) = begun(&replays);
    let listed = || library.recent(&replays.platform).remove(0);
    let assert_is_taken = || {
        assert!(listed().is_in_play && !listed().can_be_resumed());
        let resuming = replays.resume(&path, &Cancel::default()).err().unwrap();
        assert!(resuming.to_string().contains("another window"));
        let deleting = Library::delete(&Disk, &path).unwrap_err();
        assert!(deleting.to_string().contains("another window"));
        assert!(copy_replay(&Disk, &path, &path).is_err());
    };
    assert_is_taken();
    drop(runner);
    assert!(listed().can_be_resumed());

    let (log, recorder) = replays.resume(&path, &Cancel::default()).unwrap();
    let mut runner = open(log, recorder);
    assert_is_taken();
    execute(&mut runner, Request::Step(Direction::Forward));
    execute(&mut runner, Input::before_play(Player::Red, Act::Esc));
    assert_eq!(reached(&path), 2);
    assert!(listed().summary.unwrap().outcome.is_some());
}

#[test]
fn a_network_match_with_no_seat_never_goes_on_at_one_keyboard() {
    for venue in [Venue::Network, Venue::Watched] {
        let folder = tempfile::tempdir().unwrap();
        let replays = records_in(folder.path());
        let log = MatchLog::new(Preset::Large.settings(), Start::Placement).at(venue);
        execute(&mut open(log, replays.new_recorder()), fill());

        let entry = replays.library.as_ref().unwrap().recent(&replays.platform).remove(0);
        assert!(entry.summary.as_ref().unwrap().venue == venue && !entry.can_be_resumed());
        let sockets = FakeNetwork::new(replays.platform.clone()).sockets();
        let resumed = Imported::to_resume(&entry.path, &replays, &sockets, &Cancel::default()).wait();
        assert!(resumed.err().unwrap().to_string().contains("there is no seat"));
    }
}

#[test]
fn a_record_that_ends_in_half_a_line_is_resumed_from_its_last_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let replays = records_in(folder.path());
    let (_, path) = begun(&replays);
    fs::write(&path, fs::read_to_string(&path).unwrap() + "press 1 re").unwrap();
    let (log, recorder) = replays.resume(&path, &Cancel::default()).unwrap();
    execute(&mut open(log, recorder), Request::Step(Direction::Forward));
    assert_eq!(reached(&path), 2);
}

#[test]
fn a_chosen_record_never_replaces_a_match() {
    let folder = tempfile::tempdir().unwrap();
    let replays = ReplayStore {
        platform: native::platform(),
        library: None,
        chosen: Some(folder.path().join("mine.l42")),
    };
    let paths = [begun(&replays).1, begun(&replays).1];
    assert_eq!(paths, ["mine.l42", "mine-2.l42"].map(|name| folder.path().join(name)));
}

/// Makes a data folder whose record has this text.
fn record_of(text: &str) -> (tempfile::TempDir, ProgressFile) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("record.json"), text).unwrap();
    let file = ProgressFile::in_folder(folder.path());
    (folder, file)
}

#[test]
fn a_record_opens_from_its_frozen_sample_and_windows_add_to_it_at_once() {
    let (_folder, file) = record_of(include_str!("../../../tests/samples/record-v1.json"));
    std::thread::scope(|scope| {
        for window in 0..4 {
            let file = &file;
            scope.spawn(move || {
                let mut record = Progress::default();
                for seed in 0..10 {
                    record.solve(PuzzleId {
                        series: Series::Two,
                        seed: 10 * window + seed,
                        grade: Grade::ALL[0],
                    });
                    assert_eq!(file.merge(&Disk, &mut record), None);
                }
            });
        }
    });
    let mut record = Progress::default();
    assert_eq!(file.merge(&Disk, &mut record), None);
    assert_eq!(Grade::ALL.map(|grade| record.solved(grade)), [40, 1, 0]);
    assert_eq!(LessonId::all().filter(|&id| record.has_passed(id)).count(), 2);
    assert_eq!(
        (
            record.top_rival(),
            record.losses(Level::FIRST),
            record.losses(Level::EASY)
        ),
        (Level::EASY, 1, 1)
    );
}

#[test]
fn a_record_of_version_3_opens_whole_with_its_rivalries() {
    let sample = include_str!("../../../tests/samples/record-v3.json");
    let (_folder, file) = record_of(sample);
    let mut record = Progress::default();
    assert_eq!(file.merge(&Disk, &mut record), None);
    assert_eq!(super::versioned::to_json(&record, 3), sample);
    let mut settings = crate::game::Preset::Classic.settings();
    (settings.names.red, settings.names.blue) = ("Ada L".parse().ok(), "Zoë".parse().ok());
    let score = record.rivalry(&settings).unwrap();
    assert_eq!([score.wins.red, score.wins.blue, score.draws], [0, 1, 1]);
}

#[test]
fn a_record_of_version_2_opens_whole_and_keeps_the_two_series_apart() {
    let sample = include_str!("../../../tests/samples/record-v2.json");
    let (_folder, file) = record_of(sample);
    let mut record = Progress::default();
    assert_eq!(file.merge(&Disk, &mut record), None);
    assert_eq!(super::versioned::to_json(&record, 2), sample);

    let [solved, revealed, begun] = Grade::ALL.map(|grade| PuzzleId::of_day(jiff::civil::date(2026, 12, 28), grade));
    record.solve(revealed);
    let earlier = PuzzleId {
        seed: 20_261_225,
        ..revealed
    };
    let of_series_one = PuzzleId {
        series: Series::One,
        ..earlier
    };
    assert_eq!(
        [solved, revealed, earlier, of_series_one].map(|id| record.has_solved(id)),
        [true, false, false, true]
    );
    let work = record.work_on(begun);
    assert!(
        work.presses
            .iter()
            .map(|press| (press.generation, press.slot.index()))
            .eq([(3, 2), (9, 1)])
    );
    assert_eq!(work.hints, 1);
}

#[test]
fn a_broken_record_is_kept_aside_and_a_newer_one_is_left_alone() {
    let cases = [
        (r#"{"version":1,"lessons":["li"#, "record-broken.json"),
        (r#"{"version":1,"ladder":{"1":[11,"won"]}}"#, "record-broken.json"),
        ("[]", "record-broken.json"),
        (r#"{"version":4,"trophies":[]}"#, "record.json"),
    ];
    for (text, kept_as) in cases {
        let (folder, file) = record_of(text);
        let mut record = Progress::default();
        record.introduced = true;
        assert!(file.merge(&Disk, &mut record).unwrap().contains(kept_as));
        assert_eq!(std::fs::read_to_string(folder.path().join(kept_as)).unwrap(), text);
        assert!(record.introduced && folder.path().join("record.json").exists());
    }
}
