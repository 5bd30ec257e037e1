//! What the user should know about how a file was read.

use std::panic::Location;

use super::Line;

/// The most notices that are spelled out for one file. The rest are only counted.
const MOST_NAMED: usize = 5;

#[derive(Clone, Default)]
pub struct Notices {
    named: Vec<String>,
    more: u64,
    /// The calls of [`add_once`](Self::add_once) that have given their notice.
    spent: Vec<&'static Location<'static>>,
}

impl Notices {
    pub fn add(&mut self, text: impl Into<String>) {
        if self.named.len() < MOST_NAMED {
            self.named.push(text.into());
        } else {
            self.more += 1;
        }
    }

    /// Adds a notice that many lines could earn, the first time that this call is reached.
    #[track_caller]
    pub fn add_once(&mut self, text: impl FnOnce() -> String) {
        if !self.spent.contains(&Location::caller()) {
            self.spent.push(Location::caller());
            self.add(text());
        }
    }

    pub fn leave_out(&mut self, line: &Line) {
        self.add(format!("{} was left out of the pattern", line.named()));
    }

    pub fn list(&self) -> Vec<String> {
        let more = (self.more > 0).then(|| format!("{} more lines were left out or guessed at", self.more));
        self.named.iter().cloned().chain(more).collect()
    }
}
