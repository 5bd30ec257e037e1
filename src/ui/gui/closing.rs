//! Closing the window without losing anything unasked.

use std::time::Duration;

use super::dialog::Dialog;
use crate::play::{EndangeredMatch, Saving};
use crate::terminal::notice;
use crate::ui::Gui;

/// How long a busy runner is given to say what its match holds.
const RUNNER_PATIENCE: Duration = Duration::from_millis(500);

/// What closing the window now would lose.
pub struct AtStake {
    /// Why the match on show cannot be saved, if it cannot.
    pub match_on_show: Option<String>,
    pub earlier_matches: Vec<EndangeredMatch>,
    pub has_unfinished_animation: bool,
}

impl AtStake {
    fn is_nothing(&self) -> bool {
        self.match_on_show.is_none() && self.earlier_matches.is_empty() && !self.has_unfinished_animation
    }
}

impl Gui {
    /// Says no, and asks the player, if something would be lost. Asked again meanwhile, it says yes.
    pub async fn may_close(&mut self) -> bool {
        if matches!(self.dialog, Some(Dialog::Closing(_))) {
            self.close_anyway();
            return true;
        }
        self.closing.finished().await;
        self.closing.backlog.try_to_save();
        self.update();
        let at_stake = self.at_stake(!self.is_match_on_show_copied().await);
        if at_stake.is_nothing() {
            return true;
        }
        self.set_dialog(Some(Dialog::Closing(at_stake)));
        self.ctx.request_repaint();
        false
    }

    /// Whether the player has asked to close, and nothing stands in the way any more.
    pub fn wants_to_close(&self) -> bool {
        self.wants_to_close
    }

    /// Whether the player has asked to close by a key. That is to be taken as the window's own button would be.
    pub fn take_wish_to_quit(&mut self) -> bool {
        std::mem::take(&mut self.wants_to_quit)
    }

    /// Gives the reason why each match that is saved nowhere could not be.
    pub fn unsaved_matches(&self) -> Vec<String> {
        self.closing.backlog.endangered().into_iter().map(|endangered| endangered.cause).collect()
    }

    pub(in crate::ui) fn close_anyway(&mut self) {
        if self.jobs.filming.take().is_some() {
            notice("the animation was not finished, so it is not saved");
        }
        self.wants_to_close = true;
    }

    /// Keeps an open question up to date, and closes once it has answered itself.
    pub(in crate::ui) fn follow_closing(&mut self) {
        let Some(Dialog::Closing(asked)) = &self.dialog else { return };
        let at_stake = self.at_stake(asked.match_on_show.is_some());
        self.wants_to_close |= at_stake.is_nothing();
        self.dialog = Some(Dialog::Closing(at_stake));
    }

    fn at_stake(&self, counts_match_on_show: bool) -> AtStake {
        AtStake {
            match_on_show: if counts_match_on_show { self.saving_failure() } else { None },
            earlier_matches: self.closing.backlog.endangered(),
            has_unfinished_animation: self.jobs.filming.is_some(),
        }
    }

    fn saving_failure(&self) -> Option<String> {
        match &self.screen.table()?.view.saving {
            Saving::Failing(cause) => Some(cause.clone()),
            Saving::Unneeded | Saving::SavedAt(_) => None,
        }
    }

    /// Whether the match on show cannot be saved in its place, but the player has saved it elsewhere.
    async fn is_match_on_show_copied(&self) -> bool {
        let (Some(table), Some(_)) = (self.screen.table(), self.saving_failure()) else { return false };
        let is_copied = async { table.runner.copy_log().await.is_ok_and(|log| self.closing.backlog.has_copy_of(&log)) };
        let timeout = async {
            self.desktop.platform.sleep(RUNNER_PATIENCE).await;
            false
        };
        futures_lite::future::or(is_copied, timeout).await
    }

    /// Waits until the match and every export are saved, and says where the match is.
    pub async fn shut_down(&mut self) -> Option<String> {
        self.report_linked_match();
        let runner = &mut self.screen.session().runner;
        runner.stop().finished().await;
        let saving = runner.frame().view.saving.clone();
        self.screen.session().refresh();
        self.enter_in_record();
        self.progress.wait_until_saved().await;
        self.jobs.wait_for_exports().await;
        self.device_trial.release_device();
        self.memory_check.release_device();
        self.closing.backlog.try_to_save();
        if let Saving::SavedAt(place) = saving { Some(place) } else { None }
    }
}
