//! Taking each request to the stage that answers it.

use super::contest::Contest;
use super::placing::Placing;
use super::playing::Playing;
use super::request::Reply;
use super::review::Review;
use super::{Direction, Event, History, Moment, PlayError, Purpose, Recorder, Request, Runner, Stage};
use crate::game::{Act, Entry, Game, Input, MatchLog, Press, Reason, Refusal};

impl Runner {
    /// Requests keep their order: while one waits, so do those behind it, unless they must not.
    pub(super) fn answer_requests(&mut self, now: Moment) -> Result<(), PlayError> {
        let mut index = 0;
        while let Some(request) = self.requests.get(index).cloned() {
            let may_go = index == 0 || self.may_overtake(&request);
            // A request that meets an error stays, and is looked at again.
            let answer = match if may_go { self.handle(&request, now)? } else { Reply::Later } {
                Reply::Later => {
                    index += 1;
                    continue;
                }
                Reply::Kept => None,
                Reply::Done => Some(Ok(())),
                Reply::Declined(why) => Some(Err(why)),
            };
            self.requests.remove(index);
            self.contest.events.extend(answer.map(|answer| Event::Answered(request, answer)));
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

    fn handle(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let contest = &mut self.contest;
        match request {
            Request::Hold | Request::Release => {
                contest.held = *request == Request::Hold;
                contest.pacer.interrupt();
                self.note_position();
            }
            Request::Faster | Request::Slower | Request::Step(_) | Request::Coach(_) if contest.is_on_ladder() => {
                return Ok(Reply::NOT_NOW);
            }
            Request::Faster => contest.pacer.set_speed(contest.pacer.speed().faster()),
            Request::Slower => contest.pacer.set_speed(contest.pacer.speed().slower()),
            Request::Coach(coached) => self.coach.set_coached(*coached),
            _ => return self.handle_in_stage(request, now),
        }
        Ok(Reply::Done)
    }

    pub(super) fn handle_in_stage(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        match &self.stage {
            Stage::Unopened | Stage::Preparing(_) => Ok(Reply::Later),
            Stage::Resuming(_) => Ok(self.handle_while_resuming(request)),
            Stage::Placing(_) => self.handle_while_placing(request, now),
            Stage::Playing(_) => self.handle_while_playing(request, now),
            Stage::Reviewing(_) => self.handle_in_review(request, now),
        }
    }

    fn handle_while_resuming(&mut self, request: &Request) -> Reply {
        if *request != Request::TogglePause {
            return declined(request);
        }
        self.contest.pacer.set_paused(!self.contest.pacer.is_paused());
        Reply::Done
    }

    fn handle_while_placing(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let Stage::Placing(placing) = &mut self.stage else { return Ok(Reply::NOT_NOW) };
        let contest = &mut self.contest;
        match request {
            Request::Input(Input { player, act: Act::Place(action), .. }) => {
                placing.place(*player, action, contest, now)
            }
            Request::Input(Input { act: Act::Undo, .. }) => placing.undo(contest, now),
            Request::Input(Input { act: Act::Play, .. }) if placing.is_busy() => Ok(Reply::Later),
            Request::Input(Input { act: Act::Play, .. }) if placing.mover().is_none() => {
                placing.end_peek();
                let Some(engine) = self.engine.as_deref_mut().filter(|_| placing.is_shown()) else {
                    return Ok(Reply::Later);
                };
                let mut playing = Playing::begin(contest, engine, 0, now)?;
                playing.opening = Some(placing.opening());
                self.stage = Stage::Playing(playing);
                Ok(Reply::Done)
            }
            Request::Peek => Ok(placing.toggle_peek(now)),
            _ => Ok(declined(request)),
        }
    }

    fn handle_while_playing(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let Stage::Playing(playing) = &mut self.stage else { return Ok(Reply::NOT_NOW) };
        let contest = &mut self.contest;
        let engine = self.engine.as_mut().map(|engine| &mut **engine as _);
        match *request {
            // That would be stepping by other means.
            Request::Input(Input { act: Act::Press(_), .. }) if contest.is_on_ladder() && contest.pacer.is_paused() => {
                Ok(declined(request))
            }
            Request::Input(Input { player, generation, act: Act::Press(slot) }) => {
                playing.press(Press { generation, player, slot }, Some(request.clone()), contest);
                Ok(Reply::Kept)
            }
            Request::Input(Input { act: Act::Esc, .. }) if playing.is_in_opening_countdown(contest) => {
                self.go_back();
                Ok(Reply::Done)
            }
            Request::Input(Input { act: Act::Esc, .. }) if contest.is_on_ladder() => Ok(Reply::NOT_NOW),
            Request::Input(Input { act: Act::Esc, .. }) => playing.stop(Reason::Esc, contest, engine, now),
            Request::Input(Input { player, act: Act::Resign, .. }) => {
                playing.stop(Reason::Resignation(player), contest, engine, now)
            }
            Request::TogglePause => Ok(playing.set_paused(!contest.pacer.is_paused(), contest)),
            Request::Pause => Ok(playing.set_paused(true, contest)),
            Request::Step(Direction::Forward) => playing.step_once(contest, engine, now),
            Request::Review if contest.game().ending().is_some() => {
                self.stage = Stage::Reviewing(Review::open(contest)?);
                Ok(Reply::Done)
            }
            _ => Ok(declined(request)),
        }
    }

    /// Takes back PLAY, before any generation has passed.
    pub fn go_back(&mut self) {
        let Stage::Playing(playing) = &mut self.stage else { return };
        let contest = &mut self.contest;
        playing.abandon(contest);
        contest.journal.record(Entry::Back);
        contest.history = History::default();
        contest.verdicts = Default::default();
        self.surveyor = Default::default();
        self.coach.set_coached(self.coach.coached);
        let opening = playing.opening.take();
        self.stage = opening.map_or(Stage::Unopened, |opening| Stage::Placing(Placing::new(opening, contest)));
    }

    fn handle_in_review(&mut self, request: &Request, now: Moment) -> Result<Reply, PlayError> {
        let Stage::Reviewing(review) = &mut self.stage else { return Ok(Reply::NOT_NOW) };
        let contest = &mut self.contest;
        match *request {
            Request::TogglePause => review.set_paused(!contest.pacer.is_paused(), contest),
            Request::Step(direction) => review.step(direction, contest),
            Request::Seek(target) => review.seek(target, contest),
            Request::CancelSeek => review.cancel_seek(contest),
            Request::Revise(ref log) if log.settings() == review.game().settings() => {
                let log = MatchLog::clone(log);
                return self.revise(log, now);
            }
            Request::PlayOn if review.can_play_on() => return self.play_on(now),
            _ => return Ok(declined(request)),
        }
        Ok(Reply::Done)
    }

    /// It is for small fields: the new field is there at once, so that the screen never shows the way to it.
    fn revise(&mut self, log: MatchLog, now: Moment) -> Result<Reply, PlayError> {
        let (Stage::Reviewing(old), Some(engine)) = (&self.stage, self.engine.as_deref_mut()) else {
            return Ok(Reply::Later);
        };
        let mut contest = Contest::new(Game::new(log), Purpose::Review, None, self.contest.pacer.speed(), self.seed);
        let mut review = Review::open(&mut contest)?;
        review.seek(old.target(), &mut contest);
        while !review.has_arrived() {
            review.tick(&mut contest, engine, now)?;
        }
        contest.held = self.contest.held;
        contest.events = std::mem::take(&mut self.contest.events);
        self.contest = contest;
        self.stage = Stage::Reviewing(review);
        Ok(Reply::Done)
    }

    /// The new match gets a record of its own, and the old one stays as it is.
    fn play_on(&mut self, now: Moment) -> Result<Reply, PlayError> {
        let (Stage::Reviewing(review), Some(engine)) = (&self.stage, self.engine.as_deref_mut()) else {
            return Ok(Reply::Later);
        };
        let game = review.game().branch();
        let generation = game.generation;
        let recorder = self.contest.journal.recorder.as_ref().map(Recorder::another);
        let mut contest = Contest::new(game, Purpose::Play, recorder, self.contest.pacer.speed(), self.seed);
        contest.history = self.contest.history.clone();
        contest.history.forget_after(generation);
        self.stage = Stage::Playing(Playing::begin(&mut contest, engine, generation, now)?);

        let mut old = std::mem::replace(&mut self.contest, contest);
        self.unsaved.extend(old.take_record());
        self.contest.held = old.held;
        self.contest.events = old.events;
        self.surveyor.forget_leader();
        self.coach.set_coached(self.coach.coached);
        Ok(Reply::Done)
    }
}

/// For a request that means nothing in the present stage.
fn declined(request: &Request) -> Reply {
    match request {
        Request::Input(Input { act: Act::Press(_), .. }) => Reply::Declined(Refusal::NotRunning.into()),
        _ => Reply::NOT_NOW,
    }
}
