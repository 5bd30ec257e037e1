//! Where a field's rows and tiles lie in a texture. See shaders/field.wgsl.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::engine::device::Gpu;
use crate::engine::device::shaders::BLOCK_ROWS;
use crate::life::{Shape, Word};

/// The longest side of a texture. Every device allows this, and drivers that allow more limit a texture's bytes
/// instead.
const TEXTURE_SIDE: u32 = 8192;

pub fn side_limit(gpu: &Gpu) -> u32 {
    gpu.device.limits().max_texture_dimension_2d.min(TEXTURE_SIDE)
}

/// Mirrors `Field` in shaders/field.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct FieldUniform {
    width: u32,
    height: u32,
    wraps: u32,
    texels_across: u32,
    fold_shift: u32,
    tile_rows: u32,
    bitmap_stride: u32,
    waking_words: u32,
    changed_words: u32,
    tail_start: u32,
    repeat: u32,
    one: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct FieldLayout {
    pub shape: Shape,
    pub tile_rows: u32,
    fold_shift: u32,
}

impl FieldLayout {
    /// Folds the field into one texture with sides of at most `side_limit`, wasting the fewest rows.
    /// No tile crosses a fold.
    pub fn new(shape: Shape, tile_rows: u32, side_limit: u32) -> Option<Self> {
        (tile_rows.ilog2()..=16)
            .rev()
            .map(|fold_shift| Self {
                shape,
                tile_rows,
                fold_shift,
            })
            .filter(|layout| layout.texture_size().iter().all(|&side| side <= side_limit))
            .min_by_key(|layout| layout.texture_size().iter().product::<u32>())
    }

    /// Gives the layout of a field that is only drawn, and so has no tiles to speak of.
    pub fn for_drawing(gpu: &Gpu, shape: Shape) -> Option<Self> {
        Self::new(shape, BLOCK_ROWS, side_limit(gpu))
    }

    pub fn texture_size(self) -> [u32; 2] {
        let (height, fold_rows) = (self.shape.size.height, 1 << self.fold_shift);
        [self.texels_across() * height.div_ceil(fold_rows), height.min(fold_rows)]
    }

    pub fn texels_across(self) -> u32 {
        self.shape.words_per_row() as u32
    }

    pub fn tiles_down(self) -> u32 {
        self.shape.size.height.div_ceil(self.tile_rows)
    }

    pub fn tile_count(self) -> u32 {
        self.texels_across() * self.tiles_down()
    }

    pub fn blocks_down(self) -> u32 {
        self.shape.size.height.div_ceil(BLOCK_ROWS)
    }

    fn bitmap_stride(self) -> u32 {
        self.texels_across().div_ceil(u32::BITS)
    }

    /// Words in the bitmap of waking tiles.
    pub fn waking_words(self) -> u32 {
        self.bitmap_stride() * self.tiles_down()
    }

    /// Words in one side's bitmap of changed blocks.
    pub fn changed_words(self) -> u32 {
        self.bitmap_stride() * self.blocks_down()
    }

    /// Cuts rows at the folds, and says where in the texture each piece starts.
    pub fn pieces(self, rows: Range<u32>) -> impl Iterator<Item = (Range<u32>, wgpu::Origin3d)> {
        (rows.start >> self.fold_shift..rows.end.div_ceil(1 << self.fold_shift)).map(move |fold| {
            let top = fold << self.fold_shift;
            let piece = rows.start.max(top)..rows.end.min(top + (1 << self.fold_shift));
            let origin = wgpu::Origin3d {
                x: fold * self.texels_across(),
                y: piece.start - top,
                z: 0,
            };
            (piece, origin)
        })
    }

    pub fn extent(self, rows: &Range<u32>) -> wgpu::Extent3d {
        wgpu::Extent3d {
            width: self.texels_across(),
            height: rows.len() as u32,
            depth_or_array_layers: 1,
        }
    }

    /// Queues rows for a texture of this layout. In `words`, they start `stride` apart.
    pub fn upload(self, gpu: &Gpu, texture: &wgpu::Texture, rows: Range<u32>, words: &[Word], stride: usize) {
        let bytes_per_row = Some((stride * size_of::<Word>()) as u32);
        let packing = wgpu::TexelCopyBufferLayout {
            bytes_per_row,
            ..Default::default()
        };
        for (piece, origin) in self.pieces(rows.clone()) {
            let length = (piece.len() - 1) * stride + self.texels_across() as usize;
            let piece_words = &words[(piece.start - rows.start) as usize * stride..][..length];
            let target = wgpu::TexelCopyTextureInfo {
                origin,
                ..texture.as_image_copy()
            };
            gpu.queue
                .write_texture(target, bytemuck::cast_slice(piece_words), packing, self.extent(&piece));
        }
    }

    pub fn uniform(self) -> FieldUniform {
        let width = self.shape.size.width;
        FieldUniform {
            width,
            height: self.shape.size.height,
            wraps: self.shape.edges.wraps().into(),
            texels_across: self.texels_across(),
            fold_shift: self.fold_shift,
            tile_rows: self.tile_rows,
            bitmap_stride: self.bitmap_stride(),
            waking_words: self.waking_words(),
            changed_words: self.changed_words(),
            tail_start: (16 * width - 16) % width,
            repeat: if width < 16 {
                (0..32).step_by(width as usize).map(|bit| 1 << bit).sum()
            } else {
                1
            },
            one: 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::Size;

    #[test]
    fn the_uniform_matches_the_shaders() {
        use crate::engine::device::shaders::{assert_mirrors, schedule};
        assert_mirrors!(
            &schedule(),
            "Field",
            FieldUniform,
            [
                width,
                height,
                wraps,
                texels_across,
                fold_shift,
                tile_rows,
                bitmap_stride,
                waking_words,
                changed_words,
                tail_start,
                repeat,
                one
            ]
        );
    }

    #[test]
    fn every_allowed_field_fits_the_smallest_texture_limit() {
        for (width, height) in [
            (65_536, 65_536),
            (3, 65_536),
            (65_536, 3),
            (65_535, 8193),
            (40_000, 50_000),
        ] {
            let shape = Shape::torus(Size::new(width, height));
            let [across, down] = FieldLayout::new(shape, 64, 8192).expect("fits").texture_size();
            assert!(
                u64::from(across * down) * 16 <= shape.bytes() * 5 / 4,
                "{shape:?} wastes memory"
            );
        }
        assert!(FieldLayout::new(Shape::torus(Size::square(65_536)), 64, 4096).is_none());
    }
}
