//! Stepping a rectangle of the field many generations while it sits in the cache.

use fearless_simd::Simd;

use super::logic::Present;
use super::occupancy::{MOST_BANDS, Occupancy, Rect};
use super::strips::{MOST_ROWS, PLANE_BYTES, STRIPS, Strips};
use crate::engine::CENSUS_ROWS;
use crate::life::{Grid, PerPlayer, Point, Rules, WORD_CELLS, Word, low_bits};

/// Generations in one visit. Each costs a row of halo above and below.
pub const DEPTH: usize = 32;
/// The halo on each side of a block, which is enough for the deepest visit.
const HALO_BYTES: usize = DEPTH / 8;
const WORD_BYTES: usize = size_of::<u64>();
/// A block's width in words, which is what the halo leaves of a plane.
pub const BLOCK_WORDS: u32 = ((PLANE_BYTES - 2 * HALO_BYTES) / WORD_BYTES) as u32;
const _: () = assert!((MOST_BANDS * CENSUS_ROWS) as usize + 2 * DEPTH <= STRIPS * MOST_ROWS);

/// Gives the cells that a deep visit to the live cells of a rectangle steps: those that they can reach and a halo, in
/// whole vectors.
pub fn cells_to_step(live: &Rect) -> u64 {
    const USUAL_VECTOR_CELLS: u64 = 256;
    let width = (live.words.len() as u64 + 2) * u64::from(WORD_CELLS) + 2 * DEPTH as u64;
    let height = live.rows.len() + 4 * DEPTH;
    if live.is_empty() {
        0
    } else {
        width.next_multiple_of(USUAL_VECTOR_CELLS) * height as u64
    }
}

/// One visit to a rectangle of at most a block.
pub struct BlockVisit<'a> {
    pub source: &'a Grid,
    pub rect: &'a Rect,
    pub present: Present,
    pub schedule: &'a [Rules],
}

impl BlockVisit<'_> {
    /// Steps the rectangle into `band`, the destination's rows from `band_top` on.
    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, strips: &mut Strips, band: &mut [Word], band_top: u32) -> Occupancy {
        let rows = self.strip_rows();
        strips.resize(rows, self.bytes());
        // The strips go in the order of the field's memory, which the processor can then fetch ahead.
        for strip in 0..STRIPS {
            for row in 0..rows {
                let [red, blue] = strips.row(row);
                self.copy_in(
                    self.top() + (strip * rows + row) as i64,
                    red.part(strip),
                    blue.part(strip),
                );
            }
        }
        strips.transpose(simd, self.present);
        for &rules in self.schedule {
            strips.step(simd, rules, self.present);
            self.keep_edges(strips);
        }
        strips.transpose(simd, self.present);
        let mut occupancy = Occupancy::default();
        let columns = self.rect.words.start as usize..self.rect.words.end as usize;
        let band_rows = band
            .chunks_mut(self.source.shape().words_per_row())
            .skip((self.rect.rows.start - band_top) as usize);
        let mut targets = self.rect.rows.clone().zip(band_rows);
        for strip in 0..STRIPS {
            for row in self.schedule.len().saturating_sub(strip * rows)..rows {
                let Some((y, words)) = targets.next() else { break };
                let [red, blue] = strips.row(row);
                self.copy_out(red.part(strip), blue.part(strip), &mut words[columns.clone()]);
                occupancy.add_row(y, self.rect.words.start, &words[columns.clone()]);
            }
        }
        occupancy
    }

    /// The field's y of the first row of halo.
    fn top(&self) -> i64 {
        i64::from(self.rect.rows.start) - self.schedule.len() as i64
    }

    fn strip_rows(&self) -> usize {
        (self.rect.rows.len() + 2 * self.schedule.len()).div_ceil(STRIPS)
    }

    fn bytes(&self) -> usize {
        self.rect.words.len() * WORD_BYTES + 2 * HALO_BYTES
    }

    #[inline(always)]
    fn copy_in(&self, y: i64, red: &mut [u8], blue: &mut [u8]) {
        let shape = self.source.shape();
        let Some(row) = shape.edges.locate(y, shape.size.height).map(|y| self.source.row(y)) else {
            red[..self.bytes()].fill(0);
            blue[..self.bytes()].fill(0);
            return;
        };
        let whole_words = &row[..(shape.size.width / WORD_CELLS) as usize];
        let (first, length) = (self.rect.words.start as usize, self.rect.words.len());
        let word_at = |index: isize| match whole_words.get(first.wrapping_add_signed(index)) {
            Some(&word) => word,
            None => self.source.word_at(Point {
                x: (first as isize + index) as i64 * 64,
                y,
            }),
        };
        let (red_words, blue_words) = (
            red[HALO_BYTES..].as_chunks_mut().0,
            blue[HALO_BYTES..].as_chunks_mut().0,
        );
        for ((red, blue), word) in red_words
            .iter_mut()
            .zip(blue_words.iter_mut())
            .zip(&row[first..first + length])
        {
            *red = word.red.to_le_bytes();
            *blue = word.blue.to_le_bytes();
        }
        // The last word may reach past the field's edge.
        let (west, last, east) = (word_at(-1), word_at(length as isize - 1), word_at(length as isize));
        for (bytes, [west, last, east]) in [
            (red, [west.red, last.red, east.red]),
            (blue, [west.blue, last.blue, east.blue]),
        ] {
            bytes[..HALO_BYTES].copy_from_slice(&west.to_le_bytes()[WORD_BYTES - HALO_BYTES..]);
            let end = &mut bytes[HALO_BYTES + (length - 1) * WORD_BYTES..][..WORD_BYTES + HALO_BYTES];
            end[..WORD_BYTES].copy_from_slice(&last.to_le_bytes());
            end[WORD_BYTES..].copy_from_slice(&east.to_le_bytes()[..HALO_BYTES]);
        }
    }

    /// Kills the cells just outside a plane, so that nothing grows there.
    #[inline(always)]
    fn keep_edges(&self, strips: &mut Strips) {
        let shape = self.source.shape();
        if shape.edges.wraps() {
            return;
        }
        for y in [-1, shape.size.height.into()].map(|y: i64| y - self.top()) {
            if (0..(STRIPS * self.strip_rows()) as i64).contains(&y) {
                strips.clear_row(y as usize);
            }
        }
        let left = i64::from(self.rect.words.start * WORD_CELLS) - 8 * HALO_BYTES as i64;
        for x in [-1, shape.size.width.into()].map(|x: i64| x - left) {
            if (0..8 * self.bytes() as i64).contains(&x) {
                strips.clear_column(x as usize);
            }
        }
    }

    #[inline(always)]
    fn copy_out(&self, red: &[u8], blue: &[u8], words: &mut [Word]) {
        let (red, blue) = (red[HALO_BYTES..].as_chunks().0, blue[HALO_BYTES..].as_chunks().0);
        // The rows of a colour that was not stepped hold leftovers.
        let kept = PerPlayer::from_fn(|player| if self.present[player] { u64::MAX } else { 0 });
        for ((word, &red), &blue) in words.iter_mut().zip(red).zip(blue) {
            *word = Word {
                red: u64::from_le_bytes(red) & kept.red,
                blue: u64::from_le_bytes(blue) & kept.blue,
            };
        }
        let inside = low_bits(self.source.size().width - (self.rect.words.end - 1) * WORD_CELLS);
        if let Some(last) = words.last_mut() {
            *last = last.map(|bits| bits & inside);
        }
    }
}
