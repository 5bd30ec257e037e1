//! What the fuzz targets in `tests/fuzz` check. Each function takes any bytes, and panics if it finds a fault.
//!
//! What is accepted must be written and read again unchanged. What is refused must get a message that is fit to show.

use std::fmt::Display;
use std::io::Cursor;

use crate::formats::pattern::{FieldChoice, Pattern, UsualField};
use crate::formats::replay::{self, MatchSummary, Writer};
use crate::formats::{Label, write_pattern, written};
use crate::game::{MatchLog, Move, Placement, Preset, Settings, Start};
use crate::life::Rule;
use crate::net::{Greeting, Invite, Message};
use crate::play::files::{Link, Site};

/// Larger patterns and fields are only read, since checking them would slow the search.
const MOST_CELLS: u64 = 20_000;

/// Reads bytes as a peer sends them, and makes the move that they may hold.
pub fn message(input: &[u8]) {
    let Some(message) = accepted(Message::from_bytes(input)) else {
        return;
    };
    assert_eq!(Message::from_bytes(&message.to_bytes()).unwrap(), message);
    let settings = Preset::Classic.settings();
    match message {
        Message::Move(_, text) => check_moves(&settings, accepted(text.read(&settings)).as_slice()),
        Message::Greeting(Greeting::Terms(terms)) => check_log(&MatchLog::new(terms.settings, Start::Placement)),
        _ => {}
    }
}

/// Reads text as an invite.
pub fn invite(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    Invite::is_plainly_in(&text);
    for invite in accepted(Invite::readings(&text, None)).unwrap_or_default() {
        let link = site().link_to_game(&invite);
        assert!(Invite::readings(&link, None).unwrap().contains(&invite), "{link}");
    }
}

/// Reads text as a link to a replay or a puzzle.
pub fn link(input: &[u8]) {
    match accepted(Link::find_in(&String::from_utf8_lossy(input))).flatten() {
        Some(Link::Puzzle(id)) => {
            let again = Link::find_in(&site().link_to_puzzle(id));
            assert!(matches!(again, Ok(Some(Link::Puzzle(same))) if same == id));
        }
        Some(Link::Replay(log)) => {
            let again = site().link_to_replay(&log).map(|link| Link::find_in(&link));
            assert!(again.is_err() || matches!(again, Ok(Ok(Some(Link::Replay(same)))) if same == log));
        }
        None => {}
    }
}

/// Reads bytes as a replay, both as they are and with their seals put right, which chance would never do.
pub fn replay(input: &[u8]) {
    for bytes in [input, &resealed(input)] {
        accepted(MatchSummary::read(Cursor::new(bytes)));
        if let Some(log) = accepted(replay::read(bytes)) {
            check_log(&log);
        }
    }
}

/// Reads bytes as a pattern in any format, and puts it on its field.
pub fn pattern(input: &[u8]) {
    let Some(pattern) = accepted(Pattern::read(input)).filter(|read| read.population().total() <= MOST_CELLS) else {
        return;
    };
    let cells = pattern.clone().into_cells().unwrap();
    assert_eq!(cells.population(), pattern.population());
    let label = Label::new(pattern.rule().unwrap_or(Rule::LIFE), pattern.about());
    let text = written(|out| write_pattern(&cells, label, out));
    assert!(Pattern::read(text.as_bytes()).unwrap().into_cells().unwrap() == cells);
    if let Some(run) = accepted(pattern.into_run(FieldChoice::default(), false, UsualField::SMALL_TORUS)) {
        assert_eq!(run.field.population(), cells.population());
        run.notices.iter().for_each(assert_fit_to_show);
    }
}

fn site() -> Site {
    Site::new("https://example.org/").unwrap()
}

/// Gives what was read, or else checks the refusal's message.
fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    result.inspect_err(assert_fit_to_show).ok()
}

/// Foreign text must not make a message long, or move a terminal's cursor.
fn assert_fit_to_show(message: &impl Display) {
    let text = message.to_string();
    assert!(
        text.chars().count() < 500 && !text.contains(char::is_control),
        "{text:?}"
    );
}

fn resealed(input: &[u8]) -> Vec<u8> {
    let (text, mut writer, mut sealed) = (String::from_utf8_lossy(input), Writer::default(), Vec::new());
    for line in text.lines() {
        match line.rsplit_once(" ~") {
            Some((entry, _)) => writer.line(entry, &mut sealed).unwrap(),
            None => sealed.extend(line.bytes().chain(*b"\n")),
        }
    }
    sealed
}

fn check_log(log: &MatchLog) {
    let text = written(|out| Writer::write_all(log, out));
    assert!(replay::read(text.as_bytes()).unwrap() == *log);
    log.presses().schedule(log.reached()..log.reached() + 2);
    if *log.start() == Start::Placement {
        check_moves(log.settings(), log.moves());
    }
}

/// Makes moves until one is refused. They must cost what they put on the field, and undoing them must clear it.
fn check_moves(settings: &Settings, moves: &[Move]) {
    if settings.shape.size.area() > MOST_CELLS {
        return;
    }
    let mut placement = Placement::new(settings.shape, settings.starting_cells).unwrap();
    for action in moves.iter().take(16) {
        if accepted(placement.place(action.clone())).is_none() {
            break;
        }
        let cells = placement.grid().population().total() + placement.left().total();
        assert_eq!(cells, 2 * settings.starting_cells, "after {action:?}");
    }
    while placement.undo().unwrap().is_some() {}
    assert_eq!(placement.grid().population().total(), 0);
}

#[test]
fn the_checks_pass_on_the_samples() {
    let lines = |text: &'static str| text.lines().map(str::as_bytes);
    for line in include_str!("../../tests/samples/messages-v4.txt").lines() {
        let byte = |at: usize| u8::from_str_radix(&line[at..at + 2], 16).unwrap();
        message(&(0..line.find(' ').unwrap()).step_by(2).map(byte).collect::<Vec<_>>());
    }
    lines(include_str!("../../tests/samples/invite-v1.txt")).for_each(invite);
    lines(include_str!("../../tests/samples/links-v1.txt")).for_each(link);
    let tests = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    for (folder, check) in [("samples", replay as fn(&[u8])), ("patterns", pattern)] {
        let files = walkdir::WalkDir::new(tests.join(folder)).into_iter().flatten();
        let seeds = files.filter_map(|file| std::fs::read(file.path()).ok());
        seeds.filter(|seed| seed.len() <= 1024).for_each(|seed| check(&seed));
    }
}
