//! Short forms of wgpu's descriptors for buffers, textures, bind groups and pipelines.

use wgpu::util::DeviceExt;
use wgpu::{BindingType, BufferBindingType, BufferUsages, TextureSampleType, TextureUsages, TextureViewDimension};

use super::Gpu;

/// What a shader declares at one binding.
#[cfg_attr(not(program), expect(dead_code, reason = "the library samples no texture"))]
#[derive(Clone, Copy)]
pub enum Binding {
    Uniform,
    /// A uniform whose offset is given when it is bound.
    UniformAtOffset,
    Storage,
    IntegerTexture,
    FilteredTexture,
    Sampler,
    WrittenTexture(wgpu::TextureFormat),
}

impl Binding {
    fn binding_type(self) -> BindingType {
        let view_dimension = TextureViewDimension::D2;
        let buffer = |ty, has_dynamic_offset| BindingType::Buffer {
            ty,
            has_dynamic_offset,
            min_binding_size: None,
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension,
            multisampled: false,
        };
        match self {
            Self::Uniform => buffer(BufferBindingType::Uniform, false),
            Self::UniformAtOffset => buffer(BufferBindingType::Uniform, true),
            Self::Storage => buffer(BufferBindingType::Storage { read_only: false }, false),
            Self::IntegerTexture => texture(TextureSampleType::Uint),
            Self::FilteredTexture => texture(TextureSampleType::Float { filterable: true }),
            Self::Sampler => BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
            Self::WrittenTexture(format) => BindingType::StorageTexture {
                access: wgpu::StorageTextureAccess::WriteOnly,
                format,
                view_dimension,
            },
        }
    }
}

/// A bind group layout whose bindings are numbered in order.
pub struct Layout(wgpu::BindGroupLayout);

impl Layout {
    pub fn new(gpu: &Gpu, visibility: wgpu::ShaderStages, slots: &[Binding]) -> Self {
        let entry = |(binding, slot): (u32, &Binding)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty: slot.binding_type(),
            count: None,
        };
        let entries: Vec<_> = (0..).zip(slots).map(entry).collect();
        Self(gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: None,
            entries: &entries,
        }))
    }

    pub fn compute(gpu: &Gpu, slots: &[Binding]) -> Self {
        Self::new(gpu, wgpu::ShaderStages::COMPUTE, slots)
    }

    pub fn bind<const N: usize>(&self, gpu: &Gpu, resources: [wgpu::BindingResource<'_>; N]) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.0,
            entries: &entries,
        })
    }
}

/// Clears a texture and starts drawing on it.
#[cfg(program)]
pub fn begin_drawing<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations {
        load: wgpu::LoadOp::Clear(clear),
        store: wgpu::StoreOp::Store,
    };
    let color_attachments = &[Some(wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops,
    })];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        ..Default::default()
    })
}

impl Gpu {
    pub fn buffer(&self, label: &str, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        let usage = usage | BufferUsages::COPY_DST;
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    pub fn uniform(&self, label: &str, value: &impl bytemuck::Pod) -> wgpu::Buffer {
        let descriptor = wgpu::util::BufferInitDescriptor {
            label: Some(label),
            contents: bytemuck::bytes_of(value),
            usage: BufferUsages::UNIFORM,
        };
        self.device.create_buffer_init(&descriptor)
    }

    /// A texture that compute shaders write, any shader reads, and the CPU copies.
    pub fn storage_texture(&self, label: &str, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
        self.texture(
            label,
            size,
            format,
            TextureUsages::STORAGE_BINDING | TextureUsages::COPY_DST,
        )
    }

    fn texture(
        &self,
        label: &str,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
        usage: TextureUsages,
    ) -> wgpu::TextureView {
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width,
                height,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC,
            view_formats: &[],
        };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    pub fn shader(&self, source: &str) -> wgpu::ShaderModule {
        self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        })
    }

    pub fn pipeline_layout(&self, groups: &[&Layout]) -> wgpu::PipelineLayout {
        let groups: Vec<_> = groups.iter().map(|layout| Some(&layout.0)).collect();
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &groups,
            immediate_size: 0,
        })
    }
}

#[cfg(program)]
impl Gpu {
    /// A texture that the CPU fills and shaders read.
    pub fn filled_texture(&self, label: &str, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
        self.texture(label, size, format, TextureUsages::COPY_DST)
    }

    /// Replaces all of a texture with rows that lie end to end.
    pub fn fill_texture(&self, view: &wgpu::TextureView, texels: &[impl bytemuck::Pod]) {
        let (texture, bytes): (_, &[u8]) = (view.texture(), bytemuck::cast_slice(texels));
        let packing = wgpu::TexelCopyBufferLayout {
            bytes_per_row: texture
                .format()
                .block_copy_size(None)
                .map(|size| size * texture.width()),
            ..Default::default()
        };
        self.queue
            .write_texture(texture.as_image_copy(), bytes, packing, texture.size());
    }

    /// A texture to draw on.
    pub fn render_texture(&self, label: &str, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
        self.texture(label, size, format, TextureUsages::RENDER_ATTACHMENT)
    }

    pub fn sampler(&self, filter: wgpu::FilterMode) -> wgpu::Sampler {
        self.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: filter,
            min_filter: filter,
            ..Default::default()
        })
    }

    pub fn render_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        [vertex_entry, fragment_entry]: [&str; 2],
        bindings: &Layout,
        vertices: Option<wgpu::VertexBufferLayout<'_>>,
        target: wgpu::ColorTargetState,
    ) -> wgpu::RenderPipeline {
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(fragment_entry),
            layout: Some(&self.pipeline_layout(&[bindings])),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex_entry),
                compilation_options: Default::default(),
                buffers: vertices.map(Some).as_slice(),
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment_entry),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
