//! What a file or a paste becomes: a stamp, a field to play or to draw on, or a match to review or resume.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::backup::is_backup;
use super::input::{is_standard_input, open_pattern};
use super::link::{BadLink, Link};
use super::record_file::ReplayStore;
use super::seat_file::{self, BadSeat};
use super::shelf::{NamedStamp, name_of};
use super::sketch_file::{self, BadSketch};
use super::sketches::SketchFolder;
use crate::formats::pattern::{FieldChoice, Pattern, PatternError, UsualField};
use crate::formats::replay::{self, ReplayError};
use crate::game::sketch::{About, Sketch};
use crate::game::{MatchLog, PowerUps, Settings, Speed, Stamp, Start, Venue};
use crate::learn::PuzzleId;
use crate::life::{Edges, Generation, PerPlayer, Rule, Shape, Size, SparseGrid};
use crate::net::{SocketError, Sockets};
use crate::platform::storage::named;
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
    /// The generation at which a run pauses.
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

/// What an import has become.
pub enum Content {
    Stamp(Stamp),
    /// Cells in their colours, for the sandbox to put down.
    Cells(SparseGrid),
    Sketch(Box<SketchSource>),
    Match(Box<MatchSource>),
    Puzzle(PuzzleId),
    /// A match over the network, to be rejoined.
    Online(Box<NetSetup>),
    /// A ZIP, to be added to the player's files.
    Backup(PathBuf),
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
    /// Two colours under Life's rule make a match, and anything else opens in the sandbox.
    Any,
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
    /// Whether the limit was asked for outright, so that even a sandbox pauses there.
    pub limits_sandbox: bool,
}

/// What was to be imported, and why that failed.
#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("cannot read {}: {}", named(.0), .1)]
    File(PathBuf, Obstacle),
    #[error("cannot paste that: {0}")]
    Paste(Obstacle),
    #[error("cannot open that link: {0}")]
    Link(BadLink),
    #[error("cannot resume {}: {}", named(.0), .1)]
    Resume(PathBuf, Obstacle),
    #[error("cannot open {}: {}", named(.0), .1)]
    Sketch(PathBuf, BadSketch),
}

impl ImportError {
    /// Whether it would open with [`FieldChoice::cells_only`].
    pub fn opens_as_cells(&self) -> bool {
        let (Self::File(_, Obstacle::Pattern(error)) | Self::Paste(Obstacle::Pattern(error))) = self else {
            return false;
        };
        matches!(error, PatternError::Unsupported { opens_as_cells, .. } if *opens_as_cells)
    }
}

