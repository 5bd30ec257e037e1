//! Keeping the seat's file up to date, so that a program that is killed knows again all that it has promised.

use crate::net::SeatRecord;
use crate::play::runner::Recorder;

/// Writes the seat down whenever it has changed.
#[derive(Default)]
pub struct SeatKeeper {
    /// The seat as it was last written down.
    kept: Option<SeatRecord>,
    /// Whether the player has been told that the seat cannot be written down.
    has_failed: bool,
}

impl SeatKeeper {
    /// Writes a seat down, or with `None` removes it. Gives a notice for the player the first time that this fails.
    pub fn keep(&mut self, seat: Option<SeatRecord>, recorder: &mut Recorder) -> Option<String> {
        let cause = if seat.is_some() && recorder.is_behind() {
            "its record cannot be written".to_owned()
        } else if seat == self.kept {
            return None;
        } else {
            self.kept = seat;
            let text = self.kept.as_ref().map(SeatRecord::to_string);
            recorder.keep_seat(text.as_deref()).err()?.to_string()
        };
        // From an outdated seat, this end would go back on its word, and take the rival for the liar.
        self.forget(recorder);
        let is_news = !std::mem::replace(&mut self.has_failed, true);
        is_news.then(|| format!("this match cannot be rejoined after a crash: {cause}"))
    }

    /// Removes the seat's file, even if an earlier run of the program wrote it.
    pub fn forget(&mut self, recorder: &mut Recorder) {
        self.kept = None;
        recorder.keep_seat(None).ok();
    }
}
