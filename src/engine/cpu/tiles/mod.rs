//! A sparse field, of which only the tiles near a change are stepped.
//!
//! A cell is restless if it differs from itself two generations before. Where no such cell is within n cells, and the
//! rules repeat too, the next n generations repeat the last two. A tile keeps both of those, so there it can sleep.

mod store;
mod visit;

use std::cell::RefCell;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use store::{Bounds, Place, Store};
pub use store::{SIDE, Tile};
use visit::{MARGIN, Scratch, SteppedTile, TileVisit};

use super::occupancy::Rect;
use crate::engine::AtExtinction;
use crate::life::{Cell, Grid, Player, Population, Rules, WORD_CELLS};

pub const CELLS: u64 = (SIDE * SIDE) as u64;
/// Generations in one visit. A longer one packs tiles less often, but wakes more of them.
pub const DEPTH: usize = 12;
const _: () = assert!(DEPTH <= MARGIN);
/// The most tiles. With their outcomes, that many take about 600 MB.
pub const MOST_TILES: usize = 1 << 19;
const TILES_IN_A_SHARE: usize = 128;
/// The fewest shares that are worth threads. Fewer are done before another thread has woken up.
const FEWEST_PARALLEL_SHARES: usize = 4;

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> = RefCell::new(bytemuck::zeroed_box());
}

pub struct Tiles {
    level: Level,
    store: Store,
    /// The phase that holds the present generation.
    now: usize,
    populations: [Population; 2],
    restless: Vec<Bounds>,
    /// The rules of the last two steps, the later last. They are unknown for steps before the tiles were made.
    last_rules: [Option<Rules>; 2],
    awake: Vec<Place>,
    /// A bit for each place, which is set only while `awake` is being listed.
    is_listed: Vec<u64>,
    /// The outcomes of each share of `awake`.
    outcomes: Vec<Vec<SteppedTile>>,
}