/// Why a file or a paste cannot be used.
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
        if is_backup(storage, path) {
            return Ok(Self::of(Content::Backup(path.into())));
        }
        if sketch_file::is_sketch(storage, path) {
            return Self::of_saved_sketch(path, sketch_file::read(storage, path));
        }
        let name = (!is_standard_input(path)).then(|| name_of(path));
        let read = async { Self::read(cancel.guard(open_pattern(storage, path)?), name, options).await };
        read.await.map_err(|obstacle| ImportError::File(path.into(), obstacle))
    }

    pub async fn from_text(text: &str, options: ImportOptions, cancel: &Cancel) -> Result<Self, ImportError> {
        match Link::find_in(text).map_err(ImportError::Link)? {
            Some(Link::Replay(log)) => Ok(Self::of_review(*log)),
            Some(Link::Puzzle(id)) => Ok(Self::of(Content::Puzzle(id))),
            None => Self::read(cancel.guard(text.as_bytes()), None, options)
                .await
                .map_err(ImportError::Paste),
        }
    }

    /// Reads one of the player's own stamps, whatever colours its file has, for a field that runs by this rule.
    pub async fn from_shelf(
        storage: &dyn Storage,
        path: &Path,
        field: Shape,
        rule: Rule,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        let read = async {
            let pattern = Pattern::read_in_slices(cancel.guard(open_pattern(storage, path)?)).await?;
            pattern.check_states()?;
            let notices = pattern.notices_under(rule);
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
        sockets: &Sockets,
        cancel: &Cancel,
    ) -> Result<Self, ImportError> {
        let resume = async {
            let (log, recorder) = replays.resume(path, cancel)?;
            if log.settings().shape.is_endless() {
                return Ok(Self::of_review(log));
            }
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
        let open = |path: PathBuf| Self::of_saved_sketch(&path, folder.load(&path));
        let blank = |notices| Self {
            notices,
            ..Self::of_sketch(SketchSource::of(Sketch::blank(Sketch::blank_shape(), power_ups)))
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

    /// Opens new work on an empty field, which has no edges unless the choice gives it some.
    pub fn blank_sandbox(
        choice: FieldChoice,
        power_ups: PowerUps,
        speed: Option<Speed>,
        pause_at: Option<Generation>,
    ) -> Self {
        let size = choice.size.unwrap_or(Sketch::blank_shape().size);
        let edges = choice.edges.or(choice.size.map(|_| Edges::Plane));
        let shape = edges.map_or(Shape::endless(size), |edges| Shape { size, edges });
        let rule = choice.rule.unwrap_or(Rule::LIFE);
        Self::of_sketch(SketchSource {
            speed,
            pause_at,
            ..SketchSource::of(Sketch::new(About::default(), SparseGrid::empty(shape), rule, power_ups))
        })
    }

    fn of_saved_sketch(path: &Path, read: Result<Sketch, BadSketch>) -> Result<Self, ImportError> {
        let mut source = SketchSource::of(read.map_err(|cause| ImportError::Sketch(path.into(), cause))?);
        source.path = Some(path.into());
        Ok(Self::of_sketch(source))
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
        pattern.check_states()?;
        let name = pattern.name().or(file_name).unwrap_or_else(|| "Pasted pattern".into());
        let is_listed = !pattern.has_both_colours() && (1..=MOST_LISTED_CELLS).contains(&pattern.population().total());
        let for_stamp_list = is_listed
            .then(|| pattern.clone().into_stamp().ok())
            .flatten()
            .map(|stamp| NamedStamp {
                name: name.clone(),
                stamp,
                rule: pattern.rule().unwrap_or(Rule::LIFE),
            });
        let (content, notices) = match options.purpose {
            PatternPurpose::Placing(field) if !pattern.has_both_colours() => {
                let notices = pattern.notices_under(Rule::LIFE);
                (Content::Stamp(stamp_for(field, pattern)?), notices)
            }
            PatternPurpose::Pasting(_) if pattern.population().total() == 0 => return Err(Obstacle::EmptyStamp),
            PatternPurpose::Pasting(rule) => {
                // Most pastes name no rule, and those need no word about the sandbox's.
                let is_life = pattern.rule() == Ok(Rule::LIFE);
                let notices = pattern.notices_under(if is_life { Rule::LIFE } else { rule });
                (Content::Cells(pattern.into_cells()?), notices)
            }
            _ => run_of(pattern, name, options)?,
        };
        Ok(Self {
            content,
            notices,
            for_stamp_list,
        })
    }
}

/// Gives a match or a sandbox of the pattern's own, with the notices about it.
fn run_of(pattern: Pattern, name: String, options: ImportOptions) -> Result<(Content, Vec<String>), PatternError> {
    let settings = options.settings;
    let mut about = pattern.about().clone();
    about.name.get_or_insert(name);
    let wants_sandbox = matches!(options.purpose, PatternPurpose::Sketch);
    let run = pattern.into_run(options.choice, wants_sandbox, UsualField::FAR_WALLS)?;
    let content = if run.is_sandbox {
        Content::Sketch(Box::new(SketchSource {
            pause_at: settings.limit.filter(|_| options.limits_sandbox),
            ..SketchSource::of(Sketch::new(about, run.field, run.rule, settings.power_ups))
        }))
    } else {
        let settings = Settings {
            shape: run.field.shape(),
            is_open_ended: false,
            limit: settings.limit.filter(|&limit| Settings::check_limit(limit).is_ok()),
            names: PerPlayer::from_fn(|player| {
                settings.names[player]
                    .clone()
                    .filter(|_| settings.seats[player].is_human())
            }),
            ..settings
        };
        Content::Match(Box::new(MatchSource::new(settings, Start::Field(Arc::new(run.field)))))
    };
    Ok((content, run.notices))
}

fn stamp_for(field: Shape, pattern: Pattern) -> Result<Stamp, Obstacle> {
    let stamp = pattern.into_stamp()?;
    if stamp.cost() == 0 {
        return Err(Obstacle::EmptyStamp);
    }
    if !field.is_endless() && stamp.size().width.max(stamp.size().height) > field.size.width.max(field.size.height) {
        return Err(Obstacle::LargeStamp {
            stamp: stamp.size(),
            field: field.size,
        });
    }
    Ok(stamp)
}
