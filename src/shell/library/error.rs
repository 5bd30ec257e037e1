//! The library's one error.

use std::{fmt, io};

use crate::engine::EngineError;
use crate::engine::device::GpuError;
use crate::formats::pattern::PatternError;
use crate::formats::replay::ReplayError;
use crate::play::PlayError;

/// What sort of thing went wrong, for a caller that has to decide what to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A size, a position, a rule, a power-up or another argument cannot work.
    InvalidArgument,
    /// The power-up is cooling down, or its player has one active.
    NotReady,
    /// The match has ended, so it takes no more presses.
    MatchOver,
    /// The input is no pattern or replay, or it is damaged.
    BadData,
    /// The replay was written by a later release, in a format that this one does not know.
    NewerFormat,
    /// The reader or the writer failed.
    Io,
    /// The field is too large for the memory or for the graphics device.
    TooLarge,
    /// No graphics adapter was found that gives the right cells.
    NoGpu,
    /// The graphics device failed while it was in use.
    GpuLost,
    /// The pattern is for a family of rules or a topology that the game lacks.
    Unsupported,
}

/// Why a call failed. Its text names the cause for a person, and its [kind](Self::kind) is for a program.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    text: String,
}

impl Error {
    /// Tells what sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(super) fn new(kind: ErrorKind, cause: impl fmt::Display) -> Self {
        Self {
            kind,
            text: cause.to_string(),
        }
    }

    pub(super) fn invalid(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::InvalidArgument, cause)
    }

    pub(super) fn too_large(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(super) fn of_engine(error: EngineError) -> Self {
        match error {
            EngineError::Gpu(GpuError::NoAdapter(_)) => Self::new(ErrorKind::NoGpu, error),
            EngineError::Gpu(GpuError::Lost(_)) => Self::new(ErrorKind::GpuLost, error),
            _ => Self::too_large(error),
        }
    }

    pub(super) fn of_play(error: PlayError) -> Self {
        match error {
            PlayError::Engine(error) => Self::of_engine(error),
            PlayError::OutOfMemory(_) | PlayError::Stopped(_) => Self::too_large(error),
            _ => Self::new(ErrorKind::BadData, error),
        }
    }

    pub(super) fn of_pattern(error: PatternError) -> Self {
        match error {
            PatternError::Io(error) => error.into(),
            PatternError::OutOfMemory(_) | PatternError::TooLong => Self::too_large(error),
            PatternError::Unsupported { .. } => Self::new(ErrorKind::Unsupported, error),
            PatternError::DoesNotFit { .. } => Self::invalid(error),
            _ => Self::new(ErrorKind::BadData, error),
        }
    }

    pub(super) fn of_replay(error: ReplayError) -> Self {
        match error {
            ReplayError::Io(error) => error.into(),
            ReplayError::Newer(_) => Self::new(ErrorKind::NewerFormat, error),
            _ => Self::new(ErrorKind::BadData, error),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl std::error::Error for Error {}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::new(ErrorKind::Io, error)
    }
}
