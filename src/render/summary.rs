//! The far view: a pyramid of densities over blocks of 8, 16, 32… cells, built on the GPU.

use wgpu::{BindingResource::TextureView, BufferUsages as Usage, TextureFormat::Rgba8Unorm};

use crate::engine::gpu::{Contents, FieldTextures, Side};
use crate::gpu::{Binding, Gpu, Layout, shaders};

const FINEST_BLOCK: u32 = 8;
/// The coarsest block, of 1,024 cells, is about a pixel of the largest field's minimap.
const LEVELS: usize = 8;
/// Those that shaders/summarise.wgsl writes for each changed block. The rest are small, and are rebuilt whole.
const PATCHED_LEVELS: usize = 4;
const WORKGROUP: u32 = 64;
const REDUCE_WORKGROUP_SIDE: u32 = 8;

pub struct Summary {
    levels: [wgpu::TextureView; LEVELS],
    blocks: wgpu::Buffer,
    workgroups: wgpu::Buffer,
    list_groups: u32,
    /// By front side.
    groups: [wgpu::BindGroup; 2],
    workgroups_group: wgpu::BindGroup,
    reduce_groups: Vec<wgpu::BindGroup>,
    list_changed: wgpu::ComputePipeline,
    summarise: wgpu::ComputePipeline,
    reduce: wgpu::ComputePipeline,
    /// Of the field's contents when this was last brought up to date.
    version: Option<u64>,
}

impl Summary {
    pub fn new(gpu: &Gpu, field: &FieldTextures) -> Self {
        let blocks_size = [field.layout.texels_across(), field.layout.blocks_down()];
        let levels: [_; LEVELS] = std::array::from_fn(|level| {
            gpu.storage_texture(
                "summary",
                blocks_size.map(|blocks| (blocks * 64).div_ceil(FINEST_BLOCK << level)),
                Rgba8Unorm,
            )
        });
        let blocks = gpu.buffer("changed blocks", 4 + 4 * u64::from(blocks_size[0] * blocks_size[1]), Usage::STORAGE);
        let workgroups = gpu.buffer("summary workgroups", 12, Usage::STORAGE | Usage::INDIRECT);

        let mut slots =
            vec![Binding::Uniform, Binding::Uniform, Binding::Storage, Binding::Storage, Binding::IntegerTexture];
        slots.extend([Binding::WrittenTexture(Rgba8Unorm); PATCHED_LEVELS]);
        let bindings = Layout::compute(gpu, &slots);
        let groups = Side::BOTH.map(|side| {
            let front = gpu.uniform("front side", &[side.index() as u32; 4]);
            let [uniform, front, marks, blocks] =
                [&field.uniform, &front, &field.marks, &blocks].map(wgpu::Buffer::as_entire_binding);
            let [by_8, by_16, by_32, by_64] = std::array::from_fn(|level| TextureView(&levels[level]));
            bindings.bind(gpu, [uniform, front, marks, blocks, field.side(side), by_8, by_16, by_32, by_64])
        });
        let workgroups_bindings = Layout::compute(gpu, &[Binding::Storage]);
        let reduce_bindings = Layout::compute(gpu, &[Binding::FilteredTexture, Binding::WrittenTexture(Rgba8Unorm)]);
        let halve =
            |pair: &[wgpu::TextureView]| reduce_bindings.bind(gpu, [TextureView(&pair[0]), TextureView(&pair[1])]);
        Self {
            list_groups: field.layout.changed_words().div_ceil(WORKGROUP),
            workgroups_group: workgroups_bindings.bind(gpu, [workgroups.as_entire_binding()]),
            reduce_groups: levels[PATCHED_LEVELS - 1..].windows(2).map(halve).collect(),
            list_changed: gpu.compute_pipeline(shaders::SUMMARISE, "list_changed", &[&bindings, &workgroups_bindings]),
            summarise: gpu.compute_pipeline(shaders::SUMMARISE, "summarise", &[&bindings]),
            reduce: gpu.compute_pipeline(shaders::REDUCE, "reduce", &[&reduce_bindings]),
            version: None,
            levels,
            blocks,
            workgroups,
            groups,
        }
    }

    /// Costs by the blocks that changed since the last time, not by the field.
    pub fn refresh(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, contents: Contents) {
        if self.version.replace(contents.version) == Some(contents.version) {
            return;
        }
        gpu.queue.write_buffer(&self.workgroups, 0, bytemuck::bytes_of(&[0u32, 1, 1]));
        encoder.clear_buffer(&self.blocks, 0, Some(4));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.list_changed);
        pass.set_bind_group(0, &self.groups[contents.front.index()], &[]);
        pass.set_bind_group(1, &self.workgroups_group, &[]);
        pass.dispatch_workgroups(self.list_groups, 1, 1);
        pass.set_pipeline(&self.summarise);
        pass.dispatch_workgroups_indirect(&self.workgroups, 0);
        pass.set_pipeline(&self.reduce);
        for (group, level) in self.reduce_groups.iter().zip(&self.levels[PATCHED_LEVELS..]) {
            let size = level.texture().size();
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(
                size.width.div_ceil(REDUCE_WORKGROUP_SIDE),
                size.height.div_ceil(REDUCE_WORKGROUP_SIDE),
                1,
            );
        }
    }

    /// The two levels for a zoom, each with its scale from cells to texture coordinates, and the coarser one's share.
    pub fn levels_for(&self, cells_per_pixel: f64) -> ([(&wgpu::TextureView, [f32; 2]); 2], f32) {
        // Blocks no smaller than a pixel, or some would fall between the samples and twinkle.
        let exact = ((cells_per_pixel / f64::from(FINEST_BLOCK)).log2() + 0.5).clamp(0.0, (LEVELS - 1) as f64);
        let finer = (exact as usize).min(LEVELS - 2);
        let level = |index: usize| {
            let texture = self.levels[index].texture();
            (
                &self.levels[index],
                [texture.width(), texture.height()].map(|texels| 1.0 / (texels * (FINEST_BLOCK << index)) as f32),
            )
        };
        ([level(finer), level(finer + 1)], (exact - finer as f64) as f32)
    }
}
