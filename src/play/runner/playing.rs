//! The stage from PLAY on: when generations may pass, and what holds them up.

use super::placing::StartField;
use super::request::Reply;
use super::resignation::{Morale, Offer};
use super::state::MatchState;
use super::turns::{TurnView, Turns};
use super::{COUNTDOWN, Phase, PlayError};
use crate::engine::Engine;
use crate::game::{Choice, Reason};
use crate::learn::LessonId;
use crate::life::{Generation, Player};
use crate::opponent::{Bot, Verdicts};
use crate::platform::{Moment, Wake};
use crate::play::Playback;
use crate::play::referee::batch_end;

/// How far the count of three has got, before generations start to pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Countdown {
    /// Waiting for the players to see the field.
    Pending,
    Until(Moment),
    Over,
}

/// The stage of a match from PLAY to its end. It decides when the referee takes a batch, and how long that is.
pub struct Playing {
    countdown: Countdown,
    /// The playback that brings a new engine to where the match stands.
    recovery: Option<Playback>,
    /// The stops and choices of a match in turns.
    turns: Option<Turns>,
    /// The computer's readiness to resign. It is `None` where nobody would.
    morale: Option<Morale>,
    /// The field before play. It is kept through the first countdown, for an Esc that goes back to it.
    pub opening: Option<StartField>,
}

impl Playing {
    /// Starts play from the field in the engine. If the engine fails, nothing is recorded.
    pub async fn begin(
        state: &mut MatchState,
        engine: &mut Engine,
        generation: Generation,
        now: Moment,
    ) -> Result<Self, PlayError> {
        state.referee.move_to(generation, engine);
        state.seal(engine, now).await?;
        state.history.add(generation, engine.population());
        let mut playing = Self {
            countdown: Countdown::Over,
            recovery: None,
            turns: Turns::of(state.game()),
            morale: state.computer_facing_a_person().map(Morale::new),
            opening: None,
        };
        if let Some(morale) = &mut playing.morale {
            morale.follow(state.game());
        }
        playing.count_down(state);
        Ok(playing)
    }

    pub fn count_down(&mut self, state: &mut MatchState) {
        // In turns nobody has to be quick.
        let is_wanted = state.is_watched_contest() && !state.pacer.is_paused() && self.turns.is_none();
        self.countdown = if is_wanted { Countdown::Pending } else { Countdown::Over };
        state.pacer.interrupt();
    }

    pub fn lose_engine(&mut self, state: &mut MatchState) -> Result<(), PlayError> {
        state.referee.note_position(None);
        self.recovery = Some(Playback::new(state.game().log().clone())?);
        self.count_down(state);
        Ok(())
    }

    pub fn is_shown(&self) -> bool {
        self.recovery.is_none()
    }

    /// Gives the generation that has been played again, while a new engine is brought to where the match stands.
    pub fn catching_up(&self) -> Option<Generation> {
        Some(self.recovery.as_ref()?.game().generation)
    }

    pub fn phase(&self, state: &MatchState) -> Phase {
        let game = state.game();
        if let Some(ending) = game.ending() {
            return Phase::Over(ending);
        }
        match self.countdown {
            Countdown::Pending => Phase::Countdown { until: None },
            Countdown::Until(until) => Phase::Countdown { until: Some(until) },
            Countdown::Over => {
                let last_press = game.presses().list().last().map_or(0, |press| press.generation);
                Phase::Playing {
                    settled: self.turns.is_none() && state.history.is_settled(game.generation, last_press),
                }
            }
        }
    }

    pub fn turn(&self, state: &MatchState) -> Option<TurnView> {
        self.turns.as_ref().map(|turns| turns.view(state.game()))
    }

    pub fn is_choosing(&self, state: &MatchState) -> bool {
        self.turns.as_ref().is_some_and(|turns| turns.is_choosing(state.game()))
    }

    /// Takes a person's choice in a match in turns.
    pub fn choose(&mut self, player: Player, choice: Choice, seen: Generation, state: &MatchState) -> Reply {
        match &mut self.turns {
            Some(turns) if state.is_person(player) => match turns.choose(player, choice, seen, state.game()) {
                Ok(()) => Reply::Done,
                Err(refusal) => Reply::Declined(refusal.into()),
            },
            _ => Reply::NOT_NOW,
        }
    }

    pub fn resignation(&self, state: &MatchState) -> Option<Offer> {
        self.morale.as_ref()?.offer.filter(|_| state.game().ending().is_none())
    }

    fn awaits_answer(&self, state: &MatchState) -> bool {
        self.resignation(state).is_some_and(|offer| offer.awaits_answer)
    }

    pub fn decline_resignation(&mut self, state: &mut MatchState) -> Reply {
        match self.morale.as_mut().and_then(|morale| morale.offer.as_mut()) {
            Some(offer) if offer.awaits_answer => offer.awaits_answer = false,
            _ => return Reply::NOT_NOW,
        }
        self.count_down(state);
        Reply::Done
    }

    pub fn set_paused(&mut self, paused: bool, state: &mut MatchState) {
        state.pacer.set_paused(paused);
        state.referee.note_position(None);
        self.countdown = Countdown::Over;
    }

    pub fn is_counting_down(&self) -> bool {
        self.countdown != Countdown::Over
    }

