//! Going back and forth through a recorded match.

use std::collections::BTreeMap;

use super::playback::{arrive, follow_towards};
use super::{History, PlayError};
use crate::engine::{Engine, EngineError, cpu};
use crate::formats::replay::Replay;
use crate::game::{Game, Reason};
use crate::life::{Generation, Grid, Random};
use crate::opponent::{FieldSample, Verdicts};

const SNAPSHOT_BYTES: u64 = 512 << 20;
const MOST_SNAPSHOTS: u64 = 1024;
const SHORTEST_INTERVAL: Generation = 16;
/// A match up to this much work is run through once at the start, in well under a second.
const SURVEY_CELL_UPDATES: u64 = 2_000_000_000;
const SURVEY_GENERATIONS: Generation = 20_000;

pub struct Review {
    pub replay: Replay,
    pub history: History,
    pub verdicts: Verdicts,
    /// Where the viewer wants to be.
    target: Generation,
    snapshots: BTreeMap<Generation, Grid>,
    /// `None` where not even one snapshot fits the budget.
    snapshot_interval: Option<Generation>,
}

impl Review {
    /// Loads the start of the match into the engine.
    pub fn open(
        replay: Replay,
        history: History,
        verdicts: Verdicts,
        engine: &mut dyn Engine,
    ) -> Result<Self, PlayError> {
        let (shape, reached) = (replay.game.settings.shape, replay.reached());
        let capacity = (SNAPSHOT_BYTES / shape.bytes()).min(MOST_SNAPSHOTS);
        let snapshot_interval = (capacity > 0).then(|| (reached + 1).div_ceil(capacity).max(SHORTEST_INTERVAL));
        let mut review = Self { replay, history, verdicts, target: 0, snapshots: BTreeMap::new(), snapshot_interval };
        for checkpoint in review.replay.checkpoints() {
            review.history.add(checkpoint.generation, checkpoint.population);
        }
        if reached <= SURVEY_GENERATIONS && reached * shape.size.area() <= SURVEY_CELL_UPDATES {
            let mut surveyor = cpu::start(&Grid::try_new(shape)?)?;
            review.rewind(&mut *surveyor, 0)?;
            while review.position() < reached {
                review.step(&mut *surveyor, review.position() + 1)?;
            }
        }
        review.rewind(engine, 0)?;
        Ok(review)
    }

    pub fn position(&self) -> Generation {
        self.replay.game.generation
    }

    pub fn target(&self) -> Generation {
        self.target
    }

    pub fn set_target(&mut self, target: Generation) {
        self.target = target.min(self.replay.reached());
    }

    /// Whether a match could go on from here. One that Esc ended can.
    pub fn can_play_on(&self) -> bool {
        self.replay.has_begun() && self.replay.game.ending().is_none_or(|ending| ending.reason == Reason::Esc)
    }

    /// Does one short piece of the work of getting to the target.
    pub fn seek(&mut self, engine: &mut dyn Engine) -> Result<(), PlayError> {
        let nearest = self.snapshots.range(..=self.target).next_back().map_or(0, |(&generation, _)| generation);
        // Over a short way, stepping is quicker than loading a snapshot, and it lets cells fade.
        if self.target < self.position() || nearest > self.position() + SHORTEST_INTERVAL {
            self.rewind(engine, nearest)?;
        }
        if self.position() < self.target { self.step(engine, self.target) } else { Ok(()) }
    }

    /// Loads a snapshot, or the start.
    pub fn rewind(&mut self, engine: &mut dyn Engine, generation: Generation) -> Result<(), PlayError> {
        match self.snapshots.get(&generation) {
            Some(grid) => engine.load(grid)?,
            None => engine.load(&self.replay.start.field(&self.replay.game.settings)?)?,
        }
        arrive(&mut self.replay, engine, generation)?;
        self.take_notes(engine)
    }

    fn step(&mut self, engine: &mut dyn Engine, target: Generation) -> Result<(), PlayError> {
        let (now, presses) = (self.position(), &self.replay.game.presses);
        let next_press = presses.list().get(presses.up_to(now).len()).map(|press| press.generation);
        let next_snapshot = self.snapshot_interval.map(|interval| (now + 1).next_multiple_of(interval));
        let stop = [next_press, next_snapshot].into_iter().flatten().fold(target, Generation::min);
        follow_towards(&mut self.replay, engine, stop)?;
        self.take_notes(engine)
    }

    fn take_notes(&mut self, engine: &mut dyn Engine) -> Result<(), PlayError> {
        let now = self.position();
        self.history.add(now, engine.population());
        if self.snapshot_interval.is_some_and(|interval| now.is_multiple_of(interval))
            && !self.snapshots.contains_key(&now)
        {
            self.snapshots.insert(now, engine.read()?);
        }
        Ok(judge_presses(&mut self.verdicts, &self.replay.game, engine)?)
    }
}

/// Judges the presses of the game's present generation.
pub fn judge_presses(verdicts: &mut Verdicts, game: &Game, engine: &mut dyn Engine) -> Result<(), EngineError> {
    let presses = game.presses.up_to(game.generation);
    let fresh = &presses[presses.partition_point(|press| press.generation < game.generation)..];
    if !fresh.is_empty() {
        let sample = FieldSample::take(engine, &mut Random::new(game.generation))?;
        fresh.iter().for_each(|&press| verdicts.judge(game, &sample, press));
    }
    Ok(())
}
