//! Reinforcements, the closing stretch and keys that are held down, as the runner plays them.

use std::time::Duration;

use super::rig::{Rig, played_back, seated};
use crate::game::{Act, Choice, Move, Refusal, Seat, Settings, Slot, Stamp};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, Grid, PerPlayer, Player, Rules, Shape, Size, reference};
use crate::play::runner::*;

const GNARL: Slot = Slot::ALL[1];

/// Gives settings in which each earns 40 cells every twelve generations.
fn against(blue: Seat, in_turns: bool) -> Settings {
    Settings {
        starting_cells: 160,
        reinforcements: Some(12),
        ..seated(Seat::Human, blue).with_turns(in_turns)
    }
}

fn row(x: u32, y: u32, length: usize) -> Act {
    Act::Drop(Move::Stamp(Cell { x, y }, Stamp::from_picture(&"O".repeat(length))))
}

fn seconds(seconds: f32) -> Duration {
    Duration::from_secs_f32(seconds)
}

impl Rig {
    fn saved_cells(&self) -> PerPlayer<u64> {
        self.runner.view().reinforcements.unwrap().saved
    }

    /// Has every person pass, and keep their cells, until the match stands at a generation.
    fn pass_until(&mut self, generation: u64) {
        while self.wait(seconds(3.0)).generation < generation {
            while let Some(dropper) = self.runner.view().dropper().filter(|_| self.runner.view().is_shared()) {
                self.answer_to(dropper, Act::TogglePointer).unwrap();
            }
            for player in Player::BOTH {
                self.answer_to(player, Act::Pass).ok();
            }
        }
    }
}

#[test]
fn drops_land_before_the_step_on_dead_cells_only_and_replay_the_same() {
    let mut rig = Rig::begun(against(Seat::Human, false));
    let counted = rig.step(12).population;
    let before = rig.field();
    let y = (0..32).max_by_key(|&y| before.row(y)[0].live().count_ones()).unwrap();
    // RED's row lies across the edge, on 33 to 47 and 0 to 15. BLUE's is on 10 to 39.
    assert_eq!(
        [rig.answer_to(Red, row(0, y, 31)), rig.answer_to(Blue, row(25, y, 30))],
        [Ok(()); 2]
    );
    assert!(rig.field() == before && rig.runner.view().population == counted);
    assert_eq!(rig.saved_cells(), PerPlayer { red: 9, blue: 10 });

    let mut landed: Grid = before.clone();
    for x in 0..48 {
        let dropped = match x {
            ..10 | 40.. => Some(Red),
            16..33 => Some(Blue),
            _ => None,
        };
        landed.set(Cell { x, y }, before.get(Cell { x, y }).or(dropped));
    }
    rig.step(5);
    let expected = reference::after(&landed, &[Rules::LIFE; 5]);
    assert!(rig.field() == expected && played_back(rig.saved(0), 17, 100) == expected);
    assert!(played_back(rig.saved(0), 12, 100) == before);
    assert!(rig.saved(0).until(12).drops().list().is_empty());
}

#[test]
fn two_people_stop_the_field_to_drop_one_after_the_other() {
    let mut rig = Rig::opening(against(Seat::Human, false));
    assert!(rig.answer_to(Red, Act::TogglePointer).is_err(), "nothing is saved yet");
    let stopped = rig.wait(COUNTDOWN + seconds(1.5)).generation;
    assert_eq!(rig.runner.view().dropper(), None);
    for player in [Blue, Red] {
        rig.answer_to(player, Act::TogglePointer).unwrap();
    }
    for player in [Blue, Red] {
        let view = rig.wait(seconds(10.0));
        assert_eq!((view.generation, view.dropper()), (stopped, Some(player)));
        assert!(rig.answer_to(player, row(9, 9, 41)).is_err());
        rig.answer_to(player, row(9, 9, 3)).unwrap();
    }
    assert_eq!(rig.wait(seconds(1.5)).generation, stopped);
    assert!(rig.wait(seconds(0.5)).generation > stopped);
}

#[test]
fn one_person_drops_while_the_field_runs_and_so_does_the_computer() {
    let mut rig = Rig::opening(against(Seat::Hard, false));
    let view = rig.wait(COUNTDOWN + seconds(1.5));
    assert_eq!(view.dropper(), Some(Red));
    rig.answer_to(Red, row(9, 9, 3)).unwrap();
    assert!(rig.wait(seconds(0.3)).generation > view.generation);
    assert_eq!(rig.saved_cells(), PerPlayer { red: 37, blue: 0 });
    assert!(rig.answer_to(Blue, row(9, 9, 1)).is_err());
}

