//! Other settings between two matches, and a computer that gives up.

use super::fouls::assert_foul;
use super::world::*;
use crate::game::{Act, Move, Reason, Seat, Settings, Stamp};
use crate::life::{Cell, Player, Shape, Size};
use crate::net::Message;
use crate::play::runner::{LinkRequest, Request};

fn finished() -> World {
    let mut world = World::begun(endless(6));
    world.act(GUEST, Act::Resign).unwrap();
    world.finish();
    world
}

fn of_side(side: u32, world: &World) -> Box<Settings> {
    let shape = Shape::plane(Size::square(side));
    Box::new(
        Settings {
            shape,
            ..world.view(HOST).settings
        }
        .with_reinforcements(true),
    )
}

#[test]
fn the_host_proposes_other_settings_and_the_score_and_the_spectators_stay() {
    let mut world = finished();
    let spectator = world.add_spectator();
    let [first, second] = [90, 100].map(|side| of_side(side, &world));
    assert!(world.request(GUEST, LinkRequest::OtherSettings(first.clone())).is_err());
    for settings in [&first, &second] {
        world
            .request(HOST, LinkRequest::OtherSettings(settings.clone()))
            .unwrap();
        world.wait(seconds(2.0));
        assert_eq!(
            (world.link(GUEST).proposed_settings.as_ref(), world.link(HOST).number),
            (Some(settings), 1)
        );
    }
    assert!(
        world.request(GUEST, LinkRequest::OtherSettings(first)).is_err(),
        "that is no longer proposed"
    );
    world
        .request(GUEST, LinkRequest::OtherSettings(second.clone()))
        .unwrap();
    world.wait(seconds(2.0));
    world.begin();
    world.until("play", |world| world.view(spectator).generation > 3);
    world.act(GUEST, Act::Resign).unwrap();
    world.finish();
    assert_eq!(
        (world.view(spectator).settings, world.link(GUEST).tally.score.wins.red),
        (*second, 2)
    );
}

#[test]
fn nobody_is_put_into_a_match_whose_settings_they_have_not_agreed_to() {
    let settings = of_side(90, &finished());
    let mut for_others = settings.clone();
    for_others.seats.blue = Seat::Idle;
    for (to, message, cause) in [
        (GUEST, Message::StartWith(2, settings.clone()), "needs both"),
        (HOST, Message::StartWith(2, settings.clone()), "needs both"),
        (GUEST, Message::StartWith(2, for_others), "other players"),
        (HOST, Message::ProposeSettings(settings), "only the host"),
    ] {
        assert_foul(finished(), to, &message.to_bytes(), cause);
    }
}

/// Plays an R-pentomino against a computer's five cells until that offers to resign, unless it dies out first.
fn outgrow_computer(seed: u64) -> Option<World> {
    let settings = Settings {
        starting_cells: 5,
        shape: Shape::torus(Size::square(120)),
        ..classic(30, 400)
    };
    let mut world = World::new(settings, [Seat::Human, Seat::Idle], seed);
    world.meet();
    let pentomino = Move::Stamp(Cell { x: 30, y: 30 }, Stamp::from_picture(".OO OO. .O."));
    world.act(HOST, Act::Place(pentomino)).unwrap();
    world.wait(seconds(2.0));
    world.act(HOST, Act::Play).unwrap();
    world.until_both("play", |view| view.generation > 0);
    assert!(world.ask(HOST, Request::AcceptResignation).is_err());
    // A word that comes too early is forgotten with its connection.
    world.forge(GUEST, &Message::TakeWin);
    world.cut();
    while world.view(HOST).resignation.is_none() {
        if world.is_over(HOST) {
            world.finish();
            return None;
        }
        world.wait(seconds(0.2));
    }
    Some(world)
}

#[test]
fn a_computer_that_has_no_hope_resigns_when_the_person_takes_the_win() {
    let mut world = (1..20).find_map(outgrow_computer).expect("some five cells live on");
    let offered_at = world.view(HOST).generation;
    world.wait(seconds(0.2));
    assert!(world.view(HOST).generation > offered_at && world.view(GUEST).resignation.is_none());
    world.ask(HOST, Request::AcceptResignation).unwrap();
    world.finish();
    assert_eq!(world.saved(GUEST)[0].end(), Some(Reason::Resignation(Player::Blue)));
}
