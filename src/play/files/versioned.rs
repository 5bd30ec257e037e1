//! Loading a small file that names its format's version, without ever costing the player that file.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::formats::decode;
use crate::platform::Storage;
use crate::platform::text::excerpt;

/// Why a file gave no value. Its text goes on from the file's name, or from "it".
#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("is over {}", if *.most_bytes < 1 << 30 { format!("{} MiB", .most_bytes >> 20) } else { format!("{} GiB", .most_bytes >> 30) })]
    TooLong { most_bytes: u64 },
    #[error("cannot be read ({0})")]
    Unreadable(io::Error),
    #[error("has format version {0}, from a newer Life for Two")]
    Newer(u64),
    #[error("is broken ({cause})")]
    Broken { line: Option<usize>, cause: String },
}

/// A small file that names its format's version, and the most bytes that it may have.
#[derive(Clone)]
pub struct VersionedFile {
    pub path: PathBuf,
    pub most_bytes: u64,
}

impl VersionedFile {
    /// Reads the file with `parse`, or gives `None` if there is no file yet.
    pub fn load<T>(
        &self,
        storage: &dyn Storage,
        parse: impl FnOnce(&str) -> Result<T, Unusable>,
    ) -> Result<Option<T>, Unusable> {
        let most_bytes = self.most_bytes;
        if storage.entry(&self.path).is_some_and(|file| file.length > most_bytes) {
            return Err(Unusable::TooLong { most_bytes });
        }
        match storage.open(&self.path).and_then(|file| decode(file.take(most_bytes))) {
            Ok(text) => parse(&text).map(Some),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Unusable::Unreadable(error)),
        }
    }

    /// Renames a broken file, so that a new one can take its place. Gives its new path.
    pub fn keep_aside(&self, storage: &dyn Storage) -> io::Result<PathBuf> {
        let mut name = self.path.file_stem().unwrap_or_default().to_owned();
        name.push("-broken");
        let name = Path::new(&name).with_extension(self.path.extension().unwrap_or_default());
        let aside = storage.unused_path(&self.path.with_file_name(name));
        storage.rename(&self.path, &aside)?;
        Ok(aside)
    }

    pub fn save(&self, storage: &dyn Storage, text: &str) -> io::Result<()> {
        storage.create_folder_of(&self.path)?;
        storage.write_whole(&self.path, &mut |out| out.write_all(text.as_bytes()))
    }
}

/// Reads a JSON object whose `version` is from 1 to `newest`.
pub fn parse_json<T: DeserializeOwned>(text: &str, newest: u64) -> Result<T, Unusable> {
    let broken = |error: serde_json::Error| Unusable::Broken {
        line: None,
        cause: excerpt(&error.to_string()),
    };
    let mut json: Value = serde_json::from_str(text).map_err(broken)?;
    match json.as_object_mut().and_then(|keys| keys.remove("version")?.as_u64()) {
        None | Some(0) => Err(Unusable::Broken {
            line: None,
            cause: "it has no version".into(),
        }),
        Some(version) if version > newest => Err(Unusable::Newer(version)),
        Some(_) => serde_json::from_value(json).map_err(broken),
    }
}

pub fn to_json(value: &impl serde::Serialize, version: u64) -> String {
    let mut json = serde_json::to_value(value).expect("the game's own types have text for keys");
    json["version"] = version.into();
    format!("{json}\n")
}
