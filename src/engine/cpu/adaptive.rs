//! The CPU engine for fields of any size. It steps a busy field in blocks, and a sparse one in tiles that can sleep.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::Level;

use super::blocked::BlockedEngine;
use super::forecast::tiles_would_pay;
use super::pace::Pace;
use super::tiles::{self, Tiles};
use crate::engine::{AtExtinction, EngineError, EngineKind, Snapshot, SyncEngine};
use crate::life::{Area, Generation, Population, Rules, Shape, SparseGrid, Word};

/// The choice is looked at again after this many generations. Looking takes about a thousandth of the time.
const REVIEW_GENERATIONS: Generation = 32;
/// The blocks must also have done this many cell updates, which take a few milliseconds.
const REVIEW_WORK: u64 = 1 << 28;
/// After a change of rule, more are expected for this many generations.
const UNSTEADY_GENERATIONS: Generation = 128;

/// What has been stepped since the last review.
#[derive(Default)]
struct WorkDone {
    pace: Pace,
    cell_updates: u64,
}

pub struct AdaptiveEngine {
    /// The field in blocks. While there are tiles, it only holds a copy for whoever reads the field.
    blocks: BlockedEngine,
    tiles: Option<Tiles>,
    /// Whether there has been a step since the field was last read.
    is_unread: bool,
    /// What has been stepped since the last review, or `None` if one is due at once.
    work_done: Option<WorkDone>,
    last_rules: Rules,
    /// The generations since the rules last changed.
    steady_for: Generation,
}

impl AdaptiveEngine {
    pub fn start(shape: Shape, level: Level) -> Result<Self, EngineError> {
        Ok(Self {
            blocks: BlockedEngine::start(shape, level)?,
            tiles: None,
            is_unread: false,
            work_done: None,
            last_rules: Rules::LIFE,
            steady_for: UNSTEADY_GENERATIONS,
        })
    }

    fn bring_blocks_up_to_date(&mut self) -> Result<(), EngineError> {
        match &self.tiles {
            Some(tiles) if self.is_unread => self.blocks.copy_from(tiles),
            _ => Ok(()),
        }
    }

    /// Gives the blocks to whoever reads the field, and counts that towards the pace.
    fn blocks(&mut self) -> Result<&mut BlockedEngine, EngineError> {
        self.bring_blocks_up_to_date()?;
        if std::mem::take(&mut self.is_unread)
            && let Some(work_done) = &mut self.work_done
        {
            work_done.pace.add_read();
        }
        Ok(&mut self.blocks)
    }

    fn leave_tiles(&mut self) -> Result<(), EngineError> {
        self.bring_blocks_up_to_date()?;
        self.tiles = None;
        Ok(())
    }

    /// Chooses how the next call steps, whatever that costs.
    #[cfg(test)]
    pub fn insist_on_tiles(&mut self, wants_tiles: bool) {
        self.work_done = Some(WorkDone::default());
        if !wants_tiles {
            self.leave_tiles().unwrap();
        } else if self.tiles.is_none() {
            self.tiles = Some(self.blocks.to_tiles().unwrap());
        }
    }

    /// Gives the number of tiles that the last visit stepped, if the field is in tiles.
    #[cfg(test)]
    pub fn awake_tiles(&self) -> Option<usize> {
        self.tiles.as_ref().map(Tiles::awake)
    }

    /// Changes to the other way of stepping, if it is time to look and that would be faster.
    fn review(&mut self, coming: &[Rules]) -> Result<(), EngineError> {
        let is_due = |work_done: &WorkDone| {
            work_done.pace.generations >= REVIEW_GENERATIONS
                && (self.tiles.is_some() || work_done.cell_updates >= REVIEW_WORK)
        };
        if !self.work_done.as_ref().is_none_or(is_due) {
            return Ok(());
        }
        let WorkDone { mut pace, cell_updates } = self.work_done.take().unwrap_or_default();
        // With no past to go by, the coming call sets the pace.
        if pace.generations == 0 {
            pace.add_steps(coming.len());
        }
        if let Some(tiles) = &self.tiles {
            let cells = tiles.tiles().0.len() as u64 * tiles::CELLS;
            let cost = pace.cost_in_tiles(cell_updates / pace.generations, cells);
            // The blocks would step every live tile at least, which is quicker to count.
            if cost > pace.cost_in_blocks(cells) && cost > pace.cost_in_blocks(self.blocks.cells_to_step_for(tiles)) {
                self.leave_tiles()?;
            }
        } else {
            let is_steady = self.steady_for >= UNSTEADY_GENERATIONS && coming[0] == self.last_rules;
            if tiles_would_pay(&self.blocks, pace, is_steady.then_some(coming[0])) {
                self.tiles = self.blocks.to_tiles();
            }
        }
        Ok(())
    }

    /// Takes some steps, and gives their number and the cells that each of them updated.
    fn step(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<(usize, u64), EngineError> {
        if let Some(tiles) = &mut self.tiles
            && let Some(taken) = tiles.advance(schedule, at_extinction)
        {
            return Ok((taken, tiles.awake() as u64 * tiles::CELLS));
        }
        self.leave_tiles()?;
        Ok((
            self.blocks.advance(schedule, at_extinction)?,
            self.blocks.cells_to_step(),
        ))
    }
}

impl SyncEngine for AdaptiveEngine {
    fn kind(&self) -> EngineKind {
        EngineKind::Cpu
    }

    fn shape(&self) -> Shape {
        self.blocks.shape()
    }

    fn population(&self) -> Population {
        self.tiles
            .as_ref()
            .map_or_else(|| self.blocks.population(), Tiles::population)
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        self.leave_tiles()?;
        self.work_done = None;
        self.blocks.write_rows(top, words)
    }

    fn add_cells(&mut self, cells: &SparseGrid) -> Result<(), EngineError> {
        self.leave_tiles()?;
        self.work_done = None;
        self.blocks.add_cells(cells)
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        if schedule.is_empty() || at_extinction.stops(self.population()) {
            return Ok(0);
        }
        self.review(schedule)?;
        let (mut done, mut work) = (0, 0);
        // A visit to a few tiles is over in microseconds, which is less than its caller spends on it.
        while done == 0 || (self.tiles.is_some() && work < REVIEW_WORK / 16) {
            let (taken, cells) = self.step(&schedule[done..], at_extinction)?;
            self.is_unread = true;
            done += taken;
            work += taken as u64 * cells;
            if done == schedule.len() || at_extinction.stops(self.population()) {
                break;
            }
        }
        let work_done = self.work_done.get_or_insert_default();
        work_done.pace.add_steps(done);
        work_done.cell_updates += work;
        for &rules in &schedule[..done] {
            self.steady_for = if rules == self.last_rules {
                self.steady_for + 1
            } else {
                0
            };
            self.last_rules = rules;
        }
        Ok(done)
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        self.blocks()?.read_rows(rows)
    }

    fn census(&mut self) -> Result<Vec<Population>, EngineError> {
        self.blocks()?.census()
    }

    fn occupied_areas(&mut self) -> Result<Vec<Area>, EngineError> {
        self.blocks()?.occupied_areas()
    }

    fn snapshot(&mut self) -> Result<Snapshot, EngineError> {
        self.blocks()?.snapshot()
    }
}
