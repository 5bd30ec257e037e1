//! The stage from PLAY on: the countdown, presses, steps and the end.

use std::collections::VecDeque;
use std::time::Duration;

use super::contest::Contest;
use super::placing::Opening;
use super::playback::{Playback, at_extinction, batch_end};
use super::request::Reply;
use super::{Declined, Event, Moment, Phase, PlayError, Purpose, Request, Task, Wake};
use crate::engine::Engine;
use crate::game::{Entry, LogError, Press, Reason, Refusal};
use crate::learn::LessonId;
use crate::life::{Generation, Rules};
use crate::opponent::{Opponent, Verdicts};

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
    /// In order of generation.
    scheduled: VecDeque<Scheduled>,
    /// Kept through the opening countdown, for an Esc that goes back to it.
    pub opening: Option<Opening>,
}

impl Playing {
    /// Starts play from the field in the engine. If the engine fails, nothing is recorded.
    pub fn begin(
        contest: &mut Contest,
        engine: &mut dyn Engine,
        generation: Generation,
        now: Moment,
    ) -> Result<Self, PlayError> {
        contest.journal.move_to(generation, engine.population());
        contest.journal.seal(engine, now)?;
        contest.history.add(generation, engine.population());
        let mut playing =
            Self { countdown: Countdown::Over, recovery: None, scheduled: VecDeque::new(), opening: None };
        playing.count_down(contest);
        Ok(playing)
    }

    pub fn count_down(&mut self, contest: &mut Contest) {
        let has_players = contest.purpose.is_watched() && !contest.game().settings().sandbox;
        let is_wanted = has_players && !contest.pacer.is_paused();
        self.countdown = if is_wanted { Countdown::Pending } else { Countdown::Over };
        contest.pacer.interrupt();
    }

    pub fn lose_engine(&mut self, contest: &mut Contest) -> Result<(), PlayError> {
        contest.journal.note_position(None);
        self.recovery = Some(Playback::new(contest.game().log().clone())?);
        self.count_down(contest);
        Ok(())
    }

    pub fn is_shown(&self) -> bool {
        self.recovery.is_none()
    }

    pub fn task(&self, contest: &Contest) -> Option<Task> {
        let generation = self.recovery.as_ref()?.game().generation;
        Some(Task::CatchingUp { generation, target: contest.game().generation })
    }

    pub fn phase(&self, contest: &Contest) -> Phase {
        let game = contest.game();
        if let Some(ending) = game.ending() {
            return Phase::Over(ending);
        }
        match self.countdown {
            Countdown::Pending => Phase::Countdown { until: None },
            Countdown::Until(until) => Phase::Countdown { until: Some(until) },
            Countdown::Over => {
                let last_press = game.presses().list().last().map_or(0, |press| press.generation);
                Phase::Playing { settled: contest.history.is_settled(game.generation, last_press) }
            }
        }
    }

    /// Whether another generation can follow.
    fn goes_on(contest: &Contest) -> bool {
        contest.game().ending().is_none() && contest.game().generation < contest.purpose.last_generation()
    }

    pub fn set_paused(&mut self, paused: bool, contest: &mut Contest) -> Reply {
        if !Self::goes_on(contest) {
            return Reply::NOT_NOW;
        }
        contest.pacer.set_paused(paused);
        contest.journal.note_position(None);
        self.countdown = Countdown::Over;
        Reply::Done
    }

    /// The press counts at its generation, or at the present one if that has passed.
    pub fn press(&mut self, press: Press, request: Option<Request>, contest: &mut Contest) {
        let press = Press { generation: press.generation.max(contest.game().generation), ..press };
        let place = self.scheduled.partition_point(|earlier| earlier.press.generation <= press.generation);
        self.scheduled.insert(place, Scheduled { press, request });
        self.settle_presses(contest);
    }

    /// Records or refuses each press whose generation has come.
    fn settle_presses(&mut self, contest: &mut Contest) {
        let now = contest.game().generation;
        let goes_on = Self::goes_on(contest);
        while let Some(Scheduled { press, request }) =
            self.scheduled.pop_front_if(|next| next.press.generation <= now || !goes_on)
        {
            let recorded = if press.generation < now || goes_on {
                contest.journal.apply(Entry::Press(press))
            } else {
                Err(LogError::Ended)
            };
            let answer = recorded.map_err(|error| match error {
                LogError::Press(refusal) => Declined::Press(refusal),
                _ => Declined::Press(Refusal::NotRunning),
            });
            contest.events.extend(request.map(|request| Event::Answered(request, answer)));
        }
    }

    /// Answers the presses that will now never count.
    pub fn abandon(&mut self, contest: &mut Contest) {
        let waiting = self.scheduled.drain(..).filter_map(|scheduled| scheduled.request);
        contest.events.extend(waiting.map(|request| Event::Answered(request, Err(Refusal::NotRunning.into()))));
    }

    pub fn is_counting_down(&self) -> bool {
        self.countdown != Countdown::Over
    }

    pub fn is_in_opening_countdown(&self, contest: &Contest) -> bool {
        self.countdown != Countdown::Over && contest.game().generation == 0 && contest.game().ending().is_none()
    }

    /// The match can end without an engine, because the log knows where it stands.
    pub fn stop(
        &mut self,
        reason: Reason,
        contest: &mut Contest,
        engine: Option<&mut dyn Engine>,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        if contest.game().ending().is_some() {
            return Ok(Reply::NOT_NOW);
        }
        if let Some(engine) = engine.filter(|_| self.is_shown()) {
            contest.journal.seal(engine, now)?;
        }
        contest.journal.stop(reason);
        self.abandon(contest);
        Ok(Reply::Done)
    }

