//! The CPU engine for a field of at most 64 × 64: one word a row, on the stack, cheap to copy.
//! The computer opponent steps these thousands of times for one decision.

use std::borrow::Cow;
use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};

use super::bits::{Around, Logic, Triple, Vector};
use super::logic::{self, CellLoop, Present, apart};
use crate::engine::{AtExtinction, EngineError, EngineKind, SyncEngine};
use crate::life::{Grid, PerPlayer, Player, Population, Rules, Shape, Size, SparseGrid, Word, low_bits};

/// One colour of a patch. The field's rows stand between a copy of the row above the first and one of the row below the
/// last.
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

    /// Copies a field into a patch, or gives `None` if it is too large.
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

    /// Whether two patches of the largest size differ anywhere but in a margin.
    pub fn differs_inside(&self, other: &Self, margin: u32) -> bool {
        let columns = low_bits(Self::LARGEST.width - margin) & !low_bits(margin);
        let changes =
            |row: usize| (self.rows.red[row] ^ other.rows.red[row]) | (self.rows.blue[row] ^ other.rows.blue[row]);
        (margin..Self::LARGEST.height - margin).any(|y| changes(y as usize + 1) & columns != 0)
    }

    /// Brings to life those cells of a field of the same size that are dead here.
    pub fn add(&mut self, cells: &SparseGrid) {
        for (west, added) in cells.live_words() {
            let row = west.y as usize + 1;
            let dead = !(self.rows.red[row] | self.rows.blue[row]);
            self.rows.red[row] |= added.red & dead;
            self.rows.blue[row] |= added.blue & dead;
        }
        self.recount();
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
            let mut generation = PatchLoop {
                simd,
                shape: self.shape,
                now,
                next,
            };
            logic::step(
                &mut generation,
                schedule[done],
                Present::both(true),
                Vector::splat(simd, 0),
            );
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

struct PatchLoop<'a, S> {
    simd: S,
    shape: Shape,
    now: &'a PerPlayer<Rows>,
    next: &'a mut PerPlayer<Rows>,
}

impl<S: Simd> CellLoop<Vector<S>> for PatchLoop<'_, S> {
    #[inline(always)]
    fn step(&mut self, logic: &impl Logic<Vector<S>>, first: Player) {
        let Self { simd, shape, now, .. } = *self;
        let sources = [&now[first], &now[first.rival()]];
        let PerPlayer { red, blue } = self.next;
        let results = if first == Player::Red { [red, blue] } else { [blue, red] };
        apart(
            simd,
            #[inline(always)]
            || step_rows(simd, logic, shape, sources, results),
        );
    }
}

/// Gives a vector of rows from `at` on. `seam` is 1 if a cell crosses from one end of a row to the other.
#[inline(always)]
fn line<S: Simd>(simd: S, rows: &Rows, at: usize, last_bit: u32, seam: S::u64s) -> Triple<Vector<S>> {
    let Vector(cells) = Vector::load(simd, &rows[at..]);
    let west = (cells + cells) | (cells >> last_bit & seam);
    let east = cells >> 1 | (cells & seam) << last_bit;
    Triple::new(Vector(west), Vector(cells), Vector(east))
}

#[inline(always)]
fn lines<S: Simd>(simd: S, [one, other]: [&Rows; 2], at: usize, shape: Shape) -> [Triple<Vector<S>>; 2] {
    let (last_bit, seam) = (shape.size.width - 1, S::u64s::splat(simd, shape.edges.wraps().into()));
    [
        line(simd, one, at, last_bit, seam),
        line(simd, other, at, last_bit, seam),
    ]
}

#[inline(always)]
fn step_rows<S: Simd>(simd: S, logic: &impl Logic<Vector<S>>, shape: Shape, now: [&Rows; 2], next: [&mut Rows; 2]) {
    let inside = Vector::splat(simd, low_bits(shape.size.width));
    for above in (0..shape.size.height as usize).step_by(Vector::<S>::LANES) {
        let mid = lines(simd, now, above + 1, shape);
        let [one, other] = logic.next(Around::of_both(
            mid,
            lines(simd, now, above, shape),
            lines(simd, now, above + 2, shape),
        ));
        (one & inside).store(&mut next[0][above + 1..]);
        (other & inside).store(&mut next[1][above + 1..]);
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

    fn add_cells(&mut self, cells: &SparseGrid) -> Result<(), EngineError> {
        self.add(cells);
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
