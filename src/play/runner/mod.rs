//! The match runner: one match through its stages, with no thread, clock, file or device of its own.
//!
//! It is given requests, the time, an engine and a store. It gives back events, a view and when to
//! call it next. Every call does one short piece of work, so dropping it cancels whatever it was doing.

mod checkpoints;
mod coach;
mod dropping;
mod history;
mod link_view;
mod mode;
mod outlooks;
mod pacer;
mod placing;
mod playing;
mod recorder;
mod request;
mod resignation;
mod review;
mod routing;
mod saving;
mod showing;
mod state;
mod steering;
mod story;
mod surveyor;
#[cfg(test)]
pub(super) mod tests;
mod turns;
mod view;
mod working;

use std::collections::VecDeque;

pub use checkpoints::fixed_checksum_interval;
use coach::Coach;
pub use coach::lane_length;
pub use dropping::Reinforcements;
pub use history::History;
pub use link_view::{Deadline, Difference, Invitation, LinkState, LinkView, PauseView};
pub use mode::{Escape, Mode, Permissions, RematchRule};
use outlooks::Outlooks;
pub(super) use pacer::Pacer;
use placing::Placing;
use playing::Playing;
pub use recorder::{RETRY_INTERVAL, Recorder, Saving, Store, StoreError, UnsavedMatch};
pub use request::{Declined, Direction, Event, LinkRequest, Reply, Request};
pub use resignation::Offer;
use review::Review;
pub use state::Gate;
use state::MatchState;
pub use steering::Steering;
pub use story::{Highlight, HighlightKind, PastChoice, PastTurn, TurningPoint};
use surveyor::Surveyor;
pub use turns::{Revealed, TurnView};
pub use view::{COUNTDOWN, LongWork, Phase, PlacingView, View};

use super::playback::MoveReplay;
use super::{PlayError, Playback};
use crate::engine::Engine;
use crate::game::{Act, Game, Input, MatchLog, Slot, Speed};
use crate::life::Player;
use crate::platform::{Moment, Wake};

/// What a new session needs.
pub struct Setup {
    /// The match, which is taken up wherever it stands. A new one is a log in which nothing has happened.
    pub log: MatchLog,
    pub mode: Mode,
    /// Whether the log is opened to be looked through, rather than played on.
    pub is_review: bool,
    pub recorder: Option<Recorder>,
    pub speed: Speed,
    /// The seed of the computer's play.
    pub seed: u64,
}

impl Setup {
    /// Plays a log at its own speed, and records nothing.
    pub fn of(log: MatchLog, mode: Mode) -> Self {
        let speed = log.settings().speed.unwrap_or(Speed::Unlimited);
        Self {
            log,
            mode,
            is_review: false,
            recorder: None,
            speed,
            seed: 0,
        }
    }
}

/// Where a runner stands in its match.
enum Stage {
    /// Nothing has been tried yet.
    Unopened,
    /// Making the moves of a placement that was left unfinished.
    Preparing(MoveReplay),
    /// Playing again a match that was left unfinished.
    Resuming(Box<Playback>),
    Placing(Placing),
    Playing(Box<Playing>),
    Reviewing(Box<Review>),
}

/// One match through its stages, from its placement to its review.
pub struct Runner {
    state: MatchState,
    opens_in_review: bool,
    stage: Stage,
    /// The engine. It is `None` until one is given, and after it is lost.
    engine: Option<Engine>,
    /// The match's own engine, while the processor stands in for it.
    resting_engine: Option<Engine>,
    /// The requests that are not answered yet, oldest first.
    requests: VecDeque<Request>,
    coach: Coach,
    outlooks: Outlooks,
    surveyor: Surveyor,
    /// The records of earlier matches that their stores have not taken yet.
    unsaved: Vec<UnsavedMatch>,
}

