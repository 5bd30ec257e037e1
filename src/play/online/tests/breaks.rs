//! Whatever breaks, and whenever, both records and both scores end up the same.

use super::world::*;
use crate::game::{Act, Move, Rematch, Seat, Settings, Slot};
use crate::life::{Cell, Player, Random, Shape, Size};
use crate::net::Proposal;
use crate::platform::Moment;
use crate::play::runner::{LinkRequest, LinkState, Phase, Request};
use crate::play::session::Session;

/// Anything that a person could do, at a moment when it may or may not make sense.
fn whim(world: &World, end: usize, random: &mut Random) -> Option<Request> {
    let view = world.view(end);
    let act = |act| Some(view.input(Player::BOTH[end], act));
    let link = view.link.as_ref()?;
    let cell = Cell {
        x: 20 + random.below(5),
        y: 10 + random.below(5),
    };
    match (&view.phase, random.below(100)) {
        (Phase::Placing(_), 0..45) => act(Act::Place(Move::Cell(cell))),
        (Phase::Placing(_), 45..55) => act(Act::Undo),
        (Phase::Placing(_), 55..63) => act(Act::Place(Move::Fill { seed: 0 })),
        (Phase::Placing(_), 63..66) => Some(Request::Peek),
        (Phase::Placing(_), 66..70) => Some(Request::Link(LinkRequest::Point(Some(cell)))),
        (Phase::Placing(_), _) => act(Act::Play),
        (Phase::Over(_), 0..3) => Some(Request::Review),
        (Phase::Over(_) | Phase::Review { .. }, 3..50) if link.can_be_played_on() => {
            Some(Request::Link(LinkRequest::PlayOn))
        }
        (Phase::Over(_) | Phase::Review { .. }, 80..) if link.number == 1 => {
            let walled = Settings {
                shape: Shape::plane(Size::new(40, 30)),
                ..view.settings.clone()
            };
            Some(Request::Link(LinkRequest::OtherSettings(Box::new(walled))))
        }
        (Phase::Over(_) | Phase::Review { .. }, _) if link.number == 1 => {
            let kind = match link.rivals_proposals[..] {
                [Proposal::Rematch(kind)] if random.one_in(2) => kind,
                _ => *random.pick(&[Rematch::Afresh, Rematch::SameOpening, Rematch::ColoursSwapped])?,
            };
            Some(Request::Link(LinkRequest::Rematch(kind)))
        }
        (Phase::Over(_) | Phase::Review { .. }, _) => None,
        (_, 0..40) if link.pause.is_some() => Some(Request::TogglePause),
        (_, 0..8) if link.has_rivals_offer() => Some(Request::Link(LinkRequest::AcceptCount)),
        (_, 8..16) if link.has_rivals_offer() => Some(Request::Link(LinkRequest::DeclineCount)),
        (_, 16..30) if view.settings.in_turns => act(Act::Pass),
        (_, 40) => Some(Request::TogglePause),
        (_, 41..43) => act(Act::Esc),
        (Phase::Playing { .. }, 43..47) => Some(Request::Link(LinkRequest::OfferCount)),
        (Phase::Playing { .. }, 47) => act(Act::Resign),
        (_, roll @ 50..) if view.reinforcements.is_some() && roll < 54 => act(Act::Undo),
        (_, roll @ 50..) if view.reinforcements.is_some() && roll < 80 => act(Act::Drop(Move::Cell(cell))),
        (_, 50..) => act(Act::Press(*random.pick(&Slot::ALL)?)),
        _ => None,
    }
}

/// How a run has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Close {
    /// Both matches were played to their ends, and all the records were compared.
    ComparedInFull,
    /// A player was killed after a match had been closed, and had no seat. The matches until then were compared.
    ComparedSoFar,
    Excused(Excuse),
}

struct Run {
    messages: usize,
    drops: usize,
    close: Close,
}

