//! Whether the player is watching. A match against the computer pauses while they are in another window.

use crate::play::{Phase, Request};
use crate::ui::Gui;

/// Whether the player is looking at this window.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Attention {
    /// The window has never had the keyboard. Some desktops never say that it has.
    #[default]
    Unknown,
    Here,
    Elsewhere,
}

impl Gui {
    /// Tells the screens that the window has got or lost the keyboard.
    pub fn set_focused(&mut self, is_focused: bool) {
        if is_focused {
            self.attention = Attention::Here;
        } else if self.attention == Attention::Here {
            self.attention = Attention::Elsewhere;
        }
        self.update();
    }

    /// Whether a match or a review is moving on the screen, so that somebody may watch it without touching a key.
    pub fn is_being_watched(&self) -> bool {
        let Some(table) = self.screen.table() else { return false };
        let can_move = table.view.phase.is_live() || matches!(table.view.phase, Phase::Review { .. });
        can_move && !table.view.paused && !table.view.held
    }

    pub(in crate::ui) fn pause_if_unattended(&self) {
        if self.attention == Attention::Elsewhere
            && self.dialog.is_none()
            && let Some(table) = self.screen.table()
            && table.view.phase.is_live()
            && !table.view.paused
            && table.view.permissions.pauses_when_unattended
        {
            table.runner.send(Request::Pause);
        }
    }
}
