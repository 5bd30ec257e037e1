//! What a peer may not do.

use super::world::*;
use crate::game::{Act, Move, Reason, Rematch, Settings};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, Player, Random};
use crate::net::tests::sample_messages;
use crate::net::{Greeting, LinkEvent, Message, PlacementHash, Proposal, Salt, Seal, Standing, Stop, Tally};
use crate::play::runner::{LinkRequest, LinkState, Request};
use crate::play::session::Session;

/// The bytes change nothing in the record, are named as a foul, and the honest rival comes back.
pub fn assert_foul(mut world: World, to: usize, bytes: &[u8], cause: &str) {
    let text = format!("{:?}", Message::from_bytes(bytes));
    let essence = |world: &World| {
        world
            .saved(to)
            .pop()
            .map(|log| (log.moves().to_vec(), log.presses().list().to_vec(), log.end()))
    };
    let before = essence(&world);
    world.forge_bytes(to, bytes);
    assert!(
        world.notices(to).concat().contains(cause),
        "{text}: {:?}",
        world.notices(to)
    );
    assert_eq!(world.link(to).state, LinkState::Away, "{text}");
    world.meet();
    world.wait(seconds(4.0));
    assert_eq!(essence(&world), before, "{text}");
    assert_eq!(world.notices(to).len() + world.notices(1 - to).len(), 1, "{text}");
}

#[test]
fn a_peer_cannot_place_out_of_turn_or_against_the_rules() {
    let first = Move::Cell(Cell { x: 1, y: 1 });
    let proposing = |proposal| Message::Proposal(proposal, PlacementHash::default().after(&first));
    let standing = Standing {
        number: 1,
        tally: Tally::default(),
        moves: 0,
        placement_hash: PlacementHash::default(),
        needs_from: None,
    };
    let seal = Seal::of_share(Blue, Salt::from_seed(1));
    // RED, the host, has made the first move.
    let cases = [
        (GUEST, a_move(1, "cell 2 2"), "out of turn"),
        (HOST, a_move(0, "cell 2 2"), "out of order"),
        (HOST, a_move(1, "cell 1 1"), "covers a live cell"),
        (HOST, a_move(1, "cell 48 4294967295"), "does not fit"),
        (
            HOST,
            a_move(1, "stamp 9 9 30 1 30o!"),
            "more cells than a player can place",
        ),
        (HOST, a_move(1, "stamp 9 9 60000 60000 o!"), "does not fit"),
        (HOST, a_move(1, "fill 7"), "needs both"),
        (HOST, Message::SealedShare(seal), "needs both"),
        (HOST, a_move(1, "cell 2 2 2"), "does not belong"),
        (HOST, a_move(1, "swap"), "swapped only"),
        (HOST, Message::Undone(0), "nobody asked"),
        (HOST, proposing(Proposal::Undo), "not its own"),
        (HOST, proposing(Proposal::Play), "cells are left"),
        (HOST, proposing(Proposal::Rematch(Rematch::Afresh)), "not over"),
        (HOST, Message::Play, "needs both"),
        (HOST, Message::Point(Some(Cell { x: 48, y: 0 })), "off the field"),
        (HOST, Message::Rematch(2, Rematch::Afresh), "needs both"),
        (GUEST, Message::Rematch(2, Rematch::Afresh), "needs both"),
        (HOST, Message::Sync(standing), "another match"),
        (HOST, Message::Greeting(Greeting::Welcome), "greets"),
        (
            HOST,
            a_move(1, "../../etc/passwd\u{1b}[2J"),
            "\"../../etc/passwd?[2J\" does not belong",
        ),
    ];
    let cases = cases.map(|(to, message, cause)| (to, message.to_bytes(), cause));
    let garbage = [
        (HOST, b"../../etc/passwd".to_vec(), "is no message"),
        (HOST, Vec::new(), "missing"),
    ];
    for (to, bytes, cause) in cases.into_iter().chain(garbage) {
        let mut world = World::met(classic(6, 100));
        world.act(HOST, Act::Place(first.clone())).unwrap();
        world.wait(seconds(0.2));
        assert_foul(world, to, &bytes, cause);
    }
}

