//! Loading and saving preferences.toml.

mod merge;
#[cfg(test)]
mod tests;

use std::io;
use std::path::Path;
use std::time::Duration;

use serde::Deserialize;

use crate::game::Settings;
use crate::platform::storage::named;
use crate::platform::{Moment, Platform, Storage};
use crate::play::files::versioned::{Unusable, VersionedFile};
use crate::ui::options::preferences::Preferences;

/// The version of the format that is written. Each version adds keys, which the earlier ones go without.
const VERSION: i64 = 5;
const MOST_BYTES: u64 = 1 << 20;
/// The least time between two saves. A key that is held down on a slider changes the preferences many times a second.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);
const RETRY_INTERVAL: Duration = Duration::from_secs(2);

/// The file of the preferences, which several windows may share.
pub struct PreferencesFile {
    platform: Platform,
    /// The file, or `None` if nothing may be written.
    file: Option<VersionedFile>,
    /// This window's preferences, as they were when it last read or wrote the file.
    saved: Preferences,
    /// The earliest moment for the next save.
    next_try: Option<Moment>,
    has_failed: bool,
}

/// What reading the file gave.
enum FileContents {
    Preferences(Box<Preferences>),
    /// There is no file. If it was broken and has been renamed, the text tells the player so.
    Nothing(Option<String>),
    /// The file must not be written. The text tells the player why.
    LeftAlone(String),
}

impl PreferencesFile {
    /// Reads the file in a folder. Whatever goes wrong gives the defaults and a notice, and never costs the user their
    /// file.
    pub fn open(platform: &Platform, folder: Option<&Path>) -> (Self, Option<String>) {
        let file = folder.map(|folder| VersionedFile {
            path: folder.join("preferences.toml"),
            most_bytes: MOST_BYTES,
        });
        let (file, saved, notice) = match file.as_ref().map(|file| read(platform.storage(), file)) {
            Some(FileContents::Preferences(saved)) => (file, *saved, None),
            Some(FileContents::Nothing(notice)) => (file, Preferences::default(), notice),
            Some(FileContents::LeftAlone(notice)) => (None, Preferences::default(), Some(notice)),
            None => (None, Preferences::default(), None),
        };
        let opened = Self {
            platform: platform.clone(),
            file,
            saved,
            next_try: None,
            has_failed: false,
        };
        (opened, notice)
    }

    /// Gives the preferences of another file's text, with all that differs from the defaults in `own` on top.
    pub fn merged_with(text: &str, own: &Preferences) -> Result<Preferences, Unusable> {
        Ok(merge::apply_changes(&Preferences::default(), own, &parse(text)?))
    }

    pub fn preferences(&self) -> &Preferences {
        &self.saved
    }

    /// Has all changes since `earlier` saved again, because the storage has dropped them in favour of another window's.
    #[cfg(target_family = "wasm")]
    pub fn fall_back_to(&mut self, earlier: Preferences) {
        self.saved = earlier;
    }

    /// Gives the moment at which to call [`save_if_due`](Self::save_if_due) again, if a change is waiting.
    pub fn next_try(&self, preferences: &Preferences) -> Option<Moment> {
        self.next_try.filter(|_| self.is_behind(preferences))
    }

    fn is_behind(&self, preferences: &Preferences) -> bool {
        self.file.is_some() && *preferences != self.saved
    }

    /// Saves a change, unless the last try was only just now. Of several failures in a row, the first gives a notice.
    pub fn save_if_due(&mut self, preferences: &Preferences, now: Moment) -> Option<String> {
        if !self.is_behind(preferences) || self.next_try.is_some_and(|next_try| now < next_try) {
            return None;
        }
        let had_failed = self.has_failed;
        let notice = self.save_if_changed(preferences);
        self.next_try = Some(now + if self.has_failed { RETRY_INTERVAL } else { SAVE_INTERVAL });
        if had_failed && self.has_failed { None } else { notice }
    }

