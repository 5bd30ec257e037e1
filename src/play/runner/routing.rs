//! Taking each request to the stage that answers it.

use super::placing::Placing;
use super::playing::Playing;
use super::request::Reply;
use super::review::Review;
use super::state::MatchState;
use super::{Direction, Escape, Event, History, Mode, PlayError, Request, Runner, Stage};
use crate::game::{Act, Choice, Entry, Input, MatchLog, Press, Reason, Refusal};
use crate::platform::Moment;

impl Runner {
    /// Answers every request that it can. While one waits, so do those behind it, except the few that may overtake.
    pub(super) async fn answer_requests(&mut self, now: Moment) -> Result<(), PlayError> {
        let mut index = 0;
        while let Some(request) = self.requests.get(index).cloned() {
            let may_go = index == 0 || self.may_overtake(&request);
            // A request that meets an error stays, and is looked at again.
            let answer = match if may_go {
                self.handle(&request, now).await?
            } else {
                Reply::Later
            } {
                Reply::Later => {
                    index += 1;
                    continue;
                }
                Reply::Kept => None,
                Reply::Done => Some(Ok(())),
                Reply::Declined(why) => Some(Err(why)),
            };
            self.requests.remove(index);
            self.state
                .events
                .extend(answer.map(|answer| Event::Answered(request, answer)));
            // What went before may have been waiting for just this.
            index = 0;
        }
        Ok(())
    }

    fn may_overtake(&self, request: &Request) -> bool {
        match request {
            Request::Hold | Request::Release | Request::Coach(_) => true,
            Request::Input(Input { act: Act::Undo, .. }) => {
                matches!(&self.stage, Stage::Placing(placing) if placing.is_busy())
            }
            _ => false,
        }
    }

    fn is_permitted(&self, request: &Request) -> bool {
        let permissions = self.permissions();
        match request {
            Request::TogglePause | Request::Pause => permissions.pause,
            Request::Step(_) => permissions.step,
            Request::Faster | Request::Slower => permissions.change_speed,
            Request::Coach(_) => permissions.fixed_coach.is_none(),
            Request::Revise(_) => permissions.edit,
            Request::PlayFromHere => permissions.play_from_here,
            Request::Input(Input { act: Act::Esc, .. }) => permissions.escape == Escape::Counts,
            Request::Input(Input { act: Act::Press(_), .. }) => {
                permissions.fire_while_paused || !self.state.pacer.is_paused()
            }
            _ => true,
        }
    }

    async fn handle(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        if !self.is_permitted(request) {
            return Ok(declined(request));
        }
        let state = &mut self.state;
        match request {
            Request::Hold | Request::Release => {
                state.held = *request == Request::Hold;
                state.pacer.interrupt();
                self.note_position();
            }
            Request::Faster => state.pacer.set_speed(state.pacer.speed().faster()),
            Request::Slower => state.pacer.set_speed(state.pacer.speed().slower()),
            Request::Coach(coached) => self.coach.set_coached(*coached),
            _ => return self.handle_in_stage(request, now).await,
        }
        Ok(Reply::Done)
    }

    pub(super) async fn handle_in_stage(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        match &self.stage {
            Stage::Unopened | Stage::Preparing(_) => Ok(Reply::Later),
            Stage::Resuming(_) => Ok(self.handle_while_resuming(request)),
            Stage::Placing(_) => self.handle_while_placing(request, now).await,
            Stage::Playing(_) => self.handle_while_playing(request, now).await,
            Stage::Reviewing(_) => self.handle_in_review(request, now).await,
        }
    }

    fn handle_while_resuming(&mut self, request: &Request) -> Reply {
        if *request != Request::TogglePause {
            return declined(request);
        }
        self.state.pacer.set_paused(!self.state.pacer.is_paused());
        Reply::Done
    }

    async fn handle_while_placing(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let Stage::Placing(placing) = &mut self.stage else {
            return Ok(Reply::NOT_NOW);
        };
        let state = &mut self.state;
        match request {
            Request::Input(Input {
                player,
                act: Act::Place(action),
                ..
            }) => placing.place(*player, action, state, now),
            Request::Input(Input { act: Act::Undo, .. }) => placing.undo(state, now),
            Request::Input(Input { act: Act::Play, .. }) if placing.is_busy() => Ok(Reply::Later),
            Request::Input(Input { act: Act::Play, .. }) if placing.mover().is_none() => {
                placing.end_peek();
                if !placing.is_shown() {
                    return Ok(Reply::Later);
                }
                let Some(engine) = self.engine.as_mut() else {
                    return Ok(Reply::Later);
                };
                let mut playing = Playing::begin(state, engine, 0, now).await?;
                playing.opening = Some(placing.opening());
                self.stage = Stage::Playing(playing);
                Ok(Reply::Done)
            }
            Request::Peek => Ok(placing.toggle_peek(now)),
            _ => Ok(declined(request)),
        }
    }

