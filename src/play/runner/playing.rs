//! The stage from PLAY on: the countdown, presses, steps and the end.

use std::collections::VecDeque;
use std::time::Duration;

use super::placing::StartField;
use super::playback::{Playback, batch_end};
use super::request::Reply;
use super::resignation::{Morale, Offer};
use super::state::MatchState;
use super::turns::{TurnView, Turns};
use super::{Declined, Event, Mode, Phase, PlayError, Request, Task};
use crate::engine::Engine;
use crate::game::{Choice, Entry, LogError, Press, Reason, Refusal};
use crate::learn::LessonId;
use crate::life::{Generation, Player, Rules};
use crate::opponent::{Computer, Verdicts};
use crate::platform::{Moment, Wake};

pub const COUNTDOWN: Duration = Duration::from_millis(2400);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Countdown {
    /// It starts as soon as the players can see the field.
    Pending,
    Until(Moment),
    Over,
}

/// A press that waits for its generation.
struct Scheduled {
    press: Press,
    /// Who is owed an answer. The computer is not.
    request: Option<Request>,
}

pub struct Playing {
    countdown: Countdown,
    /// Brings a new engine to where the match stands.
    recovery: Option<Playback>,
    /// The presses that wait, in order of generation.
    scheduled: VecDeque<Scheduled>,
    /// It is `None` in real time.
    turns: Option<Turns>,
    /// It is `None` where nobody would resign.
    morale: Option<Morale>,
    /// The opening is kept through the first countdown, for an Esc that goes back to it.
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
        state.recorded.move_to(generation, engine.population());
        state.recorded.seal(engine, now).await?;
        state.history.add(generation, engine.population());
        let mut playing = Self {
            countdown: Countdown::Over,
            recovery: None,
            scheduled: VecDeque::new(),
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
        state.recorded.note_position(None);
        self.recovery = Some(Playback::new(state.game().log().clone())?);
        self.count_down(state);
        Ok(())
    }

    pub fn is_shown(&self) -> bool {
        self.recovery.is_none()
    }

    pub fn task(&self, state: &MatchState) -> Option<Task> {
        let generation = self.recovery.as_ref()?.game().generation;
        Some(Task::CatchingUp {
            generation,
            target: state.game().generation,
        })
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

    /// Whether another generation can follow.
    fn goes_on(state: &MatchState) -> bool {
        state.game().ending().is_none() && state.game().generation < state.mode.last_generation()
    }

    pub fn set_paused(&mut self, paused: bool, state: &mut MatchState) -> Reply {
        if !Self::goes_on(state) {
            return Reply::NOT_NOW;
        }
        state.pacer.set_paused(paused);
        state.recorded.note_position(None);
        self.countdown = Countdown::Over;
        Reply::Done
    }

    /// The press counts at its generation, or at the present one if that has passed.
    pub fn press(&mut self, press: Press, request: Option<Request>, state: &mut MatchState) {
        let press = Press {
            generation: press.generation.max(state.game().generation),
            ..press
        };
        let place = self
            .scheduled
            .partition_point(|earlier| earlier.press.generation <= press.generation);
        self.scheduled.insert(place, Scheduled { press, request });
        self.settle_presses(state);
    }

    /// Records or refuses each press whose generation has come.
    fn settle_presses(&mut self, state: &mut MatchState) {
        let now = state.game().generation;
        let goes_on = Self::goes_on(state);
        while let Some(Scheduled { press, request }) = self
            .scheduled
            .pop_front_if(|next| next.press.generation <= now || !goes_on)
        {
            let recorded = if press.generation < now || goes_on {
                state.recorded.apply(Entry::Press(press))
            } else {
                Err(LogError::Ended)
            };
            let answer = recorded.map_err(|error| match error {
                LogError::Press(refusal) => Declined::Press(refusal),
                _ => Declined::Press(Refusal::NotRunning),
            });
            state
                .events
                .extend(request.map(|request| Event::Answered(request, answer)));
        }
    }

    /// Answers the presses that will now never count.
    pub fn abandon(&mut self, state: &mut MatchState) {
        let waiting = self.scheduled.drain(..).filter_map(|scheduled| scheduled.request);
        state
            .events
            .extend(waiting.map(|request| Event::Answered(request, Err(Refusal::NotRunning.into()))));
    }

    pub fn is_counting_down(&self) -> bool {
        self.countdown != Countdown::Over
    }

    /// In turns, the first choice takes the countdown's place.
    pub fn is_in_opening_countdown(&self, state: &MatchState) -> bool {
        let is_waiting = self.is_counting_down() || self.is_choosing(state);
        is_waiting && state.game().generation == 0 && state.game().ending().is_none()
    }

    /// The match can end without an engine, because the log knows where it stands.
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
        if let Some(engine) = engine
            && self.is_shown()
        {
            state.recorded.seal(engine, now).await?;
        }
        state.recorded.stop(reason);
        self.abandon(state);
        Ok(Reply::Done)
    }

