//! The passes that draw a field and put it on the screen.

use wgpu::BindingResource::{Sampler, TextureView};

use super::land::LandTexture;
use super::levels::Blend;
use super::scene::{Detail, DrawUniform, Scene};
use crate::engine::device::{Binding, Gpu, Layout, begin_drawing, shaders};
use crate::life::Cell;

pub(super) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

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
        let present_bindings = Layout::new(
            gpu,
            wgpu::ShaderStages::FRAGMENT,
            &[Binding::Uniform, Binding::FilteredTexture],
        );
        let draw_module = gpu.shader(&shaders::draw());
        Self {
            gpu: gpu.clone(),
            draw: Detail::ENTRY_POINTS.map(|entry| pipeline(&draw_module, entry, &draw_bindings, PICTURE_FORMAT)),
            present: pipeline(
                &gpu.shader(shaders::PRESENT),
                if screen_format.is_srgb() {
                    "present_linear"
                } else {
                    "present"
                },
                &present_bindings,
                screen_format,
            ),
            bilinear: gpu.sampler(wgpu::FilterMode::Linear),
            no_cells: gpu.filled_texture("no cells", [1; 2], wgpu::TextureFormat::Rgba32Uint),
            no_summary: gpu.filled_texture("no summary", [1; 2], wgpu::TextureFormat::Rgba8Unorm),
            draw_bindings,
            present_bindings,
        }
    }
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
    pub land: Option<&'a LandTexture>,
}

impl Pipelines {
    pub(super) fn draw_field(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        source: &CellTextures<'_>,
        scene: Scene,
        fade: f32,
    ) {
        let [cells, cells_before] = source.cells.unwrap_or([&self.no_cells; 2]);
        let [finer, coarser] = source.summaries.unwrap_or([&self.no_summary; 2]);
        let blend = Blend::at(scene.framing.cells_per_pixel);
        let scales = [blend.finer.scale_in(finer), blend.finer.coarser().scale_in(coarser)];
        let scene = Scene {
            framing: scene.framing.seen_from(source.corner),
            ..scene
        };
        let land = if scene.style.land.is_some() { source.land } else { None };
        let plain = DrawUniform::new(scene, fade, scales, blend.coarser_share);
        let view = self
            .gpu
            .uniform("view", &land.map_or(plain, |land| plain.with_land(land, source.corner)));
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
        pass.set_pipeline(&self.draw[Detail::of(scene.framing) as usize]);
        pass.set_bind_group(0, &self.draw_bindings.bind(&self.gpu, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}
