//! What a peer may not do.

use super::world::*;
use crate::game::{Act, Move, Settings};
use crate::life::{Cell, Player, Random};
use crate::net::{LinkEvent, PlacementHash};
use crate::play::online::setup::NetSession;
use crate::play::runner::{LinkRequest, LinkState, Request};

/// The message changes nothing in the record, is named as a foul, and the honest rival comes back.
fn assert_foul(mut world: World, to: usize, text: &str, cause: &str) {
    let essence = |world: &World| {
        world
            .saved(to)
            .pop()
            .map(|log| (log.moves().to_vec(), log.presses().list().to_vec(), log.end()))
    };
    let before = essence(&world);
    world.forge(to, text);
    assert!(
        world.notices(to).concat().contains(cause),
        "{text}: {:?}",
        world.notices(to)
    );
    assert_eq!(world.link(to).state, LinkState::Away, "{text}");
    world.until("the return", |world| {
        PLAYERS.iter().all(|&end| world.link(end).state == LinkState::Together)
    });
    world.wait(seconds(4.0));
    assert_eq!(essence(&world), before, "{text}");
    assert_eq!(world.notices(to).len() + world.notices(1 - to).len(), 1, "{text}");
}

#[test]
fn a_peer_cannot_place_out_of_turn_or_against_the_rules() {
    let first = Move::Cell(Cell { x: 1, y: 1 });
    let placement_hash = format!("{:08x}", PlacementHash::default().after(&first).0);
    // RED, the host, has made the first move.
    let cases = [
        (GUEST, "move 1 cell 2 2".to_owned(), "out of turn"),
        (HOST, "move 0 cell 2 2".into(), "out of order"),
        (HOST, "move 1 cell 1 1".into(), "covers a live cell"),
        (HOST, "move 1 cell 48 4294967295".into(), "does not fit"),
        (
            HOST,
            "move 1 stamp 9 9 30 1 30o!".into(),
            "more cells than a player can place",
        ),
        (HOST, "move 1 stamp 9 9 60000 60000 o!".into(), "does not fit"),
        (HOST, "move 1 fill 7".into(), "needs both"),
        (HOST, format!("sealed-share {:064}", 1), "needs both"),
        (HOST, "move 1 swap".into(), "swapped only"),
        (HOST, "undone 0".into(), "nobody asked"),
        (HOST, format!("wish undo {placement_hash}"), "not its own"),
        (HOST, format!("wish play {placement_hash}"), "cells are left"),
        (HOST, format!("wish rematch {placement_hash}"), "not over"),
        (HOST, "play".into(), "needs both"),
        (HOST, "point 48 0".into(), "off the field"),
        (HOST, "next 2 rematch".into(), "needs both"),
        (GUEST, "next 2 rematch".into(), "needs both"),
        (HOST, "sync 1 0 0 0 0 0 0 0 00000000".into(), "another match"),
        (
            HOST,
            "../../etc/passwd\u{1b}[2J".into(),
            "\"../../etc/passwd?[2J\" is no message",
        ),
        (HOST, String::new(), "missing"),
    ];
    for (to, text, cause) in cases {
        let mut world = World::met(classic(6, 100));
        world.act(HOST, Act::Place(first.clone())).unwrap();
        world.wait(seconds(0.2));
        assert_foul(world, to, &text, cause);
    }
}

#[test]
fn a_peer_cannot_press_for_the_other_colour_in_the_past_or_too_often_nor_end_the_match_as_it_likes() {
    // NEXT is the first generation that the guest, BLUE, has not promised.
    let cases = [
        ("turn 69 NEXT red 1", "other colour"),
        ("turn 69 0 blue 1", "in the past"),
        ("turn 69 69 blue 1", "in the past"),
        ("turn 69 60 blue 1 61 blue 0", "already active"),
        ("turn 69 50 blue 1 60 blue 1", "cooling down"),
        ("turn 99 90 blue 3", "no such power-up"),
        ("turn 0", "took back"),
        ("turn 999999", "checksums"),
        ("turn 18446744073709551615", "out of range"),
        ("stop NEXT esc", "cannot end"),
        ("stop NEXT limit", "cannot end"),
        ("stop NEXT resignation red", "cannot end"),
        ("stop 0 resignation blue", "in the past"),
        ("stop NEXT abandonment red", "cannot end"),
        ("count NEXT", "no such count"),
        ("standstill 2 false false", "needs both"),
        ("pause 4", "no pause left"),
        ("check 900 00000000", "further than"),
        ("chosen 6", "has begun"),
        ("audience 3", "has begun"),
        ("ready 500", "further than"),
        ("delay 9", "only the host"),
        ("paused red", "has begun"),
        ("back", "already passed"),
        ("move 1 cell 0 0", "has begun"),
    ];
    for (text, cause) in cases {
        let mut world = World::begun(endless(6));
        let NetSession::Peer(host) = world.online(HOST) else {
            panic!("the host plays")
        };
        let next = host.peer_match.as_ref().unwrap().live().unwrap().promised(Player::Blue);
        assert_foul(world, HOST, &text.replace("NEXT", &next.to_string()), cause);
    }
}

