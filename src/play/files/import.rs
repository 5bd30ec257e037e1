//! What a file or a paste becomes: a stamp, a field to play on, or a match to review or resume.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::Records;
use crate::formats::pattern::{FieldChoice, Pattern, PatternError};
use crate::formats::replay::{self, ReplayError, is_replay};
use crate::game::{MatchLog, Settings, Speed, Stamp, Start};
use crate::life::Shape;
use crate::play::{Cancel, Purpose, Recorder};

/// A match that is ready to be run.
pub struct MatchSource {
    pub log: MatchLog,
    pub purpose: Purpose,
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
        Self { log, purpose: Purpose::Play, recorder: None, speed: None }
    }
}

pub enum Content {
    Stamp(Stamp),
    Match(Box<MatchSource>),
}

/// A file or a paste, ready to use.
pub struct Imported {
    pub content: Content,
    pub notices: Vec<String>,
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
        let imported = if is_replay(path) {
            let log = File::open(path).map_err(ReplayError::Io).and_then(|file| replay::read(cancel.guard(file)));
            log.map(|log| Self::of_match(log, Purpose::Review, None)).map_err(|error| error.to_string())
        } else {
            Self::of_pattern(Pattern::source(path).and_then(|input| Pattern::read(cancel.guard(input))), options)
        };
        imported.map_err(|cause| format!("cannot read {}: {cause}", path.display()))
    }

    pub fn from_text(text: &str, options: ImportOptions, cancel: &Cancel) -> Result<Self, String> {
        let imported = Self::of_pattern(Pattern::read(cancel.guard(text.as_bytes())), options);
        imported.map_err(|cause| format!("cannot paste that: {cause}"))
    }

    pub fn to_resume(path: &Path, records: &Records, cancel: &Cancel) -> Result<Self, String> {
        match records.resume(path, cancel) {
            Ok((log, recorder)) => Ok(Self::of_match(log, Purpose::Play, Some(recorder))),
            Err(error) => Err(format!("cannot resume {}: {error}", path.display())),
        }
    }

    fn of_match(log: MatchLog, purpose: Purpose, recorder: Option<Recorder>) -> Self {
        Self {
            content: Content::Match(Box::new(MatchSource { log, purpose, recorder, speed: None })),
            notices: Vec::new(),
        }
    }

    fn of_pattern(pattern: Result<Pattern, PatternError>, options: ImportOptions) -> Result<Self, String> {
        let pattern = pattern.map_err(|error| error.to_string())?;
        let notices = pattern.notices().to_vec();
        let content = match options.placing_on.filter(|_| !pattern.has_both_colours()) {
            Some(field) => Content::Stamp(stamp_for(field, pattern)?),
            None => Content::Match(Box::new(match_on(pattern, options).map_err(|error| error.to_string())?)),
        };
        Ok(Self { content, notices })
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
