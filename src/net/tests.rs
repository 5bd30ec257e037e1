//! The frozen samples of the protocol and of seats, and invites.

use super::*;
use crate::game::{CellDrop, Choice, Deed, Move, Name, Preset, Press, Reason, Slot};
use crate::life::Player;

/// Each line has a message's bytes in hexadecimal, and then the same message as JSON.
const SAMPLES: &str = include_str!("../../tests/samples/messages-v4.txt");

pub fn sample_messages() -> Vec<Message> {
    let message = |line: &str| serde_json::from_str(line.split_once(' ').unwrap().1).unwrap();
    SAMPLES.lines().map(message).collect()
}

#[test]
fn the_frozen_messages_read_and_are_written_the_same() {
    assert_eq!(VERSION, 4, "a new version needs new samples");
    for (message, line) in sample_messages().into_iter().zip(SAMPLES.lines()) {
        let bytes = message.to_bytes();
        let hexadecimal: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(
            format!("{hexadecimal} {}", serde_json::to_string(&message).unwrap()),
            line
        );
        if let Message::Move(_, text) = &message {
            assert_eq!(MoveText::of(&text.read(&Preset::Classic.settings()).unwrap()), *text);
        }
        assert_eq!(Message::from_bytes(&bytes), Ok(message));
        for length in 0..bytes.len() {
            assert_eq!(
                Message::from_bytes(&bytes[..length]),
                Err(Malformed::CutShort),
                "{line}"
            );
        }
        assert_eq!(
            Message::from_bytes(&[&bytes[..], &[0]].concat()),
            Err(Malformed::Overlong)
        );
    }
}

#[test]
fn a_message_with_an_impossible_value_is_refused() {
    let far = encoding::LAST_GENERATION + 1;
    let press = |generation| Press {
        generation,
        player: Player::Red,
        slot: Slot::ALL[0],
    };
    let promise = |until, presses| Message::Promise {
        until,
        presses,
        drops: Vec::new(),
    };
    let standstill = |round, differs_at| {
        Message::Standstill(Standstill {
            round,
            differs_at,
            ..Standstill::default()
        })
    };
    for message in [
        Message::Ready(far),
        Message::Pause(65_536),
        Message::Audience(256),
        promise(far, Vec::new()),
        promise(9, vec![press(far)]),
        promise(2000, (0..1001).map(press).collect()),
        standstill(65_536, None),
        standstill(0, Some(far)),
    ] {
        assert_eq!(Message::from_bytes(&message.to_bytes()), Err(Malformed::OutOfRange));
    }

    // A greeting's name and settings are checked as they are read. Each change keeps the length.
    let terms = String::from_utf8(sample_messages().pop().unwrap().to_bytes()).unwrap();
    for (good, bad) in [("Ada L", "Ada\nL"), ("48x32", "48x00"), ("cells 20", "cells 00")] {
        let changed = terms.replace(good, bad);
        assert_eq!(Message::from_bytes(changed.as_bytes()), Err(Malformed::Unreadable));
    }

    // This promise says that it has 2^62 presses, for which no memory must be taken.
    let mut boast = promise(0, Vec::new()).to_bytes();
    boast.splice(2.., [0x80; 8].into_iter().chain([0x40]));
    assert!(Message::from_bytes(&boast).is_err());
}

#[test]
fn promises_are_cut_between_generations_so_that_each_fits_a_message() {
    let stamp = crate::game::Stamp::from_picture(&"O.".repeat(20_000));
    let drop = |generation: u64| {
        CellDrop::new(
            generation / 2,
            Player::Red,
            Move::Stamp(Default::default(), stamp.clone()),
        )
    };
    let drops: Vec<_> = (0..80u64).map(drop).collect();
    let (mut sent, mut from) = (Vec::new(), 0);
    for message in Message::promises(&Deed::merged(&[], &drops), 40) {
        assert!(message.to_bytes().len() <= LONGEST_MESSAGE / 2);
        let Message::Promise {
            until, drops: texts, ..
        } = message
        else {
            panic!("{message:?}")
        };
        assert_eq!(texts, DropText::all(&drops[2 * from..2 * until as usize]));
        sent.extend(texts);
        from = until as usize;
    }
    assert_eq!(sent.len(), drops.len());
}