#[test]
fn in_turns_neither_the_person_nor_the_computer_sees_the_others_drop() {
    let computers_deeds = |drop: Option<Act>| {
        let mut rig = Rig::opening(against(Seat::Hard, true));
        rig.pass_until(12);
        let view = rig.runner.view();
        assert!(view.turn.unwrap().has_chosen.unwrap().blue && rig.saved(0).drops().list().is_empty());
        assert_eq!(
            (rig.saved_cells().blue, view.reinforcements.unwrap().marked),
            (40, Vec::new())
        );
        if let Some(drop) = drop {
            rig.answer_to(Red, drop).unwrap();
        }
        rig.answer_to(Red, Act::Pass).unwrap();
        let log = rig.saved(0);
        let drops: Vec<_> = log
            .drops()
            .list()
            .iter()
            .filter(|drop| drop.player == Blue)
            .cloned()
            .collect();
        assert!(!drops.is_empty());
        (drops, log.presses().list().to_vec())
    };
    assert_eq!(computers_deeds(None), computers_deeds(Some(row(24, 16, 40))));
}

#[test]
fn the_cards_show_the_drops_of_the_turn_on_any_field() {
    for size in [Size::new(48, 32), Size::new(130, 90)] {
        let mut rig = Rig::opening(Settings {
            shape: Shape::torus(size),
            ..against(Seat::Idle, true)
        });
        rig.pass_until(12);
        let card = |rig: &Rig| rig.runner.view().outlooks.red.unwrap();
        let without = card(&rig);
        rig.answer_to(Red, row(1, 1, 10)).unwrap();
        rig.answer_to(Red, Act::Undo).unwrap();
        assert_eq!(card(&rig), without);
        rig.answer_to(Red, row(1, 1, 10)).unwrap();
        let with = card(&rig);
        rig.answer_to(Red, Act::Press(GNARL)).unwrap();
        rig.wait(seconds(3.0));
        let foreseen = &with.prospect(Choice::Fire(GNARL)).unwrap().field;
        assert!(with != without && rig.field().crop(with.corner.into(), foreseen.shape()) == *foreseen);
    }
}

#[test]
fn two_people_in_turns_drop_openly_before_the_cards_and_take_turns_to_be_first() {
    let mut rig = Rig::opening(against(Seat::Human, true));
    for (generation, first) in [(12, Red), (24, Blue), (36, Red)] {
        rig.pass_until(generation);
        let second = first.rival();
        assert_eq!(rig.runner.view().dropper(), Some(first));
        assert_eq!(rig.answer_to(second, row(9, 9, 3)), Err(Declined::OutOfTurn));
        assert_eq!(rig.answer_to(second, Act::Pass), Err(Refusal::DropsFirst.into()));
        rig.answer_to(first, row(9, 9, 3)).unwrap();
        assert_eq!(rig.answer_to(first, Act::Pass), Err(Refusal::DropsFirst.into()));
        rig.answer_to(first, Act::TogglePointer).unwrap();
        let view = rig.runner.view();
        assert_eq!(
            (view.dropper(), view.reinforcements.unwrap().marked.len()),
            (Some(second), 1)
        );
        for player in [second, first] {
            rig.answer_to(player, Act::Pass).unwrap();
        }
    }
    assert_eq!(rig.saved(0).drops().list().len(), 3);
}

#[test]
fn a_clock_of_ten_turns_is_ten_choices_and_then_the_stretch() {
    let mut rig = Rig::opening(Settings {
        limit: Some(75),
        ..against(Seat::Idle, true)
    });
    rig.pass_until(54);
    rig.answer_to(Red, Act::Pass).unwrap();
    let view = rig.wait(seconds(1.5));
    assert!(view.is_closing() && view.dropper().is_none() && view.turn.unwrap().has_chosen.is_none());
    let view = rig.wait(seconds(2.0));
    assert!(matches!(view.phase, Phase::Over(_)) && view.generation == 75);
}

#[test]
fn a_key_that_is_held_fires_as_soon_as_it_is_ready_but_only_on_a_big_field() {
    let held = |slots: &[Slot]| {
        Request::KeysDown(PerPlayer {
            red: slots.to_vec(),
            blue: Vec::new(),
        })
    };
    let mut classic = Rig::opening(seated(Seat::Human, Seat::Human));
    assert!(classic.ask(held(&[GNARL])).keys_down.red.is_empty());

    let mut rig = Rig::opening(Settings {
        shape: Shape::torus(Size::square(300)),
        starting_cells: 2000,
        ..seated(Seat::Human, Seat::Human)
    });
    rig.ask(held(&[GNARL, Slot::ALL[2]]));
    rig.wait(COUNTDOWN + seconds(5.0));
    rig.ask(held(&[]));
    let presses = rig.wait(seconds(5.0)).presses;
    let fired: Vec<_> = presses
        .iter()
        .map(|press| (press.generation, press.slot.index()))
        .collect();
    assert_eq!(fired, [(0, 1), (2, 2), (22, 1), (35, 2), (44, 1)]);
}
