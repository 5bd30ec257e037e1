//! Reinforcements between two machines, and keys that are held down.

use super::fouls::assert_foul;
use super::world::*;
use crate::formats::replay;
use crate::game::{Act, Move, Seat, Settings, Slot, Stamp};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, PerPlayer, Shape, Size};
use crate::net::{DropText, Message, SealedDecision};
use crate::play::runner::{Declined, Request};

/// Gives settings in which each earns 100 cells every six generations.
fn reinforced(in_turns: bool) -> Settings {
    Settings {
        reinforcements: Some(6),
        in_turns,
        ..endless(6)
    }
}

fn cell(x: u32) -> Act {
    Act::Drop(Move::Cell(Cell { x, y: 3 }))
}

/// Gives a match in turns at its second choice, where both have cells saved.
fn at_second_turn() -> World {
    let mut world = World::met(reinforced(true));
    world.begin();
    world.both_act(&Act::Pass);
    world.until_both("the second turn", |view| {
        view.generation == 6 && view.dropper().is_some()
    });
    world.wait(seconds(0.5));
    world
}

fn saved(world: &World, end: usize) -> PerPlayer<u64> {
    world.view(end).reinforcements.unwrap().saved
}

#[test]
fn a_drop_shows_at_once_at_its_own_end_and_lands_alike_everywhere() {
    let mut world = World::begun(Settings {
        limit: Some(40),
        ..reinforced(false)
    });
    world.add_spectator();
    assert!(world.act(GUEST, cell(1)).is_err(), "nothing is saved yet");
    world.until_both("the first income", |view| view.generation >= 6);
    world.act(GUEST, cell(1)).unwrap();
    assert_eq!([saved(&world, GUEST).blue, saved(&world, HOST).blue], [99, 100]);
    world.finish();
    assert_eq!(world.saved(HOST)[0].drops().list().len(), 1);
}

#[test]
fn a_drop_that_breaks_the_rules_is_a_foul() {
    for (text, cause) in [
        (
            "8 blue stamp 20 9 40 3 40o$40o$21o!",
            "costs 101 cells, with only 100 left",
        ),
        ("5 blue cell 1 1", "with only 0 left"),
        ("8 blue sow 9 9 30 101 1", "costs 101"),
        ("8 blue cell 48 1", "does not fit"),
        ("8 blue fill 1", "no live cell"),
        ("8 red cell 1 1", "other colour"),
        ("0 blue cell 1 1", "in the past"),
        ("9 blue cell 1 1", "in the past"),
        ("8 blue cell 1 1 1", "does not belong"),
    ] {
        let drops = vec![DropText(text.into())];
        let promise = Message::Promise {
            until: 9,
            presses: Vec::new(),
            drops,
        };
        assert_foul(World::begun(reinforced(false)), HOST, &promise.to_bytes(), cause);
    }
}

#[test]
fn in_turns_a_drop_is_hidden_until_both_have_chosen_and_can_be_taken_back_until_then() {
    let mut world = at_second_turn();
    for act in [cell(1), cell(2), Act::Undo, cell(3), Act::Pass] {
        world.act(HOST, act).unwrap();
    }
    world.wait(seconds(2.0));
    assert_eq!([saved(&world, HOST).red, saved(&world, GUEST).red], [98, 100]);
    assert!(world.view(GUEST).reinforcements.unwrap().marked.is_empty());
    let is_drop = |message: &Message| matches!(message, Message::Reveal(sealed) if !sealed.drops.is_empty());
    assert!(!world.has_sent(HOST, is_drop));

    world.act(GUEST, Act::Pass).unwrap();
    world.until_both("the third turn", |view| view.generation == 12);
    for end in PLAYERS {
        let places = world.saved(end)[0]
            .drops()
            .list()
            .iter()
            .map(|drop| drop.action().centre().unwrap().x)
            .collect::<Vec<_>>();
        assert_eq!(
            (places, world.view(end).turn.unwrap().revealed.unwrap().dropped.red),
            (vec![1, 3], 2)
        );
    }
}

#[test]
fn a_drop_cannot_be_added_to_a_sealed_choice() {
    let mut world = at_second_turn();
    let add_a_drop = |message| match message {
        Message::Reveal(sealed) => Some(Message::Reveal(SealedDecision {
            drops: vec![DropText("6 blue cell 1 1".into())],
            ..sealed
        })),
        other => Some(other),
    };
    world.tampering = Some((GUEST, Box::new(add_a_drop)));
    world.both_act(&Act::Pass);
    world.until("the cut", |world| {
        world.notices(HOST).concat().contains("another choice")
    });
    assert!(world.saved(HOST)[0].drops().list().is_empty());
}

#[test]
fn a_record_that_is_cut_off_among_a_turns_drops_gets_the_rest_again() {
    for lines_kept in 1..4 {
        let mut world = at_second_turn();
        for act in [cell(1), cell(9), Act::Pass] {
            world.both_act(&act);
        }
        world.until("the drops", |world| world.saved(HOST)[0].drops().list().len() == 4);
        world.kill(HOST);
        let disk = world.machines[HOST].disk.clone();
        let text = String::from_utf8(disk.lock().unwrap().files.pop().unwrap()).unwrap();
        let end = text.match_indices("\ndrop ").nth(lines_kept).unwrap().0 + 1;
        assert_eq!(
            replay::read(&text.as_bytes()[..end]).unwrap().drops().list().len(),
            lines_kept
        );
        disk.lock().unwrap().files.push(text[..end].into());
        assert!(world.resume(HOST));
        world.until_both("the third turn", |view| view.generation == 12);
        world.act(GUEST, Act::Resign).unwrap();
        world.finish();
        assert_eq!(world.saved(HOST)[0].drops().list().len(), 4);
    }
}

#[test]
fn drops_that_no_message_could_hold_are_declined() {
    let shape = Shape::torus(Size::square(600));
    let mut world = World::begun(Settings {
        shape,
        starting_cells: 150_000,
        ..reinforced(false)
    });
    world.until_both("three incomes", |view| view.generation >= 18);
    let chequered = Stamp::from_picture(&format!("{} ", "O.".repeat(250)).repeat(300));
    let drop = Act::Drop(Move::Stamp(Cell::default(), chequered));
    assert_eq!(world.act(HOST, drop), Err(Declined::TooLargeToSend));
}

#[test]
fn computers_drop_in_turns_and_play_through_the_closing_stretch() {
    let settings = endless(4).with_turns(true).with_reinforcements(true);
    let mut world = World::new(settings, [Seat::Hard, Seat::Easy], 1);
    world.add_spectator();
    world.finish();
    let log = &world.saved(GUEST)[0];
    let last_drop_of = |player| {
        log.drops()
            .list()
            .iter()
            .rfind(|drop| drop.player == player)
            .unwrap()
            .generation
    };
    assert_eq!(
        (log.reached(), [Red, Blue].map(last_drop_of).map(|last| last >= 168)),
        (204, [true; 2])
    );
}

#[test]
fn a_key_that_is_held_fires_on_the_beat_whatever_the_delay() {
    let shape = Shape::torus(Size::square(300));
    let mut world = World::begun(Settings {
        shape,
        starting_cells: 2000,
        ..classic(30, 150)
    });
    let held = PerPlayer {
        red: Vec::new(),
        blue: vec![Slot::ALL[1]],
    };
    world.ask(GUEST, Request::KeysDown(held)).unwrap();
    world.finish();
    let presses = world.saved(HOST)[0].presses().list().to_vec();
    assert!(
        presses.len() >= 5
            && presses
                .windows(2)
                .all(|pair| pair[1].generation - pair[0].generation == 22)
    );
}