#[test]
fn a_peer_cannot_press_for_the_other_colour_in_the_past_or_too_often_nor_end_the_match_as_it_likes() {
    let mut world = World::begun(endless(6));
    // This is the first generation that the guest, BLUE, has not promised.
    let next = world.promised(HOST, Blue).unwrap();
    let stop = |generation, reason| Message::Stop(Stop { generation, reason });
    let check = |generation| Message::Check {
        generation,
        checksum: 0,
    };
    let cases = [
        (promise(69, &[(next, Red, 1)]), "other colour"),
        (promise(69, &[(0, Blue, 1)]), "in the past"),
        (promise(69, &[(69, Blue, 1)]), "in the past"),
        (promise(69, &[(60, Blue, 1), (61, Blue, 0)]), "already active"),
        (promise(69, &[(50, Blue, 1), (60, Blue, 1)]), "cooling down"),
        (promise(0, &[]), "took back"),
        (promise(999_999, &[]), "checksums"),
        (promise(u64::MAX, &[]), "out of range"),
        (stop(next, Reason::Esc), "cannot end"),
        (stop(next, Reason::Limit), "cannot end"),
        (stop(next, Reason::Resignation(Red)), "cannot end"),
        (stop(0, Reason::Resignation(Blue)), "in the past"),
        (stop(next, Reason::Abandonment(Red)), "cannot end"),
        (Message::Count(next), "no such count"),
        (standstill(2, None), "needs both"),
        (Message::Pause(4), "no pause left"),
        (check(900), "further than"),
        (Message::Chosen(6), "has begun"),
        (Message::Audience(3), "has begun"),
        (Message::Ready(500), "further than"),
        (Message::Delay(9), "only the host"),
        (Message::Paused(Some(Red)), "has begun"),
        (Message::Back, "already passed"),
        (a_move(1, "cell 0 0"), "has begun"),
    ];
    for (message, cause) in cases {
        assert_foul(World::begun(endless(6)), HOST, &message.to_bytes(), cause);
    }
    let mut fourth_power_up = promise(99, &[(90, Blue, 2)]).to_bytes();
    // Only the count of its drops follows the power-up.
    *fourth_power_up.iter_mut().nth_back(1).unwrap() += 1;
    assert_foul(world, HOST, &fourth_power_up, "is no message");
}

#[test]
fn a_peer_who_keeps_breaking_the_rules_is_not_let_in_again() {
    let mut world = World::begun(endless(6));
    for _ in 0..5 {
        world.until("the return", |world| world.link(HOST).state == LinkState::Together);
        world.forge_bytes(HOST, b"nonsense");
    }
    world.wait(seconds(61.0));
    assert_eq!(world.ask(HOST, Request::Link(LinkRequest::Halt)), Ok(()));
}

#[test]
fn mangled_messages_never_panic_and_never_press_for_the_receiver() {
    let samples: Vec<_> = sample_messages().iter().map(Message::to_bytes).collect();
    let numbers = [0, 1, 2, 3, 9, u32::MAX.into(), 2_000_000_000_000_000, u64::MAX];
    let numbers = numbers.map(|number| postcard::to_extend(&number, Vec::new()).unwrap());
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
            let mut mangled = Vec::new();
            for &byte in random.pick(&samples).unwrap() {
                match random.below(10) {
                    0 => mangled.extend(random.pick(&numbers).unwrap()),
                    1 => mangled.push(random.below(64) as u8),
                    _ => mangled.push(byte),
                }
            }
            if world.peer_of(to).is_some() {
                world.forge_bytes(to, &mangled);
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
    let peer = world.peer_of(spectator).unwrap();
    // Each of these would pass alone.
    for until in [900_000, 1_800_000] {
        world
            .online(spectator)
            .handle_link_event(LinkEvent::Received(peer, Ok(promise(until, &[]))));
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
    let peer = world.peer_of(spectator).unwrap();
    world
        .online(HOST)
        .handle_link_event(LinkEvent::Received(peer, Ok(promise(99, &[(90, Blue, 1)]))));
    world.wait(seconds(20.0));
    assert!(world.view(HOST).is_running() && world.saved(HOST)[0].presses().list().is_empty());
}
