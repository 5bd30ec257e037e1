//! When the computer resigns, and when it does not.

use std::sync::Arc;
use std::time::Duration;

use super::rig::{Rig, seated};
use crate::game::{Act, MatchLog, Outcome, Reason, Seat, Settings, Start};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, Grid, SparseGrid};
use crate::play::runner::*;

/// BLUE has one block, and RED so many.
fn after_a_minute(red_blocks: u32, red: Seat, mode: Mode) -> (Rig, View) {
    let settings = Settings {
        limit: Some(300),
        ..seated(red, Seat::Idle)
    };
    let mut grid = Grid::new(settings.shape);
    for block in 0..=red_blocks {
        let owner = if block == 0 { Blue } else { Red };
        for (x, y) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            grid.set(Cell { x: 4 * block + x, y }, Some(owner));
        }
    }
    let start = Start::Field(Arc::new(SparseGrid::from_grid(&grid).unwrap()));
    let mut rig = Rig::open(MatchLog::new(settings, start), mode);
    rig.act(Red, Act::Play);
    let view = rig.wait(Duration::from_secs(60));
    (rig, view)
}

#[test]
fn after_60_generations_under_a_tenth_the_match_waits_and_the_win_can_be_taken_then_or_later() {
    for plays_on in [false, true] {
        let (mut rig, view) = after_a_minute(10, Seat::Human, Mode::Free);
        let offer = view.resignation.unwrap();
        assert_eq!((view.generation, offer.by, offer.awaits_answer), (60, Blue, true));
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
