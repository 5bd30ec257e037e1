//! The file of a player's record. Windows take turns at it, and each adds what it knows to what is there.

use std::path::Path;

use super::versioned::{Unusable, VersionedFile, parse_json, to_json};
use crate::learn::Progress;
use crate::platform::Storage;
use crate::platform::storage::named;

/// The format's version. Each only adds keys, so the earlier ones open as they are.
const VERSION: u64 = 3;
/// The length of the longest record that is read, which has room for 200,000 matches.
const MOST_BYTES: u64 = 16 << 20;

#[derive(Clone)]
pub struct ProgressFile(VersionedFile);

impl ProgressFile {
    pub fn in_folder(folder: &Path) -> Self {
        Self(VersionedFile {
            path: folder.join("record.json"),
            most_bytes: MOST_BYTES,
        })
    }

    pub fn parse(text: &str) -> Result<Progress, Unusable> {
        parse_json(text, VERSION)
    }

    /// Adds the file's facts to `record`, and the other way round. Gives a notice if anything was amiss.
    pub fn merge(&self, storage: &dyn Storage, record: &mut Progress) -> Option<String> {
        let path = named(&self.0.path);
        let _turn = storage.take_turn_at(&self.0.path);
        let (saved, notice) = match self.0.load(storage, Self::parse) {
            Ok(saved) => (saved.unwrap_or_default(), None),
            Err(why) => match self.make_way(storage, why) {
                Ok(notice) => (Progress::default(), Some(notice)),
                Err(why) => {
                    return Some(format!(
                        "your record in {path} is left alone, and nothing is added to it: it {why}"
                    ));
                }
            },
        };
        record.merge(saved.clone());
        if *record == saved {
            return notice;
        }
        match self.0.save(storage, &to_json(record, VERSION)) {
            Ok(()) => notice,
            Err(error) => Some(format!("cannot save your record to {path}: {error}")),
        }
    }

    /// Keeps a broken file aside, and gives the notice of that. A file that may be whole is not touched.
    fn make_way(&self, storage: &dyn Storage, why: Unusable) -> Result<String, Unusable> {
        let cause = match why {
            Unusable::TooLong { .. } => format!("it {why}"),
            Unusable::Broken { cause, .. } => cause,
            Unusable::Unreadable(_) | Unusable::Newer(_) => return Err(why),
        };
        let Ok(aside) = self.0.keep_aside(storage) else {
            return Err(Unusable::Broken { line: None, cause });
        };
        let aside = named(&aside);
        Ok(format!(
            "your record is broken ({cause}), and was kept aside as {aside}"
        ))
    }
}
