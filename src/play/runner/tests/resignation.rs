//! When the computer resigns, and when it does not.

use std::sync::Arc;
use std::time::Duration;

use super::rig::Rig;
use crate::game::{Act, MatchLog, Outcome, Preset, Reason, Seat, Settings, Start};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, Grid, PerPlayer, SparseGrid};
use crate::play::runner::*;

/// BLUE has one block, and RED so many.
fn after_a_minute(red_blocks: u32, red: Seat, mode: Mode) -> (Rig, View) {
    let settings = Settings {
        seats: PerPlayer { red, blue: Seat::Idle },
        limit: Some(300),
        ..Preset::Classic.settings()
    };
    let mut grid = Grid::new(settings.shape);
    for (block, corner) in (0..=red_blocks).flat_map(|block| (0..4).map(move |corner| (block, corner))) {
        grid.set(
            Cell {
                x: 4 * block + corner % 2,
                y: corner / 2,
            },
            Some(if block == 0 { Blue } else { Red }),
        );
    }
    let mut rig = Rig::open(
        MatchLog::new(settings, Start::Field(Arc::new(SparseGrid::from_grid(&grid).unwrap()))),
        mode,
    );
    rig.act(Red, Act::Play);
    let view = rig.wait(Duration::from_secs(60));
    (rig, view)
}

#[test]
fn after_60_generations_under_a_tenth_the_match_waits_and_the_win_can_be_taken_then_or_later() {
    for plays_on in [false, true] {
        let (mut rig, view) = after_a_minute(10, Seat::Human, Mode::Free);
        assert_eq!(
            (view.generation, view.resignation),
            (
                60,
                Some(Offer {
                    by: Blue,
                    awaits_answer: true
                })
            )
        );
        if plays_on {
            rig.ask(Request::DeclineResignation);
            assert!(rig.wait(Duration::from_secs(20)).generation > 200);
        }
        let Phase::Over(ending) = rig.ask(Request::AcceptResignation).phase else {
            panic!("it goes on")
        };
        assert_eq!(
            (ending.outcome, rig.saved(0).end()),
            (Some(Outcome::Win(Red)), Some(Reason::Resignation(Blue)))
        );
    }
}

#[test]
fn it_never_resigns_with_a_tenth_to_another_computer_or_without_a_window() {
    for (red_blocks, red, mode) in [
        (9, Seat::Human, Mode::Free),
        (10, Seat::Idle, Mode::Free),
        (10, Seat::Human, Mode::Backdrop),
    ] {
        let (rig, view) = after_a_minute(red_blocks, red, mode);
        assert_eq!((view.generation, rig.saved(0).end()), (300, Some(Reason::Limit)));
    }
}
