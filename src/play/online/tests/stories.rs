//! Matches over the network as people play them.

use super::world::*;
use crate::engine::cpu;
use crate::game::{Act, MatchLog, Move, Outcome, Press, Reason, Refusal, Rematch, Seat, Settings, Slot};
use crate::life::Player::{Blue, Red};
use crate::life::{Cell, Player};
use crate::net::{Message, Proposal, Remark};
use crate::opponent::Computer;
use crate::platform::native::Wait;
use crate::play::runner::{Declined, LinkRequest, Phase, Request, View};
use crate::play::session::Session;
use crate::play::{PlayError, Playback, Referee};

fn cell(x: u32) -> Act {
    Act::Place(Move::Cell(Cell { x, y: 5 }))
}

fn moves(world: &mut World) -> usize {
    world.wait(seconds(0.4));
    let [hosts, guests] = PLAYERS.map(|end| world.saved(end).pop().unwrap().moves().to_vec());
    assert_eq!(hosts, guests);
    hosts.len()
}

#[test]
fn turns_alternate_and_undo_takes_back_ones_own_until_the_rival_moves() {
    let mut world = World::met(classic(6, 100));
    assert_eq!(world.act(GUEST, cell(1)), Err(Declined::OutOfTurn));
    world.act(HOST, cell(1)).unwrap();
    assert_eq!(moves(&mut world), 1);
    assert!(world.act(GUEST, Act::Undo).is_err());
    world.act(HOST, Act::Undo).unwrap();
    assert_eq!(moves(&mut world), 0);

    world.act(HOST, cell(2)).unwrap();
    assert_eq!(moves(&mut world), 1);
    // They cross, and the move stands.
    world.act(GUEST, cell(3)).unwrap();
    world.act(HOST, Act::Undo).unwrap();
    assert_eq!(moves(&mut world), 2);
    assert!(world.act(HOST, Act::Undo).is_err());

    let pointer = Some(Cell { x: 7, y: 9 });
    world.ask(GUEST, Request::Link(LinkRequest::Point(pointer))).unwrap();
    world.until("the pointer", |world| world.link(HOST).rivals_pointer == pointer);
}

#[test]
fn filling_and_play_need_both_and_esc_in_the_countdown_goes_back_for_both() {
    let mut world = World::met(classic(6, 100));
    world.act(GUEST, Act::Place(Move::Fill { seed: 1 })).unwrap();
    assert_eq!(moves(&mut world), 0);
    assert_eq!(world.link(HOST).rivals_proposals, [Proposal::Fill]);
    world.act(HOST, Act::Place(Move::Fill { seed: 2 })).unwrap();
    assert_eq!(moves(&mut world), 1);

    for first in PLAYERS {
        world.act(first, Act::Play).unwrap();
        world.wait(seconds(5.0));
        assert!(PLAYERS.iter().all(|&end| world.view(end).placing().is_some()));
        world.act(1 - first, Act::Play).unwrap();
        world.wait(seconds(1.0));
        assert!(
            PLAYERS
                .iter()
                .all(|&end| matches!(world.view(end).phase, Phase::Countdown { .. }))
        );
        world.act(1 - first, Act::Press(Slot::ALL[1])).unwrap();
        world.act(first, Act::Esc).unwrap();
        world.wait(seconds(5.0));
    }
    assert!(
        PLAYERS
            .iter()
            .all(|&end| world.saved(end).len() == 1 && !world.saved(end)[0].has_begun())
    );
}

#[test]
fn a_slow_link_keeps_the_speed_and_delays_both_players_presses_alike() {
    for (rate, most_delay) in [(6, 1), (30, 4)] {
        let mut world = World::begun(endless(rate));
        let start = (world.view(HOST).generation, world.sent.1);
        world.wait(seconds(20.0));
        assert!(world.view(HOST).generation - start.0 >= u64::from(rate) * 20 * 98 / 100);
        assert!(world.sent.1 - start.1 < 20 * 1000);

        let delay = world.link(HOST).delay;
        assert!(delay <= most_delay && delay == world.link(GUEST).delay, "{delay}");
        let slot = Slot::ALL[2];
        let expected = PLAYERS.map(|end| {
            world.act(end, Act::Press(slot)).unwrap();
            assert_eq!(world.act(end, Act::Press(slot)), Err(Refusal::Busy.into()));
            Press {
                generation: world.view(end).generation + delay,
                player: Player::BOTH[end],
                slot,
            }
        });
        world.wait(seconds(1.0));
        for end in PLAYERS {
            let log = world.saved(end).pop().unwrap();
            assert!(
                log.presses().list().len() == 2 && expected.iter().all(|press| log.presses().list().contains(press))
            );
        }
    }
}

