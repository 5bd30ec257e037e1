//! Taking each request to the stage that answers it.

use super::placing::Placing;
use super::playing::Playing;
use super::request::Reply;
use super::review::Review;
use super::state::MatchState;
use super::{Declined, Direction, Escape, Event, History, Mode, PlayError, Request, Runner, Stage};
use crate::game::{Act, Entry, Input, MatchLog, Reason, Refusal};
use crate::life::Player;
use crate::platform::Moment;

impl Runner {
    /// Answers every request that it can. While one waits, so do those behind it, except the few that may overtake.
    pub(super) async fn answer_requests(&mut self, now: Moment) -> Result<(), PlayError> {
        let mut index = 0;
        while let Some(request) = self.requests.get(index).cloned() {
            let mut reply = Reply::Later;
            if index == 0 || self.may_overtake(&request) {
                // A request that meets an error stays, and is looked at again.
                reply = self.handle(&request, now).await?;
            }
            match reply {
                Reply::Later => {
                    index += 1;
                    continue;
                }
                Reply::Kept => {}
                Reply::Done => self.tell(Event::Answered(request, Ok(()))),
                Reply::Declined(why) => self.tell(Event::Answered(request, Err(why))),
            }
            self.requests.remove(index);
            // What went before may have been waiting for just this.
            index = 0;
        }
        Ok(())
    }

    fn may_overtake(&self, request: &Request) -> bool {
        match request {
            Request::Hold | Request::Release | Request::Coach(_) | Request::KeysDown(_) => true,
            Request::Input(Input { act: Act::Undo, .. }) => {
                matches!(&self.stage, Stage::Placing(placing) if placing.is_busy())
            }
            _ => false,
        }
    }

    /// Gives the reason why a request is not permitted, if it is not.
    fn objection(&self, request: &Request) -> Option<Declined> {
        let permissions = self.permissions();
        let is_permitted = match request {
            Request::TogglePause | Request::Pause => permissions.pause,
            Request::Step(_) => permissions.step,
            Request::Faster | Request::Slower => permissions.change_speed,
            Request::Coach(_) => permissions.fixed_coach.is_none(),
            Request::KeysDown(slots) => {
                let may_hold = |player| permissions.fire_while_held && permissions.plays[player];
                Player::BOTH
                    .into_iter()
                    .all(|player| may_hold(player) || slots[player].is_empty())
            }
            Request::Revise(_) => permissions.edit,
            Request::PlayFromHere => permissions.play_from_here,
            Request::Input(Input { act: Act::Esc, .. }) => permissions.escape == Escape::Counts,
            Request::Input(Input { act: Act::Press(_), .. }) if self.state.pacer.is_paused() => {
                return (!permissions.fire_while_paused).then_some(Refusal::NotRunning.into());
            }
            _ => true,
        };
        (!is_permitted).then_some(Declined::NotNow)
    }

    async fn handle(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        if let Some(why) = self.objection(request) {
            return Ok(Reply::Declined(why));
        }
        let (state, engine) = (&mut self.state, self.engine.as_mut());
        let is_paused = state.pacer.is_paused();
        match (&mut self.stage, request) {
            (_, Request::Hold | Request::Release) => {
                state.held = *request == Request::Hold;
                state.pacer.interrupt();
                self.note_position();
            }
            (_, Request::Faster) => state.pacer.set_speed(state.pacer.speed().faster()),
            (_, Request::Slower) => state.pacer.set_speed(state.pacer.speed().slower()),
            (_, Request::Coach(coached)) => self.coach.set_coached(*coached),
            (_, Request::KeysDown(slots)) => state.keys_down.clone_from(slots),
            (_, Request::Input(input)) => return self.handle_input(input, now).await,
            (Stage::Unopened | Stage::Preparing(_), _) => return Ok(Reply::Later),
            (Stage::Resuming(_), Request::TogglePause) => state.pacer.set_paused(!is_paused),
            (Stage::Placing(placing), Request::Peek) if !placing.is_busy() => placing.toggle_peek(now),

            (Stage::Playing(_), Request::Review) if state.game().ending().is_some() => {
                self.stage = Stage::Reviewing(Review::open(state)?);
            }
            (Stage::Playing(playing), Request::DeclineResignation) => return Ok(playing.decline_resignation(state)),
            (Stage::Playing(_), _) if state.game().ending().is_some() => return Ok(Reply::NOT_NOW),
            (Stage::Playing(playing), Request::AcceptResignation) => match playing.resignation(state) {
                Some(offer) => return playing.stop(Reason::Resignation(offer.by), state, engine, now).await,
                None => return Ok(Reply::NOT_NOW),
            },
            (Stage::Playing(playing), Request::TogglePause) => playing.set_paused(!is_paused, state),
            (Stage::Playing(playing), Request::Pause) => playing.set_paused(true, state),
            (Stage::Playing(playing), Request::Step(Direction::Forward)) => {
                return playing.step_once(state, engine, now).await;
            }

            (Stage::Reviewing(review), Request::TogglePause) => review.set_paused(!is_paused, state),
            (Stage::Reviewing(review), Request::Step(direction)) => review.step(*direction, state),
            (Stage::Reviewing(review), Request::Seek(target)) => review.seek(*target, state),
            (Stage::Reviewing(review), Request::CancelSeek) => review.cancel_seek(state),
            (Stage::Reviewing(review), Request::Revise(log)) if log.settings() == review.game().settings() => {
                return self.revise(MatchLog::clone(log), now).await;
            }
            (Stage::Reviewing(review), Request::PlayFromHere) if review.can_play_from_here() => {
                return self.play_from_here(now).await;
            }
            _ => return Ok(Reply::NOT_NOW),
        }
        Ok(Reply::Done)
    }

