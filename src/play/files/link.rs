//! Links to a replay or a puzzle. All that they hold is in the fragment, which no server sees.

use std::io::{Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use crate::formats::replay::{self, ReplayError, Writer};
use crate::game::MatchLog;
use crate::learn::{BadSeries, PuzzleId, Series};
use crate::net::Invite;
use crate::platform::text::excerpt;

const REPLAY_MARK: &str = "#replay=";
const PUZZLE_MARK: &str = "#puzzle=";
const VERSION: &str = "1";
/// The length of the longest link that is made. Mail and chat programs cut longer ones.
const LONGEST_MADE: usize = 8000;
const LONGEST_READ: usize = 64 << 10;
const MOST_UNPACKED_BYTES: u64 = 1 << 20;
/// How much of a paste is searched for a link.
const SEARCHED_BYTES: usize = 4 << 10;

/// The address at which the page is served.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Site(String);

#[derive(Debug, thiserror::Error)]
#[error("this replay is too long for a link, which holds 8,000 characters")]
pub struct TooLongForLink;

impl Site {
    /// Reads a web address without its query and fragment, or gives `None` for other text.
    pub fn new(address: &str) -> Option<Self> {
        let address = address.trim().split(['?', '#']).next()?;
        let rest = address.strip_prefix("https://").or(address.strip_prefix("http://"))?;
        let is_one_word = !rest.is_empty() && !rest.contains(|c: char| c.is_whitespace() || c.is_control());
        is_one_word.then(|| Self(address.into()))
    }

    pub fn link_to_puzzle(&self, PuzzleId { series, seed, grade }: PuzzleId) -> String {
        format!(
            "{}{PUZZLE_MARK}{VERSION}.{}-{seed}-{}",
            self.0,
            u8::from(series),
            u8::from(grade)
        )
    }

    pub fn link_to_game(&self, invite: &Invite) -> String {
        format!("{}{}", self.0, invite.fragment())
    }

    pub fn link_to_replay(&self, log: &MatchLog) -> Result<String, TooLongForLink> {
        // Writing past the end of the buffer fails, so a long replay is given up early.
        let mut text = vec![0; MOST_UNPACKED_BYTES as usize];
        let mut room = &mut text[..];
        Writer::write_all(log, &mut room).map_err(|_| TooLongForLink)?;
        let length = MOST_UNPACKED_BYTES as usize - room.len();
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = packer.write_all(&text[..length]).and_then(|()| packer.finish());
        let data = URL_SAFE_NO_PAD.encode(packed.expect("memory takes any write"));
        let link = format!("{}{REPLAY_MARK}{VERSION}.{data}", self.0);
        if link.len() > LONGEST_MADE {
            Err(TooLongForLink)
        } else {
            Ok(link)
        }
    }
}

/// What a link leads to.
#[derive(Debug)]
pub enum Link {
    Replay(Box<MatchLog>),
    Puzzle(PuzzleId),
}

#[derive(Debug, thiserror::Error)]
pub enum BadLink {
    #[error("the link is cut off or damaged")]
    Damaged,
    #[error("the link has format version {0}, from a newer Life for Two")]
    Newer(u32),
    #[error("the link is too long: the limit is 64 KiB, and 1 MiB unpacked")]
    TooLong,
    #[error("the link names no puzzle: \"{0}\"")]
    NoPuzzle(String),
    #[error(transparent)]
    Series(#[from] BadSeries),
    #[error("the link holds no replay: {0}")]
    NoReplay(#[from] ReplayError),
}

impl Link {
    /// Reads the link in a paste, which may have words around it. One in a pattern's comment does not count.
    pub fn find_in(text: &str) -> Result<Option<Self>, BadLink> {
        let start = &text[..text.floor_char_boundary(SEARCHED_BYTES)];
        let after = |mark: &str| {
            let at = start.find(mark)?;
            let line = start[..at].rsplit(['\n', '\r']).next()?;
            (!line.trim_start().starts_with(['#', '!'])).then(|| &text[at + mark.len()..])
        };
        match (after(REPLAY_MARK), after(PUZZLE_MARK)) {
            (Some(rest), _) => Ok(Some(Self::Replay(Box::new(read_replay(without_version(rest)?)?)))),
            (None, Some(rest)) => Ok(Some(Self::Puzzle(read_puzzle(without_version(rest)?)?))),
            (None, None) => Ok(None),
        }
    }
}

fn without_version(text: &str) -> Result<&str, BadLink> {
    if text.len() > LONGEST_READ {
        return Err(BadLink::TooLong);
    }
    match text.split_once('.').ok_or(BadLink::Damaged)? {
        (VERSION, rest) => Ok(rest),
        (version, _) => match version.parse() {
            Ok(newer @ 2..) => Err(BadLink::Newer(newer)),
            _ => Err(BadLink::Damaged),
        },
    }
}

fn read_puzzle(text: &str) -> Result<PuzzleId, BadLink> {
    let name = text
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .next()
        .unwrap_or_default();
    if let [series, seed, grade] = name.split('-').collect::<Vec<_>>()[..]
        && let (Ok(series), Ok(seed), Ok(Ok(grade))) =
            (series.parse(), seed.parse(), grade.parse::<u8>().map(TryInto::try_into))
    {
        let series = Series::playable(series)?;
        return Ok(PuzzleId { series, seed, grade });
    }
    Err(BadLink::NoPuzzle(excerpt(name)))
}

/// Unpacks a link's replay, which mail may have broken into lines. The data knows its own end and checksum, so what
/// follows does no harm.
fn read_replay(text: &str) -> Result<MatchLog, BadLink> {
    let mut data: Vec<u8> = text
        .bytes()
        .filter(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    data.resize(data.len().next_multiple_of(4), b'A');
    let packed = URL_SAFE_NO_PAD.decode(data).map_err(|_| BadLink::Damaged)?;
    let mut unpacked = Vec::new();
    let mut unpacker = ZlibDecoder::new(&packed[..]).take(MOST_UNPACKED_BYTES + 1);
    unpacker.read_to_end(&mut unpacked).map_err(|_| BadLink::Damaged)?;
    if unpacker.limit() == 0 {
        return Err(BadLink::TooLong);
    }
    Ok(replay::read(&unpacked[..])?)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::game::{Preset, Start};
    use crate::life::{Grid, Random, SparseGrid, Word};

    const SAMPLES: &str = include_str!("../../../tests/samples/links-v1.txt");

    fn sample_replay() -> MatchLog {
        replay::read(&include_bytes!("../../../tests/samples/replay-v3-turns.l42")[..]).unwrap()
    }

    fn site() -> Site {
        Site::new(" https://example.org/game/?seed=5#old").unwrap()
    }

    fn replay_in(text: &str) -> Result<MatchLog, BadLink> {
        match Link::find_in(text)? {
            Some(Link::Replay(log)) => Ok(*log),
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn the_frozen_links_open() {
        let (replay, puzzle) = SAMPLES.trim().split_once('\n').unwrap();
        assert!(replay_in(replay).unwrap() == sample_replay());
        let Ok(Some(Link::Puzzle(id))) = Link::find_in(&format!("Try this: {puzzle}.")) else {
            panic!("{puzzle}")
        };
        assert_eq!((u8::from(id.series), id.seed, id.grade.presses()), (2, 20_261_229, 3));
        let retired = Link::find_in("https://example.org/#puzzle=1.1-20261229-3").unwrap_err();
        assert!(retired.to_string().contains("series 1 are retired"), "{retired}");
        assert_eq!(site().link_to_puzzle(id), puzzle);
    }

    #[test]
    fn a_link_survives_mail_and_is_refused_wherever_it_is_cut() {
        let link = site().link_to_replay(&sample_replay()).unwrap();
        let lines: Vec<_> = link.as_bytes().chunks(70).map(String::from_utf8_lossy).collect();
        let mail = format!("Look:\r\n> <{}>\r\nSee you, Zoë", lines.join("\r\n> "));
        assert!(replay_in(&mail).unwrap() == sample_replay());
        // The last character may hold nothing but padding.
        for end in link.find('=').unwrap() + 1..link.len() - 2 {
            assert!(replay_in(&link[..end]).is_err(), "{end}");
        }
    }

    #[test]
    fn a_link_has_limits_and_is_not_looked_for_in_a_comment() {
        let refusal = |text: &str| Link::find_in(text).unwrap_err().to_string();
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        packer.write_all(&vec![b'x'; 20 << 20]).unwrap();
        let bomb = URL_SAFE_NO_PAD.encode(packer.finish().unwrap());
        assert!(refusal(&format!("#replay=1.{bomb}")).contains("too long"));
        assert!(refusal(&format!("#replay=1.{}", "A".repeat(70_000))).contains("too long"));
        assert!(refusal("#replay=2.AAAA").contains("newer"));
        assert!(refusal("#puzzle=1.2-5-4").contains("no puzzle"));
        assert!(matches!(
            Link::find_in("#C From https://example.org/#puzzle=1.2-5-1\n3o!"),
            Ok(None)
        ));
        assert_eq!(
            ["example.org", "javascript:alert(1)", "https://a b"].map(Site::new),
            [None, None, None]
        );
    }

    #[test]
    fn a_replay_that_starts_from_a_large_field_gets_no_link() {
        let settings = Preset::Large.settings();
        let (mut field, mut random) = (Grid::new(settings.shape), Random::new(1));
        field
            .words_mut()
            .fill_with(|| Word::mixed(random.lively_bits(), &mut random));
        let start = Start::Field(Arc::new(SparseGrid::from_grid(&field).unwrap()));
        assert!(site().link_to_replay(&MatchLog::new(settings, start)).is_err());
    }
}