impl Tiles {
    /// Copies a field whose live cells all lie in these rectangles. Gives `None` if that takes too much memory.
    pub fn copied<'a>(grid: &Grid, occupied: impl Iterator<Item = &'a Rect>, level: Level) -> Option<Self> {
        let mut store = Store::new(grid.shape())?;
        for Rect { words, rows } in occupied {
            for top in (rows.start / SIDE * SIDE..rows.end).step_by(SIDE as usize) {
                let mut live = vec![0; words.len()];
                for y in top..rows.end.min(top + SIDE) {
                    for (live, word) in live.iter_mut().zip(&grid.row(y)[words.start as usize..]) {
                        *live |= word.live();
                    }
                }
                for x in (words.start * WORD_CELLS..words.end * WORD_CELLS).step_by(SIDE as usize) {
                    if (live[(x / WORD_CELLS - words.start) as usize] >> (x % WORD_CELLS)) as u32 != 0 {
                        (store.tiles().len() < MOST_TILES && store.make_room(1)).then_some(())?;
                        store.put(&Tile::copied(grid, Place::of(Cell { x, y: top })));
                    }
                }
            }
        }
        let population = store.tiles().iter().map(|tile| tile.phases[0].population()).sum();
        Some(Self {
            level,
            now: 0,
            populations: [population, Population::default()],
            restless: Vec::new(),
            last_rules: [None; 2],
            awake: Vec::new(),
            is_listed: vec![0; store.size.area().div_ceil(64) as usize],
            outcomes: Vec::new(),
            store,
        })
    }

    pub fn population(&self) -> Population {
        self.populations[self.now]
    }

    /// Gives the tiles, and the phase that holds the present generation.
    pub fn tiles(&self) -> (&[Tile], usize) {
        (self.store.tiles(), self.now)
    }

    /// Gives the number of tiles that the last visit stepped.
    pub fn awake(&self) -> usize {
        self.awake.len()
    }

    /// Takes the first few steps of a schedule, and says how many. It takes none if that needs too much memory.
    pub fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Option<usize> {
        // Nothing can sleep until two generations are known.
        let longest = if self.last_rules[0].is_some() { DEPTH } else { 2 };
        let mut schedule = &schedule[..schedule.len().min(longest)];
        let mut populations = self.visit(schedule)?;
        // The tiles are intact, so close in on the generation of an extinction by halves.
        while schedule.len() > 1 && at_extinction.stops(populations[(self.now + schedule.len()) % 2]) {
            schedule = &schedule[..schedule.len() / 2];
            populations = self.visit(schedule)?;
        }
        self.restless.clear();
        for outcome in self.outcomes.iter().flatten() {
            self.store.put(&outcome.tile);
            self.restless.extend(outcome.restless.clone());
        }
        for &rules in schedule {
            self.last_rules = [self.last_rules[1], Some(rules)];
        }
        self.now = (self.now + schedule.len()) % 2;
        self.populations = populations;
        Some(schedule.len())
    }

    /// Works out the outcomes, and gives the populations that they would leave.
    fn visit(&mut self, schedule: &[Rules]) -> Option<[Population; 2]> {
        self.list_awake(schedule);
        self.make_room()?;
        let visit = TileVisit {
            store: &self.store,
            now: self.now,
            schedule,
        };
        let level = self.level;
        let step_share = |(places, outcomes): (&[Place], &mut Vec<SteppedTile>)| {
            SCRATCH.with_borrow_mut(|scratch| dispatch!(level, simd => visit.run(simd, places, scratch, outcomes)));
        };
        if self.awake.len() < FEWEST_PARALLEL_SHARES * TILES_IN_A_SHARE {
            self.awake
                .chunks(TILES_IN_A_SHARE)
                .zip(&mut self.outcomes)
                .for_each(step_share);
        } else {
            self.awake
                .par_chunks(TILES_IN_A_SHARE)
                .zip(&mut self.outcomes)
                .for_each(step_share);
        }

        let mut populations = self.populations;
        for SteppedTile { tile, .. } in self.outcomes.iter().flatten() {
            let before = self.store.get(tile.place);
            for (phase, population) in populations.iter_mut().enumerate() {
                let [before, after] = [before, tile].map(|tile| tile.phases[phase].population());
                *population = Population::from_fn(|player| population[player] + after[player] - before[player]);
            }
        }
        Some(populations)
    }

    /// Takes the memory that a visit may need, so that running out of it is no crash.
    fn make_room(&mut self) -> Option<()> {
        let fits = self.awake.len().max(self.store.tiles().len()) <= MOST_TILES;
        (fits && self.store.make_room(self.awake.len())).then_some(())?;
        let shares = self.awake.chunks(TILES_IN_A_SHARE);
        self.outcomes.resize_with(shares.len(), Vec::new);
        for (outcomes, places) in self.outcomes.iter_mut().zip(shares) {
            outcomes.clear();
            outcomes.try_reserve(places.len()).ok()?;
        }
        Some(())
    }

    fn list_awake(&mut self, schedule: &[Rules]) {
        let Self {
            store,
            awake,
            is_listed,
            ..
        } = self;
        awake.clear();
        let (shape, reach) = (store.shape, schedule.len() as i64);
        let mut wake_around = |area: &Bounds| {
            let tiles_near = |cells: &std::ops::Range<u32>, length: u32| {
                let near = shape
                    .edges
                    .cover(i64::from(cells.start) - reach..i64::from(cells.end) + reach, length);
                near.map(|cells| cells.start / SIDE..cells.end.div_ceil(SIDE))
            };
            let columns = tiles_near(&area.columns, shape.size.width);
            for y in tiles_near(&area.rows, shape.size.height).into_iter().flatten() {
                for place in columns.clone().into_iter().flatten().map(|x| Place { x, y }) {
                    let number = store.number_of(place);
                    if is_listed[number / 64] >> (number % 64) & 1 == 0 {
                        is_listed[number / 64] |= 1 << (number % 64);
                        awake.push(place);
                    }
                }
            }
        };
        for player in Player::BOTH {
            // A rule matters only near the cells of its own colour.
            let two_before = self.last_rules.into_iter().chain(schedule.iter().copied().map(Some));
            let is_new =
                |(rules, before): (&Rules, Option<Rules>)| before.is_none_or(|before| before[player] != rules[player]);
            if schedule.iter().zip(two_before).any(is_new) {
                for tile in store.tiles() {
                    let areas = tile.phases.iter().filter_map(|phase| phase.area_of(player, tile.place));
                    areas.for_each(|area| wake_around(&area));
                }
            }
        }
        self.restless.iter().for_each(wake_around);
        for &place in awake.iter() {
            is_listed[store.number_of(place) / 64] = 0;
        }
    }
}
