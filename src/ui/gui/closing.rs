//! The question that closing the window asks, when that would lose something.

use super::closing_dialog::AtStake;
use super::dialog::Dialog;
use super::{Exit, Gui};
use crate::platform::terminal::notice;
use crate::play::Saving;

impl Gui {
    pub(super) fn close_anyway(&mut self) {
        if self.files.exports.filming.take().is_some() {
            notice("the animation was not finished, so it is not saved");
        }
        self.exit = Exit::Decided;
    }

    /// Keeps an open question up to date, and closes once it has answered itself.
    pub(super) fn follow_closing(&mut self) {
        let Some(Dialog::Closing(asked)) = &self.dialog else {
            return;
        };
        let at_stake = self.at_stake(asked.match_on_show.is_some());
        if at_stake.is_nothing() {
            self.exit = Exit::Decided;
        }
        self.dialog = Some(Dialog::Closing(at_stake));
    }

    pub(super) fn at_stake(&self, counts_match_on_show: bool) -> AtStake {
        AtStake {
            match_on_show: if counts_match_on_show {
                self.saving_failure()
            } else {
                None
            },
            earlier_matches: self.services.closing.backlog.endangered(),
            sketch: self.services.sketches.failure(),
            has_unfinished_animation: self.files.exports.filming.is_some(),
        }
    }

    pub(super) fn saving_failure(&self) -> Option<String> {
        match &self.screen.match_view()?.saving {
            Saving::Failing(cause) => Some(cause.clone()),
            Saving::Unneeded | Saving::SavedAt(_) => None,
        }
    }
}