#[test]
fn the_speed_is_fixed_and_only_a_pause_holds_the_match() {
    let mut world = World::begun(endless(6));
    for request in [
        Request::Faster,
        Request::Slower,
        Request::Step(crate::play::Direction::Forward),
    ] {
        assert!(world.ask(GUEST, request).is_err());
    }
    world.ask(GUEST, Request::Hold).unwrap();
    world.wait(seconds(2.0));
    assert!(world.view(GUEST).generation >= 12);

    world.ask(GUEST, Request::TogglePause).unwrap();
    world.wait(seconds(1.0));
    let stood_at = PLAYERS.map(|end| world.view(end).generation);
    assert!(PLAYERS.iter().all(|&end| world.link(end).pause.unwrap().by == Blue));
    world.wait(seconds(8.0));
    assert!(world.ask(HOST, Request::TogglePause).is_err());
    world.forge(GUEST, &Message::Insist);
    world.wait(seconds(1.2));
    assert_eq!(PLAYERS.map(|end| world.view(end).generation), stood_at);
    world.ask(HOST, Request::TogglePause).unwrap();
    world.until_both("play", View::is_running);

    // Whoever asked need not wait.
    world.ask(HOST, Request::TogglePause).unwrap();
    world.ask(HOST, Request::TogglePause).unwrap();
    world.wait(seconds(3.0));
    assert!(PLAYERS.iter().all(|&end| world.view(end).is_running()));
}

#[test]
fn an_offer_holds_the_field_that_is_counted_and_can_be_declined_or_lapse() {
    let mut world = World::begun(endless(30));
    assert!(world.request(HOST, LinkRequest::AcceptCount).is_err());
    world.request(GUEST, LinkRequest::OfferCount).unwrap();
    world.wait(seconds(1.0));
    assert_eq!(world.link(HOST).offer.unwrap().player, Blue);
    assert!(world.request(GUEST, LinkRequest::AcceptCount).is_err());
    // Esc closes the question, and so says no.
    world.act(HOST, Act::Esc).unwrap();
    world.until_both("play", View::is_running);

    // It lapses by the clock on the wall, in a pause too.
    world.ask(HOST, Request::TogglePause).unwrap();
    world.request(GUEST, LinkRequest::OfferCount).unwrap();
    world.wait(seconds(10.5));
    assert!(PLAYERS.iter().all(|&end| world.link(end).offer.is_none()));
    assert!(world.request(HOST, LinkRequest::AcceptCount).is_err());

    let on_screen = PLAYERS.map(|end| world.view(end).generation);
    world.request(GUEST, LinkRequest::OfferCount).unwrap();
    world.wait(seconds(1.0));
    world.request(HOST, LinkRequest::AcceptCount).unwrap();
    world.finish();
    let log = &world.saved(HOST)[0];
    assert_eq!((log.end(), [log.reached(); 2]), (Some(Reason::Esc), on_screen));
}

#[test]
fn a_match_that_ended_in_a_pause_can_be_reviewed() {
    let mut world = World::begun(endless(6));
    world.wait(seconds(2.0));
    world.ask(HOST, Request::TogglePause).unwrap();
    world.act(HOST, Act::Resign).unwrap();
    world.finish();
    for request in [Request::Review, Request::Seek(0), Request::TogglePause] {
        world.ask(HOST, request).unwrap();
    }
    let stands_at = |world: &World| (world.view(HOST).generation, world.view(HOST).paused);
    if stands_at(&world).1 {
        world.ask(HOST, Request::TogglePause).unwrap();
    }
    world.wait(seconds(1.0));
    assert!((3..9).contains(&stands_at(&world).0), "{:?}", stands_at(&world));
}

#[test]
fn players_have_names_and_remarks_that_no_spectator_hears() {
    let mut world = World::begun(endless(6));
    let spectator = world.add_spectator();
    world.until("the spectator", |world| world.view(spectator).generation > 0);
    for end in [GUEST, spectator] {
        assert_eq!(world.view(end).settings.names.red, "Ada".parse().ok());
    }
    world.request(HOST, LinkRequest::Say(Remark::GoodLuck)).unwrap();
    assert!(world.request(HOST, LinkRequest::Say(Remark::Oops)).is_err());
    world.wait(seconds(0.2));
    world.forge(GUEST, &Message::Say(Remark::Oops));
    assert_eq!(world.link(GUEST).remarks.red.unwrap().0, Remark::GoodLuck);
    assert_eq!(world.link(spectator).remarks, Default::default());
}