#[test]
fn a_peer_who_keeps_breaking_the_rules_is_not_let_in_again() {
    let mut world = World::begun(endless(6));
    for _ in 0..5 {
        world.until("the return", |world| world.link(HOST).state == LinkState::Together);
        world.forge(HOST, "nonsense");
    }
    world.wait(seconds(61.0));
    assert_eq!(world.ask(HOST, Request::Link(LinkRequest::Halt)), Ok(()));
}

#[test]
fn mangled_messages_never_panic_and_never_press_for_the_receiver() {
    let sample = include_str!("../../../../tests/samples/messages-v2.txt");
    let words: Vec<&str> = sample
        .split_whitespace()
        .chain(["0", "1", "2", "3", "9", "4294967295", "2000000000000000", "-1"])
        .collect();
    let lines: Vec<&str> = sample.lines().collect();
    let mut random = Random::new(1);
    for round in 0..300 {
        let mut world = World::met(Settings {
            in_turns: round % 3 == 1,
            ..endless(6)
        });
        if round % 3 > 0 {
            world.begin();
            world.wait(seconds(3.0));
        }
        let spectator = world.add_spectator();
        world.wait(seconds(1.0));
        let to = *random.pick(&[HOST, GUEST, spectator]).unwrap();
        for _ in 0..20 {
            let inbox = random.pick(&lines).unwrap().split(' ');
            let mangled: Vec<&str> = inbox
                .map(|word| {
                    if random.one_in(5) {
                        random.pick(&words).unwrap()
                    } else {
                        word
                    }
                })
                .collect();
            if world.online(to).context().inbox.talking_to().is_some() {
                world.forge(to, &mangled.join(" "));
            }
            world.wait(seconds(0.3));
        }
        let own_presses = |player| {
            world
                .saved(to)
                .iter()
                .flat_map(|log| log.presses().list())
                .filter(|press| press.player == player)
                .count()
        };
        assert!(to == spectator || own_presses(Player::BOTH[to]) == 0, "round {round}");
    }
}

#[test]
fn no_message_runs_a_spectator_for_ever() {
    let mut world = World::begun(endless(6));
    let spectator = world.add_spectator();
    world.until("the spectator", |world| world.view(spectator).generation > 0);
    let peer = world.online(spectator).context().inbox.talking_to().unwrap();
    // Each of these would pass alone.
    for until in [900_000, 1_800_000] {
        world
            .online(spectator)
            .session()
            .handle_link_event(LinkEvent::Text(peer, format!("turn {until}")));
    }
    world.wait(seconds(0.0));
    assert!(world.notices(spectator).concat().contains("too far ahead"));
    assert!(world.view(spectator).generation <= 900_000);
}

#[test]
fn a_spectator_cannot_act() {
    let mut world = World::begun(endless(6));
    let spectator = world.add_spectator();
    world.until("the spectator", |world| world.view(spectator).generation > 0);
    assert!(world.ask(spectator, Request::TogglePause).is_err());
    let peer = world.online(spectator).context().inbox.talking_to().unwrap();
    world
        .online(HOST)
        .session()
        .handle_link_event(LinkEvent::Text(peer, "turn 99 90 blue 1".into()));
    world.wait(seconds(20.0));
    assert!(world.view(HOST).is_running() && world.saved(HOST)[0].presses().list().is_empty());
}
