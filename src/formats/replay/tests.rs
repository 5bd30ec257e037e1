//! The replay format, on the frozen sample of each version.

use std::io::{Cursor, Read, Seek, SeekFrom};

use super::*;
use crate::formats::written;
use crate::game::{Entry, MatchLog, Outcome, Preset, Reason, Start, Venue};
use crate::life::{Player, SparseGrid};

const VERSION_1: &[u8] = include_bytes!("../../../tests/samples/replay-v1.l42");
const VERSION_1_FROM_FILE: &[u8] = include_bytes!("../../../tests/samples/replay-v1-from-file.l42");

fn rewritten(log: &MatchLog) -> String {
    written(|out| Writer::write_all(log, out))
}

#[test]
fn a_file_cut_at_any_byte_gives_its_whole_entries_or_is_refused() {
    for sample in [VERSION_1, VERSION_1_FROM_FILE] {
        let mut opened = 0;
        for cut in 0..=sample.len() {
            // An entry that lacks only its line end is whole.
            let whole = sample[..sample.len().min(cut + 1)]
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1);
            match (read(&sample[..cut]), read(&sample[..whole])) {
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
    // The version has no seal, since each only adds to the one before.
    let version_at = "life-for-two replay ".len();
    for at in (0..VERSION_1.len() - 1).filter(|&at| at != version_at) {
        let mut bytes = VERSION_1.to_vec();
        bytes[at] ^= 2;
        assert!(read(&bytes[..]).is_err(), "byte {at}");
    }
}

#[test]
fn a_missing_line_is_damage() {
    let mut lines: Vec<_> = VERSION_1.split_inclusive(|&byte| byte == b'\n').collect();
    lines.remove(8);
    assert!(matches!(read(&lines.concat()[..]), Err(ReplayError::Damaged(9, _))));
}

#[test]
fn windows_line_ends_and_a_byte_order_mark_change_nothing() {
    let text = format!(
        "\u{feff}{}",
        std::str::from_utf8(VERSION_1).unwrap().replace('\n', "\r\n")
    );
    assert_eq!(
        rewritten(&read(text.as_bytes()).unwrap()),
        rewritten(&read(VERSION_1).unwrap())
    );
}

#[test]
fn a_newer_version_and_another_kind_of_file_are_named() {
    assert!(matches!(
        read(&b"life-for-two replay 7\nanything\n"[..]),
        Err(ReplayError::Newer(7))
    ));
    assert!(matches!(read(&b"x = 3, y = 3\n3o!"[..]), Err(ReplayError::NotAReplay)));
}

#[test]
fn what_is_read_is_written_back_unchanged() {
    let mut marked = Cursor::new(VERSION_1_FROM_FILE.to_vec());
    mark_as_current(&mut marked).unwrap();
    assert_eq!(
        rewritten(&read(VERSION_1_FROM_FILE).unwrap()).as_bytes(),
        marked.into_inner()
    );
}

/// Counts what is read through it.
struct Counted<'a>(Cursor<&'a [u8]>, usize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(buffer).inspect(|length| self.1 += length)
    }
}

impl Seek for Counted<'_> {
    fn seek(&mut self, to: SeekFrom) -> std::io::Result<u64> {
        self.0.seek(to)
    }
}

#[test]
fn a_summary_agrees_with_the_whole_file_wherever_that_is_cut() {
    for cut in 0..=VERSION_1.len() {
        let Ok(log) = read(&VERSION_1[..cut]) else { continue };
        let summary = MatchSummary::read(Cursor::new(&VERSION_1[..cut])).unwrap();
        assert_eq!(summary.reached, log.has_begun().then(|| log.reached()), "cut at {cut}");
        assert_eq!(
            summary.outcome,
            log.end().map(|_| Outcome::Win(Player::Blue)),
            "cut at {cut}"
        );
    }
}

