//! The far view's levels: summaries of the field in blocks of 8, 16, 32… cells a side.
//!
//! A texel holds the density of red and of blue in its block, then whether each is present at all.

use crate::life::{Size, WORD_CELLS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub usize);

impl Level {
    pub const FINEST: Self = Self(0);
    /// The last level whose cells are counted. Each later level averages the one before.
    pub const LAST_COUNTED: Self = Self(3);
    /// The number of levels. The coarsest block, of 1,024 cells, is about a pixel of the largest field's minimap.
    pub const COUNT: usize = 8;

    pub fn block_side(self) -> u32 {
        8 << self.0
    }

    pub fn coarser(self) -> Self {
        Self(self.0 + 1)
    }

    /// The texels across and down for a field.
    pub fn texels(self, field: Size) -> [u32; 2] {
        [field.width, field.height].map(|cells| cells.next_multiple_of(WORD_CELLS).div_ceil(self.block_side()))
    }

    /// Gives the factors that turn cells into the coordinates of a texture of this level.
    pub fn scale_in(self, summary: &wgpu::TextureView) -> [f32; 2] {
        let texture = summary.texture();
        [texture.width(), texture.height()].map(|texels| 1.0 / (texels * self.block_side()) as f32)
    }
}

/// The two neighbouring levels that a zoom shows.
#[derive(Clone, Copy)]
pub struct Blend {
    pub finer: Level,
    pub coarser_share: f32,
}

impl Blend {
    pub fn at(cells_per_pixel: f64) -> Self {
        // Blocks no smaller than a pixel, or some would fall between the samples and twinkle.
        let exact = (cells_per_pixel / f64::from(Level::FINEST.block_side())).log2() + 0.5;
        let exact = exact.clamp(0.0, (Level::COUNT - 1) as f64);
        let finer = (exact as usize).min(Level::COUNT - 2);
        Self {
            finer: Level(finer),
            coarser_share: (exact - finer as f64) as f32,
        }
    }
}
