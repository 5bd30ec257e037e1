//! What a kind of match adds to the match screen, beyond what its permissions decide.

use std::any::Any;

use egui::Ui;

use super::context::MatchContext;
use super::power_bars::PowerBars;
use crate::game::{Outcome, Score, Slot, Start};
use crate::learn::{Achievement, Progress};
use crate::play::online::NetSetup;
use crate::play::{LocalSession, SessionStart, Setup, View};
use crate::ui::action::{Action, Actions};
use crate::ui::widgets::Viewport;

/// What the result offers in the place of a rematch.
pub struct NextSteps {
    pub heading: String,
    pub main_label: String,
    pub main_action: Action,
    pub remark: &'static str,
    pub exit_label: &'static str,
}

/// The words, panels and goals of a lesson, a puzzle or the like. Each method has a default that adds nothing.
pub trait Activity: Any {
    /// Draws panels of its own, and says whether it has. The usual panel below the field is then left out.
    fn show_panels(&mut self, _: &mut Ui, _: &mut MatchContext<'_>, _: &PowerBars) -> bool {
        false
    }

    fn draw_on_field(&self, _: &Ui, _: Viewport) {}

    /// Gives what follows once the player is through with it. Enter does that.
    fn sequel(&self, _: &View) -> Option<Action> {
        None
    }

    fn next_steps(&self, _: Outcome, _: &Progress) -> Option<NextSteps> {
        None
    }

    /// Gives what is done in the place of an ordinary rematch.
    fn rematch(&self) -> Option<Action> {
        None
    }

    /// Gives the way back to where it was started from.
    fn exit(&self) -> Action {
        Action::ToSettings
    }

    /// Takes a power-up's key, in a match whose presses may be edited.
    fn edit(&mut self, _: Slot, _: &View, _: &mut Actions) {}

    /// Gives what belongs in the player's record by now.
    fn achievement(&self, _: &View) -> Option<Achievement> {
        None
    }
}

/// A match that adds nothing.
pub struct Ordinary;

impl Activity for Ordinary {}

/// A match that is about to be shown.
pub struct NewMatch {
    pub session: SessionStart,
    pub activity: Box<dyn Activity>,
    /// What a rematch starts from.
    pub start: Start,
    /// The seed of the random placement tools.
    pub seed: u64,
    /// The score of the matches before it.
    pub score: Score,
}

impl NewMatch {
    pub fn local(setup: Setup, activity: Box<dyn Activity>) -> Self {
        let (start, seed) = (setup.log.start().clone(), setup.seed);
        Self {
            session: SessionStart::new(LocalSession::new(setup)),
            activity,
            start,
            seed,
            score: Score::default(),
        }
    }

    pub fn linked(mut setup: NetSetup, seed: u64) -> Self {
        setup.seed = seed;
        Self {
            session: setup.open(),
            activity: Box::new(Ordinary),
            start: Start::Placement,
            seed,
            score: Score::default(),
        }
    }
}
