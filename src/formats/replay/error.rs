//! Why a replay is refused.

use std::io;

use crate::formats::pattern::BadCells;
use crate::game::{BadName, BadPowerUp, LogError, SettingError};
use crate::life::BadRule;

/// Why a file gives no match log.
#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("this is not a Life for Two replay")]
    NotAReplay,
    #[error("the replay has format version {0}, from a newer Life for Two: update the game to open it")]
    Newer(u64),
    #[error("the replay is cut off before its match begins")]
    CutOff,
    #[error("the replay is damaged at line {0}: {1}")]
    Damaged(u64, BadLine),
}

/// What is wrong with one line of a replay, or of other text that is spelled as a replay's lines are.
#[derive(Debug, thiserror::Error)]
pub enum BadLine {
    #[error("the version is not a number from 1 up")]
    Version,
    #[error("the line does not match its checksum")]
    Seal,
    #[error("the line is no entry, and too much follows for it to be a signature")]
    LongSignature,
    #[error("a value is missing")]
    MissingValue,
    #[error(transparent)]
    Name(#[from] BadName),
    #[error("\"{0}\" is not a possible value")]
    Value(String),
    #[error("a checksum is not hexadecimal")]
    Checksum,
    #[error("\"{0}\" is not a setting")]
    UnknownSetting(String),
    #[error("\"{0}\" does not belong here")]
    UnknownEntry(String),
    #[error("the ending is unknown")]
    UnknownEnding,
    #[error("a field is a torus, a plane or endless")]
    UnknownEdges,
    #[error("a match over the network is played or watched")]
    UnknownVenue,
    #[error("the field is missing")]
    NoField,
    #[cfg(program)]
    #[error("the Starting Cells are missing")]
    NoStartingCells,
    #[error("only a sandbox has a rule of its own")]
    RuleInMatch,
    #[cfg(program)]
    #[error("another base rule cannot be played over the network")]
    RuleOverNetwork,
    #[error("only a sandbox has no edges")]
    EndlessMatch,
    #[error("nothing is placed on a field with no edges")]
    EndlessPlacement,
    #[error("the field lies too far out on the plane")]
    TooFarOut,
    #[error("the stamp does not fit the field")]
    StampSize,
    #[error("a colony cannot have that size")]
    ColonySize,
    #[error("a sowing cannot have that size")]
    SowingSize,
    #[error(transparent)]
    Rule(#[from] BadRule),
    #[error(transparent)]
    PowerUp(#[from] BadPowerUp),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Cells(#[from] BadCells),
    #[error(transparent)]
    Log(#[from] LogError),
}
