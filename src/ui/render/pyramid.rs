//! The far view of a field on the GPU: every level, kept up to date block by block.

use std::sync::Arc;

use wgpu::{BindingResource::TextureView, BufferUsages as Usage, TextureFormat::Rgba8Unorm};

use super::levels::Level;
use crate::engine::device::{Binding, Gpu, Layout, shaders};
use crate::engine::gpu::{Contents, FieldTextures, Side};

/// How many levels shaders/summarise.wgsl writes for each changed block. The rest are small, and are rebuilt whole.
const PATCHED_LEVELS: usize = Level::LAST_COUNTED.0 + 1;
const WORKGROUP: u32 = 64;
const REDUCE_WORKGROUP_SIDE: u32 = 8;

pub struct Pyramid {
    pub field: Arc<FieldTextures>,
    levels: [wgpu::TextureView; Level::COUNT],
    /// Mirrors `Refresh` in shaders/summarise.wgsl.
    refresh: wgpu::Buffer,
    blocks: wgpu::Buffer,
    workgroups: wgpu::Buffer,
    /// A bind group for each side that can be in front.
    groups: [wgpu::BindGroup; 2],
    workgroups_group: wgpu::BindGroup,
    reduce_groups: Vec<wgpu::BindGroup>,
    list_changed: wgpu::ComputePipeline,
    /// The pipelines are indexed by the finest level that each writes. Most of the work is in storing the finest
    /// levels.
    summarise: [wgpu::ComputePipeline; PATCHED_LEVELS - 1],
    reduce: wgpu::ComputePipeline,
    /// The version of the field's contents when this was last brought up to date.
    version: Option<u64>,
    /// The finest level that is up to date.
    finest: Level,
}

impl Pyramid {
    pub fn new(gpu: &Gpu, field: &Arc<FieldTextures>) -> Self {
        let block_count = u64::from(field.layout.texels_across() * field.layout.blocks_down());
        let levels: [_; Level::COUNT] = std::array::from_fn(|level| {
            gpu.storage_texture("summary", Level(level).texels(field.layout.shape.size), Rgba8Unorm)
        });
        let refresh = gpu.buffer("summary refresh", 16, Usage::UNIFORM);
        let blocks = gpu.buffer("changed blocks", 4 + 4 * block_count, Usage::STORAGE);
        let workgroups = gpu.buffer("summary workgroups", 12, Usage::STORAGE | Usage::INDIRECT);

        let mut slots = vec![
            Binding::Uniform,
            Binding::Uniform,
            Binding::Storage,
            Binding::Storage,
            Binding::IntegerTexture,
        ];
        slots.extend([Binding::WrittenTexture(Rgba8Unorm); PATCHED_LEVELS]);
        let bindings = Layout::compute(gpu, &slots);
        let groups = Side::BOTH.map(|side| {
            let [uniform, refresh, marks, blocks] =
                [&field.uniform, &refresh, &field.marks, &blocks].map(wgpu::Buffer::as_entire_binding);
            let [by_8, by_16, by_32, by_64] = std::array::from_fn(|level| TextureView(&levels[level]));
            let cells = TextureView(field.side(side));
            bindings.bind(gpu, [uniform, refresh, marks, blocks, cells, by_8, by_16, by_32, by_64])
        });
        let workgroups_bindings = Layout::compute(gpu, &[Binding::Storage]);
        let reduce_bindings = Layout::compute(gpu, &[Binding::FilteredTexture, Binding::WrittenTexture(Rgba8Unorm)]);
        let halve =
            |pair: &[wgpu::TextureView]| reduce_bindings.bind(gpu, [TextureView(&pair[0]), TextureView(&pair[1])]);
        Self {
            field: field.clone(),
            workgroups_group: workgroups_bindings.bind(gpu, [workgroups.as_entire_binding()]),
            reduce_groups: levels[PATCHED_LEVELS - 1..].windows(2).map(halve).collect(),
            list_changed: gpu.compute_pipeline(
                &shaders::summarise(0),
                "list_changed",
                &[&bindings, &workgroups_bindings],
            ),
            summarise: std::array::from_fn(|finest| {
                gpu.compute_pipeline(&shaders::summarise(finest), "summarise", &[&bindings])
            }),
            reduce: gpu.compute_pipeline(shaders::REDUCE, "reduce", &[&reduce_bindings]),
            version: None,
            finest: Level::FINEST,
            refresh,
            levels,
            blocks,
            workgroups,
            groups,
        }
    }

    /// Brings the levels from `finest` on up to date. It costs by the blocks that changed, unless
    /// `finest` was left out the last time.
    pub fn refresh(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, contents: Contents, finest: Level) {
        let finest = finest.min(Level(self.summarise.len() - 1));
        let takes_every_block = finest < self.finest;
        if self.version.replace(contents.version) == Some(contents.version) && !takes_every_block {
            return;
        }
        self.finest = finest;
        let refresh = [contents.front.index() as u32, takes_every_block.into(), 0, 0];
        gpu.queue.write_buffer(&self.refresh, 0, bytemuck::bytes_of(&refresh));
        gpu.queue
            .write_buffer(&self.workgroups, 0, bytemuck::bytes_of(&[0u32, 1, 1]));
        encoder.clear_buffer(&self.blocks, 0, Some(4));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.list_changed);
        pass.set_bind_group(0, &self.groups[contents.front.index()], &[]);
        pass.set_bind_group(1, &self.workgroups_group, &[]);
        pass.dispatch_workgroups(self.field.layout.changed_words().div_ceil(WORKGROUP), 1, 1);
        pass.set_pipeline(&self.summarise[finest.0]);
        pass.dispatch_workgroups_indirect(&self.workgroups, 0);
        pass.set_pipeline(&self.reduce);
        for (group, level) in self.reduce_groups.iter().zip(&self.levels[PATCHED_LEVELS..]) {
            let sides = [level.texture().width(), level.texture().height()];
            let [across, down] = sides.map(|side| side.div_ceil(REDUCE_WORKGROUP_SIDE));
            pass.set_bind_group(0, group, &[]);
            pass.dispatch_workgroups(across, down, 1);
        }
    }

    pub fn pair(&self, finer: Level) -> [&wgpu::TextureView; 2] {
        [&self.levels[finer.0], &self.levels[finer.coarser().0]]
    }
}
