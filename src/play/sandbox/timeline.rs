//! A sandbox's history: all that was done to it, with a whole field now and then from which to do it again.
//!
//! An edit holds only what it changed, and is taken back directly. A run holds only its generations, and is taken back by
//! going to the last keyframe before it, which is a whole [`Sketch`].

use std::ops::Range;

use super::delta::Delta;
use super::edit::Selection;
use crate::game::Press;
use crate::game::sketch::Sketch;
use crate::life::{Generation, Rule};

/// The most memory that the history takes, unless its last step alone needs more.
pub const MOST_BYTES: usize = 512 << 20;

/// One thing that was done to a sandbox.
pub enum Change {
    Edit(Delta),
    Run(Range<Generation>),
    Rule(Rule),
    Press(Press),
    /// The generations are counted from 0 again.
    Restart,
    /// The whole sandbox is replaced by this keyframe.
    Jump(Box<Sketch>),
    /// A keyframe of how the sandbox is here, which changes nothing.
    Note(Box<Sketch>),
}

impl Change {
    pub fn keyframe(&self) -> Option<&Sketch> {
        match self {
            Self::Jump(keyframe) | Self::Note(keyframe) => Some(keyframe),
            _ => None,
        }
    }
}

/// What Undo takes back at once.
pub struct Step {
    /// What was selected on its far side: before it while it is done, and after it while it is undone.
    pub selection: Option<Selection>,
}

struct TimelineEntry {
    change: Change,
    /// The step that starts with it, if one does.
    step: Option<Step>,
}

impl TimelineEntry {
    fn bytes(&self) -> usize {
        let own = match &self.change {
            Change::Edit(delta) => delta.bytes(),
            Change::Jump(keyframe) | Change::Note(keyframe) => size_of::<Sketch>() + keyframe.field.bytes(),
            _ => 0,
        };
        let selection = self.step.as_ref().and_then(|step| step.selection.as_ref());
        size_of::<Self>() + own + selection.map_or(0, Selection::bytes)
    }
}

/// A sandbox's history. A place in it is a number of entries from the first, which is always a keyframe.
pub struct Timeline {
    entries: Vec<TimelineEntry>,
    /// The present place. The entries from here on have been undone.
    pub place: usize,
    /// The memory that the entries take.
    pub bytes: usize,
    most_bytes: usize,
}

impl Timeline {
    pub fn new(first: Sketch, most_bytes: usize) -> Self {
        let entry = TimelineEntry {
            change: Change::Jump(Box::new(first)),
            step: None,
        };
        Self {
            bytes: entry.bytes(),
            entries: vec![entry],
            place: 1,
            most_bytes,
        }
    }

    pub fn change(&self, index: usize) -> &Change {
        &self.entries[index].change
    }

    /// Changes an entry, and keeps count of what that costs.
    fn alter(&mut self, index: usize, alter: impl FnOnce(&mut TimelineEntry)) {
        let entry = &mut self.entries[index];
        self.bytes -= entry.bytes();
        alter(entry);
        self.bytes += entry.bytes();
    }

    /// Gives the last keyframe before a place, with its index.
    pub fn keyframe_before(&self, place: usize) -> (usize, &Sketch) {
        (0..place)
            .rev()
            .find_map(|index| Some((index, self.change(index).keyframe()?)))
            .expect("the first entry is one")
    }

    pub fn place_after_undo(&self) -> Option<usize> {
        self.entries[..self.place]
            .iter()
            .rposition(|entry| entry.step.is_some())
    }

    pub fn place_after_redo(&self) -> Option<usize> {
        let ahead = self.entries.get(self.place + 1..)?;
        Some(self.place + 1 + ahead.iter().take_while(|entry| entry.step.is_none()).count())
    }

    /// Trades a selection for the one on the far side of the step that starts at an index.
    pub fn swap_selection(&mut self, start: usize, selection: &mut Option<Selection>) {
        self.alter(start, |entry| {
            let step = entry.step.as_mut().expect("a step starts there");
            std::mem::swap(&mut step.selection, selection);
        });
    }

