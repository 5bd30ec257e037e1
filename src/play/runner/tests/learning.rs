//! Lessons and ladder matches, as the runner plays them.

use std::time::Duration;

use super::rig::Rig;
use crate::game::{Act, Input, LadderMatch, Level, Move, Press, Reason, Slot, Tool};
use crate::learn::{LessonId, Mastery, ladder};
use crate::life::Player::Red;
use crate::life::{Cell, Generation, PerPlayer};
use crate::play::runner::*;

const AMOEBA: Slot = Slot::ALL[0];
const GNARL: Slot = Slot::ALL[1];
const EXPLODE: Slot = Slot::ALL[2];

fn play(key: &str, cell: Option<(u32, u32)>, presses: &[(Generation, Slot)]) -> Mastery {
    let id = LessonId::all().find(|id| id.lesson().key == key).unwrap();
    let mut rig = Rig::open(id.lesson().log(), Mode::Lesson(id));
    let opening = rig.settle();
    assert!(!opening.placing().unwrap().can_undo);
    if let Some((x, y)) = cell {
        assert_eq!(opening.placing().unwrap().left, PerPlayer { red: 1, blue: 0 });
        let placed = rig.place(Red, Move::Cell(Cell { x, y }));
        assert!(placed.placing().unwrap().can_undo);
    }
    rig.act(Red, Act::Play);
    for &(generation, slot) in presses {
        rig.runner.submit(Input::from(Press {
            generation,
            player: Red,
            slot,
        }));
    }
    let view = rig.wait(Duration::from_secs(60));
    assert!(matches!(view.phase, Phase::Over(_)));
    view.mastery.unwrap()
}

#[test]
fn in_each_lesson_in_placing_the_taught_cells_pass_and_the_naive_ones_fail() {
    type Cells = &'static [(u32, u32)];
    let cases: [(_, Cells, Cells); 3] = [
        ("life", &[(7, 8), (10, 8), (8, 7), (9, 9)], &[(12, 8), (2, 2), (10, 9)]),
        (
            "birth",
            &[(15, 7), (14, 8), (16, 8), (14, 9), (15, 9), (16, 9)],
            &[(15, 8), (13, 7)],
        ),
        (
            "spoil",
            &[
                (17, 9),
                (17, 10),
                (17, 11),
                (21, 9),
                (21, 10),
                (21, 11),
                (18, 8),
                (19, 8),
                (20, 8),
            ],
            &[(10, 2), (19, 10)],
        ),
    ];
    for (key, taught, naive) in cases {
        for (cells, expected) in [(taught, Mastery::Passed), (naive, Mastery::Failed)] {
            for &cell in cells {
                assert_eq!(play(key, Some(cell), &[]), expected, "{key} at {cell:?}");
            }
        }
    }
}

#[test]
fn in_each_lesson_in_firing_the_taught_presses_pass_at_a_persons_pace_and_the_naive_ones_fail() {
    for start in [0, 3, 8, 21] {
        assert_eq!(play("gnarl", None, &[(start, GNARL)]), Mastery::Passed);
        for (key, second, longest_gap) in [("amoeba", AMOEBA, 20), ("explode", EXPLODE, 6)] {
            for gap in 2..=longest_gap {
                let presses = [(start, GNARL), (start + gap, second)];
                assert_eq!(play(key, None, &presses), Mastery::Passed, "{key} with {presses:?}");
            }
        }
        let naive: [(_, &[_]); 8] = [
            ("gnarl", &[]),
            ("gnarl", &[(start, AMOEBA)]),
            ("gnarl", &[(start, EXPLODE)]),
            ("amoeba", &[(start, AMOEBA)]),
            ("amoeba", &[(start, GNARL)]),
            ("explode", &[(start, EXPLODE), (start + 3, GNARL)]),
            ("explode", &[(start, GNARL)]),
            ("explode", &[(start, GNARL), (start + 15, EXPLODE)]),
        ];
        for (key, presses) in naive {
            assert_eq!(play(key, None, presses), Mastery::Failed, "{key} with {presses:?}");
        }
    }
}

#[test]
fn a_ladder_match_keeps_its_rules_when_it_is_resumed_and_loses_them_when_it_is_played_on() {
    let settings = ladder::settings(Level::FIRST, LadderMatch(7));
    let mut first = Rig::begun(settings.clone());
    first.ask(Request::TogglePause);
    first.wait(Duration::from_millis(500));
    first.runner.close(first.now);
    let saved = first.saved(0);
    assert_eq!(ladder::entry_of(saved.settings()), Some((LadderMatch(7), Level::FIRST)));

    let mut rig = Rig::open(saved.clone(), Mode::of(saved.settings()));
    rig.settle();
    let before = rig.ask(Request::TogglePause);
    for request in [
        Request::Faster,
        Request::Slower,
        Request::Step(Direction::Forward),
        Request::Coach(PerPlayer::both(true)),
    ] {
        rig.ask(request);
    }
    rig.act(Red, Act::Press(GNARL));
    let after = rig.act(Red, Act::Esc);
    assert_eq!(
        (after.generation, after.speed, after.coached),
        (before.generation, before.speed, PerPlayer::both(false))
    );
    assert!(before.generation > 0 && after.phase.is_live() && after.active(Red).is_none());

    assert!(
        matches!(rig.act(Red, Act::Resign).phase, Phase::Over(ending) if ending.reason == Reason::Resignation(Red))
    );
    rig.ask(Request::Review);
    assert_eq!(rig.ask(Request::PlayFromHere).settings.ladder, None);
}

#[test]
fn the_lesson_in_turns_is_passed_by_explode_alone() {
    assert_eq!(
        [AMOEBA, GNARL, EXPLODE].map(|slot| play("turns", None, &[(0, slot)])),
        [Mastery::Failed, Mastery::Failed, Mastery::Passed]
    );
}

#[test]
fn the_same_five_cells_fail_in_the_own_crowd_and_pass_on_open_land() {
    let id = LessonId::all().find(|id| id.lesson().key == "drop").unwrap();
    let drop_at = |x, y| {
        let mut rig = Rig::open(id.lesson().log(), Mode::Lesson(id));
        let Tool::Stamp(stamp) = Tool::for_drops(&rig.settle().settings) else {
            panic!("no stamp is in hand");
        };
        rig.act(Red, Act::Play);
        rig.runner.submit(Input {
            player: Red,
            generation: 14,
            act: Act::Drop(Move::Stamp(Cell { x, y }, stamp)),
        });
        rig.wait(Duration::from_secs(60)).mastery.unwrap()
    };
    for y in 6..12 {
        assert!((1..8).all(|x| drop_at(x, y) == Mastery::Failed), "{y}");
        assert!((15..20).all(|x| drop_at(x, y) == Mastery::Passed), "{y}");
    }
    assert_eq!(play("drop", None, &[]), Mastery::Failed);
}