    /// Puts this window's changes into the file, beside those of other windows. Gives a notice if anything is amiss.
    pub fn save_if_changed(&mut self, preferences: &Preferences) -> Option<String> {
        let file = self.file.as_ref().filter(|_| self.is_behind(preferences))?;
        let (storage, path) = (self.platform.storage(), &file.path);
        let _turn = storage.take_turn_at(path);
        let (merged, notice) = match read(storage, file) {
            FileContents::Preferences(in_file) => (merge::apply_changes(&self.saved, preferences, &in_file), None),
            FileContents::Nothing(notice) => (preferences.clone(), notice),
            FileContents::LeftAlone(cause) => {
                self.has_failed = true;
                return Some(cause);
            }
        };
        let written = write(storage, file, &merged);
        self.has_failed = written.is_err();
        if let Err(error) = written {
            return Some(format!("cannot save the preferences to {}: {error}", named(path)));
        }
        self.saved = preferences.clone();
        notice
    }
}

fn write(storage: &dyn Storage, file: &VersionedFile, preferences: &Preferences) -> io::Result<()> {
    let text = toml::to_string(preferences).map_err(io::Error::other)?;
    file.save(storage, &format!("version = {VERSION}\n\n{text}"))
}

fn read(storage: &dyn Storage, file: &VersionedFile) -> FileContents {
    let cause = match file.load(storage, parse) {
        Ok(Some(preferences)) => return FileContents::Preferences(Box::new(preferences)),
        Ok(None) => return FileContents::Nothing(None),
        Err(Unusable::Broken { line, cause }) => {
            let mistake = format!("a mistake on line {} ({cause})", line.unwrap_or(1));
            if let Ok(aside) = file.keep_aside(storage) {
                let notice = format!(
                    "the preferences have {mistake}, and were kept aside as {}",
                    named(&aside)
                );
                return FileContents::Nothing(Some(notice));
            }
            format!("has {mistake}")
        }
        Err(why) => why.to_string(),
    };
    FileContents::LeftAlone(format!(
        "{} {cause}, so it is left alone and changes will not be kept",
        named(&file.path)
    ))
}

/// Reads the text of the file. A byte of another encoding is harmless in a comment or a name, and anywhere else it can
/// only have been an odd space.
fn parse(text: &str) -> Result<Preferences, Unusable> {
    parse_toml(text).or_else(|_| parse_toml(&text.replace(char::REPLACEMENT_CHARACTER, " ")))
}

fn parse_toml(text: &str) -> Result<Preferences, Unusable> {
    // What editors and word processors put in the place of line ends, spaces and quotes.
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let broken_at = |offset: usize, cause: &str| Unusable::Broken {
        line: Some(1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()),
        cause: cause.replace(char::is_control, " ").chars().take(160).collect(),
    };
    let broken = |error: toml::de::Error| broken_at(error.span().map_or(0, |span| span.start), error.message());
    let mut table = toml::de::DeTable::parse(&text).map_err(broken)?;
    let mut written_as = VERSION;
    if let Some(version) = table.get_mut().remove("version") {
        let start = version.span().start;
        match i64::deserialize(toml::de::ValueDeserializer::from(version)).map_err(broken)? {
            known @ 1..=VERSION => written_as = known,
            newer if newer > VERSION => return Err(Unusable::Newer(newer.unsigned_abs())),
            _ => return Err(broken_at(start, "there is no such version")),
        }
    }
    let mut preferences = Preferences::deserialize(toml::de::Deserializer::from(table)).map_err(broken)?;
    if written_as <= 4 {
        migrate_from_version_4(&mut preferences);
    }
    Ok(preferences)
}

/// Up to version 4, a clock in turns had no closing stretch after its choices, and a seat had one coach whoever the
/// rival was.
fn migrate_from_version_4(preferences: &mut Preferences) {
    let rules = &mut preferences.rules;
    if rules.in_turns {
        rules.limit = rules.limit.map(Settings::limit_in_turns_before_the_stretch);
    }
    if preferences.red.seat.is_human() && preferences.blue.seat.is_human() {
        (preferences.coach.red_of_two, preferences.coach.blue_of_two) = (preferences.red.coach, preferences.blue.coach);
    }
}
