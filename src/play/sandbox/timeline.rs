//! A sandbox's history: all that was done to it, with a whole field now and then from which to do it again.
//!
//! An edit holds only what it changed, and is taken back directly. A run holds only its length, and is taken back by
//! going to the last whole field before it.

use std::sync::Arc;

use super::edit::Delta;
use crate::game::Press;
use crate::game::sketch::Course;
use crate::life::{Generation, Rule, SparseGrid};

/// The most memory that the history takes, unless its last step alone needs more.
pub const MOST_BYTES: usize = 512 << 20;

#[derive(Clone)]
pub struct Keyframe {
    pub field: Arc<SparseGrid>,
    pub course: Course,
}

pub enum Change {
    Edit(Delta),
    Run(Generation),
    Rule(Rule),
    Press(Press),
    /// The sandbox becomes this.
    Jump(Box<Keyframe>),
    /// The sandbox is like this here. It changes nothing.
    Note(Box<Keyframe>),
}

impl Change {
    pub fn keyframe(&self) -> Option<&Keyframe> {
        match self {
            Self::Jump(keyframe) | Self::Note(keyframe) => Some(keyframe),
            _ => None,
        }
    }

    fn bytes(&self) -> usize {
        let own = if let Self::Edit(delta) = self { delta.bytes() } else { 0 };
        size_of::<Entry>()
            + own
            + self
                .keyframe()
                .map_or(0, |keyframe| size_of::<Keyframe>() + keyframe.field.bytes())
    }
}

struct Entry {
    change: Change,
    /// Undo and redo stop before it.
    starts_step: bool,
}

/// A place in it is a number of entries from the first, which is always a keyframe.
pub struct Timeline {
    entries: Vec<Entry>,
    /// The entries from here on have been undone.
    pub place: usize,
    bytes: usize,
    most_bytes: usize,
}

impl Timeline {
    pub fn new(first: Keyframe, most_bytes: usize) -> Self {
        let change = Change::Jump(Box::new(first));
        Self {
            bytes: change.bytes(),
            entries: vec![Entry {
                change,
                starts_step: false,
            }],
            place: 1,
            most_bytes,
        }
    }

    pub fn change(&self, index: usize) -> &Change {
        &self.entries[index].change
    }

    /// Gives the index of the last keyframe before a place.
    pub fn keyframe_before(&self, place: usize) -> usize {
        self.entries[..place]
            .iter()
            .rposition(|entry| entry.change.keyframe().is_some())
            .expect("the first entry is one")
    }

    pub fn place_after_undo(&self) -> Option<usize> {
        self.entries[..self.place].iter().rposition(|entry| entry.starts_step)
    }

    pub fn place_after_redo(&self) -> Option<usize> {
        let ahead = self.entries.get(self.place + 1..)?;
        Some(self.place + 1 + ahead.iter().take_while(|entry| !entry.starts_step).count())
    }

    /// Gives the index of the run that led to the present generation. There is none before a return to the start.
    pub fn last_run(&self) -> Option<usize> {
        let is_in_other_time =
            |entry: &Entry| matches!(&entry.change, Change::Jump(keyframe) if keyframe.course.generation == 0);
        let found = self.entries[..self.place]
            .iter()
            .rposition(|entry| matches!(entry.change, Change::Run(_)) || is_in_other_time(entry))?;
        matches!(self.change(found), Change::Run(_)).then_some(found)
    }

    /// Makes the last generation of a run a step of its own, and gives the place before it.
    pub fn split_off_last_generation(&mut self, run: usize) -> usize {
        if let Change::Run(length @ 2..) = &mut self.entries[run].change {
            *length -= 1;
            self.entries.insert(
                run + 1,
                Entry {
                    change: Change::Run(1),
                    starts_step: true,
                },
            );
            self.bytes += size_of::<Entry>();
            self.place += 1;
            return run + 1;
        }
        self.entries[run].starts_step = true;
        run
    }

    /// Drops whatever has been undone, and adds a change that has been made.
    pub fn push(&mut self, change: Change, starts_step: bool) {
        self.forget_undone();
        if let (
            Some(Entry {
                change: Change::Run(length),
                ..
            }),
            Change::Run(more),
            false,
        ) = (self.entries.last_mut(), &change, starts_step)
        {
            *length += more;
            return;
        }
        self.bytes += change.bytes();
        self.entries.push(Entry { change, starts_step });
        self.place += 1;
    }

    pub fn forget_undone(&mut self) {
        self.bytes -= self
            .entries
            .drain(self.place..)
            .map(|entry| entry.change.bytes())
            .sum::<usize>();
    }

    /// Makes all since the last edit part of that edit's step. Says whether there was one to join.
    pub fn rejoin_last_edit(&mut self) -> bool {
        let is_passing = |entry: &&mut Entry| matches!(entry.change, Change::Run(_) | Change::Note(_));
        let count = self.entries[..self.place]
            .iter_mut()
            .rev()
            .take_while(is_passing)
            .count();
        let has_edit = matches!(self.change(self.place - count - 1), Change::Edit(_));
        for entry in self.entries[self.place - count..self.place]
            .iter_mut()
            .filter(|_| has_edit)
        {
            entry.starts_step = false;
        }
        has_edit
    }

    /// Whether so much hangs on the last keyframe that the history could not be cut to its limit.
    pub fn wants_keyframe(&self) -> bool {
        self.bytes > self.most_bytes && {
            let since = &self.entries[self.keyframe_before(self.place) + 1..self.place];
            4 * since.iter().map(|entry| entry.change.bytes()).sum::<usize>() > self.most_bytes
        }
    }

    /// Keeps to the limit: first by noting the field less often, and then by forgetting the oldest steps.
    pub fn trim(&mut self) {
        if self.bytes > self.most_bytes {
            self.thin_notes();
        }
        while self.bytes > self.most_bytes && self.forget_oldest() {}
    }

    /// The last note stays, for a quick step back. So do those of generation 0, where a start is kept.
    fn thin_notes(&mut self) {
        let is_spare =
            |&index: &usize| matches!(self.change(index), Change::Note(keyframe) if keyframe.course.generation > 0);
        let spare: Vec<usize> = (1..self.keyframe_before(self.place)).filter(is_spare).collect();
        if 2 * spare.iter().map(|&index| self.change(index).bytes()).sum::<usize>() < self.most_bytes {
            return;
        }
        for &index in spare.iter().step_by(2).rev() {
            self.bytes -= self.entries.remove(index).change.bytes();
            self.place -= 1;
        }
    }

    /// Says whether there was anything to forget before the last step.
    fn forget_oldest(&mut self) -> bool {
        let last_step = self.place_after_undo().unwrap_or(0);
        let Some(next) = (1..last_step).find(|&index| self.change(index).keyframe().is_some()) else {
            return false;
        };
        self.bytes -= self
            .entries
            .drain(..next)
            .map(|entry| entry.change.bytes())
            .sum::<usize>();
        self.entries[0].starts_step = false;
        self.place -= next;
        true
    }

    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
