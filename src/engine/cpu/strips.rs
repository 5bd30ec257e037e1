//! A rectangle of cells, laid out so that a step needs no shifts.
//!
//! The rectangle is cut into eight strips, one above the other, and each takes one bit of every byte.
//! A row of the strips is eight planes, and plane `p` holds the columns `p`, `p + 8`, `p + 16`… So a
//! cell's side neighbours are the same bit in the next planes, or a byte along from the last or first.

use fearless_simd::prelude::*;

use super::house_rules::{Logic, Neighbours, OneRule, PlainLife, Sum, TwoRules};
use crate::life::{Rule, Rules};

/// There are as many strips, and as many planes, as a byte has bits.
pub const STRIPS: usize = 8;
/// A whole number of the widest vectors.
pub const PLANE_BYTES: usize = 320;
/// The most rows that one strip can hold.
pub const MOST_ROWS: usize = 72;
/// A row above and a row below, and two by which each step moves the rows up.
const SLOTS: usize = MOST_ROWS + 4;

#[repr(align(64))]
#[derive(Clone, Copy, bytemuck::Zeroable)]
pub struct Row([u8; STRIPS * PLANE_BYTES]);

impl Row {
    /// A plane, or before [`transpose`](Strips::transpose) and after a second one, the cells of a strip.
    #[inline(always)]
    pub fn part(&mut self, index: usize) -> &mut [u8; PLANE_BYTES] {
        &mut self.0.as_chunks_mut().0[index]
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> S::u8s {
        S::u8s::from_slice(simd, &self.0[at..at + S::u8s::LEN])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, at: usize, bytes: S::u8s) {
        bytes.store_slice(&mut self.0[at..at + S::u8s::LEN]);
    }

    /// Turns eight rows of cells into eight planes, or back.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, bytes: usize) {
        for at in vectors::<S>(bytes) {
            let mut parts = [S::u64s::splat(simd, 0); STRIPS];
            for (index, part) in parts.iter_mut().enumerate() {
                *part = self.load(simd, index * PLANE_BYTES + at).bitcast();
            }
            for (distance, mask) in [(1, 0x55u8), (2, 0x33), (4, 0x0f)] {
                let mask = S::u64s::splat(simd, u64::from_le_bytes([mask; 8]));
                for low in 0..STRIPS {
                    if low & distance == 0 {
                        let swapped = (parts[low] >> distance as u32 ^ parts[low + distance]) & mask;
                        parts[low + distance] ^= swapped;
                        parts[low] ^= swapped << distance as u32;
                    }
                }
            }
            for (index, part) in parts.iter().enumerate() {
                self.store::<S>(index * PLANE_BYTES + at, part.bitcast());
            }
        }
    }

    /// Becomes another row, with each strip moved to the next one down or up.
    #[inline(always)]
    fn copy_across_strips<S: Simd>(&mut self, simd: S, from: &Self, bytes: usize, is_downward: bool) {
        for at in vectors::<S>(bytes) {
            for plane in 0..STRIPS {
                let cells: S::u64s = from.load(simd, plane * PLANE_BYTES + at).bitcast();
                let moved = if is_downward { cells << 1 } else { cells >> 1 };
                self.store::<S>(plane * PLANE_BYTES + at, moved.bitcast());
            }
        }
    }
}

/// Where the vectors that cover so many bytes of a plane start.
#[inline(always)]
fn vectors<S: Simd>(bytes: usize) -> impl Iterator<Item = usize> {
    let lanes = S::u8s::LEN;
    (0..bytes.div_ceil(lanes).min(PLANE_BYTES / lanes)).map(move |index| index * lanes)
}

/// A thread's working memory, which fits the second-level cache. The outermost cells go wrong, one
/// more on each side with every step.
#[derive(bytemuck::Zeroable)]
pub struct Strips {
    /// A ring of rows, each for red and for blue.
    slots: [[Row; 2]; SLOTS],
    first_slot: usize,
    /// The number of rows that are in use in each strip and in each plane.
    rows: usize,
    bytes: usize,
}

impl Strips {
    pub fn resize(&mut self, rows: usize, bytes: usize) {
        self.first_slot = 0;
        self.rows = rows;
        self.bytes = bytes;
    }

    #[inline(always)]
    fn slot(&self, row: isize) -> usize {
        let ring = self.rows + SLOTS - MOST_ROWS;
        let slot = self.first_slot as isize + row;
        let ring = ring as isize;
        (if slot < 0 {
            slot + ring
        } else if slot >= ring {
            slot - ring
        } else {
            slot
        }) as usize
    }

    #[inline(always)]
    pub fn row(&mut self, row: usize) -> &mut [Row; 2] {
        &mut self.slots[self.slot(row as isize)]
    }

    #[inline(always)]
    pub fn transpose<S: Simd>(&mut self, simd: S) {
        let bytes = self.bytes;
        for row in 0..self.rows {
            for colour in self.row(row) {
                colour.transpose(simd, bytes);
            }
        }
    }

    /// Kills a row, counted through all the strips.
    #[inline(always)]
    pub fn clear_row(&mut self, y: usize) {
        let others = !(1u8 << (y / self.rows));
        let bytes = self.bytes;
        for colour in self.row(y % self.rows) {
            for plane in 0..STRIPS {
                for byte in &mut colour.part(plane)[..bytes] {
                    *byte &= others;
                }
            }
        }
    }

    #[inline(always)]
    pub fn clear_column(&mut self, x: usize) {
        for colour in self.slots[..self.rows + SLOTS - MOST_ROWS].as_flattened_mut() {
            colour.part(x % STRIPS)[x / STRIPS] = 0;
        }
    }