    pub(super) async fn handle_input(&mut self, input: &Input, now: Moment) -> Result<Reply, PlayError> {
        let (state, engine) = (&mut self.state, self.engine.as_mut());
        let player = input.player;
        Ok(match (&mut self.stage, &input.act) {
            (Stage::Unopened | Stage::Preparing(_), _) => Reply::Later,
            (Stage::Placing(placing), Act::Place(action)) => placing.place(player, action, state, now)?,
            (Stage::Placing(placing), Act::Undo) => placing.undo(state, now)?,
            (Stage::Placing(placing), Act::Play) if placing.is_busy() => Reply::Later,
            (Stage::Placing(placing), Act::Play) if placing.mover().is_none() => {
                placing.end_peek();
                let Some(engine) = engine.filter(|_| placing.is_shown()) else {
                    return Ok(Reply::Later);
                };
                let mut playing = Playing::begin(state, engine, 0, now).await?;
                playing.opening = Some(placing.opening.clone());
                self.stage = Stage::Playing(playing);
                Reply::Done
            }

            (Stage::Playing(playing), Act::Press(_) | Act::Pass | Act::Drop(_) | Act::TogglePointer | Act::Undo) => {
                playing.take(input, state)
            }
            (Stage::Playing(playing), Act::Esc) if playing.is_in_opening_countdown(state) => {
                self.go_back();
                Reply::Done
            }
            (Stage::Playing(playing), Act::Esc) => playing.stop(Reason::Esc, state, engine, now).await?,
            (Stage::Playing(playing), Act::Resign) => {
                playing.stop(Reason::Resignation(player), state, engine, now).await?
            }
            (_, Act::Press(_) | Act::Drop(_)) => Reply::Declined(Refusal::NotRunning.into()),
            _ => Reply::NOT_NOW,
        })
    }

    /// Takes back PLAY, before any generation has passed.
    pub(super) fn go_back(&mut self) {
        let Stage::Playing(playing) = &mut self.stage else {
            return;
        };
        let state = &mut self.state;
        state.abandon_deeds();
        state.referee.record(Entry::Back);
        state.history = History::default();
        state.verdicts = Default::default();
        self.outlooks = Default::default();
        self.surveyor = Default::default();
        self.coach.set_coached(self.coach.coached);
        let opening = playing.opening.take();
        self.stage = opening.map_or(Stage::Unopened, |opening| Stage::Placing(Placing::new(opening)));
    }

    /// Reviews another course of the match, at the same generation. It is for small fields: the new field is there at
    /// once, so that the screen never shows the way to it.
    async fn revise(&mut self, log: MatchLog, now: Moment) -> Result<Reply, PlayError> {
        let (Stage::Reviewing(old), Some(engine)) = (&self.stage, self.engine.as_mut()) else {
            return Ok(Reply::Later);
        };
        let mut state = MatchState::new(self.state.sequel(log, self.state.mode));
        let mut review = Review::open(&mut state)?;
        review.seek(old.target, &mut state);
        while !review.has_arrived() {
            review.tick(&mut state, engine, now).await?;
        }
        self.go_on_with(state, Stage::Reviewing(review));
        Ok(Reply::Done)
    }

    /// Starts a new match where the review stands. It gets a record of its own, and the old one stays as it is.
    async fn play_from_here(&mut self, now: Moment) -> Result<Reply, PlayError> {
        let (Stage::Reviewing(review), Some(engine)) = (&self.stage, self.engine.as_mut()) else {
            return Ok(Reply::Later);
        };
        let generation = review.game().generation;
        let log = review.game().log().until(generation);
        let mode = Mode::of(log.settings());
        let mut state = MatchState::new(self.state.sequel(log, mode));
        state.history = self.state.history.clone();
        state.history.forget_after(generation);
        let playing = Playing::begin(&mut state, engine, generation, now).await?;
        self.go_on_with(state, Stage::Playing(playing));
        self.surveyor.forget_leader();
        self.outlooks = Default::default();
        self.coach.set_coached(self.coach.coached);
        Ok(Reply::Done)
    }

    /// Puts another match in this one's place, on the same screen.
    fn go_on_with(&mut self, state: MatchState, stage: Stage) {
        let mut old = std::mem::replace(&mut self.state, state);
        self.unsaved.extend(old.take_record());
        (self.state.held, self.state.events) = (old.held, old.events);
        self.stage = stage;
    }
}
