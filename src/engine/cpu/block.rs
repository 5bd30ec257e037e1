//! Stepping a rectangle of the field many generations while it sits in the cache.
//!
//! The rectangle is copied out with a halo. Each row ends in one spare word, whose low half holds
//! the cells east of that row, and whose high half holds the cells west of the next. So every
//! word's side neighbours are simply the words before and after it in memory.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::rules::{AnyRules, Bits, Logic, Neighbours, PlainLife, Sum};
use crate::life::{Grid, PerPlayer, Point, Population, Rules, WORD_CELLS, Word, low_bits};

/// Generations in one visit. Half a word of halo would allow 32, but the halo rows are wasted work.
pub const DEPTH: usize = 24;
/// With the spare word, a whole number of the widest vectors.
pub const BLOCK_WORDS: u32 = STRIDE as u32 - 1;
pub const BLOCK_ROWS: u32 = crate::engine::CENSUS_ROWS;
const STRIDE: usize = 72;
const LOW_HALF: u64 = 0xffff_ffff;
/// Rows before the halo: one carries its first west cells, and one keeps the loads in bounds.
const LEAD: usize = 2;
const ROWS: usize = LEAD + BLOCK_ROWS as usize + 2 * DEPTH + 2;

/// Whole words by rows.
#[derive(Clone, Debug, Default)]
pub struct Rect {
    pub words: Range<u32>,
    pub rows: Range<u32>,
}

impl Rect {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty() || self.rows.is_empty()
    }

    /// Grows to cover another rectangle too.
    #[inline(always)]
    pub fn include(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            self.words = self.words.start.min(other.words.start)..self.words.end.max(other.words.end);
            self.rows = self.rows.start.min(other.rows.start)..self.rows.end.max(other.rows.end);
        }
    }
}

/// What lives in a block.
#[derive(Clone, Default)]
pub struct Occupancy {
    pub bounds: Rect,
    pub population: Population,
}

impl Occupancy {
    /// Takes in the words of row `y` from `first` on.
    #[inline(always)]
    pub fn add_row(&mut self, y: u32, first: u32, words: &[Word]) {
        let is_live = |word: &Word| word.live() != 0;
        if let (Some(west), Some(east)) = (words.iter().position(is_live), words.iter().rposition(is_live)) {
            self.bounds.include(Rect { words: first + west as u32..first + east as u32 + 1, rows: y..y + 1 });
            self.population = self.population + crate::life::count_cells(&words[west..=east]);
        }
    }
}

#[repr(align(64))]
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Plane([u64; ROWS * STRIDE]);

/// A thread's working memory, which fits the second-level cache.
#[derive(bytemuck::Zeroable)]
pub struct Planes {
    red: Plane,
    blue: Plane,
}

/// One visit to a rectangle of at most a block.
pub struct Visit<'a> {
    pub source: &'a Grid,
    pub rect: &'a Rect,
    pub schedule: &'a [Rules],
}

impl Visit<'_> {
    /// Steps the rectangle into `band`, the destination's rows from `band_top` on.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, planes: &mut Planes, band: &mut [Word], band_top: u32) -> Occupancy {
        let layout = self.layout(S::u64s::LEN);
        self.copy_in(planes, &layout);
        for (done, &rules) in self.schedule.iter().enumerate() {
            // Each generation, one more halo row at the top and the bottom is no longer needed.
            let rows = LEAD + 1 + done..LEAD + layout.rows - 1 - done;
            if rules == Rules::LIFE {
                step(simd, &PlainLife, planes, layout.stride, rows.clone());
            } else {
                step(simd, &AnyRules::new(rules, S::u64s::splat(simd, 0)), planes, layout.stride, rows.clone());
            }
            self.keep_edges(planes, &layout, rows);
        }
        self.copy_out(planes, &layout, band, band_top)
    }

    fn layout(&self, lanes: usize) -> Layout {
        let halo = self.schedule.len();
        Layout {
            stride: (self.rect.words.len() + 1).next_multiple_of(lanes),
            rows: self.rect.rows.len() + 2 * halo,
            top: i64::from(self.rect.rows.start) - (halo + LEAD) as i64,
        }
    }

    #[inline(always)]
    fn copy_in(&self, planes: &mut Planes, layout: &Layout) {
        let shape = self.source.shape();
        let first = self.rect.words.start as usize;
        let whole_words = (shape.size.width / WORD_CELLS) as usize;
        // The word east of the rectangle is fetched too. Beyond that, nothing can reach it.
        let length = self.rect.words.len() + 1;
        let direct = whole_words.saturating_sub(first).min(length);
        for row in LEAD..LEAD + layout.rows {
            let (start, y) = (row * layout.stride, layout.top + row as i64);
            let word_at = |index: i64| self.source.word_at(Point { x: (first as i64 + index) * 64, y });
            let (red, blue) =
                (&mut planes.red.0[start - 1..start + length], &mut planes.blue.0[start - 1..start + length]);
            let words = shape.edges.locate(y, shape.size.height).map(|y| self.source.row(y));
            let mut copied = 0;
            if let Some(words) = words {
                for ((red, blue), word) in red[1..].iter_mut().zip(&mut blue[1..]).zip(&words[first..first + direct]) {
                    (*red, *blue) = (word.red, word.blue);
                }
                copied = direct;
            }
            for index in copied..length {
                Word { red: red[index + 1], blue: blue[index + 1] } = word_at(index as i64);
            }
            let west = words.filter(|_| first > 0).map_or_else(|| word_at(-1), |words| words[first - 1]);
            red[0] = red[0] & LOW_HALF | west.red & !LOW_HALF;
            blue[0] = blue[0] & LOW_HALF | west.blue & !LOW_HALF;
        }
    }

    /// Kills the cells just outside a plane, so that nothing grows there.
    #[inline(always)]
    fn keep_edges(&self, planes: &mut Planes, layout: &Layout, rows: Range<usize>) {
        let shape = self.source.shape();
        if shape.edges.wraps() {
            return;
        }
        let room = (shape.size.width - self.rect.words.start * WORD_CELLS) as usize;
        for plane in [&mut planes.red.0, &mut planes.blue.0] {
            for row in rows.clone() {
                let start = row * layout.stride;
                if shape.edges.locate(layout.top + row as i64, shape.size.height).is_none() {
                    plane[start - 1] &= LOW_HALF;
                    plane[start..start + layout.stride - 1].fill(0);
                    plane[start + layout.stride - 1] &= !LOW_HALF;
                }
                if self.rect.words.start == 0 {
                    plane[start - 1] &= !(1 << 63);
                }
                if room < self.rect.words.len() * 64 + 32 {
                    plane[start + room / 64] &= !(1 << (room % 64));
                }
            }
        }
    }

    #[inline(always)]
    fn copy_out(&self, planes: &Planes, layout: &Layout, band: &mut [Word], band_top: u32) -> Occupancy {
        let shape = self.source.shape();
        let Rect { words, rows } = self.rect;
        let last_word_cells = low_bits(shape.size.width - (words.end - 1) * WORD_CELLS);
        let mut occupancy = Occupancy::default();
        for y in rows.clone() {
            let start = (i64::from(y) - layout.top) as usize * layout.stride;
            let row =
                &mut band[(y - band_top) as usize * shape.words_per_row()..][words.start as usize..words.end as usize];
            for ((word, &red), &blue) in row.iter_mut().zip(&planes.red.0[start..]).zip(&planes.blue.0[start..]) {
                *word = Word { red, blue };
            }
            row[words.len() - 1] = row[words.len() - 1].map(|bits| bits & last_word_cells);
            occupancy.add_row(y, words.start, row);
        }
        occupancy
    }
}

