//! The part of a field in memory that one picture shows, copied to the device.

use wgpu::TextureFormat::{Rgba8Unorm, Rgba32Uint};

use super::density;
use super::levels::{Blend, Level};
use super::pipelines::CellTextures;
use super::region::Region;
use super::scene::{Detail, Framing};
use crate::engine::device::Gpu;
use crate::engine::gpu::FieldLayout;
use crate::life::{Generation, Grid, Shape, Size, WORD_CELLS};
use crate::platform::Moment;

/// What a picture needs of a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Need {
    region: Region,
    /// The finer of two summaries. `None` for the cells themselves.
    level: Option<Level>,
}

impl Need {
    pub fn of(field: Size, framing: Framing) -> Self {
        if Detail::of(framing) != Detail::Summary {
            return Self {
                region: Region::in_view(field, framing, 1, WORD_CELLS),
                level: None,
            };
        }
        let finer = Blend::at(framing.cells_per_pixel).finer;
        let block = finer.coarser().block_side();
        Self {
            region: Region::in_view(field, framing, block, block.max(WORD_CELLS)),
            level: Some(finer),
        }
    }
}

pub struct Crop {
    pub need: Need,
    layout: FieldLayout,
    uniform: wgpu::Buffer,
    /// The cells and the cells before them, or the finer and the coarser summary.
    textures: [wgpu::TextureView; 2],
    generation: Option<Generation>,
    /// When the cells came, if those before them are one generation older.
    pub single_step_at: Option<Moment>,
}

impl Crop {
    /// Makes the textures for a region, or gives `None` if it is too large for the device.
    pub fn new(gpu: &Gpu, need: Need) -> Option<Self> {
        let layout = FieldLayout::for_drawing(gpu, Shape::plane(need.region.size))?;
        let textures = match need.level {
            None => [(); 2].map(|()| gpu.filled_texture("cells in view", layout.texture_size(), Rgba32Uint)),
            Some(finer) => [finer, finer.coarser()]
                .map(|level| gpu.filled_texture("summary in view", level.texels(need.region.size), Rgba8Unorm)),
        };
        let uniform = gpu.uniform("layout in view", &layout.uniform());
        Some(Self {
            need,
            layout,
            uniform,
            textures,
            generation: None,
            single_step_at: None,
        })
    }

    pub fn fill(&mut self, gpu: &Gpu, grid: &Grid, generation: Generation, now: Moment) {
        let region = self.need.region;
        if let Some(finer) = self.need.level {
            for (summary, texture) in density::summarise(grid, region, finer).iter().zip(&self.textures) {
                gpu.fill_texture(texture, &summary.values);
            }
            return;
        }
        let is_next = self
            .generation
            .replace(generation)
            .is_some_and(|last| last + 1 == generation);
        self.single_step_at = is_next.then_some(now);
        self.textures.reverse();
        let words = &grid.rows(region.rows())[region.words().start..];
        let stride = grid.shape().words_per_row();
        self.layout
            .upload(gpu, self.textures[0].texture(), 0..region.size.height, words, stride);
    }

    pub fn source(&self) -> CellTextures<'_> {
        let textures = Some(self.textures.each_ref());
        let (cells, summaries) = if self.need.level.is_some() {
            (None, textures)
        } else {
            (textures, None)
        };
        CellTextures {
            corner: self.need.region.corner,
            layout: &self.uniform,
            cells,
            summaries,
            land: None,
        }
    }
}

#[test]
fn only_what_is_in_view_is_needed() {
    let framing = Framing {
        pixels: [800, 600],
        origin: [1000.5, -40.0],
        cells_per_pixel: 0.5,
    };
    let region = Need::of(Size::square(65_536), framing).region;
    assert_eq!(
        region,
        Region {
            corner: crate::life::Cell { x: 960, y: 0 },
            size: Size::new(448, 320)
        }
    );
}
