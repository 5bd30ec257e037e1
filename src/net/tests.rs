//! The frozen samples of the protocol, and invites.

use super::*;
use crate::game::Preset;

#[test]
fn the_frozen_samples_read_and_are_written_the_same() {
    assert_eq!(VERSION, 1, "a new version needs new samples");
    for line in include_str!("../../tests/samples/messages-v1.txt").lines() {
        assert_eq!(
            Message::read(line, &Preset::Classic.settings()).unwrap().to_string(),
            line
        );
    }
    for text in include_str!("../../tests/samples/greetings-v1.txt")
        .trim_end()
        .split("\n\n")
    {
        assert_eq!(text.parse::<Greeting>().unwrap().to_string(), text);
    }
    let seat = include_str!("../../tests/samples/seat-v1.seat");
    assert_eq!(seat.parse::<SeatRecord>().unwrap().to_string(), seat);
    for length in 0..seat.len() - 2 {
        assert!(seat[..length].parse::<SeatRecord>().is_err(), "cut at {length}");
    }
    assert!(
        seat.replace("seat 1", "seat 2")
            .parse::<SeatRecord>()
            .unwrap_err()
            .contains("newer")
    );
}

#[test]
fn an_invite_has_an_address_and_a_code_of_any_text() {
    for text in [
        "127.0.0.1:1/a/b c/d-é",
        "[::1]:4242/12345678",
        "my-pc.local:4242/12345678",
    ] {
        assert_eq!(Invite::read(text, None).unwrap().to_string(), text);
    }
    let apart = Invite::read("10.0.0.1:7", Some("\u{1b}[2J\u{202e}abcdef".parse().unwrap())).unwrap();
    assert_eq!(apart.to_string(), r"10.0.0.1:7/\u{1b}[2J\u{202e}abcdef");
    for (text, cause) in [
        ("10.0.0.1:7", "code is missing"),
        ("10.0.0.1/12345678", "port"),
        ("a:1/short", "8 to 64"),
    ] {
        assert!(Invite::read(text, None).unwrap_err().contains(cause), "{text}");
    }
    assert!(Code::made_up() != Code::made_up());
}
