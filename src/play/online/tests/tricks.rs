//! What a modified program might try. None of it wins a point, and none voids one.
//!
//! The modified program is an honest one whose messages are changed, dropped or added to.

use super::turns::in_turns;
use super::world::*;
use crate::game::{Act, Move, Outcome, Rematch, Score, Seat, Settings, Slot};
use crate::life::{Player, Random};
use crate::net::{FinalReport, Finish, Message, Salt, Seal, SealedDecision, Soundness};
use crate::play::runner::{LinkRequest, Request};

/// A change to a message, and what the honest end then says.
type Forgery = (fn(Message) -> Message, &'static str);

fn rewrite(world: &mut World, liar: usize, change: fn(Message) -> Message) {
    world.tampering = Some((liar, Box::new(move |message| Some(change(message)))));
}

/// Gives a change that replaces each message of one pattern, and leaves the others.
macro_rules! replacing {
    ($pattern:pat => $replacement:expr) => {
        |message| if let $pattern = message { $replacement } else { message }
    };
}

/// The trick ends, the two meet again, and both must then have this score.
fn assert_score_on_meeting(world: &mut World, score: Score) {
    world.tampering = None;
    world.cut();
    world.wait(seconds(5.0));
    world.meet();
    world.wait(seconds(5.0));
    assert_eq!(PLAYERS.map(|end| world.link(end).tally.score), [score; 2]);
    assert_eq!(world.link(HOST).tally, world.link(GUEST).tally);
}

fn win_of(end: usize) -> Score {
    let mut score = Score::default();
    score.add(Outcome::Win(Player::BOTH[end]));
    score
}

fn both_ways_round() -> [(usize, usize); 2] {
    [(HOST, GUEST), (GUEST, HOST)]
}

#[test]
fn a_halt_or_a_cry_of_difference_in_mid_match_only_says_who_was_ahead() {
    for (_, honest) in both_ways_round() {
        for message in [standstill(1, None), standstill(0, Some(3))] {
            let mut world = World::begun(endless(6));
            world.wait(seconds(51.0));
            world.forge(honest, &message);
            assert_score_on_meeting(&mut world, Score::default());
            let ahead = Outcome::by_count(world.view(honest).population);
            assert_eq!(world.link(honest).finish, Some(Finish::Unconfirmed(ahead)));
        }
    }
}

#[test]
fn a_lost_match_cannot_be_voided_afterwards() {
    for (liar, honest) in both_ways_round() {
        for message in [
            standstill(1, None),
            standstill(0, Some(3)),
            Message::Check {
                generation: 0,
                checksum: 0,
            },
            Message::Over(FinalReport {
                generation: 1,
                finish: Finish::Counted(Outcome::Draw),
                soundness: Soundness::Sound,
            }),
        ] {
            let mut world = World::begun(endless(6));
            world.act(liar, Act::Resign).unwrap();
            world.until("the end", |world| world.is_over(honest));
            world.forge(honest, &message);
            world.wait(seconds(1.0));
            assert_eq!(world.link(honest).tally.score, win_of(honest), "{message:?}");
            assert!(world.link(honest).is_agreed());
            assert_score_on_meeting(&mut world, win_of(honest));
        }
    }
}

#[test]
fn the_clock_a_resignation_and_a_count_need_no_last_word_from_the_loser() {
    for (liar, honest) in both_ways_round() {
        for ending in [None, Some(Act::Resign), Some(Act::Esc)] {
            let mut world = World::begun(Settings {
                limit: Some(25),
                ..endless(6)
            });
            world.drop_from(liar, |message| {
                matches!(
                    message,
                    Message::Over(_) | Message::Check { .. } | Message::Standstill(_)
                )
            });
            if ending == Some(Act::Resign) {
                world.act(liar, Act::Resign).unwrap();
                world.drop_from(liar, |_| true);
            } else if ending.is_some() {
                world.request(liar, LinkRequest::OfferCount).unwrap();
                world.drop_from(liar, |_| true);
                world.wait(seconds(1.0));
                world.request(honest, LinkRequest::AcceptCount).unwrap();
            }
            world.until("the end", |world| world.is_over(honest));
            let score = world.link(honest).tally.score;
            assert!(world.link(honest).is_agreed() && score != Score::default());
            assert_score_on_meeting(&mut world, score);
        }
    }
}

#[test]
fn promises_that_only_trickle_run_up_a_minute_too() {
    for (liar, honest) in both_ways_round() {
        let mut world = World::begun(endless(6));
        world.drop_from(liar, |message| matches!(message, Message::Promise { .. }));
        let start = world.view(honest).generation;
        for step in 1..=14 {
            assert!(step > 11 || !world.link(honest).may_halt(world.now));
            world.wait(seconds(5.0));
            let until = world.view(honest).generation + 1;
            world.forge(honest, &promise(until, &[]));
        }
        world.wait(seconds(2.0));
        assert!(
            world.view(honest).generation >= start + 10,
            "it has never stood for a minute"
        );
        assert_eq!(world.request(honest, LinkRequest::Halt), Ok(()));
        assert_score_on_meeting(&mut world, Score::default());
    }
}

#[test]
fn a_pause_that_never_ends_is_a_wait_like_any_other() {
    for (liar, honest) in both_ways_round() {
        let mut world = World::begun(endless(6));
        world.drop_from(liar, |message| matches!(message, Message::Resume | Message::Ready(_)));
        world.ask(liar, Request::TogglePause).unwrap();
        world.wait(seconds(88.0));
        assert!(world.request(honest, LinkRequest::Halt).is_err());
        world.wait(seconds(3.0));
        assert_eq!(world.request(honest, LinkRequest::Halt), Ok(()));
        assert_score_on_meeting(&mut world, Score::default());
    }
}

#[test]
fn a_program_that_leaves_out_its_checksums_is_cut_off() {
    for (liar, honest) in both_ways_round() {
        let mut world = World::begun(endless(6));
        world.drop_from(liar, |message| matches!(message, Message::Check { .. }));
        let time = world.until("the cut", |world| {
            world.notices(honest).concat().contains("leaves out its checksums")
        });
        assert!(time < seconds(20.0));
        assert_score_on_meeting(&mut world, Score::default());
    }
}

#[test]
fn nobody_chooses_the_seed_of_a_fill_alone_or_gets_a_second_try() {
    let tricks: [Forgery; 3] = [
        (replacing!(Message::Move(..) => a_move(0, "fill 7")), "chose the seed"),
        (
            replacing!(Message::Share(_) => Message::Share(Salt::from_seed(7))),
            "chose the seed",
        ),
        (replacing!(Message::Move(..) => a_move(0, "cell 1 1")), "backed out"),
    ];
    let propose = |world: &mut World| PLAYERS.map(|end| world.act(end, Act::Place(Move::Fill { seed: 7 })).unwrap());
    let mut honest = World::met(endless(6));
    propose(&mut honest);
    honest.wait(seconds(1.0));
    for (change, cause) in tricks {
        let mut world = World::met(endless(6));
        rewrite(&mut world, HOST, change);
        propose(&mut world);
        world.until("the cut", |world| world.notices(GUEST).concat().contains(cause));
        assert!(world.saved(GUEST)[0].moves().is_empty());
        assert_score_on_meeting(&mut world, Score::default());
        assert_eq!(world.saved(GUEST)[0].moves(), honest.saved(GUEST)[0].moves());
    }

    // The host has the same salt as before, and the guest another.
    let mut other = World::hosted(endless(6), Seat::Human, 1);
    other.random = Random::new(5);
    other.add_guest(Seat::Human);
    other.meet();
    propose(&mut other);
    other.wait(seconds(1.0));
    assert_ne!(
        other.saved(HOST)[0].moves(),
        honest.saved(HOST)[0].moves(),
        "the guest's share counts"
    );
}

#[test]
fn a_choice_cannot_change_once_it_is_sealed_nor_go_unsealed() {
    let tricks: [Forgery; 3] = [
        (
            replacing!(Message::Reveal(sealed) => Message::Reveal(SealedDecision { choice: Slot::ALL[1].into(), ..sealed })),
            "another choice",
        ),
        (
            replacing!(Message::Reveal(SealedDecision { salt, .. }) => Message::SealedChoice(0, Seal::of_share(Player::Red, salt))),
            "changed a sealed choice",
        ),
        (
            replacing!(Message::SealedChoice(..) => promise(6, &[])),
            "without sealing",
        ),
    ];
    for (liar, honest) in both_ways_round() {
        for (change, cause) in tricks {
            let mut world = in_turns();
            rewrite(&mut world, liar, change);
            world.act(honest, Act::Press(Slot::ALL[0])).unwrap();
            world.act(liar, Act::Pass).unwrap();
            world.until("the cut", |world| world.notices(honest).concat().contains(cause));
            assert_eq!(world.view(honest).generation, 0);
            assert_score_on_meeting(&mut world, Score::default());
            assert_eq!(PLAYERS.map(|end| world.saved(end)[0].presses().list().len()), [1, 1]);
        }
    }
}

#[test]
fn a_rematch_with_another_score_is_not_played() {
    let mut world = World::begun(endless(6));
    world.act(HOST, Act::Resign).unwrap();
    world.finish();
    rewrite(&mut world, HOST, |mut message| {
        if let Message::Sync(standing) = &mut message {
            standing.tally.score = win_of(HOST);
        }
        message
    });
    for end in PLAYERS {
        world.request(end, LinkRequest::Rematch(Rematch::Afresh)).unwrap();
    }
    world.until("the cut", |world| {
        world.notices(GUEST).concat().contains("its score is another one")
    });
    assert_score_on_meeting(&mut world, win_of(GUEST));
}
