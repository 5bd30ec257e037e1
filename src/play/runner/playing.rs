//! The stage from PLAY on: when generations may pass, and what holds them up.

use std::time::Duration;

use super::dropping::{PointerQueue, dropper};
use super::placing::StartField;
use super::request::Reply;
use super::resignation::{Morale, Offer};
use super::state::MatchState;
use super::turns::{TurnView, Turns};
use super::{COUNTDOWN, Declined, Phase, PlayError};
use crate::engine::Engine;
use crate::game::{Act, CellDrop, Choice, Input, Move, Press, Reason};
use crate::learn::LessonId;
use crate::life::{Generation, PerPlayer, Player};
use crate::opponent::{Bot, Verdicts};
use crate::platform::{Moment, Wake};
use crate::play::Playback;
use crate::play::referee::batch_end;

/// The countdown after a drop has two beats, in which a hand gets from the mouse back to its keys.
const SHORT_COUNTDOWN: Duration = Duration::from_millis(COUNTDOWN.as_millis() as u64 * 2 / 3);

/// How far the count of three has got, before generations start to pass.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Countdown {
    /// Waiting for the players to see the field, and then to last this long.
    Pending(Duration),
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
    pointer: PointerQueue,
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
    ) -> Result<Box<Self>, PlayError> {
        state.referee.move_to(generation, engine);
        state.seal(engine, now).await?;
        state.history.add(generation, engine.population());
        let mut playing = Self {
            countdown: Countdown::Over,
            recovery: None,
            turns: Turns::of(state.game()),
            pointer: PointerQueue::default(),
            morale: state
                .computer_facing_a_person()
                .map(|computer| Morale::new(computer, !state.mode.is_steered())),
            opening: None,
        };
        if let Some(morale) = &mut playing.morale {
            morale.follow(state.game());
        }
        playing.count_down(state);
        Ok(Box::new(playing))
    }

    pub fn count_down(&mut self, state: &mut MatchState) {
        self.count_down_for(COUNTDOWN, state);
    }

    fn count_down_for(&mut self, length: Duration, state: &mut MatchState) {
        // In turns nobody has to be quick.
        let is_wanted = state.is_watched_contest() && !state.pacer.is_paused() && self.turns.is_none();
        self.countdown = if is_wanted {
            Countdown::Pending(length)
        } else {
            Countdown::Over
        };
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
            Countdown::Pending(_) => Phase::Countdown { until: None },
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

    pub fn dropper(&self, state: &MatchState, people: PerPlayer<bool>) -> Option<Player> {
        dropper(state, people, self.turns.as_ref(), &self.pointer)
    }

    /// Takes a press, a pass or anything to do with a drop.
    pub fn take(&mut self, input: &Input, state: &mut MatchState) -> Reply {
        let Input {
            player,
            generation,
            ref act,
        } = *input;
        let drop = |action: &Move| CellDrop::new(generation, player, action.clone());
        let Some(turns) = &mut self.turns else {
            return match *act {
                Act::Press(slot) => {
                    state.referee.enter_for_ruling(Press::new(generation, player, slot));
                    state.answer_deeds();
                    Reply::Kept
                }
                Act::Drop(ref action) if state.is_person(player) => self.drop_at_once(drop(action), state),
                Act::TogglePointer if state.shares_pointer() && state.game().ending().is_none() => {
                    let reply = self.pointer.toggle(player, state.game());
                    if matches!(reply, Reply::Done) {
                        self.count_down_for(SHORT_COUNTDOWN, state);
                    }
                    reply
                }
                _ => Reply::NOT_NOW,
            };
        };
        let answer = match *act {
            Act::Undo => turns.undo(state),
            _ if !state.is_person(player) => Err(Declined::NotNow),
            Act::Press(slot) => turns.choose(player, slot.into(), generation, state).map_err(Into::into),
            Act::Pass => turns
                .choose(player, Choice::Pass, generation, state)
                .map_err(Into::into),
            Act::Drop(ref action) => turns.drop(drop(action), state),
            Act::TogglePointer => turns.keep_rest(player, generation, state),
            _ => Err(Declined::NotNow),
        };
        answer.map_or_else(Reply::Declined, |()| Reply::Done)
    }

    /// Takes a drop in real time. If the field has waited for it, a countdown follows.
    fn drop_at_once(&mut self, drop: CellDrop, state: &mut MatchState) -> Reply {
        let (player, before) = (drop.player, state.game().drops().list().len());
        state.referee.enter_for_ruling(drop);
        state.answer_deeds();
        if state.game().drops().list().len() > before && self.pointer.holder() == Some(player) {
            self.pointer.leave(player);
            self.count_down_for(SHORT_COUNTDOWN, state);
        }
        Reply::Kept
    }

    pub fn resignation(&self, state: &MatchState) -> Option<Offer> {
        self.morale.as_ref()?.offer.filter(|_| state.game().ending().is_none())
    }

    /// Whether the field waits for a person to answer an offer, or to drop.
    fn awaits_person(&self, state: &MatchState) -> bool {
        self.resignation(state).is_some_and(|offer| offer.awaits_answer) || self.pointer.holder().is_some()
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
        state.intended.clear();
        state.referee.stop(reason);
        state.answer_deeds();
        Ok(Reply::Done)
    }

    /// Takes one generation, and pauses.
    pub async fn step_once(
        &mut self,
        state: &mut MatchState,
        engine: Option<&mut Engine>,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        if state.held || self.is_choosing(state) || self.awaits_person(state) {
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
        end = state.fire_held_keys(end);
        if state.mode.is_watched() {
            let coming = state.referee.coming_presses().map(|press| press.generation);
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

        state.answer_deeds();
        state.history.add(start + taken, engine.population());
        if let Some(morale) = &mut self.morale {
            morale.follow(state.game());
        }
        let kept_up = state.keep_up(engine, now).await;
        if kept_up.is_err() || state.pacer.is_paused() || self.awaits_person(state) {
            // A device that was lost just now says so again at its next use.
            state.referee.note_position(None);
        }
        if let Some(lesson) = lesson {
            state.mastery = lesson.judge(state.game(), &engine.read().await?);
            if state.mastery.is_some() {
                state.referee.stop(Reason::Esc);
                state.answer_deeds();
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
                self.countdown = Countdown::Pending(COUNTDOWN);
            }
            return Ok(Wake::OnRequest);
        }
        if self.awaits_person(state) {
            return Ok(Wake::OnRequest);
        }
        if let Some(turns) = &mut self.turns
            && let Some(wake) = turns.tick(state, engine, now).await?
        {
            return Ok(wake);
        }
        if let Countdown::Pending(length) = self.countdown {
            self.countdown = Countdown::Until(now + length);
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
