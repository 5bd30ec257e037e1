//! What the user should know about how a file was read.

use super::Line;

/// A file with more doubts than this has the rest counted.
const MOST_NAMED: usize = 5;

#[derive(Clone, Default)]
pub struct Notices {
    named: Vec<String>,
    more: u64,
}

impl Notices {
    pub fn add(&mut self, text: impl Into<String>) {
        if self.named.len() < MOST_NAMED {
            self.named.push(text.into());
        } else {
            self.more += 1;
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
