//! Matches as people play them.

use std::time::Duration;

use super::rig::{Rig, played_back, seated};
use crate::game::{
    Act, Colony, Ending, Entry, Input, MatchLog, Move, Outcome, Preset, Readiness, Reason, Seat, Settings, Slot, Start,
};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, PerPlayer, Random};
use crate::platform::native::Wait;
use crate::play::runner::*;

const GNARL: Slot = Slot::ALL[1];
const SECOND: Duration = Duration::from_secs(1);

/// Gives the log of a match that is filled.
fn filled(settings: Settings, seed: u64) -> MatchLog {
    let mut log = MatchLog::new(settings, Start::Placement);
    log.apply(Entry::Move(Move::Fill { seed })).unwrap();
    log
}

#[test]
fn a_match_is_recorded_as_it_goes_and_replays_in_any_batch_size() {
    let mut rig = Rig::begun(Preset::Large.settings());
    rig.step(5);
    rig.act(Red, Act::Press(GNARL));
    rig.act(Blue, Act::Press(GNARL));
    assert_eq!(rig.saved(0).presses().list().len(), 2, "presses are on disk at once");
    rig.ask(Request::TogglePause);
    rig.wait(SECOND * 651 / 100);
    assert_eq!(rig.act(Red, Act::Esc).generation, 70);
    let saved = rig.saved(0);
    assert_eq!((saved.reached(), saved.end()), (70, Some(Reason::Esc)));
    assert!(saved.checkpoints().last().unwrap().checksum.is_some());
    for batch in [1, 5, 1000] {
        assert!(played_back(saved.clone(), 70, batch) == rig.field());
    }
}

#[test]
fn review_seeks_both_ways_and_playing_on_leaves_the_original_alone() {
    let mut rig = Rig::begun(Preset::Large.settings());
    let mut seen = Vec::new();
    for generation in 0..60 {
        if generation % 25 == 10 {
            rig.act(Red, Act::Press(GNARL));
        }
        let view = rig.runner.view();
        seen.push((view.population, view.readiness));
        rig.step(1);
    }
    rig.act(Red, Act::Esc);
    let original = rig.saved(0);
    rig.ask(Request::Review);
    for generation in [59, 0, 36, 35, 17, 20] {
        let view = rig.ask(Request::Seek(generation));
        assert_eq!(
            (view.population, view.readiness),
            seen[generation as usize],
            "generation {generation}"
        );
        assert!(!view.highlights.is_empty());
    }
    assert_eq!(
        rig.ask(Request::PlayFromHere).readiness.red[GNARL.index()],
        Readiness::Cooling { left: 12 }
    );
    rig.step(20);
    rig.act(Red, Act::Esc);
    assert_eq!((rig.saved(1).reached(), rig.saved(1).presses().list().len()), (40, 1));
    assert!(played_back(rig.saved(1), 40, 9) == rig.field());
    assert_eq!(rig.saved(0), original);
}

#[test]
fn an_unfinished_match_resumes_where_it_was_but_not_behind_a_dialog() {
    let mut first = Rig::begun(Preset::Large.settings());
    first.step(9);
    let before = first.act(Blue, Act::Press(GNARL));
    let mut rig = Rig::open(first.saved(0), Mode::of(first.saved(0).settings()));
    rig.runner.submit(Request::Hold);
    let after = rig.wait(60 * SECOND);
    assert!(matches!(after.phase, Phase::Countdown { until: None }));
    assert_eq!(
        (after.generation, after.population, after.readiness),
        (9, before.population, before.readiness)
    );
    rig.ask(Request::Release);
    assert_eq!(rig.wait(COUNTDOWN + SECOND * 31 / 100).generation, 12);
}