/// How a visit lies in the scratch planes. Its rows start at `LEAD`.
struct Layout {
    stride: usize,
    rows: usize,
    /// The field's y of row 0.
    top: i64,
}

/// The vector of words that follows the first of `words`, and the live cells beside each of its cells.
#[inline(always)]
fn load<S: Simd>(simd: S, words: &[u64]) -> (S::u64s, Sum<S::u64s>) {
    let lanes = S::u64s::LEN;
    let before = S::u64s::from_slice(simd, &words[..lanes]);
    let cells = S::u64s::from_slice(simd, &words[1..=lanes]);
    let after = S::u64s::from_slice(simd, &words[2..lanes + 2]);
    (cells, Sum::beside((cells + cells) | before >> 63, cells >> 1 | after << 63))
}

/// Steps in place, row by row. The sums of the last two rows wait in the first-level cache: both colours' would not fit in registers.
#[inline(always)]
fn step<S: Simd>(simd: S, logic: &impl Logic<S::u64s>, planes: &mut Planes, stride: usize, rows: Range<usize>) {
    let lanes = S::u64s::LEN;
    let zero = S::u64s::splat(simd, 0);
    let blank = [PerPlayer::both(Sum { ones: zero, twos: zero }); STRIDE / 2];
    let mut sums = [blank; 3];
    let [mut above, mut level, beside] = sums.each_mut();
    let vectors = (stride / lanes).clamp(1, STRIDE / lanes);
    let stride = vectors * lanes;
    // The first row's west cells stand at the end of the row before it, so that row is stepped too.
    for row in [rows.start - 2, rows.start - 1] {
        let (red, blue) = (&planes.red.0[row * stride - 1..], &planes.blue.0[row * stride - 1..]);
        std::mem::swap(&mut above, &mut level);
        for index in 0..vectors {
            let (red, blue) = (load(simd, &red[index * lanes..]), load(simd, &blue[index * lanes..]));
            beside[index] = PerPlayer { red: red.1, blue: blue.1 };
            level[index] = PerPlayer { red: red.1.with(red.0), blue: blue.1.with(blue.0) };
        }
    }
    for start in (rows.start - 1..rows.end).map(|row| row * stride) {
        // Two rows and a word, at the largest stride, so that the inner loop needs no bounds checks.
        let (red, blue) = (&mut planes.red.0[start..][..2 * STRIDE + 1], &mut planes.blue.0[start..][..2 * STRIDE + 1]);
        for index in 0..vectors {
            let (at, end) = (index * lanes, (index + 1) * lanes);
            let red_neighbours =
                slide(load(simd, &red[at + stride - 1..]), &mut above[index].red, &mut beside[index].red);
            let blue_neighbours =
                slide(load(simd, &blue[at + stride - 1..]), &mut above[index].blue, &mut beside[index].blue);
            let cells = PerPlayer {
                red: S::u64s::from_slice(simd, &red[at..end]),
                blue: S::u64s::from_slice(simd, &blue[at..end]),
            };
            let result = logic.next(cells, red_neighbours, blue_neighbours);
            result.red.store_slice(&mut red[at..end]);
            result.blue.store_slice(&mut blue[at..end]);
        }
        std::mem::swap(&mut above, &mut level);
    }
}

/// Counts neighbours with the row below, whose sums then take the places of those just used.
#[inline(always)]
fn slide<B: Bits>((cells, below_beside): (B, Sum<B>), above: &mut Sum<B>, beside: &mut Sum<B>) -> Neighbours<B> {
    let below = below_beside.with(cells);
    Neighbours::new(std::mem::replace(above, below), std::mem::replace(beside, below_beside), below)
}
