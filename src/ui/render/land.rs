//! The map of the land, on the device.

use std::sync::Arc;

use crate::engine::device::Gpu;
use crate::life::land::LandMap;

pub struct LandTexture {
    pub map: Arc<LandMap>,
    pub texture: wgpu::TextureView,
}

impl LandTexture {
    /// Uploads a map, into the texture of the map before if there is one.
    pub fn new(gpu: &Gpu, map: Arc<LandMap>, before: Option<Self>) -> Self {
        let size = [map.size.width, map.size.height];
        let texture = match before.filter(|before| before.map.size == map.size) {
            Some(before) => before.texture,
            None => gpu.filled_texture("land", size, wgpu::TextureFormat::Rgba8Unorm),
        };
        gpu.fill_texture(&texture, &map.texels);
        Self { map, texture }
    }

    /// Gives the factors that turn cells into the texture's coordinates.
    pub fn scale(&self) -> [f32; 2] {
        [self.map.size.width, self.map.size.height].map(|districts| 1.0 / (districts * self.map.district_side) as f32)
    }
}

/// How much of the picture is map, from 0 where single cells are plain to 1 where they are far too small.
pub fn strength_at(cells_per_pixel: f64) -> f32 {
    const CELLS_ONLY: f64 = 0.4;
    const MAP_ONLY: f64 = 2.0;
    ((cells_per_pixel / CELLS_ONLY).ln() / (MAP_ONLY / CELLS_ONLY).ln()).clamp(0.0, 1.0) as f32
}