#[test]
fn a_summary_reads_only_the_two_ends_of_a_long_file() {
    let check = |log: &MatchLog, least_bytes: usize| {
        let text = rewritten(log);
        let mut file = Counted(Cursor::new(text.as_bytes()), 0);
        let summary = MatchSummary::read(&mut file).unwrap();
        let (read, length) = (file.1, text.len());
        assert!(length > least_bytes && read < 17_000, "read {read} of {length} bytes");
        assert_eq!(summary.reached, Some(log.reached()));
        assert_eq!(summary.outcome.is_some(), log.end().is_some());
    };
    let settings = Preset::Large.settings();
    let soup = SparseGrid::from_grid(&crate::engine::tests::soup(settings.shape, 1)).unwrap();
    let mut long_start = MatchLog::new(settings.clone(), Start::Field(soup.into()));
    for entry in read(VERSION_1_FROM_FILE).unwrap().entries() {
        long_start.apply(entry).unwrap();
        check(&long_start, 100_000);
    }
    let mut many_entries = MatchLog::new(settings, Start::Placement);
    for generation in 0..=1501 {
        let entry = entries::read_entry(many_entries.settings(), &format!("at {generation} 5000 5000"));
        many_entries.apply(entry.unwrap()).unwrap();
    }
    check(&many_entries, 34_000);
}

#[test]
fn a_replay_opens_whole_however_it_was_sent_and_any_change_is_still_caught() {
    fn each_line(text: &str, start: &str) -> String {
        text.lines().map(|line| format!("{start}{line}\n")).collect()
    }
    let ways: [fn(&str) -> String; 8] = [
        |text| format!("\n{}", text.replace('\n', "\r")),
        |text| text.replace('\n', "\u{2028}"),
        |text| text.replace('\n', "\r\r\n").replace(' ', "\u{a0}"),
        |text| each_line(text, "    "),
        |text| {
            format!(
                "On Friday, Ada wrote:\n{}>\n> Ada\n\nWell played!",
                each_line(text, "> > ")
            )
        },
        |text| format!("Here is the life-for-two replay I meant:\n```text\n{text}```\n"),
        |text| format!("```{}```", text.trim_end()),
        |text| format!("{text}\n-- \nat your service, ~Ada\n"),
    ];
    let original = std::str::from_utf8(VERSION_1).unwrap();
    for send in ways {
        let sent = send(original);
        assert!(recognise(sent.as_bytes()).unwrap().0, "{sent}");
        let (log, writer) = read_to_append(sent.as_bytes()).unwrap_or_else(|error| panic!("{error} in {sent}"));
        assert_eq!(rewritten(&log), rewritten(&read(VERSION_1).unwrap()));
        assert!(writer.is_none(), "such a file is never added to");
        for (from, to) in [
            ("press 16", "press 17"),
            (" ~4d9cb201", ""),
            ("at 1 39 48 ~b7d1a882", "[snip]"),
        ] {
            assert!(
                matches!(
                    read(send(&original.replace(from, to)).as_bytes()),
                    Err(ReplayError::Damaged(..))
                ),
                "{to} in {sent}"
            );
        }
    }
}

#[test]
fn a_network_match_is_marked_and_goes_on_after_a_claim() {
    let sample = include_str!("../../../tests/samples/replay-v4-network.l42");
    let summary_of = |text: &str| MatchSummary::read(Cursor::new(text)).unwrap();
    let (claimed, _) = sample.split_once("reopen").unwrap();
    assert!(summary_of(claimed).is_unconfirmed && read(claimed.as_bytes()).unwrap().is_abandoned());

    let mut log = read(sample.as_bytes()).unwrap();
    assert_eq!((log.venue(), log.end()), (Venue::Network, Some(Reason::Limit)));
    assert!(!summary_of(sample).is_unconfirmed && summary_of(sample).venue == Venue::Network);
    assert!(rewritten(&log).starts_with("life-for-two replay 6\n"));
    assert_eq!(log.until(3).venue(), Venue::Here);
    assert!(log.apply(Entry::Reopen).is_err());
}

#[test]
fn only_a_sandbox_that_starts_from_a_field_may_have_no_edges() {
    let read_header = |lines: &[&str]| {
        let mut header = entries::ReplayHeader::default();
        header.read("power-up Gnarl=B1/S1:2:20")?;
        lines.iter().try_fold(None, |_, line| header.read(line))
    };
    let field = "field 64x64 endless -32 5";
    let log = read_header(&[field, "sandbox", "start 3A!"]).unwrap().unwrap();
    assert!(rewritten(&log).contains(field));
    assert!(read_header(&[field, "start 3A!"]).is_err());
    assert!(read_header(&[field, "sandbox", "cells 20"]).is_err());
    assert!(read_header(&["field 64x64 endless 9223372036854775807 0"]).is_err());
}
