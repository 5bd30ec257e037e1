//! The match runner: one match through its stages, with no thread, clock, file or device of its own.
//!
//! It is given requests, the time, an engine and a store. It gives back events, a view and when to
//! call it next. Every call does one short piece of work, so dropping it cancels whatever it was doing.

mod coach;
mod gate;
mod history;
mod link_view;
mod linked;
mod loading;
mod mode;
mod pacer;
mod placing;
mod playback;
mod playing;
mod recorded;
mod recorder;
mod request;
mod resignation;
mod review;
mod routing;
mod seer;
mod showing;
mod stand_in;
mod state;
mod story;
mod surveyor;
#[cfg(test)]
pub(super) mod tests;
mod turns;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;

use coach::Coach;
pub use coach::lane_length;
pub use gate::Gate;
pub use history::History;
pub use link_view::{Deadline, Difference, Invitation, LinkState, LinkView, PauseView};
use loading::MoveReplay;
use mode::MatchPosition;
pub use mode::{Escape, Mode, Permissions, RematchRule};
pub(super) use pacer::Pacer;
use placing::{Placing, StartField};
pub use playback::Playback;
pub use playing::COUNTDOWN;
use playing::Playing;
pub use recorded::Checksums;
pub use recorder::{RETRY_INTERVAL, Recorder, Saving, Store, UnsavedMatch};
pub use request::{Declined, Direction, Event, LinkRequest, Request};
pub use resignation::Offer;
use review::Review;
use seer::Seer;
use stand_in::StandIn;
use state::MatchState;
pub use story::{Highlight, HighlightKind, TurningPoint};
use surveyor::Surveyor;
pub use turns::{Revealed, TurnView};
pub use view::{Phase, PlacingView, Task, View};

use crate::engine::{Engine, EngineError, Stopped};
use crate::game::{Act, Game, Input, MatchLog, Misplacement, Speed, Start};
use crate::life::{Generation, OutOfMemory, PerPlayer, Player};
use crate::net::ConnectError;
use crate::opponent::Rehearsal;
use crate::platform::{Moment, Wake};