    async fn handle_while_playing(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let Stage::Playing(playing) = &mut self.stage else {
            return Ok(Reply::NOT_NOW);
        };
        let state = &mut self.state;
        let engine = self.engine.as_mut();
        match *request {
            Request::Input(Input {
                player,
                generation,
                act: Act::Pass,
            }) => Ok(playing.choose(player, Choice::Pass, generation, state)),
            Request::Input(Input {
                player,
                generation,
                act: Act::Press(slot),
            }) if state.game().settings().in_turns => Ok(playing.choose(player, Choice::Fire(slot), generation, state)),
            Request::Input(Input {
                player,
                generation,
                act: Act::Press(slot),
            }) => {
                state.referee.press_for_ruling(Press {
                    generation,
                    player,
                    slot,
                });
                state.answer_presses();
                Ok(Reply::Kept)
            }
            Request::Input(Input { act: Act::Esc, .. }) if playing.is_in_opening_countdown(state) => {
                self.go_back();
                Ok(Reply::Done)
            }
            Request::Input(Input { act: Act::Esc, .. }) => playing.stop(Reason::Esc, state, engine, now).await,
            Request::Input(Input {
                player,
                act: Act::Resign,
                ..
            }) => playing.stop(Reason::Resignation(player), state, engine, now).await,
            Request::AcceptResignation => match playing.resignation(state) {
                Some(offer) => playing.stop(Reason::Resignation(offer.by), state, engine, now).await,
                None => Ok(Reply::NOT_NOW),
            },
            Request::DeclineResignation => Ok(playing.decline_resignation(state)),
            Request::TogglePause => Ok(playing.set_paused(!state.pacer.is_paused(), state)),
            Request::Pause => Ok(playing.set_paused(true, state)),
            Request::Step(Direction::Forward) => playing.step_once(state, engine, now).await,
            Request::Review if state.game().ending().is_some() => {
                self.stage = Stage::Reviewing(Review::open(state)?);
                Ok(Reply::Done)
            }
            _ => Ok(declined(request)),
        }
    }

    /// Takes back PLAY, before any generation has passed.
    pub(super) fn go_back(&mut self) {
        let Stage::Playing(playing) = &mut self.stage else {
            return;
        };
        let state = &mut self.state;
        state.abandon_presses();
        state.referee.record(Entry::Back);
        state.history = History::default();
        state.verdicts = Default::default();
        self.outlooks = Default::default();
        self.surveyor = Default::default();
        self.coach.set_coached(self.coach.coached);
        let opening = playing.opening.take();
        self.stage = opening.map_or(Stage::Unopened, |opening| Stage::Placing(Placing::new(opening, state)));
    }

    async fn handle_in_review(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let Stage::Reviewing(review) = &mut self.stage else {
            return Ok(Reply::NOT_NOW);
        };
        let state = &mut self.state;
        match *request {
            Request::TogglePause => review.set_paused(!state.pacer.is_paused(), state),
            Request::Step(direction) => review.step(direction, state),
            Request::Seek(target) => review.seek(target, state),
            Request::CancelSeek => review.cancel_seek(state),
            Request::Revise(ref log) if log.settings() == review.game().settings() => {
                let log = MatchLog::clone(log);
                return self.revise(log, now).await;
            }
            Request::PlayFromHere if review.can_play_from_here() => return self.play_from_here(now).await,
            _ => return Ok(declined(request)),
        }
        Ok(Reply::Done)
    }

    /// Reviews another course of the match, at the same generation. It is for small fields: the new field is there at
    /// once, so that the screen never shows the way to it.
    async fn revise(&mut self, log: MatchLog, now: Moment) -> Result<Reply, PlayError> {
        let (Stage::Reviewing(old), Some(engine)) = (&self.stage, self.engine.as_mut()) else {
            return Ok(Reply::Later);
        };
        let mut state = MatchState::new(self.state.sequel(log, self.state.mode));
        let mut review = Review::open(&mut state)?;
        review.seek(old.target(), &mut state);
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

/// Gives the reply to a request that means nothing in the present stage.
fn declined(request: &Request) -> Reply {
    match request {
        Request::Input(Input { act: Act::Press(_), .. }) => Reply::Declined(Refusal::NotRunning.into()),
        _ => Reply::NOT_NOW,
    }
}
