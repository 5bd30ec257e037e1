//! A rectangle of cells, laid out so that a step needs no shifts.
//!
//! The rectangle is cut into eight strips, one above the other, and each takes one bit of every byte.
//! A row of the strips is eight planes, and plane `p` holds the columns `p`, `p + 8`, `p + 16`… So a
//! cell's side neighbours are the same bit in the next planes, or a byte along from the last or first.

use fearless_simd::prelude::*;

use super::bits::{Around, Logic, Triple, Vector};
use super::logic::{self, CellLoop, Present, apart};
use crate::life::{Player, Rules};

/// The number of strips and of planes, which is as many as a byte has bits.
pub const STRIPS: usize = 8;
/// The length of a plane, which is a whole number of the widest vectors.
pub const PLANE_BYTES: usize = 320;
/// The most rows that one strip can hold.
pub const MOST_ROWS: usize = 72;
/// The rows in the ring: a strip's, one above, one below, and two by which each step moves the rows up.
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
    fn load<S: Simd>(&self, simd: S, at: usize) -> Vector<S> {
        Vector(S::u8s::from_slice(simd, &self.0[at..at + S::u8s::LEN]).bitcast())
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, at: usize, cells: Vector<S>) {
        let bytes: S::u8s = cells.0.bitcast();
        bytes.store_slice(&mut self.0[at..at + S::u8s::LEN]);
    }

    /// Turns eight rows of cells into eight planes, or back.
    #[inline(always)]
    fn transpose<S: Simd>(&mut self, simd: S, bytes: usize) {
        for at in vectors::<S>(bytes) {
            let mut parts = [S::u64s::splat(simd, 0); STRIPS];
            for (index, part) in parts.iter_mut().enumerate() {
                *part = self.load(simd, index * PLANE_BYTES + at).0;
            }
            swap_bits::<S, 1>(simd, &mut parts, 0x55);
            swap_bits::<S, 2>(simd, &mut parts, 0x33);
            swap_bits::<S, 4>(simd, &mut parts, 0x0f);
            for (index, part) in parts.iter().enumerate() {
                self.store::<S>(index * PLANE_BYTES + at, Vector(*part));
            }
        }
    }

    /// Becomes another row, with each strip moved to the next one down or up.
    #[inline(always)]
    fn copy_across_strips<S: Simd>(&mut self, simd: S, from: &Self, bytes: usize, is_downward: bool) {
        for at in vectors::<S>(bytes) {
            for plane in 0..STRIPS {
                let Vector(cells) = from.load(simd, plane * PLANE_BYTES + at);
                let moved = if is_downward { cells << 1 } else { cells >> 1 };
                self.store::<S>(plane * PLANE_BYTES + at, Vector(moved));
            }
        }
    }
}

/// One of the three rounds of a transposition. The distance is a constant, so that the parts stay in registers.
#[inline(always)]
fn swap_bits<S: Simd, const DISTANCE: usize>(simd: S, parts: &mut [S::u64s; STRIPS], mask: u8) {
    let mask = S::u64s::splat(simd, u64::from_le_bytes([mask; 8]));
    for pair in 0..STRIPS / 2 {
        let low = pair / DISTANCE * 2 * DISTANCE + pair % DISTANCE;
        let swapped = (parts[low] >> DISTANCE as u32 ^ parts[low + DISTANCE]) & mask;
        parts[low + DISTANCE] ^= swapped;
        parts[low] ^= swapped << DISTANCE as u32;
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
    pub fn transpose<S: Simd>(&mut self, simd: S, present: Present) {
        let bytes = self.bytes;
        for row in 0..self.rows {
            for (colour, player) in self.row(row).iter_mut().zip(Player::BOTH) {
                if present[player] {
                    colour.transpose(simd, bytes);
                }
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
    pub fn step<S: Simd>(&mut self, simd: S, rules: Rules, present: Present) {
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
        logic::step(&mut StripLoop(simd, self), rules, present, Vector::splat(simd, 0));
    }

    #[inline(always)]
    fn step_rows<S: Simd>(&mut self, simd: S, logic: &impl Logic<Vector<S>>, first: usize) {
        let mut slots = [0, self.slot(-2), self.slot(-1), self.slot(0)];
        self.first_slot = slots[1];
        let ring = self.rows + SLOTS - MOST_ROWS;
        for _ in 0..self.rows {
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

struct StripLoop<'a, S>(S, &'a mut Strips);

impl<S: Simd> CellLoop<Vector<S>> for StripLoop<'_, S> {
    #[inline(always)]
    fn step(&mut self, logic: &impl Logic<Vector<S>>, first: Player) {
        let (simd, strips) = (self.0, &mut *self.1);
        apart(
            simd,
            #[inline(always)]
            || strips.step_rows(simd, logic, first.index()),
        );
    }
}

/// Gives a vector of columns of three, for each colour.
#[inline(always)]
fn columns<S: Simd>(simd: S, [one, other]: [[&Row; 3]; 2], at: usize) -> [Triple<Vector<S>>; 2] {
    [column(simd, one, at), column(simd, other, at)]
}

#[inline(always)]
fn column<S: Simd>(simd: S, [above, level, below]: [&Row; 3], at: usize) -> Triple<Vector<S>> {
    Triple::new(above.load(simd, at), level.load(simd, at), below.load(simd, at))
}

/// Goes across the eight planes, with the columns' sums in registers as far as they fit.
#[inline(always)]
fn step_row<S: Simd, L: Logic<Vector<S>>>(
    simd: S,
    logic: &L,
    rows: [[&Row; 3]; 2],
    [one_result, other_result]: [&mut Row; 2],
    bytes: usize,
) {
    for at in vectors::<S>(bytes) {
        let mut mid = columns(simd, rows, at + (STRIPS - 1) * PLANE_BYTES - 1);
        let mut east = columns(simd, rows, at);
        // Written out, because the compiler would leave a loop of this size rolled and move the sums along.
        macro_rules! visit {
            ($($plane:literal)+) => {$(
                let west = std::mem::replace(&mut mid, east);
                east = columns(simd, rows, if $plane + 1 < STRIPS { at + ($plane + 1) * PLANE_BYTES } else { at + 1 });
                let [near, far] = if $plane % 2 == 0 { [east, west] } else { [west, east] };
                let [one, other] = logic.next(Around::of_both(mid, near, far));
                one_result.store(at + $plane * PLANE_BYTES, one);
                if L::HAS_RIVAL {
                    other_result.store(at + $plane * PLANE_BYTES, other);
                }
            )+};
        }
        visit!(0 1 2 3 4 5 6 7);
    }
}
