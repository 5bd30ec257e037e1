//! The buffers and pipelines of the step, and the commands that run them.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use wgpu::{BufferUsages as Usage, ComputePass, ComputePipeline};

use super::counters::{MOST_SWEEPS, Side, SweepCounters, SweepUniform, dispatch_arguments};
use super::kernel::{Kernel, Variant};
use super::layout::FieldLayout;
use super::textures::FieldTextures;
use crate::engine::AtExtinction;
use crate::engine::device::{Binding, Gpu, GpuError, Layout, shaders};

const SWEEP_BYTES: u64 = size_of::<SweepUniform>() as u64;
const ARGUMENT_BYTES: u64 = size_of::<[u32; 4]>() as u64;
/// The workgroup size of the entry points in shaders/schedule.wgsl.
const SCHEDULE_WORKGROUP: u32 = 64;

pub struct Passes {
    pub gpu: Gpu,
    pub textures: Arc<FieldTextures>,
    workgroup_size: u32,
    sweeps: wgpu::Buffer,
    arguments: wgpu::Buffer,
    counters: wgpu::Buffer,
    counters_copy: wgpu::Buffer,
    tile_counts: wgpu::Buffer,
    bindings: Layout,
    /// A bind group for each side that can be the source.
    groups: [wgpu::BindGroup; 2],
    arguments_group: wgpu::BindGroup,
    recount: ComputePipeline,
    rouse: ComputePipeline,
    gather: ComputePipeline,
    kernels: HashMap<Kernel, ComputePipeline>,
}

impl Passes {
    pub fn new(gpu: &Gpu, layout: FieldLayout, workgroup_size: u32) -> Self {
        let textures = Arc::new(FieldTextures::new(gpu, layout));
        let tiles = u64::from(layout.tile_count());
        let sweeps = gpu.buffer("sweeps", SWEEP_BYTES * MOST_SWEEPS as u64, Usage::UNIFORM);
        let arguments = gpu.buffer(
            "arguments",
            ARGUMENT_BYTES * MOST_SWEEPS as u64,
            Usage::STORAGE | Usage::INDIRECT,
        );
        let counters = gpu.buffer(
            "counters",
            size_of::<SweepCounters>() as u64,
            Usage::STORAGE | Usage::COPY_SRC,
        );
        let awake = gpu.buffer("awake tiles", tiles * 4, Usage::STORAGE);
        let tile_counts = gpu.buffer("tile counts", tiles * 8, Usage::STORAGE | Usage::COPY_SRC);

        let destination = Binding::WrittenTexture(wgpu::TextureFormat::Rgba32Uint);
        let slots = [
            [
                Binding::Uniform,
                Binding::UniformAtOffset,
                Binding::IntegerTexture,
                destination,
            ],
            [Binding::Storage; 4],
        ];
        let bindings = Layout::compute(gpu, slots.as_flattened());
        let groups = Side::BOTH.map(|source| {
            let sweep = wgpu::BufferBinding {
                buffer: &sweeps,
                offset: 0,
                size: wgpu::BufferSize::new(SWEEP_BYTES),
            };
            let resources = [
                textures.uniform.as_entire_binding(),
                wgpu::BindingResource::Buffer(sweep),
                wgpu::BindingResource::TextureView(textures.side(source)),
                wgpu::BindingResource::TextureView(textures.side(source.other())),
                counters.as_entire_binding(),
                awake.as_entire_binding(),
                textures.marks.as_entire_binding(),
                tile_counts.as_entire_binding(),
            ];
            bindings.bind(gpu, resources)
        });
        let argument_bindings = Layout::compute(gpu, &[Binding::Storage]);
        Self {
            gpu: gpu.clone(),
            counters_copy: gpu.buffer("counters copy", counters.size(), Usage::MAP_READ),
            arguments_group: argument_bindings.bind(gpu, [arguments.as_entire_binding()]),
            recount: gpu.compute_pipeline(&shaders::schedule(), "recount", &[&bindings]),
            rouse: gpu.compute_pipeline(&shaders::schedule(), "rouse", &[&bindings]),
            gather: gpu.compute_pipeline(&shaders::schedule(), "gather", &[&bindings, &argument_bindings]),
            kernels: HashMap::new(),
            textures,
            workgroup_size,
            sweeps,
            arguments,
            counters,
            tile_counts,
            bindings,
            groups,
        }
    }

    pub fn has(&self, kernel: Kernel) -> bool {
        self.kernels.contains_key(&kernel)
    }

    /// Compiles the variant that is to serve for its kernel, and says whether the driver could.
    pub async fn compile(&mut self, variant: Variant) -> Result<bool, GpuError> {
        let pipeline = self
            .gpu
            .try_compute_pipeline(&variant.source(), "step_tiles", &[&self.bindings])
            .await?;
        self.kernels.extend(pipeline.map(|pipeline| (variant.kernel, pipeline)));
        Ok(self.has(variant.kernel))
    }

