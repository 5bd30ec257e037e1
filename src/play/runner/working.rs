//! Choosing a runner's next short piece of work: a survey, the outlooks, or whatever its stage has to do.

use std::sync::Arc;

use super::placing::{Placing, StartField};
use super::playing::Playing;
use super::review::Review;
use super::state::MatchState;
use super::{Runner, Stage};
use crate::engine::{Engine, EngineError, EngineKind, cpu};
use crate::game::{Game, Start};
use crate::life::{Generation, PerPlayer, Size};
use crate::opponent::Rehearsal;
use crate::platform::{Moment, Wake};
use crate::play::playback::MoveReplay;
use crate::play::{PlayError, Playback};

/// The largest field on which the processor stands in for a graphics card, which would mostly wait for its driver.
const LARGEST_STAND_IN_FIELD: Size = Size::square(512);
/// The fewest generations for which the processor stands in. For fewer, copying the field there and back would cost
/// more than it saves.
const SHORTEST_STAND_IN_WAY: Generation = 256;

/// Swaps a match's engine for the processor's over a long way, and back afterwards. The field stays the same.
async fn suit_engine(way: Generation, engine: &mut Engine, resting: &mut Option<Engine>) -> Result<(), EngineError> {
    let shape = engine.shape();
    let is_small = shape.size.area() <= LARGEST_STAND_IN_FIELD.area() && !shape.is_endless();
    if way >= SHORTEST_STAND_IN_WAY && is_small && engine.kind() == EngineKind::Gpu {
        let processor = cpu::start_with(&engine.read().await?)?;
        *resting = Some(std::mem::replace(engine, processor.into()));
    } else if let Some(mut own) = resting.take_if(|_| way == 0) {
        own.load(&engine.read().await?).await?;
        *engine = own;
    }
    Ok(())
}

impl Runner {
    fn open(&mut self) -> Result<Stage, PlayError> {
        let log = self.state.game().log();
        let settings = log.settings();
        if self.state.is_watched_contest() && !self.opens_in_review && settings.shape.size.is_big() {
            // Now, so that neither the computer nor the coach holds up a step for it.
            Rehearsal::of(&settings.power_ups);
        }
        Ok(match log.start() {
            _ if std::mem::take(&mut self.opens_in_review) => Stage::Reviewing(Review::open(&mut self.state)?),
            _ if log.has_begun() => Stage::Resuming(Box::new(Playback::new(log.clone())?)),
            Start::Placement => Stage::Preparing(MoveReplay::new(log)?),
            Start::Field(field) => Stage::Placing(Placing::new(StartField::Ready(field.clone(), field.population()))),
        })
    }

    /// Gives the match whose field the engine holds, once play has begun and if anybody watches it.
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
    pub(super) fn foreseeing(&self) -> PerPlayer<bool> {
        let state = &self.state;
        let is_still = state.pacer.is_paused() || state.held;
        PerPlayer::from_fn(|player| match &self.stage {
            // The rival's cards follow from the field too, so they are no secret.
            Stage::Playing(playing) if state.game().settings().in_turns => playing.is_choosing(state),
            Stage::Playing(_) => is_still && self.coach.coached[player] && state.is_person(player),
            // Whoever edits the presses points at generations too, and so makes outlooks of their own.
            Stage::Reviewing(review) => is_still && review.has_arrived() && !self.permissions().edit,
            _ => false,
        })
    }

    pub(super) async fn survey_or_work(&mut self, now: Moment) -> Result<Wake, PlayError> {
        let (wanted, intended) = (self.foreseeing(), &self.state.intended);
        if let Some((game, engine)) = Self::watched_game(&self.stage, &self.state).zip(self.engine.as_mut()) {
            if self.surveyor.wake(game, now) == Wake::Now {
                self.surveyor.work(game, engine, now).await?;
                return Ok(Wake::Now);
            }
            if self.outlooks.is_behind(game, wanted, intended) {
                self.outlooks
                    .work(game, engine, wanted, intended, self.surveyor.map())
                    .await?;
                return Ok(Wake::Now);
            }
        }
        let wake = self.work(now).await?;
        let game = Self::watched_game(&self.stage, &self.state).filter(|_| self.engine.is_some());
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
                review.target.saturating_sub(review.game().generation)
            }
            _ => 0,
        };
        suit_engine(way, engine, &mut self.resting_engine).await?;
        match &mut self.stage {
            Stage::Unopened => self.stage = self.open()?,
            Stage::Preparing(moves) if !moves.is_done(log) => moves.work(log)?,
            Stage::Preparing(_) => {
                if let Stage::Preparing(moves) = std::mem::replace(&mut self.stage, Stage::Unopened) {
                    let opening = StartField::Placed(Arc::new(moves.placement));
                    self.stage = Stage::Placing(Placing::new(opening));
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
}
