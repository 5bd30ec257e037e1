//! Closing the window without losing anything unasked.

use std::time::Duration;

use super::closing_dialog::AtStake;
use super::dialog::Dialog;
use super::{Exit, Gui};
use crate::platform::terminal::notice;
use crate::play::Saving;
use crate::ui::live_field::LiveField;

/// How long a busy session is given to say what its match holds.
const SESSION_PATIENCE: Duration = Duration::from_millis(500);

impl Gui {
    /// Says no, and asks the player, if something would be lost. Asked again meanwhile, it says yes.
    pub async fn may_close(&mut self) -> bool {
        if matches!(self.dialog, Some(Dialog::Closing(_))) {
            self.close_anyway();
            return true;
        }
        self.services.closing.finished().await;
        self.services.closing.backlog.try_to_save();
        match self.screen.as_sandbox() {
            Some(screen) => screen.handle.save().await,
            None => self.services.sketches.try_again(),
        }
        self.update();
        let at_stake = self.at_stake(!self.is_match_on_show_copied().await);
        if at_stake.is_nothing() {
            return true;
        }
        self.set_dialog(Some(Dialog::Closing(at_stake)));
        self.services.ctx.request_repaint();
        false
    }

    /// Whether the player has asked to close, and nothing stands in the way any more.
    pub fn wants_to_close(&self) -> bool {
        self.exit == Exit::Decided
    }

    /// Whether the player has asked to close by a key. That is to be taken as the window's own button would be.
    pub fn take_wish_to_quit(&mut self) -> bool {
        let is_asked = self.exit == Exit::Asked;
        if is_asked {
            self.exit = Exit::Stay;
        }
        is_asked
    }

    /// Names each match and sketch that is saved nowhere, with the reason.
    pub fn unsaved_work(&self) -> Vec<String> {
        let matches = self.services.closing.backlog.endangered().into_iter();
        let of_sketch = |cause| format!("the work in the sandbox could not be saved: {cause}");
        matches
            .map(|endangered| format!("a match could not be saved: {}", endangered.cause))
            .chain(self.services.sketches.failure().map(of_sketch))
            .collect()
    }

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

    fn at_stake(&self, counts_match_on_show: bool) -> AtStake {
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

    fn saving_failure(&self) -> Option<String> {
        match &self.screen.match_view()?.saving {
            Saving::Failing(cause) => Some(cause.clone()),
            Saving::Unneeded | Saving::SavedAt(_) => None,
        }
    }

    /// Whether the match on show cannot be saved in its place, but the player has saved it elsewhere.
    async fn is_match_on_show_copied(&self) -> bool {
        let (Some(screen), Some(_)) = (self.screen.as_match(), self.saving_failure()) else {
            return false;
        };
        let is_copied = async {
            screen
                .live
                .session
                .copy_log()
                .await
                .is_ok_and(|log| self.services.closing.backlog.has_copy_of(&log))
        };
        self.services.platform.within(SESSION_PATIENCE, is_copied).await == Some(true)
    }

    /// Waits until the match and every export are saved, and says where the match is.
    pub async fn shut_down(&mut self) -> Option<String> {
        self.leave_screen();
        self.services.closing.finished().await;
        self.screen.live().map(LiveField::refresh);
        self.enter_in_record();
        self.learning.progress.wait_until_saved().await;
        self.files.exports.finish().await;
        self.services.closing.backlog.try_to_save();
        self.services.sketches.try_again();
        if let Saving::SavedAt(place) = &self.screen.live()?.view.saving {
            Some(place.clone())
        } else {
            None
        }
    }
}
