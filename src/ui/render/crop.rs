//! The part of a field in memory that one picture shows, copied to the device.

use wgpu::TextureFormat::{Rgba8Unorm, Rgba32Uint};

use super::density;
use super::levels::Level;
use super::pipelines::CellTextures;
use super::scene::{Edition, Framing};
use crate::engine::device::Gpu;
use crate::engine::gpu::FieldLayout;
use crate::life::{Area, Generation, Grid, Shape, Size, WORD_CELLS};
use crate::platform::Moment;

/// What a picture needs of a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Need {
    /// All that the picture can read. It starts at a whole word, and is never empty.
    region: Area,
    /// The finer of two summaries. `None` for the cells themselves.
    level: Option<Level>,
}

impl Need {
    pub fn of(field: Size, framing: Framing) -> Self {
        let level = framing.level();
        let margin = level.map_or(1, |finer| finer.coarser().block_side());
        let grain = margin.max(WORD_CELLS);
        let cover = |axis: usize, length: u32| {
            let first = (framing.origin[axis] - f64::from(margin)) as u32;
            let last = (framing.origin[axis] + framing.span(axis) + f64::from(margin)) as u32;
            let start = first.min(length - 1) / grain * grain;
            start..(last.min(length) + 1).next_multiple_of(grain).min(length)
        };
        let region = Area::of(cover(0, field.width), cover(1, field.height));
        Self { region, level }
    }
}

pub struct Crop {
    pub need: Need,
    layout: FieldLayout,
    uniform: wgpu::Buffer,
    /// The cells and the cells before them, or the finer and the coarser summary.
    textures: [wgpu::TextureView; 2],
    /// The state of the field that the textures hold.
    pub edition: Option<Edition>,
    generation: Option<Generation>,
    /// When the cells came, if those before them are one generation older.
    single_step_at: Option<Moment>,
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
        Some(Self {
            need,
            uniform: gpu.uniform("layout in view", &layout.uniform()),
            layout,
            textures,
            edition: None,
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
        let last = self.generation.replace(generation);
        self.single_step_at = last.is_some_and(|last| last + 1 == generation).then_some(now);
        self.textures.reverse();
        let words = &grid.rows(region.rows())[region.words().start..];
        let stride = grid.shape().words_per_row();
        self.layout
            .upload(gpu, self.textures[0].texture(), 0..region.size.height, words, stride);
    }

    pub fn source(&self) -> CellTextures<'_> {
        let textures = self.textures.each_ref();
        CellTextures {
            corner: self.need.region.corner,
            layout: &self.uniform,
            cells: self.need.level.is_none().then_some(textures),
            summaries: self.need.level.is_some().then_some(textures),
            single_step_at: self.single_step_at,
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
    assert_eq!(region, Area::of(960..1408, 0..320));
}
