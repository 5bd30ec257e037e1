//! What a file or a paste becomes: a stamp, a field to play or to draw on, or a match to review or resume.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::input::{is_standard_input, open_pattern};
use super::link::{BadLink, Link};
use super::record_file::ReplayStore;
use super::seat_file::{self, BadSeat};
use super::shelf::{NamedStamp, name_of};
use super::sketches::SketchFolder;
use crate::formats::pattern::{FieldChoice, Pattern, PatternError};
use crate::formats::replay::{self, ReplayError};
use crate::game::sketch::{About, Sketch};
use crate::game::{MatchLog, PowerUps, Settings, Speed, Stamp, Start, Venue};
use crate::learn::PuzzleId;
use crate::life::{Generation, Rule, Shape, Size, SparseGrid};
use crate::net::{SocketError, Sockets};
use crate::platform::{Cancel, Storage};
use crate::play::online::{ForeignSeat, NetSetup};
use crate::play::runner::Recorder;

/// A match that is ready to be run.
pub struct MatchSource {
    pub log: MatchLog,
    /// Whether the log is opened to be looked through, rather than played on.
    pub is_review: bool,
    /// Its record, if it already has one.
    pub recorder: Option<Recorder>,
    /// A speed that takes the place of the log's own.
    pub speed: Option<Speed>,
}

impl MatchSource {
    pub fn new(settings: Settings, start: Start) -> Self {
        Self::of(MatchLog::new(settings, start))
    }

    pub fn of(log: MatchLog) -> Self {
        Self {
            log,
            is_review: false,
            recorder: None,
            speed: None,
        }
    }
}

/// Work for the sandbox, ready to be opened.
pub struct SketchSource {
    pub sketch: Sketch,
    /// Its file, if it has one already.
    pub path: Option<PathBuf>,
    pub speed: Option<Speed>,
    /// A run pauses at this generation.
    pub pause_at: Option<Generation>,
}

impl SketchSource {
    pub fn of(sketch: Sketch) -> Self {
        Self {
            sketch,
            path: None,
            speed: None,
            pause_at: None,
        }
    }
}

pub enum Content {
    Stamp(Stamp),
    /// Cells in their colours, for the sandbox to put down.
    Cells(SparseGrid),
    Sketch(Box<SketchSource>),
    Match(Box<MatchSource>),
    Puzzle(PuzzleId),
    /// A match over the network, to be rejoined.
    Online(Box<NetSetup>),
}

/// A file or a paste, ready to use.
pub struct Imported {
    pub content: Content,
    pub notices: Vec<String>,
    pub for_stamp_list: Option<NamedStamp>,
}

/// What a pattern is wanted for.
#[derive(Clone, Copy)]
pub enum PatternPurpose {
    /// Two colours make a match, and one opens in the sandbox.
    Any,
    /// Even one colour runs as a match does, with a record.
    Recording,
    /// One colour makes a stamp for the placement on this field.
    Placing(Shape),
    /// It opens in the sandbox, whatever its colours.
    Sketch,
    /// It goes into the work that the sandbox has open, which runs by this rule.
    Pasting(Rule),
}

/// How a pattern is to be taken.
#[derive(Clone)]
pub struct ImportOptions {
    /// The settings for a pattern that becomes a field of its own. Their shape is not used.
    pub settings: Settings,
    pub choice: FieldChoice,
    pub purpose: PatternPurpose,
    /// The limit was asked for outright, so even a sandbox has it.
    pub limits_sandbox: bool,
}

/// What was to be imported, and why that failed.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot read {}: {}", .0.display(), .1)]
    File(PathBuf, Obstacle),
    #[error("cannot paste that: {0}")]
    Paste(Obstacle),
    #[error("cannot resume {}: {}", .0.display(), .1)]
    Resume(PathBuf, Obstacle),
    #[error("cannot open {}: {}", .0.display(), .1)]
    Sketch(PathBuf, String),
}

