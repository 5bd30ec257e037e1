//! Closing a window without losing anything unasked. A page cannot put off its closing, so it has no use for this.

use std::time::Duration;

use super::dialog::Dialog;
use super::{Exit, Gui};
use crate::play::Saving;
use crate::ui::live_field::LiveField;
use crate::ui::services::Services;

/// How long a busy session is given to say what its match holds.
const SESSION_PATIENCE: Duration = Duration::from_millis(500);

/// Says whether the window may close. If something would be lost or a rival left, it asks the player and says no, but only once.
pub async fn may_close(gui: &mut Gui) -> bool {
    if matches!(gui.dialog, Some(Dialog::Closing(_))) {
        gui.close_anyway();
        return true;
    }
    if gui.has_rival_waiting() && !matches!(gui.dialog, Some(Dialog::Leave { .. })) {
        gui.set_dialog(Some(Dialog::Leave { closes_window: true }));
        gui.services.ctx.request_repaint();
        return false;
    }
    gui.services.closing.finished().await;
    gui.services.closing.backlog.try_to_save();
    match gui.screen.as_sandbox() {
        Some(screen) => screen.handle.save().await,
        None => gui.services.sketches.try_again(),
    }
    gui.update();
    let at_stake = gui.at_stake(!is_match_on_show_copied(gui).await);
    if at_stake.is_nothing() {
        return true;
    }
    gui.set_dialog(Some(Dialog::Closing(at_stake)));
    gui.services.ctx.request_repaint();
    false
}

/// Whether the player has asked to close, and nothing stands in the way any more.
pub fn is_decided(gui: &Gui) -> bool {
    gui.exit == Exit::Decided
}

/// Whether the player has asked to close by a key. That is to be taken as the window's own button would be.
pub fn take_request(gui: &mut Gui) -> bool {
    let is_asked = gui.exit == Exit::Asked;
    if is_asked {
        gui.exit = Exit::Stay;
    }
    is_asked
}

/// Names each match and sketch that is saved nowhere, with the reason.
pub fn unsaved_work(gui: &Gui) -> Vec<String> {
    let matches = gui.services.closing.backlog.endangered().into_iter();
    let of_sketch = |cause| format!("the work in the sandbox could not be saved: {cause}");
    matches
        .map(|endangered| format!("a match could not be saved: {}", endangered.cause))
        .chain(gui.services.sketches.failure().map(of_sketch))
        .collect()
}

/// Whether the match on show cannot be saved in its place, but the player has saved it elsewhere.
async fn is_match_on_show_copied(gui: &Gui) -> bool {
    let (Some(screen), Some(_)) = (gui.screen.as_match(), gui.saving_failure()) else {
        return false;
    };
    let Services { platform, closing, .. } = &gui.services;
    let log = platform.within(SESSION_PATIENCE, screen.live.session.copy_log()).await;
    matches!(log, Some(Ok(log)) if closing.backlog.has_copy_of(&log))
}

/// Waits until the match and every export are saved, and says where the match is.
pub async fn finish(gui: &mut Gui) -> Option<String> {
    gui.leave_screen();
    gui.services.closing.finished().await;
    gui.screen.live().map(LiveField::refresh);
    gui.enter_in_record();
    gui.learning.progress.wait_until_saved().await;
    gui.files.exports.finish().await;
    gui.services.closing.backlog.try_to_save();
    gui.services.sketches.try_again();
    if let Saving::SavedAt(place) = &gui.screen.live()?.view.saving {
        Some(place.clone())
    } else {
        None
    }
}
