//! Which colour leads in each block of a field. The twin of shaders/survey.wgsl.

use fearless_simd::dispatch;
use rayon::prelude::*;

#[cfg(program)]
use crate::life::PerPlayer;
use crate::life::{Area, Cell, Player, Shape, Size, Word};

pub const BLOCK_SIDE: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block(u8);

impl Block {
    const RED_LEADS: u8 = 1;
    const BLUE_LEADS: u8 = 2;
    const BOTH_LIVE: u8 = 4;

    fn of(red: u32, blue: u32) -> Self {
        let flag = |holds: bool, flag: u8| if holds { flag } else { 0 };
        Self(
            flag(red > blue, Self::RED_LEADS)
                | flag(blue > red, Self::BLUE_LEADS)
                | flag(red.min(blue) > 0, Self::BOTH_LIVE),
        )
    }

    pub fn is_held_by(self, player: Player) -> bool {
        self.0
            & if player == Player::Red {
                Self::RED_LEADS
            } else {
                Self::BLUE_LEADS
            }
            != 0
    }

    pub fn is_contested(self) -> bool {
        self.0 & Self::BOTH_LIVE != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Survey {
    size: Size,
    /// A byte for each block, in rows of `stride`.
    bytes: Vec<u8>,
}

impl Survey {
    /// The bytes from one row to the next. It is a multiple of four, since a shader writes four blocks at a time.
    pub fn stride(size: Size) -> u32 {
        size.width.div_ceil(BLOCK_SIDE).next_multiple_of(4)
    }

    pub fn from_bytes(size: Size, bytes: Vec<u8>) -> Self {
        debug_assert_eq!(
            bytes.len() as u32,
            Self::stride(size) * size.height.div_ceil(BLOCK_SIDE)
        );
        Self { size, bytes }
    }

    /// The bytes for a band of rows that starts at the top of a block.
    pub fn of_band(shape: Shape, words: &[Word]) -> Vec<u8> {
        let (stride, block_words) = (
            Self::stride(shape.size) as usize,
            shape.words_per_row() * BLOCK_SIDE as usize,
        );
        let mut bytes = vec![0; stride * words.len().div_ceil(block_words)];
        let level = fearless_simd::Level::new();
        bytes
            .par_chunks_mut(stride)
            .zip(words.par_chunks(block_words))
            .for_each(|(bytes, words)| {
                dispatch!(level, _ => survey_row(words, shape.words_per_row(), bytes));
            });
        bytes
    }

    #[cfg(program)]
    pub fn field(&self) -> Size {
        self.size
    }

    /// Gives the survey's size in blocks.
    pub fn size(&self) -> Size {
        Size::new(
            self.size.width.div_ceil(BLOCK_SIDE),
            self.size.height.div_ceil(BLOCK_SIDE),
        )
    }

    #[cfg(program)]
    pub fn row(&self, y: u32) -> impl Iterator<Item = Block> {
        let row = &self.bytes[(y * Self::stride(self.size)) as usize..][..self.size().width as usize];
        row.iter().copied().map(Block)
    }

    /// Gives the block that holds a cell.
    pub fn block_at(&self, cell: Cell) -> Block {
        Block(self.bytes[(cell.y / BLOCK_SIDE * Self::stride(self.size) + cell.x / BLOCK_SIDE) as usize])
    }

    /// Gives the smallest area that holds the top-left cell of each block in which a cell lives.
    pub fn live_corners(&self) -> Option<Area> {
        let rows = self.bytes.chunks(Self::stride(self.size) as usize).zip(0..);
        rows.filter_map(|(row, y): (_, u32)| {
            let row = &row[..self.size().width as usize];
            let corner = |x: usize| Cell {
                x: x as u32 * BLOCK_SIDE,
                y: y * BLOCK_SIDE,
            };
            let is_live = |&byte: &u8| byte != 0;
            Some(Area::spanning(
                corner(row.iter().position(is_live)?),
                corner(row.iter().rposition(is_live)?),
            ))
        })
        .reduce(Area::union)
    }

    /// The part of all blocks in which each colour leads, from 0 to 1.
    #[cfg(program)]
    pub fn shares(&self) -> PerPlayer<f32> {
        let held = |player| {
            self.bytes
                .iter()
                .filter(|&&byte| Block(byte).is_held_by(player))
                .count()
        };
        PerPlayer::from_fn(|player| held(player) as f32 / self.size().area() as f32)
    }
}

#[inline(always)]
fn survey_row(words: &[Word], words_per_row: usize, bytes: &mut [u8]) {
    // Each half of a word keeps its own count, so that the loop vectorises.
    let mut counts = vec![0u32; 4 * words_per_row];
    for row in words.chunks(words_per_row) {
        for (count, half) in counts.iter_mut().zip(bytemuck::cast_slice::<_, u32>(row)) {
            *count += half.count_ones();
        }
    }
    for (&[red_west, red_east, blue_west, blue_east], bytes) in counts.as_chunks().0.iter().zip(bytes.chunks_mut(2)) {
        bytes.copy_from_slice(&[Block::of(red_west, blue_west).0, Block::of(red_east, blue_east).0]);
    }
}
