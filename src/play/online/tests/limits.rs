//! Nobody waits for ever, unless the host has said so.

use super::world::*;
use crate::game::{Act, Move, Seat};
use crate::life::{Cell, Player};
use crate::net::Message;
use crate::play::online::Hosting;
use crate::play::runner::{Declined, LinkRequest, Request, View};

#[test]
fn each_player_has_three_pauses_of_thirty_seconds_which_a_restart_does_not_give_back() {
    let mut world = World::begun(endless(6));
    for left in [2, 1, 0] {
        world.ask(GUEST, Request::TogglePause).unwrap();
        assert_eq!(world.link(GUEST).pauses_left, Some(left));
        world.wait(seconds(29.0));
        assert!(world.link(HOST).pause.is_some());
        assert!(world.until_both("play", View::is_running) < seconds(4.0));
    }
    world.kill(GUEST);
    assert!(world.resume(GUEST));
    world.until_both("play", View::is_running);
    assert_eq!(world.ask(GUEST, Request::TogglePause), Err(Declined::NoPausesLeft));
    assert_eq!(world.ask(HOST, Request::TogglePause), Ok(()));
    world.act(HOST, Act::Resign).unwrap();
    world.finish();
}

#[test]
fn offers_hold_the_match_only_three_times() {
    let mut world = World::begun(endless(6));
    for _ in 0..3 {
        world.request(GUEST, LinkRequest::OfferCount).unwrap();
        world.wait(seconds(14.0));
    }
    assert_eq!(
        world.request(GUEST, LinkRequest::OfferCount),
        Err(Declined::NoOffersLeft)
    );
    world.forge(HOST, &Message::Offer(99));
    assert!(world.link(HOST).offer.is_none());
}

#[test]
fn a_placement_has_a_minute_which_taking_a_move_back_does_not_renew() {
    let mut world = World::met(classic(6, 100));
    world.act(HOST, Act::Place(Move::Cell(Cell { x: 1, y: 1 }))).unwrap();
    world.wait(seconds(58.0));
    assert_eq!(world.link(GUEST).deadline.unwrap().player, Player::Blue);
    assert!(!world.link(HOST).is_rival_overdue(world.now));
    world.wait(seconds(3.0));
    assert!(world.link(HOST).is_rival_overdue(world.now) && !world.link(GUEST).is_rival_overdue(world.now));

    world.act(GUEST, Act::Place(Move::Cell(Cell { x: 2, y: 2 }))).unwrap();
    world.wait(seconds(40.0));
    world.act(GUEST, Act::Undo).unwrap();
    world.wait(seconds(21.0));
    assert!(world.link(HOST).is_rival_overdue(world.now));
}

#[test]
fn the_host_can_lift_the_limits() {
    let unlimited = Hosting {
        has_time_limits: false,
        ..hosting(endless(6), Seat::Human)
    };
    let mut world = World::hosted_as(unlimited, 1);
    world.add_guest(Seat::Human);
    world.meet();
    assert!(world.link(GUEST).deadline.is_none());
    world.begin();
    for _ in 0..5 {
        world.until_both("play", View::is_running);
        world.ask(GUEST, Request::TogglePause).unwrap();
        world.wait(seconds(150.0));
        assert!(world.link(HOST).pause.is_some() && !world.link(HOST).may_halt(world.now));
        world.ask(GUEST, Request::TogglePause).unwrap();
    }
}

#[test]
fn catching_up_is_not_absence_as_long_as_it_gets_on() {
    let mut world = World::begun(endless(6));
    world.until("a long match", |world| world.view(HOST).generation > 1000);
    // The guest comes back to a device that is too slow to say where it stands.
    world.drop_from(GUEST, |message| matches!(message, Message::Sync(_)));
    world.kill(GUEST);
    world.machines[GUEST].slowness = seconds(1.0);
    world.resume(GUEST);
    world.wait(seconds(5.0));
    assert!(world.has_sent(GUEST, |message| matches!(message, Message::CatchingUp(_))));
    for second in 1..=200 {
        world.forge(HOST, &Message::CatchingUp(5 * second));
        world.wait(seconds(1.0));
    }
    assert!(world.link(HOST).is_rival_catching_up && world.request(HOST, LinkRequest::Halt).is_err());
    world.wait(seconds(60.0));
    assert_eq!(world.request(HOST, LinkRequest::Halt), Ok(()));

    world.tampering = None;
    world.machines[GUEST].slowness = seconds(0.0);
    world.cut();
    world.finish();
}
