//! The three screens, of which one is on show.

use crate::play::{Closing, Phase, View};
use crate::ui::live_field::LiveField;
use crate::ui::match_screen::MatchScreen;
use crate::ui::sandbox::SandboxScreen;
use crate::ui::widgets::FieldView;

/// The screen on show.
pub enum Screen {
    /// The settings, with the field behind them.
    Settings(Box<LiveField>),
    Match(Box<MatchScreen>),
    Sandbox(Box<SandboxScreen>),
}

impl Screen {
    /// Gives the screen's session, which the sandbox does without.
    pub fn live(&mut self) -> Option<&mut LiveField> {
        match self {
            Self::Settings(backdrop) => Some(backdrop),
            Self::Match(screen) => Some(&mut screen.live),
            Self::Sandbox(_) => None,
        }
    }

    pub(super) fn field(&mut self) -> &mut FieldView {
        match self {
            Self::Settings(backdrop) => &mut backdrop.field,
            Self::Match(screen) => &mut screen.live.field,
            Self::Sandbox(screen) => &mut screen.field,
        }
    }

    pub(super) fn stop(&self) -> Closing {
        match self {
            Self::Settings(backdrop) => backdrop.session.stop(),
            Self::Match(screen) => screen.live.session.stop(),
            Self::Sandbox(screen) => screen.handle.stop(),
        }
    }

    pub(super) fn is_settings(&self) -> bool {
        matches!(self, Self::Settings(_))
    }

    pub fn as_sandbox(&self) -> Option<&SandboxScreen> {
        if let Self::Sandbox(screen) = self {
            Some(screen)
        } else {
            None
        }
    }

    pub fn as_match(&self) -> Option<&MatchScreen> {
        if let Self::Match(screen) = self {
            Some(screen)
        } else {
            None
        }
    }

    pub(super) fn match_view(&self) -> Option<&View> {
        self.as_match().map(|screen| &*screen.live.view)
    }

    /// Whether a match, a review or the sandbox is moving, so that somebody may watch it without touching a key.
    pub(super) fn is_moving(&self) -> bool {
        let Some(view) = self.match_view() else {
            return self.as_sandbox().is_some_and(|screen| screen.view.is_running);
        };
        let can_move = view.phase.is_live() || matches!(view.phase, Phase::Review { .. });
        can_move && !view.paused && !view.held && !view.awaits_a_person()
    }

    /// Gives the share of the time that goes into stepping the match or the sandbox.
    pub fn load(&self) -> f32 {
        let of_sandbox = self.as_sandbox().map(|screen| screen.view.load);
        self.match_view().map(|view| view.load).or(of_sandbox).unwrap_or(0.0)
    }
}