    #[inline(always)]
    pub fn step<S: Simd>(&mut self, simd: S, rules: Rules) {
        let zero = S::u8s::splat(simd, 0);
        // The standard power-ups fill half of a match. As constants, their tables compile to a few operations.
        macro_rules! step_if_standard {
            ($($one:ident $other:ident),+) => {$(
                let (one, other) = (Rule::$one, Rule::$other);
                if let Some(first) = [[one, other], [other, one]].iter().position(|&pair| pair == [rules.red, rules.blue]) {
                    return if one == Rule::LIFE {
                        self.step_by(simd, &OneRule::new(other, zero), first)
                    } else {
                        self.step_by(simd, &TwoRules::new(Rules { red: one, blue: other }, zero), first)
                    };
                }
            )+};
        }
        step_if_standard!(LIFE AMOEBA, LIFE GNARL, LIFE EXPLODE);
        step_if_standard!(AMOEBA AMOEBA, AMOEBA GNARL, AMOEBA EXPLODE, GNARL GNARL, GNARL EXPLODE, EXPLODE EXPLODE);
        match [rules.red, rules.blue].map(|rule| rule == Rule::LIFE) {
            [true, true] => self.step_by(simd, &PlainLife, 0),
            [false, false] => self.step_by(simd, &TwoRules::new(rules, zero), 0),
            [true, false] => self.step_by(simd, &OneRule::new(rules.blue, zero), 0),
            [false, true] => self.step_by(simd, &OneRule::new(rules.red, zero), 1),
        }
    }

    /// `first` is the colour that the logic takes first.
    #[inline(always)]
    fn step_by<S: Simd>(&mut self, simd: S, logic: &impl Logic<S::u8s>, first: usize) {
        let rows = self.rows as isize;
        for (to, from) in [(-1, rows - 1), (rows, 0)] {
            let slots = [self.slot(to), self.slot(from)];
            let [copy, original] = self
                .slots
                .get_disjoint_mut(slots)
                .expect("the ring is longer than a strip");
            for (copy, original) in copy.iter_mut().zip(original) {
                copy.copy_across_strips(simd, original, self.bytes, to < 0);
            }
        }
        let mut slots = [0, self.slot(-2), self.slot(-1), self.slot(0)];
        self.first_slot = slots[1];
        let ring = self.rows + SLOTS - MOST_ROWS;
        for _ in 0..rows {
            let [_, above_that, above, level] = slots;
            slots = [above_that, above, level, if level + 1 == ring { 0 } else { level + 1 }];
            let [result, above, level, below] = self
                .slots
                .get_disjoint_mut(slots)
                .expect("the ring has four slots or more");
            let [red, blue] = result;
            let results = if first == 0 { [red, blue] } else { [blue, red] };
            let rows_of = |colour: usize| [&above[colour], &level[colour], &below[colour]];
            step_row(simd, logic, [rows_of(first), rows_of(1 - first)], results, self.bytes);
        }
    }
}

/// A vector of cells, and the live cells in their column of three.
#[derive(Clone, Copy)]
struct Column<B> {
    cells: B,
    /// The sum of the rows above and below.
    others: Sum<B>,
    all: Sum<B>,
}

#[inline(always)]
fn column<S: Simd>(simd: S, [above, level, below]: [&Row; 3], at: usize) -> Column<S::u8s> {
    let cells = level.load(simd, at);
    let others = Sum::beside(above.load(simd, at), below.load(simd, at));
    Column {
        cells,
        others,
        all: others.with(cells),
    }
}

/// Goes across the eight planes with the columns' sums in registers. Two colours' would not fit.
#[inline(always)]
fn across_planes<S: Simd>(
    simd: S,
    rows: [&Row; 3],
    at: usize,
    mut take: impl FnMut(usize, S::u8s, Neighbours<S::u8s>),
) {
    let mut west = column(simd, rows, at + (STRIPS - 1) * PLANE_BYTES - 1);
    let mut middle = column(simd, rows, at);
    // Written out, because the compiler would leave a loop of this size rolled and move the sums along.
    macro_rules! visit {
        ($($plane:literal)+) => {$(
            let east = column(simd, rows, if $plane + 1 < STRIPS { at + ($plane + 1) * PLANE_BYTES } else { at + 1 });
            let previous = std::mem::replace(&mut west, middle);
            middle = east;
            take($plane, west.cells, Neighbours::new(previous.all, west.others, middle.all));
        )+};
    }
    visit!(0 1 2 3 4 5 6 7);
}

#[inline(always)]
fn step_row<S: Simd, L: Logic<S::u8s>>(
    simd: S,
    logic: &L,
    [one, other]: [[&Row; 3]; 2],
    results: [&mut Row; 2],
    bytes: usize,
) {
    let [one_result, other_result] = results;
    for at in vectors::<S>(bytes) {
        let mut digests = [None; STRIPS];
        across_planes(
            simd,
            one,
            at,
            #[inline(always)]
            |plane, cells, neighbours| digests[plane] = Some(L::digest(cells, neighbours)),
        );
        across_planes(
            simd,
            other,
            at,
            #[inline(always)]
            |plane, cells, neighbours| {
                let Some(first) = digests[plane] else { return };
                let [one_cells, other_cells] = logic.next([first, L::digest(cells, neighbours)]);
                one_result.store::<S>(at + plane * PLANE_BYTES, one_cells);
                other_result.store::<S>(at + plane * PLANE_BYTES, other_cells);
            },
        );
    }
}