#[test]
fn a_full_disk_gives_one_notice_and_is_tried_again_after_the_end() {
    let mut rig = Rig::begun(Preset::Classic.settings());
    rig.disk.lock().unwrap().is_full = true;
    rig.step(4);
    rig.act(Red, Act::Esc);
    assert_eq!(
        rig.wait(10 * SECOND).saving,
        Saving::Failing("replay: the disk is full".into())
    );
    let notices = rig.events.iter().filter(|event| matches!(event, Event::Notice(_)));
    assert_eq!(notices.count(), 1);
    rig.disk.lock().unwrap().is_full = false;
    assert_eq!(rig.wait(RETRY_INTERVAL).saving, Saving::SavedAt("file 0".into()));
    assert_eq!((rig.saved(0).reached(), rig.saved(0).end()), (4, Some(Reason::Esc)));
}

#[test]
fn a_peek_commits_nothing_and_undo_takes_back_the_computers_answer_too() {
    let mut rig = Rig::new(seated(Seat::Human, Seat::Easy));
    rig.place(Red, Move::Cell(Cell { x: 3, y: 0 }));
    let placed = rig.place(Red, Move::Cell(Cell { x: 9, y: 0 })).population;
    assert_eq!(placed, PerPlayer { red: 2, blue: 1 });
    assert_eq!(rig.ask(Request::Peek).population.total(), 0, "lone cells die");
    assert_eq!(rig.ask(Request::Peek).population, placed);
    rig.act(Red, Act::Undo);
    assert_eq!(rig.act(Red, Act::Undo).population.total(), 0);
}

#[test]
fn undo_gets_past_the_computers_fill() {
    let mut rig = Rig::new(Settings {
        starting_cells: 100,
        ..seated(Seat::Human, Seat::Easy)
    });
    rig.place(Red, Move::Colony(Cell { x: 16, y: 16 }, Colony { side: 30, seed: 1 }));
    assert_eq!(rig.wait(SECOND).population, PerPlayer::both(100));
    assert_eq!(rig.act(Red, Act::Undo).population.total(), 0);
}

#[test]
fn undo_cancels_a_fill_that_is_under_way() {
    let mut rig = Rig::new(Preset::Huge.settings());
    let fill = || Act::Place(Move::Fill { seed: 1 });
    rig.runner.submit(Input::before_play(Red, fill()));
    rig.tick();
    assert!(rig.runner.view().is_filling());
    let view = rig.act(Red, Act::Undo);
    assert_eq!((view.long_work, view.population.total()), (None, 0));
    assert_eq!(rig.act(Red, fill()).population, PerPlayer::both(4_000_000));
}

#[test]
fn keys_count_while_the_device_is_away() {
    let mut rig = Rig::begun(Preset::Large.settings());
    rig.step(6);
    let field = rig.field();
    rig.lose_device_after(0);
    rig.runner.lose_engine().unwrap();
    assert_eq!(rig.act(Red, Act::Press(GNARL)).active(Red), Some(GNARL));
    assert!(matches!(rig.act(Blue, Act::Esc).phase, Phase::Over(_)));
    rig.mend_device();
    rig.settle();
    assert!(rig.field() == field);
    assert_eq!((rig.saved(0).reached(), rig.saved(0).presses().list().len()), (6, 1));
}

#[test]
fn memory_stays_bounded_over_a_million_generations() {
    let settings = Settings {
        is_open_ended: true,
        ..Preset::Classic.settings()
    };
    let mut rig = Rig::open(filled(settings, 1), Mode::Backdrop);
    for _ in 0..20 {
        rig.runner.submit(Request::Faster);
    }
    while rig.runner.game().generation < 1_000_000 {
        rig.now = rig.now + SECOND / 20;
        rig.tick();
        rig.runner.note_position();
    }
    let view = rig.runner.view();
    let (samples, checkpoints) = (view.history.samples(), rig.runner.game().log().checkpoints());
    assert!((300..=1024).contains(&samples.len()), "{}", samples.len());
    assert!(checkpoints.len() <= 4096);
    assert!(
        samples.windows(2).all(|pair| pair[1].0 - pair[0].0 < 20_000),
        "the chart has holes"
    );
    assert_eq!([samples[0].0, checkpoints[0].generation], [0, 0]);
    assert!(matches!(view.phase, Phase::Playing { settled: true }));
}

