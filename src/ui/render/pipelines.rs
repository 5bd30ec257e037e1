//! The passes that draw a field and put it on the screen.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::{Sampler, TextureView};

use super::land::{LandTexture, strength_at};
use super::levels::Blend;
use super::scene::{Detail, Scene};
use crate::engine::device::{Binding, Gpu, Layout, begin_drawing, shaders};
use crate::life::{Cell, Player, colours};
use crate::platform::Moment;

pub(super) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Mirrors `View` in shaders/draw.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct DrawUniform {
    colours: [[f32; 4]; 4],
    origin: [i32; 2],
    origin_fraction: [f32; 2],
    summary_scales: [[f32; 2]; 2],
    land_placing: [[f32; 2]; 2],
    cells_per_pixel: f32,
    coarser_share: f32,
    fade: f32,
    marks: u32,
    land_strength: f32,
    padding: [f32; 3],
}

/// What one picture is drawn from: a field, or a part of one. A level of detail reads only some of it.
pub(super) struct CellTextures<'a> {
    /// Where the textures' top-left cell lies in the field.
    pub corner: Cell,
    pub layout: &'a wgpu::Buffer,
    /// The cells now, and one step before.
    pub cells: Option<[&'a wgpu::TextureView; 2]>,
    /// The two summaries of the zoom's [`Blend`].
    pub summaries: Option<[&'a wgpu::TextureView; 2]>,
    /// When the cells came, if those before them are one generation older.
    pub single_step_at: Option<Moment>,
}

/// What drawing needs of a device, whatever the field.
pub struct Pipelines {
    pub gpu: Gpu,
    draw_bindings: Layout,
    /// The pipeline for each `Detail`.
    draw: [wgpu::RenderPipeline; 3],
    bilinear: wgpu::Sampler,
    /// Empty textures, which stand in for the bindings that a level of detail does not read.
    no_cells: wgpu::TextureView,
    no_summary: wgpu::TextureView,
    pub(super) present_bindings: Layout,
    pub(super) present: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, screen_format: wgpu::TextureFormat) -> Self {
        let pipeline = |module: &wgpu::ShaderModule, entry: &str, bindings: &Layout, format: wgpu::TextureFormat| {
            gpu.render_pipeline(module, ["cover", entry], bindings, None, format.into())
        };
        let slots = [
            Binding::Uniform,
            Binding::Uniform,
            Binding::IntegerTexture,
            Binding::IntegerTexture,
            Binding::FilteredTexture,
            Binding::FilteredTexture,
            Binding::Sampler,
            Binding::FilteredTexture,
        ];
        let draw_bindings = Layout::new(gpu, wgpu::ShaderStages::FRAGMENT, &slots);
        let slots = [Binding::Uniform, Binding::FilteredTexture];
        let present_bindings = Layout::new(gpu, wgpu::ShaderStages::FRAGMENT, &slots);
        let entry = if screen_format.is_srgb() {
            "present_linear"
        } else {
            "present"
        };
        let draw_module = gpu.shader(&shaders::draw());
        Self {
            gpu: gpu.clone(),
            draw: Detail::ENTRY_POINTS.map(|entry| pipeline(&draw_module, entry, &draw_bindings, PICTURE_FORMAT)),
            present: pipeline(&gpu.shader(shaders::PRESENT), entry, &present_bindings, screen_format),
            bilinear: gpu.sampler(wgpu::FilterMode::Linear),
            no_cells: gpu.filled_texture("no cells", [1; 2], wgpu::TextureFormat::Rgba32Uint),
            no_summary: gpu.filled_texture("no summary", [1; 2], wgpu::TextureFormat::Rgba8Unorm),
            draw_bindings,
            present_bindings,
        }
    }

    pub(super) fn draw_field(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        source: &CellTextures<'_>,
        land: Option<&LandTexture>,
        Scene { framing, style }: Scene,
        fade: f32,
    ) {
        let [cells, cells_before] = source.cells.unwrap_or([&self.no_cells; 2]);
        let [finer, coarser] = source.summaries.unwrap_or([&self.no_summary; 2]);
        let blend = Blend::at(framing.cells_per_pixel);
        let corner = [source.corner.x, source.corner.y];
        let origin = [0, 1].map(|axis| framing.origin[axis] - f64::from(corner[axis]));
        let land = land.filter(|_| style.land.is_some());
        let land_scale = land.map_or([0.0; 2], LandTexture::scale);
        let [red, blue] = Player::BOTH.map(|player| {
            if style.charged[player] {
                colours::charged(player)
            } else {
                colours::of(player)
            }
        });
        let cells_per_pixel = framing.cells_per_pixel as f32;
        let view = DrawUniform {
            colours: [red, blue, colours::DEAD, colours::OUTSIDE].map(colours::shares),
            origin: origin.map(|along| along.floor() as i32),
            origin_fraction: origin.map(|along| (along - along.floor()) as f32),
            summary_scales: [blend.finer.scale_in(finer), blend.finer.coarser().scale_in(coarser)],
            land_placing: [land_scale, [0, 1].map(|axis| corner[axis] as f32 * land_scale[axis])],
            cells_per_pixel,
            coarser_share: blend.coarser_share,
            fade,
            marks: u32::from(style.shapes)
                | u32::from(style.cores.red) << 1
                | u32::from(style.cores.blue) << 2
                | u32::from(style.is_endless) << 3,
            land_strength: land.map_or(0.0, |_| strength_at(cells_per_pixel.into())),
            padding: Default::default(),
        };
        let view = self.gpu.uniform("view", &view);
        let resources = [
            source.layout.as_entire_binding(),
            view.as_entire_binding(),
            TextureView(cells),
            TextureView(cells_before),
            TextureView(finer),
            TextureView(coarser),
            Sampler(&self.bilinear),
            TextureView(land.map_or(&self.no_summary, |land| &land.texture)),
        ];
        let mut pass = begin_drawing(encoder, target, wgpu::Color::BLACK);
        pass.set_pipeline(&self.draw[Detail::of(framing) as usize]);
        pass.set_bind_group(0, &self.draw_bindings.bind(&self.gpu, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}