#[derive(Debug, thiserror::Error)]
pub enum Obstacle {
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error(transparent)]
    BadSeat(#[from] BadSeat),
    #[error(transparent)]
    ForeignSeat(#[from] ForeignSeat),
    #[error(transparent)]
    Socket(#[from] SocketError),
    #[error("it was a match over the network, and there is no seat in it to go back to. It can be reviewed")]
    NoSeat,
    #[error(transparent)]
    Link(#[from] BadLink),
    #[error("the pattern has no live cell")]
    EmptyStamp,
    #[error("the pattern is {stamp}, and the field only {field}")]
    LargeStamp { stamp: Size, field: Size },
}

impl Imported {
    pub async fn from_file(
        storage: &dyn Storage,
        path: &Path,
        options: ImportOptions,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        let name = (!is_standard_input(path)).then(|| name_of(path));
        let read = async { Self::read(cancel.guard(open_pattern(storage, path)?), name, options).await };
        read.await.map_err(|obstacle| ImportError::File(path.into(), obstacle))
    }

    pub async fn from_text(text: &str, options: ImportOptions, cancel: &Cancel) -> Result<Self, ImportError> {
        match Link::find_in(text).map_err(|error| ImportError::Paste(error.into()))? {
            Some(Link::Replay(log)) => Ok(Self::of_review(*log)),
            Some(Link::Puzzle(id)) => Ok(Self::of(Content::Puzzle(id))),
            None => Self::read(cancel.guard(text.as_bytes()), None, options)
                .await
                .map_err(ImportError::Paste),
        }
    }

    /// Reads one of the player's own stamps, whatever colours its file has.
    pub async fn from_shelf(
        storage: &dyn Storage,
        path: &Path,
        field: Shape,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        let read = async {
            let pattern = Pattern::read_in_slices(cancel.guard(open_pattern(storage, path)?)).await?;
            let notices = pattern.notices();
            Ok(Self {
                notices,
                ..Self::of(Content::Stamp(stamp_for(field, pattern)?))
            })
        };
        read.await.map_err(|obstacle| ImportError::File(path.into(), obstacle))
    }

    async fn read(input: impl Read, file_name: Option<String>, options: ImportOptions) -> Result<Self, Obstacle> {
        let (is_replay, input) = replay::recognise(input).map_err(ReplayError::from)?;
        if is_replay {
            return Ok(Self::of_review(replay::read(input)?));
        }
        Self::of_pattern(Pattern::read_in_slices(input).await?, file_name, options)
    }

    pub async fn to_resume(
        path: &Path,
        replays: &ReplayStore,
        sockets: &dyn Sockets,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        let resume = async {
            let (log, recorder) = replays.resume(path, cancel)?;
            let Some(seat) = seat_file::read(replays.platform.storage(), path)? else {
                if log.venue() != Venue::Here {
                    return Err(Obstacle::NoSeat);
                }
                return Ok(Self::of_match(MatchSource {
                    recorder: Some(recorder),
                    ..MatchSource::of(log)
                }));
            };
            let setup = NetSetup::resume(seat, log, recorder)?.connect(sockets).await?;
            Ok(Self::of(Content::Online(Box::new(setup))))
        };
        resume
            .await
            .map_err(|obstacle| ImportError::Resume(path.into(), obstacle))
    }

    /// Opens saved work. With no path that is the latest, or a blank field where there is none that opens.
    pub fn from_sketches(
        folder: &SketchFolder,
        path: Option<PathBuf>,
        power_ups: PowerUps,
    ) -> Result<Self, ImportError> {
        let open = |path: PathBuf| match folder.load(&path) {
            Ok(sketch) => Ok(Self::of_sketch(SketchSource {
                path: Some(path),
                ..SketchSource::of(sketch)
            })),
            Err(cause) => Err(ImportError::Sketch(path, cause)),
        };
        let blank = |notices| Self {
            notices,
            ..Self::of_sketch(SketchSource::of(Sketch::blank(power_ups)))
        };
        if let Some(path) = path {
            return open(path);
        }
        Ok(match folder.list().into_iter().next().map(|latest| open(latest.path)) {
            Some(Ok(imported)) => imported,
            Some(Err(error)) => blank(vec![format!("{error}. It is left as it is")]),
            None => blank(Vec::new()),
        })
    }

    fn of_sketch(source: SketchSource) -> Self {
        Self::of(Content::Sketch(Box::new(source)))
    }

    pub fn of(content: Content) -> Self {
        Self {
            content,
            notices: Vec::new(),
            for_stamp_list: None,
        }
    }

    fn of_review(log: MatchLog) -> Self {
        Self::of_match(MatchSource {
            is_review: true,
            ..MatchSource::of(log)
        })
    }

    fn of_match(source: MatchSource) -> Self {
        Self::of(Content::Match(Box::new(source)))
    }

    fn of_pattern(pattern: Pattern, file_name: Option<String>, options: ImportOptions) -> Result<Self, Obstacle> {
        const MOST_LISTED_CELLS: u64 = 1_000_000;
        let name = pattern
            .name()
            .map(str::to_owned)
            .or(file_name)
            .unwrap_or_else(|| "Pasted pattern".into());
        let is_listed = !pattern.has_both_colours() && (1..=MOST_LISTED_CELLS).contains(&pattern.population().total());
        let for_stamp_list = is_listed
            .then(|| pattern.clone().into_stamp().ok())
            .flatten()
            .map(|stamp| NamedStamp {
                name: name.clone(),
                stamp,
            });
        let has_one_colour = !pattern.has_both_colours();
        let purpose = match options.purpose {
            PatternPurpose::Any if has_one_colour && !options.settings.sandbox => PatternPurpose::Sketch,
            purpose => purpose,
        };
        let notices = pattern.notices_under(match purpose {
            PatternPurpose::Sketch => pattern.base_rule(),
            PatternPurpose::Pasting(rule) if pattern.base_rule() != Rule::LIFE => rule,
            _ => Rule::LIFE,
        });
        let content = match purpose {
            PatternPurpose::Placing(field) if has_one_colour => Content::Stamp(stamp_for(field, pattern)?),
            PatternPurpose::Sketch => Content::Sketch(Box::new(sketch_of(pattern, name, options)?)),
            PatternPurpose::Pasting(_) if pattern.population().total() == 0 => return Err(Obstacle::EmptyStamp),
            PatternPurpose::Pasting(_) => Content::Cells(pattern.into_cells()?),
            _ => Content::Match(Box::new(match_on(pattern, options)?)),
        };
        Ok(Self {
            content,
            notices,
            for_stamp_list,
        })
    }
}

fn sketch_of(pattern: Pattern, name: String, options: ImportOptions) -> Result<SketchSource, PatternError> {
    let (about, rule) = (
        About {
            name: Some(name),
            comments: pattern.comments().to_vec(),
        },
        pattern.base_rule(),
    );
    let sketch = Sketch::new(
        about,
        pattern.into_roomy_field(options.choice)?,
        rule,
        options.settings.power_ups,
    );
    Ok(SketchSource {
        pause_at: options.settings.limit.filter(|_| options.limits_sandbox),
        ..SketchSource::of(sketch)
    })
}

fn stamp_for(field: Shape, pattern: Pattern) -> Result<Stamp, Obstacle> {
    let stamp = pattern.into_stamp()?;
    if stamp.cost() == 0 {
        return Err(Obstacle::EmptyStamp);
    }
    if stamp.size().width.max(stamp.size().height) > field.size.width.max(field.size.height) {
        return Err(Obstacle::LargeStamp {
            stamp: stamp.size(),
            field: field.size,
        });
    }
    Ok(stamp)
}

/// Two colours make a contest, and one a sandbox.
fn match_on(
    pattern: Pattern,
    ImportOptions {
        settings,
        choice,
        limits_sandbox,
        ..
    }: ImportOptions,
) -> Result<MatchSource, PatternError> {
    let is_contest = pattern.has_both_colours();
    let field = pattern.into_field(choice)?;
    let seats = if is_contest { settings.seats } else { Default::default() };
    let sandbox = settings.sandbox || !is_contest;
    // Turns need a rival.
    let in_turns = settings.in_turns && is_contest;
    let settings = settings.with_turns(in_turns);
    let limit = settings
        .limit
        .filter(|&limit| (limits_sandbox || !sandbox) && Settings::check_limit(limit).is_ok());
    let settings = Settings {
        shape: field.shape(),
        sandbox,
        limit,
        seats,
        ..settings
    };
    Ok(MatchSource::new(settings, Start::Field(Arc::new(field))))
}