/// A stored seat holds these, so they must not change with the protocol.
#[test]
fn seals_salts_and_placement_hashes_are_frozen() {
    let salt = Salt::from_seed(7).derive("match 1");
    let decision = SealedDecision {
        turn: 6,
        choice: Choice::Fire(Slot::ALL[1]),
        drops: Vec::new(),
        salt,
    };
    assert_eq!(salt.to_string(), "169c9a12768b44fc326df1d57039520d");
    assert_eq!(
        Seal::of_decision(Player::Blue, &decision).to_string(),
        "b4366e46af8c39ff1ad1e8aba8666a48bcfe08ed8f3af033502e8f0528ede173"
    );
    assert_eq!(
        Seal::of_share(Player::Red, salt).to_string(),
        "438c07cc9c0fb61aa9a6f72ebddcc92260b041b75226efc1fcb1b0e894d2b1bf"
    );
    assert_eq!(PlacementHash::default().after(&Move::Fill { seed: 7 }).0, 0xe649_a38a);
}

#[test]
fn the_frozen_seats_open_whole() {
    let seat = include_str!("../../tests/samples/seat-v3.seat");
    assert_eq!(seat.parse::<SeatRecord>().unwrap().to_string(), seat);
    for length in (0..seat.len() - 2).filter(|&length| seat.is_char_boundary(length)) {
        assert!(seat[..length].parse::<SeatRecord>().is_err(), "cut at {length}");
    }
    let newer = seat.replace("seat 3", "seat 4");
    assert!(newer.parse::<SeatRecord>().unwrap_err().to_string().contains("newer"));

    let second = include_str!("../../tests/samples/seat-v2.seat");
    assert_eq!(
        second.parse::<SeatRecord>().unwrap().to_string(),
        second.replace("seat 2", "seat 3")
    );

    let first = include_str!("../../tests/samples/seat-v1.seat");
    let old: SeatRecord = first.parse().unwrap();
    let migrated = old.to_string();
    for line in first.lines().skip(1) {
        assert!(migrated.lines().any(|kept| kept.starts_with(line)), "{line}");
    }
    assert_eq!(migrated.parse::<SeatRecord>().unwrap(), old);
    assert_eq!(old.commitments.stop.unwrap().reason, Reason::Resignation(Player::Blue));
    assert!(old.terms.tally.score.wins.red == 1 && !old.terms.has_time_limits);
}

fn readings(text: &str) -> Vec<String> {
    Invite::readings(text, None)
        .unwrap()
        .iter()
        .map(Invite::to_string)
        .collect()
}

#[test]
fn an_invite_has_an_address_and_a_code_of_any_text() {
    for text in [
        "127.0.0.1:1/a/b c/d-é",
        "[::1]:4242/12345678",
        "my-pc.local:4242/Sesame opens.",
        "invite:7/12345678",
        "internet-1.lan:7/12345678",
    ] {
        assert_eq!(readings(text), [text]);
    }
    let apart = Invite::readings("10.0.0.1:7", Some("\u{1b}[2J\u{202e}abcdef".parse().unwrap())).unwrap();
    assert_eq!(apart[0].to_string(), r"10.0.0.1:7/\u{1b}[2J\u{202e}abcdef");
    for (text, cause) in [
        ("10.0.0.1:7", "code is missing"),
        ("10.0.0.1:x/12345678", "address"),
        ("a:1/short", "8 to 64"),
    ] {
        assert!(
            Invite::readings(text, None).unwrap_err().to_string().contains(cause),
            "{text}"
        );
    }
    assert!(Code::made_up() != Code::made_up());
}

