//! The review stage: going back and forth through a recorded match.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::state::MatchState;
use super::{Direction, Phase, PlayError};
use crate::engine::{Engine, cpu};
use crate::game::Game;
use crate::life::{Generation, SparseGrid};
use crate::platform::{Moment, Wake};
use crate::play::Playback;

const SNAPSHOT_BYTES: u64 = 512 << 20;
const MOST_SNAPSHOTS: u64 = 1024;
const SHORTEST_INTERVAL: Generation = 16;
/// The most work for which a match is run through once at the start. That takes well under a second.
const FIRST_PASS_CELL_UPDATES: u64 = 2_000_000_000;
const FIRST_PASS_GENERATIONS: Generation = 20_000;

/// The stage in which a recorded match is looked through.
pub struct Review {
    playback: Playback,
    /// Where the viewer wants to be.
    pub target: Generation,
    /// The engine that runs through a short match before it is shown, for the chart and the verdicts.
    first_pass: Option<Engine>,
    snapshots: BTreeMap<Generation, Arc<SparseGrid>>,
    /// The generations between two snapshots. It is `None` where not even one fits the budget.
    snapshot_interval: Option<Generation>,
}

impl Review {
    pub fn open(state: &mut MatchState) -> Result<Box<Self>, PlayError> {
        let log = state.game().log().clone();
        let shape = log.settings().shape;
        let length = log.reached();
        for checkpoint in log.checkpoints() {
            state.history.add(checkpoint.generation, checkpoint.population);
        }
        state.pacer.set_paused(true);
        let capacity = (SNAPSHOT_BYTES / SparseGrid::most_bytes(shape)).min(MOST_SNAPSHOTS);
        let is_short = length <= FIRST_PASS_GENERATIONS
            && length * shape.size.area() <= FIRST_PASS_CELL_UPDATES
            && !shape.is_endless();
        let first_pass = (is_short && length > 0).then(|| cpu::start(shape));
        Ok(Box::new(Self {
            playback: Playback::new(log)?,
            target: 0,
            first_pass: first_pass.transpose()?.map(Engine::from),
            snapshots: BTreeMap::new(),
            snapshot_interval: (capacity > 0).then(|| (length + 1).div_ceil(capacity).max(SHORTEST_INTERVAL)),
        }))
    }

    pub fn game(&self) -> &Game {
        self.playback.game()
    }

    fn position(&self) -> Generation {
        self.game().generation
    }

    fn length(&self) -> Generation {
        self.game().log().reached()
    }

    pub fn is_in_first_pass(&self) -> bool {
        self.first_pass.is_some()
    }

    pub fn is_shown(&self) -> bool {
        !self.is_in_first_pass() && self.playback.is_loaded()
    }

    /// Whether the field on show is the one that was asked for.
    pub fn has_arrived(&self) -> bool {
        self.is_shown() && self.position() == self.target
    }

    pub fn phase(&self) -> Phase {
        if self.is_in_first_pass() {
            return Phase::Preparing;
        }
        Phase::Review {
            target: self.target,
            length: self.length(),
            can_play_from_here: self.can_play_from_here(),
            ending: self.game().log().ending(),
        }
    }

    /// Whether a match could go on from here. One that a player ended can.
    pub fn can_play_from_here(&self) -> bool {
        let is_open = self.game().ending().is_none_or(|ending| ending.reason.is_chosen());
        let has_edges = !self.game().settings().shape.is_endless();
        self.has_arrived() && self.game().log().has_begun() && is_open && has_edges
    }

    pub fn seek(&mut self, target: Generation, state: &mut MatchState) {
        self.target = target.min(self.length());
        state.pacer.set_paused(true);
    }

    pub fn cancel_seek(&mut self, state: &mut MatchState) {
        self.seek(if self.is_in_first_pass() { 0 } else { self.position() }, state);
    }

    pub fn step(&mut self, direction: Direction, state: &mut MatchState) {
        let target = match direction {
            Direction::Forward => self.target + 1,
            Direction::Back => self.target.saturating_sub(1),
        };
        self.seek(target, state);
    }

    pub fn set_paused(&mut self, paused: bool, state: &mut MatchState) {
        if !paused && self.target == self.length() {
            self.target = 0;
        }
        state.pacer.set_paused(paused);
    }

    fn nearest_snapshot(&self) -> Option<(&Generation, &Arc<SparseGrid>)> {
        self.snapshots.range(..=self.target).next_back()
    }

    pub fn go_to_nearest_snapshot(&mut self) -> Result<(), PlayError> {
        match self.nearest_snapshot() {
            Some((&generation, field)) => self.playback.jump(generation, field.clone()),
            None => self.playback.rewind()?,
        }
        Ok(())
    }

    /// Goes towards `target`, but stops wherever there is something to note.
    async fn work(&mut self, state: &mut MatchState, engine: &mut Engine, target: Generation) -> Result<(), PlayError> {
        let next_snapshot = self
            .snapshot_interval
            .map(|interval| (self.position() + 1).next_multiple_of(interval));
        let mut end = next_snapshot.map_or(target, |snapshot| snapshot.min(target));
        if self.playback.is_loaded() {
            end = state.verdicts.judge_recorded(self.game(), engine, end).await?;
        }
        self.playback.work(engine, end).await?;
        if !self.playback.is_loaded() {
            return Ok(());
        }
        let now = self.position();
        state.history.add(now, engine.population());
        let is_snapshot_due = self
            .snapshot_interval
            .is_some_and(|interval| now.is_multiple_of(interval));
        if is_snapshot_due && !self.snapshots.contains_key(&now) {
            // A field with no edges may outgrow the plan.
            let held: usize = self.snapshots.values().map(|field| field.bytes()).sum();
            if (held as u64) < SNAPSHOT_BYTES {
                self.snapshots.insert(now, Arc::new(engine.read_sparse().await?));
            }
        }
        Ok(())
    }

    pub async fn tick(&mut self, state: &mut MatchState, engine: &mut Engine, now: Moment) -> Result<Wake, PlayError> {
        if let Some(mut first_pass) = self.first_pass.take() {
            self.work(state, &mut first_pass, self.position() + 1).await?;
            if self.playback.is_at(self.length()) {
                self.go_to_nearest_snapshot()?;
            } else {
                self.first_pass = Some(first_pass);
            }
            return Ok(Wake::Now);
        }
        if self.has_arrived() {
            if self.target == self.length() {
                state.pacer.set_paused(true);
            }
            if state.held {
                return Ok(Wake::OnRequest);
            }
            let due = state.pacer.due(now).min(self.length() - self.target);
            if due == 0 {
                return Ok(state.pacer.wake());
            }
            state.pacer.note_taken(due, now);
            self.target += due;
        }
        // Over a short way, stepping is quicker than loading a snapshot, and it lets cells fade.
        let is_snapshot_nearer = self
            .nearest_snapshot()
            .is_some_and(|(&at, _)| at > self.position() + SHORTEST_INTERVAL);
        if self.target < self.position() || is_snapshot_nearer {
            self.go_to_nearest_snapshot()?;
        }
        self.work(state, engine, self.target).await?;
        Ok(Wake::Now)
    }
}