/// Most runs must go all the way, and hardly any may go without a comparison.
fn assert_mostly_complete(runs: &[Run], least_per_cent: usize) {
    let count = |close| runs.iter().filter(|run| run.close == close).count();
    let closes = [
        Close::ComparedInFull,
        Close::ComparedSoFar,
        Close::Excused(Excuse::NotYetMet),
    ];
    let [in_full, so_far, not_yet_met] = closes.map(count);
    let summary = format!(
        "of {} runs: {:?}",
        runs.len(),
        closes.map(|close| (close, count(close)))
    );
    println!("{summary}");
    assert_eq!(in_full + so_far + not_yet_met, runs.len(), "{summary}");
    assert!(in_full > 0 && 100 * in_full >= least_per_cent * runs.len(), "{summary}");
    assert!(
        runs.iter().map(|run| run.drops).sum::<usize>() >= runs.len() / 2,
        "hardly anybody dropped"
    );
    assert!(100 * not_yet_met <= 5 * runs.len(), "{summary}");
}

/// Ends a run in which a killed player has no seat to come back to.
fn close_without(gone: usize, world: &mut World) -> Close {
    if world.saved(gone).is_empty() {
        world.excuse(gone, Excuse::NotYetMet);
        Close::Excused(Excuse::NotYetMet)
    } else {
        world.assert_agreement_so_far(gone);
        Close::ComparedSoFar
    }
}

/// After a mishap, the link may stay down until one player has halted, or both.
fn perhaps_halt(world: &mut World, random: &mut Random) {
    let halters = *random.pick(&[&[][..], &[HOST], &[GUEST], &PLAYERS]).unwrap();
    if !halters.is_empty() {
        world.part_for_a_minute();
        for &end in halters {
            world.request(end, LinkRequest::Halt).ok();
        }
        world.is_down = false;
    }
}

/// Plays two matches at random. Every third seed plays in turns, and every second with reinforcements.
fn play_two_matches(seed: u64, mishap: Option<(usize, Mishap)>, cuts_one_in: u32) -> Run {
    let mut world = World::new(
        Settings {
            starting_cells: 7,
            in_turns: seed.is_multiple_of(3),
            reinforcements: seed.is_multiple_of(2).then_some(4),
            ..classic(15, 30)
        },
        [Seat::Human; 2],
        seed,
    );
    world.mishap = mishap;
    println!("seed {seed}, {mishap:?}");
    let spectator = world.add_spectator();
    let mut random = Random::new(seed);
    let is_done = |world: &World| {
        [HOST, GUEST, spectator]
            .iter()
            .all(|&end| world.link(end).is_settled && world.link(end).number == 2)
    };
    let mut halts = Random::stream(seed, mishap.map_or(0, |(number, _)| number as u64));
    let mut is_mishap_ahead = mishap.is_some();
    let close = loop {
        world.wait(seconds(0.02 * f64::from(random.below(10))));
        if let Some(gone) = PLAYERS.into_iter().find(|&end| !world.is_on(end) && !world.resume(end)) {
            break close_without(gone, &mut world);
        }
        if is_mishap_ahead && world.mishap.is_none() {
            is_mishap_ahead = false;
            perhaps_halt(&mut world, &mut halts);
        }
        if is_done(&world) {
            // The spectator may not have heard yet that the players have moved an unconfirmed end.
            world.wait(seconds(2.0));
        }
        if PLAYERS.iter().all(|&end| world.is_on(end)) && is_done(&world) {
            world.assert_agreement();
            break Close::ComparedInFull;
        }
        assert!(
            world.now.since(Moment::START) < seconds(6000.0),
            "seed {seed}, {mishap:?}: stuck {}",
            world.describe()
        );
        let end = random.below(2) as usize;
        if let Some(request) = whim(&world, end, &mut random) {
            world.ask(end, request).ok();
        }
        if cuts_one_in > 0 && random.one_in(cuts_one_in) {
            match random.below(4) {
                0 => world.kill(end),
                1 => perhaps_halt(&mut world, &mut halts),
                _ => world.cut(),
            }
        }
    };
    Run {
        messages: world.sent.0,
        drops: world.saved(HOST).iter().map(|log| log.drops().list().len()).sum(),
        close,
    }
}

fn at_every_message(mishap: Mishap) {
    let mut runs = Vec::new();
    for seed in [1, 2, 3, 6] {
        for number in 1..=play_two_matches(seed, None, 0).messages {
            runs.push(play_two_matches(seed, Some((number, mishap)), 0));
        }
    }
    let least_per_cent = match mishap {
        Mishap::Cut => 100,
        Mishap::Kill(_) => 90,
        // A run ends early if either of the two has nothing to come back to.
        Mishap::KillBoth => 85,
    };
    assert_mostly_complete(&runs, least_per_cent);
}