#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Stopped(Stopped),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    #[error("the replay is damaged: its start cannot be set up, because {0}")]
    BadStart(#[from] Misplacement),
    #[error("the replay goes another way than the match did, by generation {0}, so it cannot be shown")]
    Diverged(Generation),
    #[error(transparent)]
    Link(#[from] ConnectError),
    #[error("the {0} stopped because of a fault in the program")]
    Panicked(&'static str),
}

impl PlayError {
    /// Whether the runner carries on once it is given a new engine.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Engine(error) if error.is_loss())
    }
}

/// What a new session needs.
pub struct Setup {
    /// The match is taken up wherever it stands. A new one is a log in which nothing has happened.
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

enum Stage {
    /// Nothing has been tried yet.
    Unopened,
    /// Making the moves of a placement that was left unfinished.
    Preparing(MoveReplay),
    /// Playing again a match that was left unfinished.
    Resuming(Playback),
    Placing(Placing),
    Playing(Playing),
    Reviewing(Review),
}

pub struct Runner {
    state: MatchState,
    opens_in_review: bool,
    stage: Stage,
    /// `None` until one is given, and after it is lost.
    engine: Option<Engine>,
    stand_in: StandIn,
    /// Those that are not answered yet, oldest first.
    requests: VecDeque<Request>,
    coach: Coach,
    seer: Seer,
    surveyor: Surveyor,
    seed: u64,
    /// The records of earlier matches that their stores have not taken yet.
    unsaved: Vec<UnsavedMatch>,
}

impl Runner {
    pub fn new(
        Setup {
            log,
            mode,
            is_review,
            recorder,
            speed,
            seed,
        }: Setup,
    ) -> Self {
        let starts_itself = !mode.is_watched();
        let play = starts_itself.then(|| Input::before_play(Player::Red, Act::Play).into());
        let mut runner = Self {
            state: MatchState::new(Game::new(log), mode, recorder, speed, seed),
            opens_in_review: is_review,
            stage: Stage::Unopened,
            engine: None,
            stand_in: StandIn::default(),
            requests: play.into_iter().collect(),
            coach: Coach::default(),
            seer: Seer::default(),
            surveyor: Surveyor::default(),
            seed,
            unsaved: Vec::new(),
        };
        runner
            .coach
            .set_coached(runner.permissions().fixed_coach.unwrap_or_default());
        runner
    }

    pub fn permissions(&self) -> Permissions {
        let is_review = match self.stage {
            Stage::Unopened => self.opens_in_review,
            ref stage => matches!(stage, Stage::Reviewing(_)),
        };
        let position = MatchPosition {
            is_open: !is_review && self.game().log().end().is_none(),
            is_in_opening_countdown: matches!(&self.stage, Stage::Playing(playing) if playing.is_in_opening_countdown(&self.state)),
        };
        self.state.mode.permissions(self.game().settings(), position)
    }

    /// The match itself, wherever a review stands in it.
    pub fn game(&self) -> &Game {
        self.state.game()
    }

    pub fn engine(&mut self) -> Option<&mut Engine> {
        self.engine.as_mut()
    }

    /// The engine, if it holds the field of the view.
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
        self.stand_in = StandIn::default();
        if self.engine.take().is_none() {
            return Ok(());
        }
        match &mut self.stage {
            Stage::Unopened | Stage::Preparing(_) => {}
            Stage::Resuming(playback) => playback.rewind()?,
            Stage::Placing(placing) => placing.show_again(),
            Stage::Playing(playing) => playing.lose_engine(&mut self.state)?,
            Stage::Reviewing(review) => review.lose_engine()?,
        }
        Ok(())
    }

    /// Gives the players a moment to find their place, after a time in which they could not see the field.
    pub fn count_down_again(&mut self) {
        if let Stage::Playing(playing) = &mut self.stage {
            playing.count_down(&mut self.state);
        }
    }

    /// It is looked at in the next tick, before any step.
    pub fn submit(&mut self, request: impl Into<Request>) {
        self.requests.push_back(request.into());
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
        self.state.verdicts.update(self.state.recorded.game());
        self.state.tell_of_end();
        let next_try = self.save(now);
        result.map(|wake| wake.min(next_try))
    }

    /// Hands what is new to the stores, and says when to try again.
    pub fn save(&mut self, now: Moment) -> Wake {
        let mut wake = Wake::OnRequest;
        let earlier = self.unsaved.iter_mut().map(|unsaved| &mut unsaved.recorder);
        for recorder in earlier.chain(&mut self.state.recorded.recorder) {
            self.state.events.extend(recorder.flush(now).map(Event::Notice));
            wake = wake.min(recorder.wake());
        }
        self.unsaved.retain(|unsaved| unsaved.recorder.is_behind());
        wake
    }

    /// Hands over the earlier matches that are not saved yet. The caller tries their stores from now on.
    pub fn take_unsaved(&mut self) -> Vec<UnsavedMatch> {
        std::mem::take(&mut self.unsaved)
    }

    fn open(&mut self) -> Result<Stage, PlayError> {
        let log = self.state.game().log();
        let settings = log.settings();
        if self.state.is_watched_contest() && !self.opens_in_review && settings.shape.size.is_big() {
            // Now, so that neither the computer nor the coach holds up a step for it.
            Rehearsal::of(&settings.power_ups);
        }
        Ok(match log.start() {
            _ if std::mem::take(&mut self.opens_in_review) => Stage::Reviewing(Review::open(&mut self.state)?),
            _ if log.has_begun() => Stage::Resuming(Playback::new(log.clone())?),
            Start::Placement => Stage::Preparing(MoveReplay::new(log)?),
            Start::Field(field) => Stage::Placing(Placing::new(StartField::Ready(field.clone()), &self.state)),
        })
    }

    /// The match whose field the engine holds, once play has begun.
    fn watched_game<'a>(stage: &'a Stage, state: &'a MatchState) -> Option<&'a Game> {
        match stage {
            Stage::Playing(playing) if playing.is_shown() && state.mode.is_watched() => Some(state.game()),
            // Maps and outlooks need a field that keeps its size.
            Stage::Reviewing(_) if state.game().settings().shape.is_endless() => None,
            Stage::Reviewing(review) if review.is_shown() => Some(review.game()),
            _ => None,
        }
    }

    /// Gives the players who are shown what each of their choices would do. That is never while generations pass.
    fn foreseeing(&self) -> PerPlayer<bool> {
        let state = &self.state;
        let is_still = state.pacer.is_paused() || state.held;
        PerPlayer::from_fn(|player| match &self.stage {
            Stage::Playing(playing) if state.game().settings().in_turns => {
                playing.is_choosing(state) && self.permissions().plays[player]
            }
            Stage::Playing(_) => is_still && self.coach.coached[player] && state.is_person(player),
            // Whoever edits the presses points at generations too, and so makes outlooks of their own.
            Stage::Reviewing(review) => is_still && review.has_arrived() && !self.permissions().edit,
            _ => false,
        })
    }

    /// Makes the outlooks if they are due, and says whether they were.
    async fn look_ahead(&mut self) -> Result<bool, PlayError> {
        let wanted = self.foreseeing();
        let Some((game, engine)) = Self::watched_game(&self.stage, &self.state).zip(self.engine.as_mut()) else {
            return Ok(false);
        };
        if !self.seer.is_behind(game, wanted) {
            return Ok(false);
        }
        self.seer.work(game, engine, wanted, self.surveyor.map()).await?;
        Ok(true)
    }

    async fn survey_or_work(&mut self, now: Moment) -> Result<Wake, PlayError> {
        if let Some((game, engine)) = Self::watched_game(&self.stage, &self.state).zip(self.engine.as_mut())
            && self.surveyor.wake(game, now) == Wake::Now
        {
            self.surveyor.work(game, engine, now).await?;
            return Ok(Wake::Now);
        }
        if self.look_ahead().await? {
            return Ok(Wake::Now);
        }
        let wake = self.work(now).await?;
        let game = if self.engine.is_some() {
            Self::watched_game(&self.stage, &self.state)
        } else {
            None
        };
        Ok(game.map_or(wake, |game| wake.min(self.surveyor.wake(game, now))))
    }

    async fn work(&mut self, now: Moment) -> Result<Wake, PlayError> {
        let Some(engine) = self.engine.as_mut() else {
            return Ok(Wake::OnRequest);
        };
        let state = &mut self.state;
        let log = state.game().log();
        let way = match &self.stage {
            Stage::Resuming(playback) => log.reached() - playback.game().generation,
            Stage::Reviewing(review) if state.pacer.is_paused() => {
                review.target().saturating_sub(review.game().generation)
            }
            _ => 0,
        };
        self.stand_in.prepare_for(way, engine).await?;
        match &mut self.stage {
            Stage::Unopened => self.stage = self.open()?,
            Stage::Preparing(moves) if !moves.is_done(log) => moves.work(log)?,
            Stage::Preparing(_) => {
                if let Stage::Preparing(moves) = std::mem::replace(&mut self.stage, Stage::Unopened) {
                    let opening = StartField::Placed(Arc::new(moves.into_placement()));
                    self.stage = Stage::Placing(Placing::new(opening, state));
                }
            }
            Stage::Resuming(playback) if playback.is_at(log.reached()) => {
                self.stage = Stage::Playing(Playing::begin(state, engine, playback.game().generation, now).await?);
            }
            Stage::Resuming(playback) => {
                // Short batches, so that the chart has detail.
                let batch = 1 + log.reached() / 128;
                let mut end = log.reached().min(playback.game().generation + batch);
                if playback.is_loaded() && state.mode.is_watched() {
                    end = state.verdicts.judge_recorded(playback.game(), engine, end).await?;
                }
                playback.work(engine, end).await?;
                if playback.is_loaded() {
                    state.history.add(playback.game().generation, engine.population());
                }
            }
            Stage::Placing(placing) => return placing.tick(state, engine, now).await,
            Stage::Playing(playing) => {
                let wake = playing.tick(state, engine, now).await?;
                // The coach works only while no step is due, so it never holds one up.
                let is_idle = wake != Wake::Now && playing.is_shown() && state.game().ending().is_none();
                if is_idle && self.coach.work(state, engine).await? {
                    return Ok(Wake::Now);
                }
                return Ok(wake);
            }
            Stage::Reviewing(review) => return review.tick(state, engine, now).await,
        }
        Ok(Wake::Now)
    }

    /// Ends a script with a checksum of its last field.
    pub async fn seal(&mut self, now: Moment) -> Result<(), PlayError> {
        if let (Stage::Playing(_), Some(engine)) = (&self.stage, self.engine.as_mut()) {
            self.state.recorded.seal(engine, now).await?;
        }
        Ok(())
    }

    /// Records how far the match has got. It needs no engine.
    pub fn note_position(&mut self) {
        if let Stage::Playing(_) = self.stage {
            self.state.recorded.note_position(None);
        }
    }

    /// Answers what is left, and saves the match. Gives the records that their stores have not taken.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.note_position();
        if let Stage::Playing(playing) = &mut self.stage {
            playing.abandon(&mut self.state);
        }
        let left = self.requests.drain(..);
        self.state
            .events
            .extend(left.map(|request| Event::Answered(request, Err(Declined::NotNow))));
        let mut matches = self.take_unsaved();
        matches.extend(self.state.take_record());
        for unsaved in &mut matches {
            unsaved.recorder.flush_at_once(now);
        }
        matches.retain(|unsaved| unsaved.recorder.is_behind());
        matches
    }
}
