//! Drawing one field.

use std::sync::{Arc, Mutex, PoisonError};

use wgpu::BindingResource::{Sampler, TextureView};

use super::scene::{Detail, DrawUniform, Scene};
use super::summary::Summary;
use crate::engine::EngineError;
use crate::engine::gpu::{Contents, FieldTextures};
use crate::gpu::{Binding, Gpu, GpuError, Layout, shaders};

pub(super) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// What drawing needs of a device, whatever the field.
pub struct Pipelines {
    pub gpu: Gpu,
    draw_bindings: Layout,
    /// By `Detail`.
    draw: [wgpu::RenderPipeline; 3],
    bilinear: wgpu::Sampler,
    pub(super) present_bindings: Layout,
    pub(super) present: wgpu::RenderPipeline,
    pub(super) screen_format: wgpu::TextureFormat,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, screen_format: wgpu::TextureFormat) -> Self {
        let pipeline = |module: &wgpu::ShaderModule, entry: &str, bindings: &Layout, format: wgpu::TextureFormat| {
            gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(entry),
                layout: Some(&gpu.pipeline_layout(&[bindings])),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("cover"),
                    compilation_options: Default::default(),
                    buffers: &[],
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    targets: &[Some(format.into())],
                }),
                primitive: Default::default(),
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        let slots = [
            Binding::Uniform,
            Binding::Uniform,
            Binding::IntegerTexture,
            Binding::IntegerTexture,
            Binding::FilteredTexture,
            Binding::FilteredTexture,
            Binding::Sampler,
        ];
        let draw_bindings = Layout::new(gpu, wgpu::ShaderStages::FRAGMENT, &slots);
        let present_bindings =
            Layout::new(gpu, wgpu::ShaderStages::FRAGMENT, &[Binding::Uniform, Binding::FilteredTexture]);
        let (draw_module, linear) = (gpu.shader(shaders::DRAW), wgpu::FilterMode::Linear);
        Self {
            gpu: gpu.clone(),
            draw: Detail::ENTRY_POINTS.map(|entry| pipeline(&draw_module, entry, &draw_bindings, PICTURE_FORMAT)),
            present: pipeline(&gpu.shader(shaders::PRESENT), "present", &present_bindings, screen_format),
            bilinear: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            draw_bindings,
            present_bindings,
            screen_format,
        }
    }
}

pub struct FieldRenderer {
    pub(super) pipelines: Arc<Pipelines>,
    pub field: Arc<FieldTextures>,
    summary: Mutex<Summary>,
}

impl FieldRenderer {
    pub fn new(pipelines: Arc<Pipelines>, field: Arc<FieldTextures>) -> Result<Self, EngineError> {
        match pipelines.gpu.allocate(|| Summary::new(&pipelines.gpu, &field)) {
            Err(GpuError::OutOfMemory) => Err(EngineError::TooLargeForDevice(field.layout.shape.size)),
            summary => Ok(Self { summary: Mutex::new(summary?), pipelines, field }),
        }
    }

    /// Nothing else may be submitted between reading `contents` and submitting these commands.
    pub(super) fn draw(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        scene: Scene,
        contents: Contents,
        fade: f32,
    ) {
        let Pipelines { gpu, draw_bindings, draw, bilinear, .. } = &*self.pipelines;
        let (detail, mut summary) =
            (Detail::of(scene.framing), self.summary.lock().unwrap_or_else(PoisonError::into_inner));
        if detail == Detail::Summary {
            summary.refresh(gpu, encoder, contents);
        }
        let ([finer, coarser], coarser_share) = summary.levels_for(scene.framing.cells_per_pixel);
        let view = gpu.uniform("view", &DrawUniform::new(scene, fade, [finer.1, coarser.1], coarser_share));
        let resources = [
            self.field.uniform.as_entire_binding(),
            view.as_entire_binding(),
            self.field.side(contents.front),
            self.field.side(contents.front.other()),
            TextureView(finer.0),
            TextureView(coarser.0),
            Sampler(bilinear),
        ];
        let mut pass = crate::gpu::begin_drawing(encoder, target, wgpu::Color::BLACK);
        pass.set_pipeline(&draw[detail as usize]);
        pass.set_bind_group(0, &draw_bindings.bind(gpu, resources), &[]);
        pass.draw(0..3, 0..1);
    }
}
