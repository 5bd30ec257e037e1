//! What counts, what stays unconfirmed, and how two players who have been apart come to say the same.

use super::world::*;
use crate::game::{Act, Outcome, Reason, Rematch, Score, Seat, Settings, Slot};
use crate::life::{Cell, Player};
use crate::net::Finish;
use crate::platform::native::Wait;
use crate::play::runner::{LinkRequest, LinkState, Request};
use crate::play::session::Session;

fn has_seat(world: &World, end: usize) -> bool {
    world.machines[end].disk.lock().unwrap().seat.is_some()
}

fn assert_unconfirmed(world: &mut World) {
    world.finish();
    let ahead = Outcome::by_count(world.view(HOST).population);
    let mut expected = Score::default();
    expected.add(ahead);
    for end in 0..world.machines.len() {
        let link = world.link(end);
        assert_eq!(link.finish, Some(Finish::Unconfirmed(ahead)));
        assert_eq!((link.tally.score, link.tally.unconfirmed), (Score::default(), expected));
    }
}

#[test]
fn pulling_the_cable_and_halting_wins_nothing_whoever_does_it() {
    for halters in [&[HOST][..], &[GUEST], &PLAYERS] {
        let mut world = World::begun(endless(30));
        world.add_spectator();
        world.wait(seconds(3.0));
        world.is_down = true;
        world.cut();
        world.wait(seconds(58.0));
        assert!(world.request(halters[0], LinkRequest::Halt).is_err());
        world.wait(seconds(4.0));
        for &end in halters {
            world.request(end, LinkRequest::Halt).unwrap();
            assert_eq!(
                world.saved(end)[0].end(),
                Some(Reason::Abandonment(Player::BOTH[end].rival()))
            );
            assert_eq!(world.link(end).tally.score, Score::default());
        }
        world.is_down = false;
        assert_unconfirmed(&mut world);

        for end in PLAYERS {
            world.request(end, LinkRequest::Rematch(Rematch::Afresh)).unwrap();
        }
        world.until("the rematch", |world| {
            PLAYERS.iter().all(|&end| world.link(end).number == 2)
        });
        world.meet();
        assert!(
            world.link(HOST).tally == world.link(GUEST).tally && world.link(HOST).tally.unconfirmed != Score::default()
        );
    }
}

#[test]
fn two_who_have_halted_and_left_can_come_back_and_play_to_a_result() {
    let mut world = World::begun(Settings {
        limit: Some(120),
        ..endless(30)
    });
    world.part_for_a_minute();
    for end in PLAYERS {
        world.request(end, LinkRequest::Halt).unwrap();
        world.quit(end);
    }
    world.is_down = false;
    assert!(world.resume(HOST) && world.resume(GUEST));
    assert_unconfirmed(&mut world);

    world.ask(GUEST, Request::Review).unwrap();
    world.request(HOST, LinkRequest::PlayOn).unwrap();
    world.wait(seconds(5.0));
    assert!(world.is_over(HOST), "it needs both");
    world.request(GUEST, LinkRequest::PlayOn).unwrap();
    world.until("play", |world| world.view(GUEST).is_running());
    world.finish();
    let tally = world.link(GUEST).tally;
    assert!(tally.unconfirmed == Score::default() && tally.score != Score::default());
    assert_eq!(
        (world.saved(GUEST).len(), world.saved(GUEST)[0].end()),
        (1, Some(Reason::Limit))
    );
    for end in [HOST, GUEST] {
        world.quit(end);
        assert!(!has_seat(&world, end));
        world.assert_agreement_so_far(end);
    }
}

#[test]
fn a_player_who_is_killed_on_the_result_comes_back_to_it_with_the_score() {
    let mut world = World::begun(endless(6));
    world.act(GUEST, Act::Resign).unwrap();
    world.finish();
    let tally = world.link(HOST).tally;
    assert_eq!(tally.score.wins.red, 1);
    for end in [HOST, GUEST] {
        world.kill(end);
        assert!(world.resume(end));
        world.finish();
        assert_eq!(world.link(end).tally, tally);
    }
    for end in [HOST, GUEST] {
        world
            .request(end, LinkRequest::Rematch(crate::game::Rematch::Afresh))
            .unwrap();
    }
    world.until("the rematch", |world| world.link(GUEST).number == 1);
    assert_eq!(world.link(GUEST).tally, tally);
}