impl Runner {
    pub fn new(setup: Setup) -> Self {
        let starts_itself = !setup.mode.is_watched();
        let play = starts_itself.then(|| Input::before_play(Player::Red, Act::Play).into());
        let mut runner = Self {
            opens_in_review: setup.is_review,
            state: MatchState::new(setup),
            stage: Stage::Unopened,
            engine: None,
            resting_engine: None,
            requests: play.into_iter().collect(),
            coach: Coach::default(),
            outlooks: Outlooks::default(),
            surveyor: Surveyor::default(),
            unsaved: Vec::new(),
        };
        runner.coach.coached = runner.permissions().fixed_coach.unwrap_or_default();
        runner
    }

    pub fn permissions(&self) -> Permissions {
        let is_review = match self.stage {
            Stage::Unopened => self.opens_in_review,
            ref stage => matches!(stage, Stage::Reviewing(_)),
        };
        let is_open = !is_review && self.game().log().end().is_none();
        let is_opening = matches!(&self.stage, Stage::Playing(playing) if playing.is_in_opening_countdown(&self.state));
        self.state.mode.permissions(self.game().settings(), is_open, is_opening)
    }

    /// Gives the match itself, wherever a review stands in it.
    pub fn game(&self) -> &Game {
        self.state.game()
    }

    /// Gives the power-ups whose keys a person holds down.
    pub fn keys_down(&self, player: Player) -> &[Slot] {
        &self.state.keys_down[player]
    }

    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.engine.as_mut()
    }

    /// Gives the engine, if it holds the field of the view.
    pub fn shown_engine(&mut self) -> Option<&mut Engine> {
        let is_shown = match &self.stage {
            Stage::Unopened | Stage::Preparing(_) => false,
            Stage::Resuming(playback) => playback.is_loaded(),
            Stage::Placing(placing) => placing.is_shown(),
            Stage::Playing(playing) => playing.is_shown(),
            Stage::Reviewing(review) => review.is_shown(),
        };
        if is_shown { self.engine() } else { None }
    }

    /// Gives an engine to a runner that has none. The engine's field is replaced.
    pub fn give_engine(&mut self, engine: Engine) {
        debug_assert!(self.engine.is_none());
        self.engine = Some(engine);
    }

    /// Lets go of the engine. The next one is brought to the same field from the log.
    pub fn lose_engine(&mut self) -> Result<(), PlayError> {
        self.resting_engine = None;
        if self.engine.take().is_none() {
            return Ok(());
        }
        match &mut self.stage {
            Stage::Unopened | Stage::Preparing(_) => {}
            Stage::Resuming(playback) => playback.rewind()?,
            Stage::Placing(placing) => placing.show_again(),
            Stage::Playing(playing) => playing.lose_engine(&mut self.state)?,
            Stage::Reviewing(review) if review.is_in_first_pass() => {}
            Stage::Reviewing(review) => review.go_to_nearest_snapshot()?,
        }
        Ok(())
    }

    /// Gives the players a moment to find their place, after a time in which they could not see the field.
    pub fn count_down_again(&mut self) {
        if let Stage::Playing(playing) = &mut self.stage {
            playing.count_down(&mut self.state);
        }
    }

    /// Queues a request, which is looked at in the next tick, before any step.
    pub fn submit(&mut self, request: impl Into<Request>) {
        self.requests.push_back(request.into());
    }

    /// Adds an event of the session's own, in order with the runner's.
    pub fn tell(&mut self, event: Event) {
        self.state.events.push(event);
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.state.events)
    }

    /// Answers what it can, does one short piece of what is due, and says when there is more.
    /// After an error that [is a loss](PlayError::is_loss) it carries on, and wants a new engine.
    pub async fn tick(&mut self, now: Moment) -> Result<Wake, PlayError> {
        let mut result = match self.answer_requests(now).await {
            Ok(()) => self.survey_or_work(now).await,
            Err(error) => Err(error),
        };
        if result.as_ref().is_err_and(PlayError::is_loss) {
            result = self.lose_engine().and(result);
        }
        self.state.verdicts.update(self.state.referee.game());
        self.state.tell_of_end();
        let next_try = self.save(now);
        result.map(|wake| wake.min(next_try))
    }
}
