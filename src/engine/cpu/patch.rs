//! The CPU engine for a field of at most 64 × 64: one word a row, on the stack, cheap to copy.
//! The computer opponent steps these thousands of times for one decision.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::house_rules::{Logic, Neighbours, PlainLife, Sum, TwoRules};
use crate::engine::{AtExtinction, EngineError, EngineKind, SyncEngine};
use crate::life::{Grid, PerPlayer, Population, Rules, Shape, Size, Word, low_bits};

/// The field's rows stand between a copy of the row above the first and one of the row below the last.
type Rows = [u64; Patch::LARGEST.height as usize + 2];

#[derive(Clone)]
pub struct Patch {
    level: Level,
    shape: Shape,
    rows: PerPlayer<Rows>,
    population: Population,
}

impl Patch {
    pub const LARGEST: Size = Size::square(64);

    /// Gives `None` if the field is too large.
    pub fn new(grid: &Grid) -> Option<Self> {
        Self::with_level(grid, Level::new())
    }

    pub fn with_level(grid: &Grid, level: Level) -> Option<Self> {
        grid.size().fits_in(Self::LARGEST).then(|| {
            let rows = PerPlayer::from_fn(|player| {
                std::array::from_fn(|index| {
                    grid.words()
                        .get(index.wrapping_sub(1))
                        .map_or(0, |word| word.bits(player))
                })
            });
            Self {
                level,
                shape: grid.shape(),
                rows,
                population: grid.population(),
            }
        })
    }

    /// Follows the schedule as far as it goes, and says how many steps that was.
    pub fn follow(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> usize {
        dispatch!(self.level, simd => self.follow_with(simd, schedule, at_extinction))
    }

    #[inline(always)]
    fn follow_with<S: Simd>(&mut self, simd: S, schedule: &[Rules], at_extinction: AtExtinction) -> usize {
        let mut spare = PerPlayer::both([0; _]);
        let (mut now, mut next) = (&mut self.rows, &mut spare);
        let height = self.shape.size.height as usize;
        let mut done = 0;
        let mut stopped = at_extinction.stops(self.population);
        while done < schedule.len() && !stopped {
            for rows in [&mut now.red, &mut now.blue] {
                (rows[0], rows[height + 1]) = if self.shape.edges.wraps() {
                    (rows[height], rows[1])
                } else {
                    (0, 0)
                };
            }
            if schedule[done] == Rules::LIFE {
                step(simd, &PlainLife, self.shape, now, next);
            } else {
                step(
                    simd,
                    &TwoRules::new(schedule[done], S::u64s::splat(simd, 0)),
                    self.shape,
                    now,
                    next,
                );
            }
            std::mem::swap(&mut now, &mut next);
            let is_empty = |rows: &Rows| rows[1..=height].iter().all(|&row| row == 0);
            stopped = at_extinction == AtExtinction::Stop && (is_empty(&now.red) || is_empty(&now.blue));
            done += 1;
        }
        if done % 2 == 1 {
            self.rows = spare;
        }
        self.recount();
        done
    }

    #[inline(always)]
    fn recount(&mut self) {
        let height = self.shape.size.height as usize;
        self.population = Population::default();
        for (red, blue) in self.rows.red[1..=height].iter().zip(&self.rows.blue[1..]) {
            self.population.red += u64::from(red.count_ones());
            self.population.blue += u64::from(blue.count_ones());
        }
    }
}

/// A vector of rows from `at` on, and the live cells beside each cell.
#[inline(always)]
fn load<S: Simd>(simd: S, rows: &Rows, at: usize, last_bit: u32, seam: S::u64s) -> (S::u64s, Sum<S::u64s>) {
    let cells = S::u64s::from_slice(simd, &rows[at..at + S::u64s::LEN]);
    (
        cells,
        Sum::beside(
            (cells + cells) | (cells >> last_bit & seam),
            cells >> 1 | (cells & seam) << last_bit,
        ),
    )
}

#[inline(always)]
fn survey<S: Simd>(simd: S, rows: &Rows, at: usize, last_bit: u32, seam: S::u64s) -> (S::u64s, Neighbours<S::u64s>) {
    let (above, above_beside) = load(simd, rows, at - 1, last_bit, seam);
    let (cells, beside) = load(simd, rows, at, last_bit, seam);
    let (below, below_beside) = load(simd, rows, at + 1, last_bit, seam);
    (
        cells,
        Neighbours::new(above_beside.with(above), beside, below_beside.with(below)),
    )
}

#[inline(always)]
fn step<S: Simd, L: Logic<S::u64s>>(
    simd: S,
    logic: &L,
    shape: Shape,
    now: &PerPlayer<Rows>,
    next: &mut PerPlayer<Rows>,
) {
    let lanes = S::u64s::LEN;
    let inside = S::u64s::splat(simd, low_bits(shape.size.width));
    // The bit that crosses from one end of a row to the other.
    let seam = S::u64s::splat(simd, shape.edges.wraps().into());
    for at in (1..=shape.size.height as usize).step_by(lanes) {
        let (red, red_neighbours) = survey(simd, &now.red, at, shape.size.width - 1, seam);
        let (blue, blue_neighbours) = survey(simd, &now.blue, at, shape.size.width - 1, seam);
        let [red, blue] = logic.next([L::digest(red, red_neighbours), L::digest(blue, blue_neighbours)]);
        (red & inside).store_slice(&mut next.red[at..at + lanes]);
        (blue & inside).store_slice(&mut next.blue[at..at + lanes]);
    }
}

impl SyncEngine for Patch {
    fn kind(&self) -> EngineKind {
        EngineKind::Cpu
    }

    fn shape(&self) -> Shape {
        self.shape
    }

    fn population(&self) -> Population {
        self.population
    }

    fn write_rows(&mut self, top: u32, words: &[Word]) -> Result<(), EngineError> {
        for (row, word) in (top as usize + 1..).zip(words) {
            self.rows.red[row] = word.red;
            self.rows.blue[row] = word.blue;
        }
        self.recount();
        Ok(())
    }

    fn advance(&mut self, schedule: &[Rules], at_extinction: AtExtinction) -> Result<usize, EngineError> {
        Ok(self.follow(schedule, at_extinction))
    }

    fn read_rows(&mut self, rows: Range<u32>) -> Result<Cow<'_, [Word]>, EngineError> {
        Ok(rows
            .map(|y| Word {
                red: self.rows.red[y as usize + 1],
                blue: self.rows.blue[y as usize + 1],
            })
            .collect())
    }
}
