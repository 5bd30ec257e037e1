//! A match in turns between two machines.

use super::world::*;
use crate::game::{Act, Choice, Press, Reason, Seat, Settings, Slot};
use crate::life::Player;
use crate::net::Message;

pub fn in_turns() -> World {
    let mut world = World::met(Settings {
        in_turns: true,
        ..endless(4)
    });
    world.begin();
    world
}

fn is_seal(message: &Message) -> bool {
    matches!(message, Message::SealedChoice(..))
}

fn is_reveal(message: &Message) -> bool {
    matches!(message, Message::Reveal(..))
}

#[test]
fn a_choice_can_change_until_both_have_chosen_and_nothing_of_it_is_sent_before() {
    let mut world = in_turns();
    for slot in Slot::ALL {
        world.act(HOST, Act::Press(slot)).unwrap();
        world.wait(seconds(1.0));
    }
    assert_eq!(world.link(HOST).own_choice, Some(Choice::Fire(Slot::ALL[2])));
    assert!(world.view(GUEST).turn.unwrap().has_chosen.unwrap().red);
    assert!(!world.has_sent(HOST, is_seal) && !world.has_sent(HOST, is_reveal));

    world.act(GUEST, Act::Pass).unwrap();
    world.until_both("the next turn", |view| view.generation == 6);
    let press = Press {
        generation: 0,
        player: Player::Red,
        slot: Slot::ALL[2],
    };
    for end in PLAYERS {
        assert_eq!(world.saved(end)[0].presses().list(), [press]);
        assert_eq!(
            world.view(end).turn.unwrap().revealed.unwrap().choices.blue,
            Choice::Pass
        );
    }
    assert!(world.act(HOST, Act::Press(Slot::ALL[2])).is_err(), "it is cooling down");
}

#[test]
fn a_choice_is_revealed_only_against_the_rivals_seal() {
    let mut world = in_turns();
    world.drop_from(GUEST, |message| is_seal(message) || is_reveal(message));
    world.both_act(&Act::Press(Slot::ALL[0]));
    world.wait(seconds(61.0));
    assert!(world.has_sent(HOST, is_seal) && !world.has_sent(HOST, is_reveal));
    assert!(world.link(HOST).may_halt(world.now));
}

#[test]
fn after_a_minute_a_choice_is_a_pass() {
    let mut world = in_turns();
    world.act(HOST, Act::Press(Slot::ALL[0])).unwrap();
    world.wait(seconds(58.0));
    assert!(world.view(HOST).generation == 0 && world.link(HOST).waiting_since.is_none());
    assert!(world.until("the next turn", |world| world.view(HOST).generation == 6) < seconds(5.0));
    assert_eq!(world.saved(HOST)[0].presses().list().len(), 1);
}

#[test]
fn computers_play_all_the_turns_before_a_spectator() {
    let mut world = World::new(endless(4).with_turns(true), [Seat::Hard, Seat::Easy], 1);
    world.add_spectator();
    world.finish();
    let log = &world.saved(GUEST)[0];
    assert!(log.end() == Some(Reason::Limit) && log.presses().list().len() > 10);
}
