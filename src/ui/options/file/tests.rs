//! The preferences on a real disk.

use super::*;
use crate::game::{Choice, Seat, Slot, Speed};
use crate::life::{PerPlayer, Player, Shape, Size};
use crate::platform::native;
use crate::ui::options::Control;
use std::fs;

const VERSION_1: &str = include_str!("../../../../tests/samples/preferences-v1.toml");
const VERSION_2: &str = include_str!("../../../../tests/samples/preferences-v2.toml");
const VERSION_3: &str = include_str!("../../../../tests/samples/preferences-v3.toml");
const VERSION_4: &str = include_str!("../../../../tests/samples/preferences-v4.toml");
const VERSION_5: &str = include_str!("../../../../tests/samples/preferences-v5.toml");

fn open(bytes: impl AsRef<[u8]>) -> (tempfile::TempDir, PreferencesFile, Option<String>) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("preferences.toml"), bytes).unwrap();
    let (file, notice) = PreferencesFile::open(&native::platform(), Some(folder.path()));
    (folder, file, notice)
}

#[test]
fn a_byte_of_another_encoding_does_not_break_the_file() {
    for (text, name) in [
        (VERSION_1.into(), "Caf\u{fffd}"),
        (VERSION_1.replace(" = ", "\u{a0}= "), "Caf"),
    ] {
        let (_folder, file, notice) = open(text.chars().map(|c| c as u8).collect::<Vec<_>>());
        let settings = file.preferences().settings();
        assert_eq!((notice, settings.starting_cells), (None, 33));
        assert_eq!(settings.power_ups.list()[0].name.trim(), name);
    }
}

#[test]
fn the_frozen_version_1_opens_whole_in_any_usual_encoding() {
    let utf16: Vec<u8> = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    for bytes in [VERSION_1.into(), format!("\u{feff}{VERSION_1}").into(), utf16] {
        let (_folder, file, notice) = open(bytes);
        let (preferences, settings) = (file.preferences(), file.preferences().settings());
        assert_eq!(notice, None);
        assert_eq!(
            (settings.shape, settings.starting_cells, settings.limit, settings.speed),
            (Shape::plane(Size::new(80, 50)), 33, Some(400), Some(Speed::Unlimited))
        );
        assert_eq!(
            (settings.seats.blue, settings.power_ups.list()[0].to_string()),
            (Seat::Hard, "Café=B36/S23:4:9".into())
        );
        assert!(
            preferences.red.coach
                && preferences.display.shapes
                && preferences.display.reduce_flashing
                && preferences.display.live_chart
        );
        assert_eq!(
            Slot::ALL.map(|slot| preferences.keys.label(Player::Red, slot)),
            ["Q", "S", "N1"]
        );
    }
}

#[test]
fn the_frozen_version_4_opens_whole() {
    let mut expected = parse(VERSION_3).unwrap();
    expected.network.name = "Zoë".into();
    expected.network.relay = "https://relay.example.org".into();
    expected.network.muted = true;
    assert_eq!(parse(VERSION_4).ok(), Some(expected));
}

#[test]
fn the_frozen_version_5_opens_whole() {
    let mut expected = with_red_key(parse(VERSION_4).unwrap(), Control::Drop, "KeyZ");
    expected.rules.reinforcements = true;
    expected.red.name = "Ann".into();
    expected.coach.blue_of_two = true;
    assert_eq!(parse(VERSION_5).ok(), Some(expected));
}

#[test]
fn a_coach_against_the_computer_is_no_handicap_against_a_friend() {
    let people = PerPlayer::both(Seat::Human);
    let only_red = PerPlayer { red: true, blue: false };
    let against_hard = parse(VERSION_4).unwrap();
    assert_eq!(against_hard.coached(against_hard.settings().seats), only_red);
    assert_eq!(against_hard.coached(people), PerPlayer::both(false));
    assert_eq!(
        parse("version = 4\nred.coach = true").unwrap().coached(people),
        only_red
    );
}

#[test]
fn the_frozen_version_2_opens_whole() {
    let mut expected = parse(VERSION_1).unwrap();
    assert!(
        expected.display.close_ups && expected.sound.level().is_some(),
        "version 1 gets the defaults"
    );
    expected.coach.switched = true;
    expected.display.close_ups = false;
    expected.sound.volume = 35;
    expected.sound.muted = true;
    let (_folder, file, notice) = open(VERSION_2);
    assert_eq!((file.preferences(), notice), (&expected, None));
}

#[test]
fn the_frozen_version_3_opens_whole() {
    let mut expected = parse(VERSION_2).unwrap();
    assert!(!expected.rules.in_turns && expected.keys.label(Player::Red, Choice::Pass) == "R");
    // Its clock of 400 generations keeps its 67 choices, and gains the closing stretch.
    (expected.rules.in_turns, expected.rules.limit) = (true, Some(424));
    expected.links.site = "https://example.org/game/".into();
    // RED's key for dropping is the first that is free.
    let expected = with_red_key(expected, Control::Drop, "KeyT");
    let expected = with_red_key(expected, Choice::Pass, "KeyD");
    let (_folder, file, notice) = open(VERSION_3);
    assert_eq!((file.preferences(), notice), (&expected, None));
}