    /// Whether the match waits to leave generation 0. In turns, the first choice takes the countdown's place.
    pub fn is_in_opening_countdown(&self, state: &MatchState) -> bool {
        let is_waiting = self.is_counting_down() || self.is_choosing(state);
        is_waiting && state.game().generation == 0 && state.game().ending().is_none()
    }

    /// Ends the match where it stands. That needs no engine, because the log knows where that is.
    pub async fn stop(
        &mut self,
        reason: Reason,
        state: &mut MatchState,
        engine: Option<&mut Engine>,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        if state.game().ending().is_some() {
            return Ok(Reply::NOT_NOW);
        }
        if let Some(engine) = engine.filter(|_| self.is_shown()) {
            state.seal(engine, now).await?;
        }
        state.referee.stop(reason);
        state.answer_presses();
        Ok(Reply::Done)
    }

    /// Takes one generation, and pauses.
    pub async fn step_once(
        &mut self,
        state: &mut MatchState,
        engine: Option<&mut Engine>,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        if state.held || self.is_choosing(state) || self.awaits_answer(state) {
            return Ok(Reply::NOT_NOW);
        }
        self.set_paused(true, state);
        let Some(engine) = engine.filter(|_| self.is_shown()) else {
            return Ok(Reply::Later);
        };
        self.advance(state, engine, 1, now).await?;
        Ok(Reply::Done)
    }

    /// Takes one batch of at most this many generations, and says how many it took. If the engine
    /// fails, it has taken none.
    async fn advance(
        &mut self,
        state: &mut MatchState,
        engine: &mut Engine,
        most: Generation,
        now: Moment,
    ) -> Result<Generation, PlayError> {
        let start = state.game().generation;
        if self.turns.is_none() && state.computers.iter().any(|computer| computer.next_turn() <= start) {
            // They act on copies, so that an engine that fails halfway changes nothing of how a seed plays.
            let mut computers = state.computers.clone();
            state.referee.consult(&mut computers, engine).await?;
            state.computers = computers;
        }
        self.opening = None;
        let next_decision = match &self.turns {
            Some(turns) => Some(turns.next_stop),
            None => state.computers.iter().map(Bot::next_turn).min(),
        };
        let stops = [next_decision, Some(state.gate.frontier), state.next_fixed_checksum()]
            .into_iter()
            .flatten();
        let mut end = batch_end(state.game(), stops.fold(start.saturating_add(most), Generation::min));
        if state.mode.is_watched() {
            let coming = state.referee.coming_presses();
            end = Verdicts::batch_end(state.game(), end, coming.clone());
            state
                .verdicts
                .watch(state.referee.game(), engine, end, coming.min())
                .await?;
        }
        let lesson = state.mode.lesson().map(LessonId::lesson);
        if lesson.is_some() || self.morale.as_ref().is_some_and(Morale::is_counting) {
            end = start + 1;
        }
        let taken = state.referee.step(engine, end).await?;

        state.answer_presses();
        state.history.add(start + taken, engine.population());
        if let Some(morale) = &mut self.morale {
            morale.follow(state.game());
        }
        let kept_up = state.keep_up(engine, now).await;
        if kept_up.is_err() || state.pacer.is_paused() || self.awaits_answer(state) {
            // A device that was lost just now says so again at its next use.
            state.referee.note_position(None);
        }
        if let Some(lesson) = lesson {
            state.mastery = lesson.judge(state.game(), &engine.read().await?);
            if state.mastery.is_some() {
                state.referee.stop(Reason::Esc);
                state.answer_presses();
            }
        }
        Ok(taken)
    }

    pub async fn tick(&mut self, state: &mut MatchState, engine: &mut Engine, now: Moment) -> Result<Wake, PlayError> {
        let generation = state.game().generation;
        if let Some(recovery) = &mut self.recovery {
            recovery.work(engine, generation).await?;
            self.recovery.take_if(|recovery| recovery.is_at(generation));
            return Ok(Wake::Now);
        }
        if state.game().ending().is_some() {
            return Ok(Wake::OnRequest);
        }
        // Short batches at first, so that the chart of a short match has detail.
        let longest_batch = 14 + generation / 32;
        let behind = state.gate.hurry_to.min(state.gate.frontier).saturating_sub(generation);
        if behind > 0 {
            if let Some(turns) = &mut self.turns {
                turns.follow_agreement(state);
            }
            self.advance(state, engine, behind.min(longest_batch), now).await?;
            if !state.held {
                self.countdown = Countdown::Over;
            }
            return Ok(Wake::Now);
        }
        if state.held {
            if self.is_counting_down() {
                self.countdown = Countdown::Pending;
            }
            return Ok(Wake::OnRequest);
        }
        if self.awaits_answer(state) {
            return Ok(Wake::OnRequest);
        }
        if let Some(turns) = &mut self.turns
            && let Some(wake) = turns.tick(state, engine, now).await?
        {
            return Ok(wake);
        }
        if self.countdown == Countdown::Pending {
            self.countdown = Countdown::Until(now + COUNTDOWN);
        }
        match self.countdown {
            Countdown::Until(until) if now < until => return Ok(Wake::At(until)),
            _ => self.countdown = Countdown::Over,
        }

        let due = state.pacer.due(now).min(longest_batch);
        if due > 0 && generation >= state.gate.frontier {
            state.pacer.forgive();
            return Ok(Wake::OnRequest);
        }
        if due > 0 {
            let taken = self.advance(state, engine, due, now).await?;
            state.pacer.note_taken(taken, now);
        }
        Ok(state.pacer.wake())
    }
}