    /// Gives the index of the latest run that went on from a generation. Only runs raise the count, so for any
    /// generation before the present one, that is the run that the present cells come from.
    pub fn run_from(&self, generation: Generation) -> Option<usize> {
        self.entries[..self.place]
            .iter()
            .rposition(|entry| matches!(&entry.change, Change::Run(generations) if generations.contains(&generation)))
    }

    /// Drops whatever has been undone, and adds changes that have been made. Without a step, they join the last.
    pub fn push(&mut self, changes: impl IntoIterator<Item = Change>, mut step: Option<Step>) {
        self.forget_undone();
        for change in changes {
            match (&mut self.entries[self.place - 1].change, &change) {
                (Change::Run(generations), Change::Run(more)) if step.is_none() => generations.end = more.end,
                _ => {
                    let step = step.take();
                    self.entries.push(TimelineEntry { change, step });
                    self.bytes += self.entries[self.place].bytes();
                    self.place += 1;
                }
            }
        }
        self.trim();
    }

    /// Puts a change in the place of the last one.
    pub fn replace_last(&mut self, change: Change) {
        self.alter(self.place - 1, |entry| entry.change = change);
        self.trim();
    }

    pub fn forget_undone(&mut self) {
        self.forget(self.place..self.entries.len());
    }

    fn forget(&mut self, indices: Range<usize>) {
        self.bytes -= self.entries.drain(indices).map(|entry| entry.bytes()).sum::<usize>();
    }

    /// Makes all since the last edit part of that edit's step. Says whether there was one to join.
    pub fn rejoin_last_edit(&mut self) -> bool {
        let is_passing = |&index: &usize| matches!(self.change(index), Change::Run(_) | Change::Note(_));
        let last = (0..self.place).rfind(|index| !is_passing(index));
        let Some(edit) = last.filter(|&index| matches!(self.change(index), Change::Edit(_))) else {
            return false;
        };
        for index in edit + 1..self.place {
            self.alter(index, |entry| entry.step = None);
        }
        true
    }

    /// Whether so much hangs on the last keyframe that the history could not be cut to its limit.
    pub fn wants_keyframe(&self) -> bool {
        self.bytes > self.most_bytes && {
            let since = &self.entries[self.keyframe_before(self.place).0 + 1..self.place];
            4 * since.iter().map(TimelineEntry::bytes).sum::<usize>() > self.most_bytes
        }
    }

    /// Keeps to the limit: first by noting the field less often, and then by forgetting the oldest steps.
    fn trim(&mut self) {
        if self.bytes > self.most_bytes {
            self.thin_notes();
        }
        while self.bytes > self.most_bytes && self.forget_oldest() {}
    }

    /// Drops some of the notes. The last stays, for a quick step back. So do those of generation 0, where a start is
    /// kept.
    fn thin_notes(&mut self) {
        let is_spare =
            |&index: &usize| matches!(self.change(index), Change::Note(keyframe) if keyframe.course.generation > 0);
        let spare: Vec<usize> = (1..self.keyframe_before(self.place).0).filter(is_spare).collect();
        if 2 * spare.iter().map(|&index| self.entries[index].bytes()).sum::<usize>() < self.most_bytes {
            return;
        }
        for &index in spare.iter().step_by(2).rev() {
            self.forget(index..index + 1);
            self.place -= 1;
        }
    }

    /// Forgets the oldest steps, and says whether there was any before the last.
    fn forget_oldest(&mut self) -> bool {
        let last_step = self.place_after_undo().unwrap_or(0);
        let Some(next) = (1..last_step).find(|&index| self.change(index).keyframe().is_some()) else {
            return false;
        };
        self.forget(0..next);
        self.alter(0, |entry| entry.step = None);
        self.place -= next;
        true
    }
}
