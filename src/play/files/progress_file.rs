//! The file of a player's record. Windows take turns at it, and each adds what it knows to what is there.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::unused_path;
use crate::formats::{decode, retry_while_busy, wait_for_turn_at, write_whole};
use crate::learn::Progress;
use crate::text::excerpt;

const VERSION: u64 = 1;
/// Room for 200,000 matches.
const MOST_BYTES: u64 = 16 << 20;

enum Unusable {
    Broken(String),
    /// It may be whole, so it is not touched.
    Foreign(String),
}

#[derive(Clone, Debug)]
pub struct ProgressFile {
    path: PathBuf,
}

fn parse(text: &str) -> Result<Progress, Unusable> {
    let broken = |error: serde_json::Error| Unusable::Broken(excerpt(&error.to_string()));
    let mut json: Value = serde_json::from_str(text).map_err(broken)?;
    match json.as_object_mut().and_then(|keys| keys.remove("version")?.as_u64()) {
        Some(1..=VERSION) => serde_json::from_value(json).map_err(broken),
        Some(newer @ 1..) => {
            Err(Unusable::Foreign(format!("it has format version {newer}, from a newer Life for Two")))
        }
        _ => Err(Unusable::Broken("it has no version".into())),
    }
}

impl ProgressFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self { path: folder.join("record.json") }
    }

    /// Adds the file's facts to `record`, and the other way round. Gives a notice if anything was amiss.
    pub fn merge(&self, record: &mut Progress) -> Option<String> {
        let _turn = wait_for_turn_at(&self.path);
        let (saved, notice) = match self.read().or_else(|why| self.keep_aside(why)) {
            Ok(found) => found,
            Err(cause) => {
                return Some(format!(
                    "your record in {} is left alone, and nothing is added to it: {cause}",
                    self.path.display()
                ));
            }
        };
        record.merge(saved.clone());
        if *record == saved {
            return notice;
        }
        let failure = self.write(record).err();
        failure.map(|error| format!("cannot save your record to {}: {error}", self.path.display())).or(notice)
    }

    fn read(&self) -> Result<(Progress, Option<String>), Unusable> {
        if fs::metadata(&self.path).is_ok_and(|file| file.len() > MOST_BYTES) {
            return Err(Unusable::Broken("it is over 16 MiB".into()));
        }
        match File::open(&self.path).and_then(|file| decode(file.take(MOST_BYTES))) {
            Ok(text) => Ok((parse(&text)?, None)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok((Progress::default(), None)),
            Err(error) => Err(Unusable::Foreign(format!("it cannot be read ({error})"))),
        }
    }

    fn keep_aside(&self, why: Unusable) -> Result<(Progress, Option<String>), String> {
        let cause = match why {
            Unusable::Broken(cause) => cause,
            Unusable::Foreign(cause) => return Err(cause),
        };
        let aside = unused_path(&self.path.with_file_name("record-broken.json"));
        retry_while_busy(|| fs::rename(&self.path, &aside)).map_err(|_| format!("it is broken ({cause})"))?;
        Ok((
            Progress::default(),
            Some(format!("your record is broken ({cause}), and was kept aside as {}", aside.display())),
        ))
    }

    fn write(&self, record: &Progress) -> io::Result<()> {
        let mut json = serde_json::to_value(record)?;
        json["version"] = VERSION.into();
        write_whole(&self.path, |out| writeln!(out, "{json}"))
    }
}
