//! The far view's summaries of a field in memory. The twin of shaders/summarise.wgsl and reduce.wgsl.

use fearless_simd::dispatch;

use super::levels::Level;
use crate::life::{Area, Grid, WORD_CELLS};

const BAND_ROWS: u32 = 8;
const EVEN_BYTES: u64 = 0x00ff_00ff_00ff_00ff;

/// Something for each block of one level, row by row.
pub struct Blocks<T> {
    pub size: [u32; 2],
    pub values: Vec<T>,
}

/// Live cells: red, then blue.
type Counts = Blocks<[u16; 2]>;
pub type Summary = Blocks<[u8; 4]>;

/// The summaries of a region at `finer` and at the next level.
pub fn summarise(grid: &Grid, region: Area, finer: Level) -> [Summary; 2] {
    let counted = finer.min(Level::LAST_COUNTED);
    let counts = dispatch!(fearless_simd::Level::new(), _ => count(grid, region, counted));
    let mut summary = counts.summary(counted);
    if finer < Level::LAST_COUNTED {
        let sum = |four: [[u16; 2]; 4]| [0, 1].map(|colour| four.iter().map(|count| count[colour]).sum());
        return [summary, counts.halved(sum).summary(finer.coarser())];
    }
    for _ in counted.0..finer.0 {
        summary = summary.halved(average);
    }
    let coarser = summary.halved(average);
    [summary, coarser]
}

/// Joins four texels of a summary into one. Densities are averaged, and presence is kept, so that a lone glider never
/// vanishes.
fn average(four: [[u8; 4]; 4]) -> [u8; 4] {
    let mean = |channel: usize| ((four.iter().map(|texel| u16::from(texel[channel])).sum::<u16>() + 2) / 4) as u8;
    let any = |channel: usize| four.iter().fold(0, |any, texel| any | texel[channel]);
    [mean(0), mean(1), any(2), any(3)]
}

impl<T: Copy> Blocks<T> {
    /// Joins each square of four. An odd last row or column stands for two.
    fn halved(&self, join: impl Fn([T; 4]) -> T) -> Self {
        let [across, down] = self.size.map(|blocks| blocks as usize);
        let mut values = Vec::with_capacity(across.div_ceil(2) * down.div_ceil(2));
        for rows in self.values.chunks(2 * across) {
            let (upper, lower) = (&rows[..across], &rows[rows.len() - across..]);
            for (upper, lower) in upper.chunks(2).zip(lower.chunks(2)) {
                values.push(join([
                    upper[0],
                    upper[upper.len() - 1],
                    lower[0],
                    lower[lower.len() - 1],
                ]));
            }
        }
        Self {
            size: self.size.map(|blocks| blocks.div_ceil(2)),
            values,
        }
    }
}

impl Counts {
    fn summary(&self, level: Level) -> Summary {
        let area_bits = 2 * level.block_side().ilog2();
        let density = |count: u16| ((255 * u32::from(count) + (1 << (area_bits - 1))) >> area_bits) as u8;
        let presence = |count: u16| if count > 0 { 255 } else { 0 };
        let texel = |&[red, blue]: &[u16; 2]| [density(red), density(blue), presence(red), presence(blue)];
        Summary {
            size: self.size,
            values: self.values.iter().map(texel).collect(),
        }
    }
}

#[inline(always)]
fn ones_in_each_byte(bits: u64) -> u64 {
    let pairs = bits - (bits >> 1 & 0x5555_5555_5555_5555);
    let nibbles = (pairs & 0x3333_3333_3333_3333) + (pairs >> 2 & 0x3333_3333_3333_3333);
    (nibbles + (nibbles >> 4)) & 0x0f0f_0f0f_0f0f_0f0f
}

/// Counts the live cells in each block of a region. Counts stay packed as the cells are, a byte for 8 columns and then
/// two for 16, so that the loops vectorise.
#[inline(always)]
fn count(grid: &Grid, region: Area, level: Level) -> Counts {
    let size = level.texels(region.size);
    let mut values = vec![[0; 2]; size[0] as usize * size[1] as usize];
    let mut by_8 = vec![0u64; 2 * region.words().len()];
    let mut by_16 = by_8.clone();
    let tops = region.rows().step_by(level.block_side() as usize);
    for (top, blocks) in tops.zip(values.chunks_mut(size[0] as usize)) {
        let bottom = region.rows().end.min(top + level.block_side());
        by_16.fill(0);
        for band in (top..bottom).step_by(BAND_ROWS as usize) {
            by_8.fill(0);
            for y in band..bottom.min(band + BAND_ROWS) {
                let row: &[u64] = bytemuck::cast_slice(&grid.row(y)[region.words()]);
                for (sum, &bits) in by_8.iter_mut().zip(row) {
                    *sum += ones_in_each_byte(bits);
                }
            }
            for (sum, &bytes) in by_16.iter_mut().zip(&by_8) {
                *sum += (bytes & EVEN_BYTES) + (bytes >> 8 & EVEN_BYTES);
            }
        }
        unpack(if level == Level::FINEST { &by_8 } else { &by_16 }, level, blocks);
    }
    Counts { size, values }
}

#[inline(always)]
fn unpack(packed: &[u64], level: Level, blocks: &mut [[u16; 2]]) {
    let side = level.block_side();
    // Multiplying adds up a block's lanes in its highest one.
    let (adder, shift, mask) = match side {
        8 => (1, 0, 0xff),
        16 => (1, 0, 0xffff),
        32 => (0x1_0001, 16, 0xffff),
        _ => (0x1_0001_0001_0001, 48, 0xffff),
    };
    let (words, _) = packed.as_chunks::<2>();
    for (&colours, blocks) in words.iter().zip(blocks.chunks_mut((WORD_CELLS / side) as usize)) {
        let sums = colours.map(|lanes| lanes.wrapping_mul(adder) >> shift);
        for (block, index) in blocks.iter_mut().zip(0..) {
            *block = sums.map(|sums| (sums >> (index * side) & mask) as u16);
        }
    }
}