    /// Runs a kernel on no tile, because some drivers compile only at the first dispatch.
    pub async fn warm_up(&self, kernel: Kernel) -> Result<(), GpuError> {
        let past_any_list = self.textures.layout.tile_count();
        let sweep = SweepUniform::new(Side::default(), &[], AtExtinction::CarryOn);
        self.gpu
            .finish(self.step_slice(sweep, kernel, past_any_list..past_any_list + 1))
            .await
    }

    /// Gives each sweep of the next submission a uniform slot of its own.
    pub fn set_sweeps(&self, sweeps: &[SweepUniform]) {
        self.gpu
            .queue
            .write_buffer(&self.sweeps, 0, bytemuck::cast_slice(sweeps));
    }

    /// Starts a batch with no tile listed and no sweep halted.
    pub fn begin_batch(&self, sweeps: &[SweepUniform]) -> wgpu::CommandEncoder {
        self.set_sweeps(sweeps);
        let arguments = vec![dispatch_arguments(self.workgroup_size); sweeps.len()];
        self.gpu
            .queue
            .write_buffer(&self.arguments, 0, bytemuck::cast_slice(&arguments));
        let mut encoder = self.gpu.encoder();
        encoder.clear_buffer(&self.counters, SweepCounters::BATCH_OFFSET, None);
        encoder
    }

    fn bind(&self, pass: &mut ComputePass<'_>, pipeline: &ComputePipeline, sweep: &SweepUniform) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(
            0,
            &self.groups[sweep.source().index()],
            &[sweep.index * SWEEP_BYTES as u32],
        );
    }

    fn groups_across(&self) -> u32 {
        self.textures.layout.texels_across().div_ceil(SCHEDULE_WORKGROUP)
    }

    pub fn recount(&self, pass: &mut ComputePass<'_>, sweep: &SweepUniform, tile_rows: u32) {
        self.bind(pass, &self.recount, sweep);
        pass.dispatch_workgroups(self.groups_across(), tile_rows, 1);
    }

    /// Lists the awake tiles, after waking all that are near a live cell if `rouse` is set.
    pub fn list_tiles(&self, pass: &mut ComputePass<'_>, sweep: &SweepUniform, rouse: bool) {
        let layout = self.textures.layout;
        if rouse {
            self.bind(pass, &self.rouse, sweep);
            pass.dispatch_workgroups(self.groups_across(), layout.tiles_down(), 1);
        }
        self.bind(pass, &self.gather, sweep);
        pass.set_bind_group(1, &self.arguments_group, &[]);
        pass.dispatch_workgroups(layout.waking_words().div_ceil(SCHEDULE_WORKGROUP), 1, 1);
    }

    /// Steps every listed tile.
    pub fn step_all(&self, pass: &mut ComputePass<'_>, sweep: &SweepUniform, kernel: Kernel) {
        self.bind(pass, &self.kernels[&kernel], sweep);
        pass.dispatch_workgroups_indirect(&self.arguments, u64::from(sweep.index) * ARGUMENT_BYTES);
    }

    /// Commands that step a stretch of the list, which starts at a whole workgroup.
    pub fn step_slice(&self, mut sweep: SweepUniform, kernel: Kernel, tiles: Range<u32>) -> wgpu::CommandEncoder {
        sweep.first = tiles.start;
        self.set_sweeps(&[sweep]);
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        self.bind(&mut pass, &self.kernels[&kernel], &sweep);
        pass.dispatch_workgroups((tiles.len() as u32).div_ceil(self.workgroup_size), 1, 1);
        drop(pass);
        encoder
    }

    /// Submits commands, runs `then` as they are queued, and gives the counters that they leave.
    pub async fn finish(
        &self,
        mut encoder: wgpu::CommandEncoder,
        then: impl FnOnce(),
    ) -> Result<SweepCounters, GpuError> {
        encoder.copy_buffer_to_buffer(&self.counters, 0, &self.counters_copy, 0, None);
        self.gpu
            .read(
                self.gpu.submit(encoder, then)?,
                &self.counters_copy,
                bytemuck::pod_read_unaligned,
            )
            .await
    }

    /// The packed populations of every tile, on each side.
    pub async fn read_tile_counts(&self) -> Result<Vec<[u32; 2]>, GpuError> {
        let copy = self.gpu.allocate(|| {
            self.gpu
                .buffer("tile counts copy", self.tile_counts.size(), Usage::MAP_READ)
        })?;
        let mut encoder = self.gpu.encoder();
        encoder.copy_buffer_to_buffer(&self.tile_counts, 0, &copy, 0, None);
        self.gpu
            .read(self.gpu.submit(encoder, || ())?, &copy, bytemuck::pod_collect_to_vec)
            .await
    }
}
