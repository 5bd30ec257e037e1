//! The replay format, on the frozen sample of each version.

use super::*;

const VERSION_1: &[u8] = include_bytes!("../../../tests/samples/replay-v1.l42");
const VERSION_1_FROM_FILE: &[u8] = include_bytes!("../../../tests/samples/replay-v1-from-file.l42");

fn rewritten(replay: &Replay) -> String {
    let mut bytes = Vec::new();
    Writer::write_all(replay, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_file_cut_at_any_byte_gives_its_whole_entries_or_is_refused() {
    for sample in [VERSION_1, VERSION_1_FROM_FILE] {
        let mut opened = 0;
        for cut in 0..=sample.len() {
            // An entry that lacks only its line end is whole.
            let whole =
                sample[..sample.len().min(cut + 1)].iter().rposition(|&byte| byte == b'\n').map_or(0, |end| end + 1);
            match (Replay::read(&sample[..cut]), Replay::read(&sample[..whole])) {
                (Ok(cut_short), Ok(expected)) => {
                    assert_eq!(rewritten(&cut_short), rewritten(&expected), "cut at {cut}");
                    opened += 1;
                }
                (Err(ReplayError::CutOff), Err(ReplayError::CutOff)) => assert_eq!(opened, 0, "cut at {cut}"),
                (one, other) => panic!("cut at {cut}: {:?} against {:?}", one.err(), other.err()),
            }
        }
        assert!(opened > 50);
    }
}

#[test]
fn no_changed_byte_goes_unnoticed() {
    for at in 0..VERSION_1.len() - 1 {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 2;
        assert!(Replay::read(&bytes[..]).is_err(), "byte {at}");
    }
}

#[test]
fn a_missing_line_is_damage() {
    let text = std::str::from_utf8(VERSION_1).unwrap();
    let without_ninth: String =
        text.split_inclusive('\n').enumerate().filter(|&(index, _)| index != 8).map(|(_, line)| line).collect();
    assert!(matches!(Replay::read(without_ninth.as_bytes()), Err(ReplayError::Damaged(9, _))));
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    let text = format!("\u{feff}{}", std::str::from_utf8(VERSION_1).unwrap().replace('\n', "\r\n"));
    assert_eq!(rewritten(&Replay::read(text.as_bytes()).unwrap()), rewritten(&Replay::read(VERSION_1).unwrap()));
}

#[test]
fn a_newer_version_and_another_kind_of_file_are_named() {
    assert!(matches!(Replay::read(&b"life-for-two replay 2\nanything\n"[..]), Err(ReplayError::Newer(2))));
    assert!(matches!(Replay::read(&b"x = 3, y = 3\n3o!"[..]), Err(ReplayError::NotAReplay)));
}

#[test]
fn what_is_read_is_written_back_unchanged() {
    assert_eq!(rewritten(&Replay::read(VERSION_1_FROM_FILE).unwrap()).as_bytes(), VERSION_1_FROM_FILE);
}
