//! Drawing egui's meshes on a software adapter.
//!
//! There, egui's one fragment shader takes both sides of a branch and reads its texture five times for every pixel,
//! which was four fifths of a frame. Most pixels are of one colour, and need no texture at all.

use std::mem::offset_of;
use std::ops::Range;

use egui::epaint::{Mesh, Vertex, WHITE_UV};
use egui::{TextureFilter, TextureId};
use wgpu::util::DeviceExt;
use wgpu::{BufferUsages, VertexFormat};

use crate::engine::device::{Binding, Gpu, Layout, shaders};

/// A triangle of fewer square points than this costs less than a change of pipeline.
const SMALL_AREA: f32 = 300.0;

/// How a triangle is shaded. Each way can draw all that those before it can, and is dearer.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Way {
    Opaque,
    Blended,
    Textured,
}

/// Cuts a mesh's indices into stretches that are each drawn in one way.
fn stretches(mesh: &Mesh) -> Vec<(Way, Range<u32>)> {
    let mut stretches: Vec<(Way, Range<u32>)> = Vec::new();
    for (triangle, start) in mesh.triangles().zip((0..).step_by(3)) {
        let corners = triangle.map(|index| mesh.vertices[index as usize]);
        let way = if mesh.texture_id != TextureId::default() || corners.iter().any(|corner| corner.uv != WHITE_UV) {
            Way::Textured
        } else if corners.iter().all(|corner| corner.color.is_opaque()) {
            Way::Opaque
        } else {
            Way::Blended
        };
        let [one, other] = [corners[1].pos - corners[0].pos, corners[2].pos - corners[0].pos];
        let is_small = one.rot90().dot(other).abs() < 2.0 * SMALL_AREA;
        match stretches.last_mut() {
            Some((last, indices)) if *last == way || (*last > way && is_small) => indices.end += 3,
            _ => stretches.push((way, start..start + 3)),
        }
    }
    stretches
}

pub struct MeshPipelines {
    gpu: Gpu,
    bindings: Layout,
    /// The pipeline for each `Way`.
    pipelines: [wgpu::RenderPipeline; 3],
    nearest: wgpu::Sampler,
    bilinear: wgpu::Sampler,
}

impl MeshPipelines {
    /// Makes the pipelines for a format, which must not encode sRGB by itself.
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let slots = [Binding::Uniform, Binding::FilteredTexture, Binding::Sampler];
        let bindings = Layout::new(gpu, wgpu::ShaderStages::VERTEX_FRAGMENT, &slots);
        let module = gpu.shader(shaders::MESH);
        let attribute = |shader_location, format, offset: usize| wgpu::VertexAttribute {
            shader_location,
            format,
            offset: offset as u64,
        };
        let vertices = wgpu::VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes: &[
                attribute(0, VertexFormat::Float32x2, offset_of!(Vertex, pos)),
                attribute(1, VertexFormat::Unorm8x4, offset_of!(Vertex, color)),
                attribute(2, VertexFormat::Float32x2, offset_of!(Vertex, uv)),
            ],
        };
        let over = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let pipelines = [("plain", None), ("plain", over), ("textured", over)].map(|(entry, blend)| {
            let target = wgpu::ColorTargetState { blend, ..format.into() };
            gpu.render_pipeline(&module, ["place", entry], &bindings, Some(vertices.clone()), target)
        });
        Self {
            gpu: gpu.clone(),
            bindings,
            pipelines,
            nearest: gpu.sampler(wgpu::FilterMode::Nearest),
            bilinear: gpu.sampler(wgpu::FilterMode::Linear),
        }
    }

    /// Draws one of egui's meshes. `points` is the screen's size. The pass's viewport and scissor are already set.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, mesh: &Mesh, image: &egui_wgpu::Texture, points: egui::Vec2) {
        let Some(texture) = image.texture.as_ref().filter(|_| !mesh.indices.is_empty()) else {
            return;
        };
        let is_nearest = image
            .options
            .is_some_and(|options| options.magnification == TextureFilter::Nearest);
        let screen = self.gpu.uniform("screen", &[points.x, points.y, 0.0, 0.0]);
        let view = texture.create_view(&Default::default());
        let resources = [
            screen.as_entire_binding(),
            wgpu::BindingResource::TextureView(&view),
            wgpu::BindingResource::Sampler(if is_nearest { &self.nearest } else { &self.bilinear }),
        ];
        pass.set_bind_group(0, &self.bindings.bind(&self.gpu, resources), &[]);
        let buffer = |contents, usage| {
            let label = Some("mesh");
            self.gpu
                .device
                .create_buffer_init(&wgpu::util::BufferInitDescriptor { label, contents, usage })
        };
        let vertices = buffer(bytemuck::cast_slice(&mesh.vertices), BufferUsages::VERTEX);
        let indices = buffer(bytemuck::cast_slice(&mesh.indices), BufferUsages::INDEX);
        pass.set_vertex_buffer(0, vertices.slice(..));
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        for (way, indices) in stretches(mesh) {
            pass.set_pipeline(&self.pipelines[way as usize]);
            pass.draw_indexed(indices, 0, 0..1);
        }
    }
}

#[test]
fn a_large_plain_area_reads_no_texture_and_a_small_one_joins_the_text_before_it() {
    use egui::{Color32, Pos2, Rect, Vec2};
    let square = |side| Rect::from_min_size(Pos2::ZERO, Vec2::splat(side));
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(square(500.0), Color32::BLACK);
    mesh.add_rect_with_uv(square(10.0), square(0.5), Color32::WHITE);
    mesh.add_colored_rect(square(10.0), Color32::BLACK);
    mesh.add_colored_rect(square(500.0), Color32::from_black_alpha(100));
    assert_eq!(
        stretches(&mesh),
        [(Way::Opaque, 0..6), (Way::Textured, 6..18), (Way::Blended, 18..24)]
    );
}
