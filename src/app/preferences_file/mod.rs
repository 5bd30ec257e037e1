//! Loading and saving preferences.toml.

#[cfg(test)]
mod tests;

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::formats::{decode, write_whole};
use crate::play::files::unused_path;
use crate::ui::Preferences;

/// Version 2 only adds keys, so version 1 opens as it is.
const VERSION: i64 = 2;
const MOST_BYTES: u64 = 1 << 20;

enum Unusable {
    /// The line, and what is wrong with it.
    Broken(usize, String),
    Newer(i64),
}

pub struct PreferencesFile {
    /// `None` if nothing may be written.
    path: Option<PathBuf>,
    saved: Preferences,
}

impl PreferencesFile {
    /// Whatever goes wrong gives the defaults and a notice, and never costs the user their file.
    pub fn open(folder: Option<&Path>) -> (Self, Option<String>) {
        let mut file =
            Self { path: folder.map(|folder| folder.join("preferences.toml")), saved: Preferences::default() };
        let Some(path) = file.path.clone() else { return (file, None) };
        let leave_alone =
            |cause: String| format!("{} {cause}, so it is left alone and changes will not be kept", path.display());
        if fs::metadata(&path).is_ok_and(|existing| existing.len() > MOST_BYTES) {
            return (Self { path: None, ..file }, Some(leave_alone("is over 1 MiB".into())));
        }
        let problem =
            match File::open(&path).and_then(|opened| decode(opened.take(MOST_BYTES))).map(|text| parse(&text)) {
                Ok(Ok(saved)) => return (Self { saved, ..file }, None),
                Err(error) if error.kind() == io::ErrorKind::NotFound => return (file, None),
                Err(error) => leave_alone(format!("cannot be read ({error})")),
                Ok(Err(Unusable::Newer(version))) => {
                    leave_alone(format!("has format version {version}, from a newer Life for Two"))
                }
                Ok(Err(Unusable::Broken(line, cause))) => {
                    let aside = unused_path(&path.with_file_name("preferences-broken.toml"));
                    if fs::rename(&path, &aside).is_ok() {
                        return (
                            file,
                            Some(format!(
                                "the preferences have a mistake on line {line} ({cause}), and were kept aside as {}",
                                aside.display()
                            )),
                        );
                    }
                    leave_alone(format!("has a mistake on line {line} ({cause})"))
                }
            };
        file.path = None;
        (file, Some(problem))
    }

    pub fn preferences(&self) -> &Preferences {
        &self.saved
    }

    /// Gives a notice if it cannot.
    pub fn save_if_changed(&mut self, preferences: &Preferences) -> Option<String> {
        if *preferences == self.saved {
            return None;
        }
        self.saved = preferences.clone();
        let path = self.path.as_ref()?;
        let text = toml::to_string(preferences).map_err(io::Error::other);
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and(text)
            .and_then(|text| write_whole(path, |out| write!(out, "version = {VERSION}\n\n{text}")));
        written.err().map(|error| format!("cannot save the preferences to {}: {error}", path.display()))
    }
}

fn parse(text: &str) -> Result<Preferences, Unusable> {
    // What editors and word processors put in the place of line ends, spaces and quotes.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let broken = |error: toml::de::Error| {
        let cause = error.message().chars().take(160).map(|c| if c.is_control() { ' ' } else { c }).collect();
        Unusable::Broken(line_at(error.span().map_or(0, |span| span.start)), cause)
    };
    let mut table = toml::de::DeTable::parse(&text).map_err(broken)?;
    if let Some(version) = table.get_mut().remove("version") {
        let line = line_at(version.span().start);
        match i64::deserialize(toml::de::ValueDeserializer::from(version)).map_err(broken)? {
            1..=VERSION => {}
            newer if newer > VERSION => return Err(Unusable::Newer(newer)),
            _ => return Err(Unusable::Broken(line, "there is no such version".into())),
        }
    }
    Preferences::deserialize(toml::de::Deserializer::from(table)).map_err(broken)
}
