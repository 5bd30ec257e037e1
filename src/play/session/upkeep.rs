//! What the driver of a session may do with its runner.

use crate::engine::Engine;
use crate::game::{Game, MatchLog};
use crate::play::PlayError;
use crate::play::runner::{Event, Runner, UnsavedMatch};

/// A session's runner, as far as its driver may touch it. It takes no request and no tick, so nobody can go round the
/// session's rules with it.
pub struct Upkeep<'a>(&'a mut Runner);

impl<'a> Upkeep<'a> {
    pub(in crate::play) fn of(runner: &'a mut Runner) -> Self {
        Self(runner)
    }

    pub fn game(self) -> &'a Game {
        self.0.game()
    }

    /// Gives the match's log, up to the generation that it has reached.
    pub fn copy_log(self) -> MatchLog {
        self.0.note_position();
        self.0.game().log().clone()
    }

    pub fn engine(self) -> Option<&'a mut Engine> {
        self.0.engine()
    }

    /// Gives the engine only if it holds the field of the view.
    pub fn shown_engine(self) -> Option<&'a mut Engine> {
        self.0.shown_engine()
    }

    /// Gives an engine to a session that has none. The engine's field is replaced.
    pub fn give_engine(self, engine: Engine) {
        self.0.give_engine(engine);
    }

    /// Lets go of the engine. The next one is brought to the same field from the log.
    pub fn lose_engine(self) -> Result<(), PlayError> {
        self.0.lose_engine()
    }

    pub fn take_events(self) -> Vec<Event> {
        self.0.take_events()
    }

    /// Hands over the earlier matches that are not saved yet. The caller tries their stores from now on.
    pub fn take_unsaved(self) -> Vec<UnsavedMatch> {
        self.0.take_unsaved()
    }
}
