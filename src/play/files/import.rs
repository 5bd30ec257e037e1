//! What a file or a paste becomes: a stamp, a field to play on, or a match to review or resume.

use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::shelf::name_of;
use super::{NamedStamp, ReplayStore, seat_file};
use crate::formats::pattern::{FieldChoice, Pattern, PatternError};
use crate::formats::replay;
use crate::game::{MatchLog, Settings, Speed, Stamp, Start};
use crate::life::Shape;
use crate::net::Sockets;
use crate::platform::Cancel;
use crate::play::Recorder;
use crate::play::online::NetSetup;

/// A match that is ready to be run.
pub struct MatchSource {
    pub log: MatchLog,
    /// Whether the log is opened to be looked through, rather than played on.
    pub is_review: bool,
    /// Its record, if it already has one.
    pub recorder: Option<Recorder>,
    /// In the place of its own.
    pub speed: Option<Speed>,
}

impl MatchSource {
    pub fn new(settings: Settings, start: Start) -> Self {
        Self::of(MatchLog::new(settings, start))
    }

    pub fn of(log: MatchLog) -> Self {
        Self { log, is_review: false, recorder: None, speed: None }
    }
}

pub enum Content {
    Stamp(Stamp),
    Match(Box<MatchSource>),
    /// A match over the network, to be rejoined.
    Online(Box<NetSetup>),
}

/// A file or a paste, ready to use.
pub struct Imported {
    pub content: Content,
    pub notices: Vec<String>,
    pub for_stamp_list: Option<NamedStamp>,
}

/// How a pattern is to be taken.
#[derive(Clone)]
pub struct ImportOptions {
    /// For a field of its own: all but the shape.
    pub settings: Settings,
    pub choice: FieldChoice,
    /// The field on which cells are being placed, where one colour makes a stamp.
    pub placing_on: Option<Shape>,
    /// The limit was asked for outright, so even a sandbox has it.
    pub limits_sandbox: bool,
}

impl Imported {
    pub fn from_file(path: &Path, options: ImportOptions, cancel: &Cancel) -> Result<Self, String> {
        let name = (path != Path::new("-")).then(|| name_of(path));
        let input = Pattern::source(path).map_err(|error| error.to_string());
        let imported = input.and_then(|input| Self::read(cancel.guard(input), name, options));
        imported.map_err(|cause| format!("cannot read {}: {cause}", path.display()))
    }

    pub fn from_text(text: &str, options: ImportOptions, cancel: &Cancel) -> Result<Self, String> {
        Self::read(cancel.guard(text.as_bytes()), None, options).map_err(|cause| format!("cannot paste that: {cause}"))
    }

    /// One of the player's own stamps, whatever colours its file has.
    pub fn from_shelf(path: &Path, field: Shape, cancel: &Cancel) -> Result<Self, String> {
        let pattern = Pattern::source(path).and_then(|input| Pattern::read(cancel.guard(input)));
        let imported = pattern.map_err(|error| error.to_string()).and_then(|pattern| {
            Ok(Self {
                notices: pattern.notices(),
                content: Content::Stamp(stamp_for(field, pattern)?),
                for_stamp_list: None,
            })
        });
        imported.map_err(|cause| format!("cannot read {}: {cause}", path.display()))
    }

    fn read(input: impl Read, file_name: Option<String>, options: ImportOptions) -> Result<Self, String> {
        let (is_replay, input) = replay::recognise(input).map_err(|error| error.to_string())?;
        if is_replay {
            return replay::read(input)
                .map(|log| Self::of_match(MatchSource { is_review: true, ..MatchSource::of(log) }))
                .map_err(|error| error.to_string());
        }
        Self::of_pattern(Pattern::read(input).map_err(|error| error.to_string())?, file_name, options)
    }

    pub fn to_resume(
        path: &Path,
        replays: &ReplayStore,
        sockets: &dyn Sockets,
        cancel: &Cancel,
    ) -> Result<Self, String> {
        let resume = || {
            let (log, recorder) = replays.resume(path, cancel).map_err(|error| error.to_string())?;
            let Some(seat) = seat_file::read(path)? else {
                return Ok(Self::of_match(MatchSource { recorder: Some(recorder), ..MatchSource::of(log) }));
            };
            let setup = NetSetup::resume(seat, log, recorder).map_err(|error| error.to_string())?;
            let setup = setup.connect(sockets).map_err(|error| error.to_string())?;
            Ok(Self { content: Content::Online(Box::new(setup)), notices: Vec::new(), for_stamp_list: None })
        };
        resume().map_err(|cause: String| format!("cannot resume {}: {cause}", path.display()))
    }

    fn of_match(source: MatchSource) -> Self {
        Self { content: Content::Match(Box::new(source)), notices: Vec::new(), for_stamp_list: None }
    }

    fn of_pattern(pattern: Pattern, file_name: Option<String>, options: ImportOptions) -> Result<Self, String> {
        const MOST_LISTED_CELLS: u64 = 1_000_000;
        let name = pattern.name().map(str::to_owned).or(file_name).unwrap_or_else(|| "Pasted pattern".into());
        let is_listed = !pattern.has_both_colours() && (1..=MOST_LISTED_CELLS).contains(&pattern.population().total());
        let for_stamp_list =
            is_listed.then(|| pattern.clone().into_stamp().ok()).flatten().map(|stamp| NamedStamp { name, stamp });
        let notices = pattern.notices();
        let content = match options.placing_on.filter(|_| !pattern.has_both_colours()) {
            Some(field) => Content::Stamp(stamp_for(field, pattern)?),
            None => Content::Match(Box::new(match_on(pattern, options).map_err(|error| error.to_string())?)),
        };
        Ok(Self { content, notices, for_stamp_list })
    }
}

fn stamp_for(field: Shape, pattern: Pattern) -> Result<Stamp, String> {
    let stamp = pattern.into_stamp().map_err(|error| error.to_string())?;
    if stamp.cost() == 0 {
        return Err("the pattern has no live cell".into());
    }
    if stamp.size().width.max(stamp.size().height) > field.size.width.max(field.size.height) {
        return Err(format!("the pattern is {}, and the field only {}", stamp.size(), field.size));
    }
    Ok(stamp)
}

/// Two colours make a contest, and one a sandbox.
fn match_on(
    pattern: Pattern,
    ImportOptions { settings, choice, limits_sandbox, .. }: ImportOptions,
) -> Result<MatchSource, PatternError> {
    let is_contest = pattern.has_both_colours();
    let field = pattern.into_field(choice)?;
    let seats = if is_contest { settings.seats } else { Default::default() };
    let sandbox = settings.sandbox || !is_contest;
    let limit = settings.limit.filter(|&limit| (limits_sandbox || !sandbox) && Settings::check_limit(limit).is_ok());
    let settings = Settings { shape: field.shape(), sandbox, limit, seats, ..settings };
    Ok(MatchSource::new(settings, Start::Field(Arc::new(field))))
}
