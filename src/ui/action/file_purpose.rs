//! Why a file is wanted.

use std::path::PathBuf;

use crate::formats::replay;
use crate::game::MatchLog;
use crate::platform::Storage;
use crate::play::files::FieldFormat;

/// What is to be done with a file that the player chooses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FilePurpose {
    Open,
    Resume,
    SaveField(FieldFormat),
    /// Saves the match on show.
    SaveReplay,
    /// Saves a picture of the field, with the score and the time.
    SavePicture,
    SaveAnimation,
    /// Saves a copy of this replay.
    SaveCopy(PathBuf),
    /// Saves a match that was left before its own file could be written.
    SaveEarlierMatch(Box<MatchLog>),
}

/// A kind of file that the game writes.
pub struct FileKind {
    #[cfg_attr(
        target_family = "wasm",
        expect(dead_code, reason = "a browser names no kinds of file")
    )]
    pub name: &'static str,
    pub stem: &'static str,
    pub extension: &'static str,
}

impl FileKind {
    pub fn suggested_name(&self) -> String {
        format!("{}.{}", self.stem, self.extension)
    }

    /// Adds the extension to a bare name. A path that names a folder, a device or an existing file is meant as it is.
    pub fn complete(&self, storage: &dyn Storage, path: PathBuf) -> PathBuf {
        let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if path.extension().is_some() || names_folder || storage.exists(&path) {
            return path;
        }
        path.with_extension(self.extension)
    }
}

impl FilePurpose {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Open | Self::Resume => "Open a pattern, a replay or a backup",
            Self::SaveField(FieldFormat::Rle) => "Save as RLE",
            Self::SaveField(FieldFormat::Png) => "Save as PNG",
            Self::SaveReplay | Self::SaveCopy(_) | Self::SaveEarlierMatch(_) => "Save the replay",
            Self::SavePicture => "Save a picture",
            Self::SaveAnimation => "Save an animation",
        }
    }

    /// Gives the kind of file that is written, or `None` if one is opened.
    pub fn writes(&self) -> Option<FileKind> {
        let (name, stem, extension) = match self {
            Self::Open | Self::Resume => return None,
            Self::SaveField(FieldFormat::Rle) => ("Life pattern", "field", "rle"),
            Self::SaveField(FieldFormat::Png) => ("Picture", "field", "png"),
            Self::SavePicture => ("Picture", "match", "png"),
            Self::SaveAnimation => ("Animation", "match", "gif"),
            Self::SaveReplay | Self::SaveCopy(_) | Self::SaveEarlierMatch(_) => {
                ("Life for Two replay", "match", replay::EXTENSION)
            }
        };
        Some(FileKind { name, stem, extension })
    }
}