#[test]
fn an_invite_survives_being_passed_on_and_a_chosen_code_stays_exact() {
    let clean = "192.168.1.20:4242/k7mqx4tp";
    for text in [
        "192.168.1.20:4242/K7MQX4TP",
        "\"192.168.1.20:4242/k7mqx4tp\"",
        "“192.168.1.20:4242/k7mqx4tp”.",
        "<192.168.1.20:4242/k7mqx4tp>",
        "192.168.1.20:4242/k7mqx4tp.",
        " 192.168.1.20 : 4242 / k7mq x4tp\r\n",
        "Invite: '192.168.1.20:4242/k7mqx4tp'",
        "invite:192.168.1.20/k7mqx4tp",
        "Join me at (192.168.1.20:4242/k7mqx4tp), and be quick",
        "\u{feff}192.168.1.20/k7mqx4tp\u{200b}",
    ] {
        assert_eq!(readings(text)[0], clean, "{text}");
    }
    assert!(Invite::is_plainly_in(&format!("Join me at {clean}.\r\n")));
    for pattern in ["x = 3, y = 1, rule = B3/S23", "#C From 10.0.0.1/patterns\n3o!"] {
        assert!(!Invite::is_plainly_in(pattern), "{pattern}");
    }
    assert_eq!(readings("pc/ABCDEFGH"), ["pc:4242/abcdefgh", "pc:4242/ABCDEFGH"]);
    assert_eq!(readings("<fd00::2/Sesame-Opens.>"), ["[fd00::2]:4242/Sesame-Opens."]);
}

#[test]
fn the_frozen_invite_and_its_link_open_and_are_refused_when_cut() {
    let (text, link) = include_str!("../../tests/samples/invite-v1.txt")
        .trim()
        .split_once('\n')
        .unwrap();
    let invite = Invite::readings(text, None).unwrap().remove(0);
    assert_eq!(
        invite.address,
        Address::Internet(HostId([7; 32]), "https://relay.example.org/".parse().unwrap())
    );
    assert!(link.ends_with(&invite.fragment()));
    for passed_on in [
        format!("Play with me: <{link}>. See you!"),
        format!("{link}."),
        format!("invite: {text}"),
        format!("Join me: {text}."),
        format!("Hello!\r\n\"{text}\"\r\nSee you"),
    ] {
        assert!(Invite::is_plainly_in(&passed_on));
        assert_eq!(readings(&passed_on)[0], text);
    }
    let chosen = Invite {
        code: "Café/au lait?.".parse().unwrap(),
        ..invite
    };
    assert_eq!(Invite::readings(&chosen.fragment(), None).unwrap(), [chosen]);

    let (address, _) = text.split_once('/').unwrap();
    let refusal = |address: &str| {
        Invite::readings(&format!("{address}/k7mqx4tp"), None)
            .unwrap_err()
            .to_string()
    };
    for end in "internet-1.a".len()..address.len() {
        assert!(refusal(&address[..end]).contains("cut off"), "{end}");
    }
    assert!(refusal(&address.to_uppercase()).contains("changed"));
    assert!(refusal(&address.replace("-1.", "-2.")).contains("newer"));
}

#[test]
fn a_name_is_one_short_line_and_a_relay_a_web_address() {
    assert_eq!(" <b>Zoë</b> ".parse::<Name>().unwrap().to_string(), "<b>Zoë</b>");
    for name in ["", "a\nfield 3x3", "\u{202e}DER", "\u{1b}[2J", &"x".repeat(21)] {
        assert!(name.parse::<Name>().is_err(), "{name:?}");
    }
    for relay in ["http://[::1]:3340", "https://use1.relay.example."] {
        assert_eq!(relay.parse::<Relay>().unwrap().to_string(), relay);
    }
    for relay in [
        "relay.example",
        "file:///etc",
        "https://a b",
        "https://a/path",
        "https://user@a",
    ] {
        assert!(relay.parse::<Relay>().is_err(), "{relay}");
    }
}