#[test]
fn a_resignation_works_in_a_pause_and_a_rematch_keeps_the_link_and_the_score() {
    let mut world = World::begun(endless(6));
    let spectator = world.add_spectator();
    world.ask(HOST, Request::TogglePause).unwrap();
    world.wait(seconds(1.0));
    world.act(GUEST, Act::Resign).unwrap();
    world.finish();
    assert!(matches!(world.view(spectator).phase, Phase::Over(ending) if ending.outcome == Some(Outcome::Win(Red))));

    world
        .ask(GUEST, Request::Link(LinkRequest::Rematch(Rematch::ColoursSwapped)))
        .unwrap();
    world.wait(seconds(1.0));
    assert!(world.is_over(HOST));
    world
        .ask(HOST, Request::Link(LinkRequest::Rematch(Rematch::Afresh)))
        .unwrap();
    world.wait(seconds(1.0));
    assert!(
        world.is_over(HOST) && world.is_over(GUEST),
        "they have asked for different things"
    );
    world
        .request(HOST, LinkRequest::Rematch(Rematch::ColoursSwapped))
        .unwrap();
    world.wait(seconds(1.0));
    world.both_act(&Act::Play);
    world.wait(seconds(4.0));
    // Both at once: the records agree on one of them.
    world.both_act(&Act::Resign);
    world.finish();
    assert_eq!(world.saved(GUEST)[1].moves().last(), Some(&Move::Swap));
    let score = world.link(GUEST).tally.score;
    assert!(score.wins.red >= 1 && score.wins.red + score.wins.blue == 2);
}

#[test]
fn eight_spectators_join_at_any_time_and_one_that_is_stuck_slows_nobody() {
    let mut world = World::hosted(
        Settings {
            starting_cells: 300,
            ..classic(30, 300)
        },
        Seat::Gnarl,
        1,
    );
    world.add_guest(Seat::Rhythm);
    let stuck = world.add_spectator();
    world.until("play", |world| world.view(stuck).generation > 0);
    world.online(stuck).runner().lose_engine().unwrap();
    for _ in 1..8 {
        world.add_spectator();
        world.wait(seconds(1.0));
    }
    let ninth = world.add_spectator();
    world.wait(seconds(3.5));
    assert_eq!(world.link(GUEST).spectators, 8);
    assert!(world.is_over(HOST) && world.link(HOST).spectators == 8);
    assert!(
        world
            .machines
            .remove(ninth)
            .failure
            .unwrap()
            .contains("all the spectators")
    );

    let engine = crate::engine::cpu::start(world.view(HOST).settings.shape).unwrap();
    world.online(stuck).runner().give_engine(engine.into());
    world.finish();
}

/// Gives the presses that a greedy RED makes from the start of a match, where presses count at once.
async fn presses_without_delay(log: &MatchLog) -> Result<Vec<Press>, PlayError> {
    let mut engine = cpu::start(log.settings().shape)?.into();
    let mut playback = Playback::new(log.until(0))?;
    while !playback.is_at(0) {
        playback.work(&mut engine, 0).await?;
    }
    let mut referee = Referee::on(&engine, playback.game().clone());
    let mut red = [Computer::new(Red, Seat::Greedy, 0)];
    referee.play_out::<_, PlayError>(&mut red, &mut engine).await?;
    Ok(referee.game().presses().list().to_vec())
}

#[test]
fn a_computer_allows_for_the_delay_of_its_presses() {
    let play = |rival: Seat, seed: u64| {
        let mut world = World::new(classic(30, 200), [Seat::Greedy, rival], seed);
        world.finish();
        world
    };
    for seed in 0..6 {
        assert_eq!(play(Seat::Random, seed).link(HOST).tally.score.wins.red, 1);
        // Where the rival springs no surprise, the allowance is exact, and the delay changes no press.
        let log = play(Seat::Idle, seed).saved(HOST).pop().unwrap();
        assert!(!log.presses().list().is_empty());
        assert_eq!(log.presses().list(), presses_without_delay(&log).wait().unwrap());
    }
}
