//! The matches that a window has left, but could not save.

use std::sync::{Arc, Mutex};

use crate::game::MatchLog;
use crate::platform::sync::lock;
use crate::platform::{Moment, Platform};
use crate::play::runner::{RETRY_INTERVAL, Saving, UnsavedMatch};

/// A match that would be lost if the program ended now.
pub struct EndangeredMatch {
    pub log: MatchLog,
    /// Why its store does not take it.
    pub cause: String,
}

#[derive(Default)]
struct Matches {
    unsaved: Vec<UnsavedMatch>,
    /// The matches that the player has saved somewhere else.
    copied: Vec<MatchLog>,
}

/// The matches that a window has left but could not save. All of its tasks share one.
#[derive(Clone, Default)]
pub struct Backlog(Arc<Mutex<Matches>>);

impl Backlog {
    /// Takes over the matches, and tries their stores again until each has taken its match.
    pub fn add(&self, matches: Vec<UnsavedMatch>, platform: &Platform) {
        if matches.is_empty() {
            return;
        }
        lock(&self.0).unsaved.extend(matches);
        let (backlog, clock) = (self.clone(), platform.clone());
        platform.spawn(async move || {
            while !lock(&backlog.0).unsaved.is_empty() {
                clock.sleep(RETRY_INTERVAL).await;
                backlog.try_to_save();
            }
        });
    }

    pub fn try_to_save(&self) {
        lock(&self.0).unsaved.retain_mut(|unsaved| {
            unsaved.recorder.flush_at_once(Moment::START);
            unsaved.recorder.is_behind()
        });
    }

    pub fn note_copy(&self, log: MatchLog) {
        lock(&self.0).copied.push(log);
    }

    #[cfg(feature = "desktop")]
    pub fn has_copy_of(&self, log: &MatchLog) -> bool {
        lock(&self.0).copied.contains(log)
    }

    /// Gives the matches that are saved nowhere, the oldest first.
    pub fn endangered(&self) -> Vec<EndangeredMatch> {
        let matches = lock(&self.0);
        let mut endangered = Vec::new();
        for UnsavedMatch { recorder, log } in &matches.unsaved {
            if let Saving::Failing(cause) = recorder.saving()
                && !matches.copied.contains(log)
            {
                endangered.push(EndangeredMatch {
                    log: log.clone(),
                    cause,
                });
            }
        }
        endangered
    }
}