#[test]
fn what_is_saved_loads_again() {
    let (folder, mut file, _) = open("");
    let changed = parse(VERSION_3).unwrap();
    assert_eq!(file.save_if_changed(&changed), None);
    assert_eq!(reopened(&folder), changed);
}

#[test]
fn a_broken_file_is_kept_aside_and_its_line_is_named() {
    for (text, line) in [
        ("version = 1\n[field]\nwidth = = 3", 3),
        ("[field]\n\n\nwdith = 30", 4),
        ("\n[keys]\nred = [\"KeyI\", \"KeyW\", \"KeyE\"]", 2),
    ] {
        let (folder, file, notice) = open(text);
        assert!(
            notice.as_ref().unwrap().contains(&format!("line {line} ")),
            "{notice:?}"
        );
        assert_eq!(file.preferences(), &Preferences::default());
        assert_eq!(
            fs::read_to_string(folder.path().join("preferences-broken.toml")).unwrap(),
            text
        );
    }
}

#[test]
fn a_file_that_is_too_long_gets_a_notice() {
    assert!(open("#".repeat(2 << 20)).2.unwrap().contains("over 1 MiB"));
}

#[test]
fn a_newer_file_is_never_overwritten() {
    let (folder, mut file, notice) = open("version = 6\nnovelty = true");
    assert!(notice.unwrap().contains("newer"));
    file.save_if_changed(&parse(VERSION_1).unwrap());
    assert_eq!(
        fs::read_to_string(folder.path().join("preferences.toml")).unwrap(),
        "version = 6\nnovelty = true"
    );
}

fn reopened(folder: &tempfile::TempDir) -> Preferences {
    PreferencesFile::open(&native::platform(), Some(folder.path())).0.saved
}

fn with_red_key(mut preferences: Preferences, choice: impl Into<Control>, position: &str) -> Preferences {
    let key = crate::ui::KeyPress {
        position: position.into(),
        ..Default::default()
    };
    preferences.keys.rebind(Player::Red, choice, &key).unwrap();
    preferences
}

fn muted() -> Preferences {
    let mut preferences = Preferences::default();
    preferences.sound.muted = true;
    preferences
}

#[test]
fn two_windows_keep_each_others_changes() {
    let (folder, mut first, _) = open("");
    let (mut second, _) = PreferencesFile::open(&native::platform(), Some(folder.path()));
    let red_keys = || Slot::ALL.map(|slot| reopened(&folder).keys.label(Player::Red, slot));
    first.save_if_changed(&with_red_key(Preferences::default(), Slot::ALL[0], "KeyZ"));
    second.save_if_changed(&muted());
    assert_eq!(reopened(&folder), with_red_key(muted(), Slot::ALL[0], "KeyZ"));

    let rebound = with_red_key(muted(), Slot::ALL[1], "KeyX");
    second.save_if_changed(&rebound);
    assert_eq!(red_keys(), ["Z", "X", "E"]);
    second.save_if_changed(&with_red_key(rebound, Slot::ALL[2], "KeyZ"));
    assert_eq!(
        red_keys(),
        ["Q", "X", "Z"],
        "a key that both windows bound goes to the later"
    );
}

#[test]
fn a_stream_of_changes_is_saved_twice_a_second() {
    let (folder, mut file, _) = open("");
    let start = Moment::START;
    let mut preferences = Preferences::default();
    let mut volumes_in_file = Vec::new();
    for frame in 0..=60 {
        preferences.sound.volume = frame;
        file.save_if_due(&preferences, start + Duration::from_millis(20 * u64::from(frame)));
        volumes_in_file.push(reopened(&folder).sound.volume);
    }
    volumes_in_file.dedup();
    assert_eq!(volumes_in_file, [0, 25, 50]);
    file.save_if_due(&preferences, file.next_try(&preferences).unwrap());
    assert_eq!(
        (reopened(&folder).sound.volume, file.next_try(&preferences)),
        (60, None)
    );
}

#[test]
fn a_failed_save_is_told_once_and_tried_until_it_works() {
    let (folder, mut file, _) = open("");
    let path = folder.path().join("preferences.toml");
    fs::remove_file(&path).unwrap();
    fs::create_dir(&path).unwrap();
    let retry = |file: &mut PreferencesFile| file.save_if_due(&muted(), file.next_try(&muted()).unwrap());
    assert!(file.save_if_due(&muted(), Moment::START).is_some());
    assert_eq!(retry(&mut file), None);
    fs::remove_dir(&path).unwrap();
    assert_eq!(retry(&mut file), None);
    assert_eq!(reopened(&folder), muted());
}