    /// Takes one generation, and pauses.
    pub fn step_once(
        &mut self,
        contest: &mut Contest,
        engine: Option<&mut dyn Engine>,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        if contest.held || !Self::goes_on(contest) {
            return Ok(Reply::NOT_NOW);
        }
        self.set_paused(true, contest);
        let Some(engine) = engine.filter(|_| self.is_shown()) else { return Ok(Reply::Later) };
        self.advance(contest, engine, 1, now)?;
        Ok(Reply::Done)
    }

    /// Both decide before either presses, so that neither has the last word.
    fn let_computers_act(&mut self, contest: &mut Contest, engine: &mut dyn Engine) -> Result<(), PlayError> {
        if contest.computers.iter().all(|computer| computer.next_turn() > contest.game().generation) {
            return Ok(());
        }
        // On copies, so that an engine that fails halfway changes nothing of how a seed plays.
        let mut computers = contest.computers.clone();
        let mut presses = Vec::new();
        for computer in &mut computers {
            presses.extend(computer.act(contest.game(), engine, &[])?);
        }
        contest.computers = computers;
        for press in presses {
            self.press(press, None, contest);
        }
        Ok(())
    }

    /// The rules up to `end`, with the presses that are scheduled before it, so that a batch can span them.
    fn schedule(&self, contest: &Contest, end: Generation) -> Vec<Rules> {
        let game = contest.game();
        if self.scheduled.is_empty() {
            return game.presses().schedule(game.generation..end);
        }
        let mut presses = game.presses().latest();
        for scheduled in self.scheduled.iter().take_while(|scheduled| scheduled.press.generation < end) {
            // A refusal is given when its generation comes.
            presses.add(scheduled.press).ok();
        }
        presses.schedule(game.generation..end)
    }

    /// Takes one batch of at most this many generations, and says how many it took. If the engine
    /// fails, it has taken none.
    fn advance(
        &mut self,
        contest: &mut Contest,
        engine: &mut dyn Engine,
        most: Generation,
        now: Moment,
    ) -> Result<Generation, PlayError> {
        self.let_computers_act(contest, engine)?;
        self.opening = None;
        let start = contest.game().generation;
        let stops = contest.computers.iter().map(Opponent::next_turn).chain([
            contest.purpose.last_generation(),
            contest.gate.frontier,
            contest.journal.next_fixed_checksum(),
        ]);
        let mut end = batch_end(contest.game(), stops.fold(start.saturating_add(most), Generation::min));
        if contest.purpose.is_watched() {
            let coming = self.scheduled.iter().map(|scheduled| scheduled.press.generation);
            end = Verdicts::batch_end(start, end, coming.clone());
            contest.verdicts.watch(contest.journal.game(), engine, end, coming.min())?;
        }
        let lesson = contest.purpose.lesson().map(LessonId::lesson);
        if lesson.is_some() {
            end = start + 1;
        }
        let taken = engine.advance(&self.schedule(contest, end), at_extinction(contest.game()))? as Generation;

        contest.journal.move_to(start + taken, engine.population());
        contest.history.add(start + taken, engine.population());
        self.settle_presses(contest);
        if contest.journal.keep_up(engine, now).is_err() || contest.pacer.is_paused() {
            // A device that was lost just now says so again at its next use.
            contest.journal.note_position(None);
        }
        if let Some(lesson) = lesson {
            contest.mastery = lesson.judge(contest.game(), &engine.read()?);
            if contest.mastery.is_some() {
                contest.journal.stop(Reason::Esc);
                self.abandon(contest);
            }
        }
        Ok(taken)
    }

    pub fn tick(&mut self, contest: &mut Contest, engine: &mut dyn Engine, now: Moment) -> Result<Wake, PlayError> {
        let generation = contest.game().generation;
        if let Some(recovery) = &mut self.recovery {
            recovery.work(engine, generation)?;
            self.recovery.take_if(|recovery| recovery.is_at(generation));
            return Ok(Wake::Now);
        }
        if !Self::goes_on(contest) {
            return Ok(Wake::OnRequest);
        }
        // Short batches at first, so that the chart of a short match has detail.
        let longest_batch = 14 + generation / 32;
        let behind = contest.gate.hurry_to.min(contest.gate.frontier).saturating_sub(generation);
        if behind > 0 {
            self.advance(contest, engine, behind.min(longest_batch), now)?;
            if !contest.held {
                self.countdown = Countdown::Over;
            }
            return Ok(Wake::Now);
        }
        if contest.held {
            if self.countdown != Countdown::Over {
                self.countdown = Countdown::Pending;
            }
            return Ok(Wake::OnRequest);
        }
        match self.countdown {
            Countdown::Pending => self.countdown = Countdown::Until(now + COUNTDOWN),
            Countdown::Until(until) if now >= until => self.countdown = Countdown::Over,
            Countdown::Until(_) | Countdown::Over => {}
        }
        if let Countdown::Until(until) = self.countdown {
            return Ok(Wake::At(until));
        }

        let due = match contest.purpose {
            Purpose::Script { .. } => Generation::MAX,
            _ => contest.pacer.due(now).min(longest_batch),
        };
        if due > 0 && generation >= contest.gate.frontier {
            contest.pacer.forgive();
            return Ok(Wake::OnRequest);
        }
        if due > 0 {
            let taken = self.advance(contest, engine, due, now)?;
            contest.pacer.note_taken(taken, now);
        }
        Ok(contest.pacer.wake())
    }
}