#[test]
fn a_resignation_or_an_acceptance_that_was_lost_counts_over_a_later_halt() {
    for reason in [Reason::Resignation(Player::Blue), Reason::Esc] {
        let mut world = World::begun(endless(6));
        if reason == Reason::Esc {
            world.request(HOST, LinkRequest::OfferCount).unwrap();
            world.wait(seconds(1.0));
            world.request(GUEST, LinkRequest::AcceptCount).unwrap();
        } else {
            world.act(GUEST, Act::Resign).unwrap();
        }
        world.part_for_a_minute();
        world.request(HOST, LinkRequest::Halt).unwrap();
        world.is_down = false;
        world.finish();
        assert_eq!(world.saved(HOST)[0].end(), Some(reason));
        assert_eq!(world.link(HOST).tally.unconfirmed, Score::default());
    }
}

/// Makes a machine compute a field in which BLUE has far more cells than it should.
fn corrupt(world: &mut World, end: usize) {
    let engine = world.online(end).runner().engine().unwrap();
    let mut field = engine.read().wait().unwrap();
    for (x, y) in (0..48).flat_map(|x| (0..30).map(move |y| (x, y))) {
        field.set(Cell { x, y }, (x % 3 < 2 && y % 3 < 2).then_some(Player::Blue));
    }
    field.set(Cell { x: 0, y: 0 }, Some(Player::Red));
    engine.write_rows(0, field.words()).wait().unwrap();
}

#[test]
fn fields_that_differ_are_unconfirmed_on_every_screen_and_the_faulty_machine_finds_out() {
    let mut world = World::new(endless(6), [Seat::Idle; 2], 1);
    let spectator = world.add_spectator();
    world.until("play", |world| world.view(GUEST).generation > 3);
    corrupt(&mut world, GUEST);
    world.until("the news", |world| {
        [HOST, GUEST, spectator].iter().all(|&end| world.link(end).is_settled)
    });
    world.wait(seconds(10.0));
    let ahead = Outcome::by_count(world.view(HOST).population);
    for (end, is_own_fault) in [(HOST, Some(false)), (GUEST, Some(true)), (spectator, None)] {
        let link = world.link(end);
        assert_eq!(
            (link.finish, link.difference.unwrap().is_own_fault),
            (Some(Finish::Unconfirmed(ahead)), is_own_fault)
        );
        assert!(world.view(end).generation < 34 && !has_seat(&world, end) && !link.is_agreed());
    }
    assert!(world.act(HOST, Act::Press(Slot::ALL[0])).is_err());
}

#[test]
fn a_field_that_goes_wrong_in_the_last_second_takes_the_result_of_the_sound_one() {
    let mut world = World::new(
        Settings {
            limit: Some(40),
            ..endless(6)
        },
        [Seat::Idle; 2],
        1,
    );
    world.until("the last generation", |world| world.view(GUEST).generation == 39);
    corrupt(&mut world, GUEST);
    world.until("the end", |world| PLAYERS.iter().all(|&end| world.link(end).is_settled));
    world.wait(seconds(1.0));
    let right = Some(Finish::Counted(Outcome::by_count(world.view(HOST).population)));
    assert_eq!(
        PLAYERS.map(|end| (world.link(end).finish, world.link(end).is_agreed())),
        [(right, true), (right, false)]
    );
}

#[test]
fn a_seat_that_cannot_be_kept_up_is_given_up_and_the_host_can_free_it() {
    let mut world = World::begun(endless(6));
    world.machines[GUEST].disk.lock().unwrap().is_full = true;
    world.wait(seconds(5.0));
    assert!(world.notices(GUEST).concat().contains("cannot be rejoined"));
    assert!(world.request(HOST, LinkRequest::FreeSeat).is_err(), "the guest is here");
    world.kill(GUEST);
    assert!(!world.resume(GUEST));
    world.excuse(GUEST, Excuse::DiskWasFull);

    world.wait(seconds(3.0));
    world.request(HOST, LinkRequest::FreeSeat).unwrap();
    assert!(world.link(HOST).state == LinkState::Inviting && world.saved(HOST)[0].is_abandoned());
    let newcomer = world.add_guest(Seat::Human);
    world.until("the new guest", |world| {
        world.link(newcomer).state == LinkState::Together
    });
    assert!(world.notices(HOST).is_empty() && world.view(HOST).placing().is_some());
}