#[test]
fn the_records_agree_after_a_cut_at_any_message() {
    at_every_message(Mishap::Cut);
}

#[test]
fn the_records_agree_after_the_host_is_killed_at_any_message() {
    at_every_message(Mishap::Kill(HOST));
}

#[test]
fn the_records_agree_after_the_guest_is_killed_at_any_message() {
    at_every_message(Mishap::Kill(GUEST));
}

#[test]
fn the_records_agree_after_both_are_killed_at_any_message() {
    at_every_message(Mishap::KillBoth);
}

#[test]
fn the_records_agree_after_many_cuts_and_kills() {
    let runs: Vec<_> = (0..500).map(|seed| play_two_matches(seed, None, 70)).collect();
    assert_mostly_complete(&runs, 90);
}

#[test]
fn computers_play_on_through_kills_on_a_big_field() {
    let shape = Shape::torus(Size::new(320, 256));
    let mut world = World::new(
        Settings {
            shape,
            starting_cells: 2000,
            reinforcements: Some(35),
            ..classic(30, 200)
        },
        [Seat::Hard, Seat::Rhythm],
        3,
    );
    for (generation, end) in [(40, HOST), (110, GUEST)] {
        world.until("play", |world| world.view(end).generation >= generation);
        world.kill(end);
        world.wait(seconds(2.0));
        assert!(world.resume(end));
    }
    world.finish();
    assert!(world.saved(GUEST)[0].drops().list().len() >= 4);
    let presses = world.saved(HOST)[0].presses().list().to_vec();
    assert!(Player::BOTH.iter().all(|&player| {
        presses
            .iter()
            .any(|press| press.player == player && press.generation > 130)
    }));
}

#[test]
fn a_dropped_link_holds_the_match_and_its_return_starts_a_countdown() {
    let mut world = World::begun(endless(6));
    world.is_down = true;
    world.cut();
    world.wait(seconds(3.0));
    let stood_at = PLAYERS.map(|end| world.view(end).generation);
    world.wait(seconds(20.0));
    assert_eq!(
        PLAYERS.map(|end| (world.view(end).generation, world.link(end).state)),
        stood_at.map(|at| (at, LinkState::Away))
    );

    world.is_down = false;
    let is_counting = |world: &World, end| matches!(world.view(end).phase, Phase::Countdown { until: Some(_) });
    assert!(
        world.until("a countdown", |world| is_counting(world, HOST)
            && is_counting(world, GUEST))
            < seconds(1.5)
    );
    assert_eq!(world.view(HOST).generation, world.view(GUEST).generation);
}

#[test]
fn only_its_holder_gets_a_seat_back_and_no_replay_holds_the_code() {
    let mut world = World::begun(endless(6));
    world.kill(GUEST);
    let usurper = world.add_guest(Seat::Human);
    world.wait(seconds(5.0));
    let refusal = world.machines.remove(usurper).failure.unwrap();
    assert!(refusal.contains("the game is full"));
    assert!(world.resume(GUEST));
    world.until("the guest", |world| world.view(GUEST).is_running());

    for end in PLAYERS {
        let disk = world.machines[end].disk.lock().unwrap();
        assert!(disk.seat.as_ref().unwrap().1.contains("sesame"));
        assert!(!String::from_utf8(disk.files.concat()).unwrap().contains("sesame"));
    }
    world.act(GUEST, Act::Resign).unwrap();
    world.finish();
}

#[test]
fn a_lost_device_only_keeps_the_rival_waiting() {
    let mut world = World::new(
        Settings {
            starting_cells: 300,
            ..classic(30, 120)
        },
        [Seat::Gnarl; 2],
        1,
    );
    world.until("play", |world| world.view(GUEST).generation > 30);
    world.online(GUEST).runner().lose_engine().unwrap();
    world.wait(seconds(4.0));
    assert!(world.link(HOST).waited(world.now) > seconds(3.0));
    let engine = crate::engine::cpu::start(world.view(GUEST).settings.shape).unwrap();
    world.online(GUEST).runner().give_engine(engine.into());
    world.finish();
}
