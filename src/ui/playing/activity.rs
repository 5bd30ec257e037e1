//! What a kind of match adds to the match screen, beyond what its permissions decide.

use std::any::Any;

use egui::Ui;

use super::context::MatchContext;
use super::score::show_score;
use crate::game::{Ending, Outcome, Rematch, Score, Settings, Slot, Start};
use crate::learn::{Achievement, Progress};
use crate::life::Cell;
use crate::net::WayBack;
use crate::platform::Moment;
use crate::play::{SessionStart, Setup, View};
use crate::ui::action::{Action, Actions, MatchAction};
use crate::ui::live_field::LiveField;
use crate::ui::widgets::Viewport;

/// A way to end a match, as it is offered beside resigning.
pub struct WayOut {
    pub label: &'static str,
    /// What comes of it, in a sentence or two.
    pub effect: &'static str,
    pub action: Action,
}

/// What the result offers in the place of a rematch.
pub struct NextSteps {
    pub heading: String,
    pub main_label: String,
    pub main_action: Action,
    pub remark: &'static str,
    pub exit_label: &'static str,
}

/// The words, panels and goals of a lesson, a puzzle, a match over the network or the like.
///
/// The default of each method is what an ordinary match does.
pub trait Activity: Any {
    /// Answers the change from one view to the next.
    fn follow(&self, _before: &View, _after: &View, _: &mut Actions) {}

    /// Adds to the controls in the top bar, which are laid out from right to left.
    fn show_in_bar(&self, _: &mut Ui, _: &mut MatchContext<'_>) {}

    /// Adds entries to the menu.
    fn show_in_menu(&self, _: &mut Ui, _: &mut MatchContext<'_>) {}

    /// Draws panels of its own, and says whether it has. The usual panel below the field is then left out.
    fn show_panels(&mut self, _: &mut Ui, _: &mut MatchContext<'_>) -> bool {
        false
    }

    /// Marks cells, below the hints and the countdown.
    fn draw_on_field(&self, _: &Ui, _: Viewport) {}

    /// Shows cards and remarks, above the hints and the countdown.
    fn show_over_field(&mut self, _: &Ui, _: &mut MatchContext<'_>, _: Viewport) {}

    /// Hears that the pointer has moved to another cell during the placement, or has left the field.
    fn point_at(&self, _: Option<Cell>, _: &mut Actions) {}

    /// Takes a power-up's key, in a match whose presses may be edited.
    fn edit(&mut self, _: Slot, _: &View, _: &mut Actions) {}

    /// Gives the ways to end the match other than by resigning.
    fn ways_out(&self, _: &View, _: Moment) -> Vec<WayOut> {
        Vec::new()
    }

    /// Whether it is offering the player an end to the match, which takes the place of the question whether to resign.
    fn offers_ending(&self, _: &View) -> bool {
        false
    }

    /// Gives the outcome that is announced, or `None` for one that is unconfirmed.
    fn outcome(&self, _: &View, ending: Ending) -> Option<Outcome> {
        ending.outcome
    }

    /// Says why the match has ended at `moment`, where the usual words would be wrong.
    fn explain(&self, _: &egui::Context, _: &View, _: Ending, _moment: &str) -> Option<String> {
        None
    }

    /// Shows the score of the series. `score` counts the matches that have ended on this screen.
    fn show_score(&self, ui: &mut Ui, context: &MatchContext<'_>, score: Score) {
        show_score(ui, context, score);
    }

    /// Gives what the result offers in the place of the score and the rematches.
    fn next_steps(&self, _: Outcome, _: &Progress) -> Option<NextSteps> {
        None
    }

    /// Gives the way to go on with a match that has been stopped, if there is one.
    fn play_on(&self, _: &View) -> Option<Action> {
        None
    }

    /// Gives what follows once the player is through with it. Enter does that.
    fn sequel(&self, _: &View) -> Option<Action> {
        None
    }

    /// Gives what is done in the place of an ordinary rematch.
    fn rematch(&self, _: Rematch) -> Option<Action> {
        None
    }

    /// Gives what starts a rematch with these settings, if this screen can ask for one.
    fn rematch_with(&self, _: &View, settings: Settings) -> Option<Action> {
        Some(MatchAction::RematchWith(Box::new(settings)).into())
    }

    /// Gives the label and the action of the button that leads from a result to other settings.
    fn other_settings(&self, _: &View) -> (&'static str, Action) {
        ("Settings", Action::ToSettings)
    }

    /// Gives the way back to where it was started from.
    fn exit(&self) -> Action {
        Action::ToSettings
    }

    /// Whether leaving would keep a rival waiting, so that the player is asked first.
    fn has_rival_waiting(&self, _: &View, _: Moment) -> bool {
        false
    }

    /// Hears that the screen is being left. Its session still runs.
    fn leave(&self, _: &LiveField) {}

    /// Says where the match is played, for a report.
    fn place(&self) -> &'static str {
        "on this computer"
    }

    /// Gives what leads back into the match from another start of the program, if it is with somebody elsewhere.
    fn way_back(&self, _: &View) -> Option<WayBack> {
        None
    }

    /// Names what is on show for the log, where the match's phase does not say it.
    fn screen_name(&self, _: &View) -> Option<&'static str> {
        None
    }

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
            session: SessionStart::local(setup),
            activity,
            start,
            seed,
            score: Score::default(),
        }
    }
}