#[test]
fn esc_in_the_opening_countdown_goes_back_to_play_showing_in_the_same_record() {
    let mut rig = Rig::new(Preset::Classic.settings());
    rig.place(Red, Move::Fill { seed: 7 });
    let opening = rig.field();
    rig.act(Red, Act::Play);
    rig.act(Red, Act::Press(Slot::ALL[1]));
    let view = rig.act(Red, Act::Esc);
    assert!(
        view.placing()
            .is_some_and(|placing| placing.mover.is_none() && placing.can_undo)
    );
    assert!(view.presses.is_empty() && rig.field() == opening && !rig.saved(0).has_begun());

    rig.act(Red, Act::Play);
    rig.wait(COUNTDOWN + Duration::from_millis(350));
    assert!(matches!(rig.act(Red, Act::Esc).phase, Phase::Over(_)));
    assert_eq!((rig.saved(0).reached(), rig.saved(0).presses().list()), (3, &[][..]));
    assert_eq!(rig.disk.lock().unwrap().files.len(), 1);
}

#[test]
fn whoever_resigns_loses_whatever_the_count_and_the_replay_says_so() {
    for loser in [Red, Blue] {
        let mut rig = Rig::begun(Preset::Classic.settings());
        rig.step(3);
        let ending = Ending {
            outcome: Some(Outcome::Win(loser.rival())),
            reason: Reason::Resignation(loser),
        };
        assert!(matches!(rig.act(loser, Act::Resign).phase, Phase::Over(shown) if shown == ending));
        assert_eq!(rig.saved(0).end(), Some(ending.reason));
        assert!(played_back(rig.saved(0), 3, 1) == rig.field());
        let file = std::io::Cursor::new(rig.disk.lock().unwrap().files[0].clone());
        assert_eq!(
            crate::formats::replay::MatchSummary::read(file).unwrap().outcome,
            ending.outcome
        );
    }
}

#[test]
fn a_long_seek_on_a_small_field_runs_on_the_processor_and_ends_on_the_card() {
    use crate::engine::{EngineChoice, EngineKind};
    let log =
        crate::formats::replay::read(&include_bytes!("../../../../tests/replays/million-generations.l42")[..]).unwrap();
    let mut rig = Rig::of(Setup {
        is_review: true,
        ..Setup::of(log.clone(), Mode::of(log.settings()))
    });
    let on_card = EngineChoice::Gpu
        .start_on(&crate::engine::device::test_gpu(), log.settings().shape)
        .wait();
    rig.runner.lose_engine().unwrap();
    rig.runner.give_engine(on_card.unwrap());
    rig.settle();

    rig.runner.submit(Request::Seek(20_001));
    let mut on_processor = 0;
    loop {
        let before = rig.runner.view().generation;
        if rig.tick() != crate::platform::Wake::Now {
            break;
        }
        if rig.runner.engine().unwrap().kind() == EngineKind::Cpu {
            on_processor += rig.runner.view().generation - before;
        }
    }
    assert_eq!(
        (on_processor, rig.runner.engine().unwrap().kind()),
        (20_001, EngineKind::Gpu)
    );
    assert!(rig.field() == played_back(log, 20_001, 1000));
}

#[test]
fn a_watched_match_between_computers_goes_as_it_does_in_a_tournament() {
    for in_turns in [false, true] {
        let settings = Settings {
            limit: Some(90),
            ..seated(Seat::Rhythm, Seat::Easy).with_turns(in_turns)
        };
        let mut random = Random::stream(5, 1);
        let log = filled(settings.clone(), random.bits());
        let mut rig = Rig::of(Setup {
            seed: random.bits(),
            ..Setup::of(log, Mode::Free)
        });
        rig.act(Red, Act::Play);
        rig.wait(600 * SECOND);

        let tournament = crate::play::Tournament {
            settings,
            seed: 5,
            starts: crate::play::Starts::AsInTheGame,
        };
        let unwatched = tournament.play_between_computers(1).wait().unwrap();
        let (watched, unwatched) = (rig.runner.game().log(), unwatched.log());
        assert!(watched.presses().list().len() >= 4);
        assert_eq!(watched.presses().list(), unwatched.presses().list());
        assert_eq!(watched.checkpoints().last(), unwatched.checkpoints().last());
    }
}