    /// Takes one generation, and pauses.
    pub async fn step_once(
        &mut self,
        state: &mut MatchState,
        engine: Option<&mut Engine>,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        if state.held || !Self::goes_on(state) || self.is_choosing(state) || self.awaits_answer(state) {
            return Ok(Reply::NOT_NOW);
        }
        self.set_paused(true, state);
        if !self.is_shown() {
            return Ok(Reply::Later);
        }
        let Some(engine) = engine else { return Ok(Reply::Later) };
        self.advance(state, engine, 1, now).await?;
        Ok(Reply::Done)
    }

    /// Both decide before either presses, so that neither has the last word.
    async fn let_computers_act(&mut self, state: &mut MatchState, engine: &mut Engine) -> Result<(), PlayError> {
        if state
            .computers
            .iter()
            .all(|computer| computer.next_turn() > state.game().generation)
        {
            return Ok(());
        }
        // They act on copies, so that an engine that fails halfway changes nothing of how a seed plays.
        let mut computers = state.computers.clone();
        let mut presses = Vec::new();
        for computer in &mut computers {
            presses.extend(computer.act(state.game(), engine, &[]).await?);
        }
        state.computers = computers;
        for press in presses {
            self.press(press, None, state);
        }
        Ok(())
    }

    /// The rules up to `end`, with the presses that are scheduled before it, so that a batch can span them.
    fn schedule(&self, state: &MatchState, end: Generation) -> Vec<Rules> {
        let game = state.game();
        if self.scheduled.is_empty() {
            return game.presses().schedule(game.generation..end);
        }
        let mut presses = game.presses().latest();
        for scheduled in self
            .scheduled
            .iter()
            .take_while(|scheduled| scheduled.press.generation < end)
        {
            // A refusal is given when its generation comes.
            presses.add(scheduled.press).ok();
        }
        presses.schedule(game.generation..end)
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
        if self.turns.is_none() {
            self.let_computers_act(state, engine).await?;
        }
        self.opening = None;
        let start = state.game().generation;
        let next_decision = match &self.turns {
            Some(turns) => Some(turns.next_stop()),
            None => state.computers.iter().map(Computer::next_turn).min(),
        };
        let stops = next_decision.into_iter().chain([
            state.mode.last_generation(),
            state.gate.frontier,
            state.recorded.next_fixed_checksum(),
        ]);
        let mut end = batch_end(state.game(), stops.fold(start.saturating_add(most), Generation::min));
        if state.mode.is_watched() {
            let coming = self.scheduled.iter().map(|scheduled| scheduled.press.generation);
            end = Verdicts::batch_end(state.game(), end, coming.clone());
            state
                .verdicts
                .watch(state.recorded.game(), engine, end, coming.min())
                .await?;
        }
        let lesson = state.mode.lesson().map(LessonId::lesson);
        if lesson.is_some() || self.morale.as_ref().is_some_and(Morale::is_counting) {
            end = start + 1;
        }
        let taken = engine
            .advance(&self.schedule(state, end), state.game().settings().at_extinction())
            .await? as Generation;

        state.recorded.move_to(start + taken, engine.population());
        state.history.add(start + taken, engine.population());
        self.settle_presses(state);
        if let Some(morale) = &mut self.morale {
            morale.follow(state.game());
        }
        if state.recorded.keep_up(engine, now).await.is_err() || state.pacer.is_paused() || self.awaits_answer(state) {
            // A device that was lost just now says so again at its next use.
            state.recorded.note_position(None);
        }
        if let Some(lesson) = lesson {
            state.mastery = lesson.judge(state.game(), &engine.read().await?);
            if state.mastery.is_some() {
                state.recorded.stop(Reason::Esc);
                self.abandon(state);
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
        if !Self::goes_on(state) {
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
            if self.countdown != Countdown::Over {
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
        match self.countdown {
            Countdown::Pending => self.countdown = Countdown::Until(now + COUNTDOWN),
            Countdown::Until(until) if now >= until => self.countdown = Countdown::Over,
            Countdown::Until(_) | Countdown::Over => {}
        }
        if let Countdown::Until(until) = self.countdown {
            return Ok(Wake::At(until));
        }

        let due = match state.mode {
            Mode::Script { .. } => Generation::MAX,
            _ => state.pacer.due(now).min(longest_batch),
        };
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
