//! Keeping a runner's matches saved, as they go and when it closes.

use super::{Declined, Event, Recorder, Runner, Stage, UnsavedMatch};
use crate::platform::{Moment, Wake};

impl Runner {
    /// Hands what is new to the stores, and says when to try again.
    pub fn save(&mut self, now: Moment) -> Wake {
        let mut wake = Wake::OnRequest;
        let earlier = self.unsaved.iter_mut().map(|unsaved| &mut unsaved.recorder);
        for recorder in earlier.chain(&mut self.state.referee.recorder) {
            self.state.events.extend(recorder.flush(now).map(Event::Notice));
            wake = wake.min(recorder.wake());
        }
        self.unsaved.retain(|unsaved| unsaved.recorder.is_behind());
        wake
    }

    /// Hands over the earlier matches that are not saved yet. The caller tries their stores from now on.
    pub fn take_unsaved(&mut self) -> Vec<UnsavedMatch> {
        std::mem::take(&mut self.unsaved)
    }

    /// Records how far the match has got. It needs no engine.
    pub fn note_position(&mut self) {
        if let Stage::Playing(_) = self.stage {
            self.state.referee.note_position(None);
        }
    }

    /// Answers what is left, and saves the match. Gives the records that their stores have not taken.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.note_position();
        self.state.abandon_deeds();
        let left = self.requests.drain(..);
        self.state
            .events
            .extend(left.map(|request| Event::Answered(request, Err(Declined::NotNow))));
        let mut matches = self.take_unsaved();
        matches.extend(self.state.take_record());
        for unsaved in &mut matches {
            unsaved.recorder.flush_at_once(now);
        }
        matches.retain(|unsaved| unsaved.recorder.is_behind());
        matches
    }

    pub fn recorder(&mut self) -> Option<&mut Recorder> {
        self.state.referee.recorder.as_mut()
    }

    /// Makes the record now, although nothing may have happened.
    pub fn begin_record(&mut self) {
        if let (Some(recorder), log) = self.state.referee.recorder_and_log() {
            recorder.begin(log);
        }
    }
}
