//! The yardstick: shaders/baseline.wgsl, one cell a texel and one generation a dispatch.

use wgpu::{BindingResource::TextureView, BufferUsages, TextureFormat};

use crate::engine::device::{Binding, Gpu, GpuError, Layout, shaders};
use crate::engine::gpu::masks;
use crate::life::{Cell, Grid, Player, Rules, Shape};
use crate::platform::native::Wait;

const UNIFORM_STRIDE: u32 = 256;
const WORKGROUP_SIDE: u32 = 16;
const STATES: [Option<Player>; 3] = [None, Some(Player::Red), Some(Player::Blue)];

pub struct Baseline {
    gpu: Gpu,
    shape: Shape,
    sides: [wgpu::TextureView; 2],
    front: usize,
    rules: wgpu::Buffer,
    groups: [wgpu::BindGroup; 2],
    pipeline: wgpu::ComputePipeline,
}

impl Baseline {
    pub const LONGEST_BATCH: usize = 64;

    pub fn new(gpu: &Gpu, shape: Shape) -> Result<Self, GpuError> {
        gpu.allocate(|| {
            let sides = [(); 2].map(|()| {
                gpu.storage_texture(
                    "baseline",
                    [shape.size.width, shape.size.height],
                    TextureFormat::R32Uint,
                )
            });
            let rules = gpu.buffer(
                "baseline rules",
                u64::from(UNIFORM_STRIDE) * Self::LONGEST_BATCH as u64,
                BufferUsages::UNIFORM,
            );
            let layout = Layout::compute(
                gpu,
                &[
                    Binding::UniformAtOffset,
                    Binding::IntegerTexture,
                    Binding::WrittenTexture(TextureFormat::R32Uint),
                ],
            );
            let groups = [0, 1].map(|source: usize| {
                let slot = wgpu::BufferBinding {
                    buffer: &rules,
                    offset: 0,
                    size: wgpu::BufferSize::new(16),
                };
                layout.bind(
                    gpu,
                    [
                        wgpu::BindingResource::Buffer(slot),
                        TextureView(&sides[source]),
                        TextureView(&sides[1 - source]),
                    ],
                )
            });
            let pipeline = gpu.compute_pipeline(shaders::BASELINE, "step_cells", &[&layout]);
            Self {
                gpu: gpu.clone(),
                shape,
                sides,
                front: 0,
                rules,
                groups,
                pipeline,
            }
        })
    }

    pub fn load(&mut self, grid: &Grid) -> Result<(), GpuError> {
        let width = self.shape.size.width;
        let mut texels = vec![0u32; self.shape.size.area() as usize];
        for (cell, player) in grid.live_cells() {
            texels[(cell.y * width + cell.x) as usize] = player as u32 + 1;
        }
        self.gpu.fill_texture(&self.sides[self.front], &texels);
        self.gpu.finish(self.gpu.encoder()).wait()
    }

    /// Takes up to [`Self::LONGEST_BATCH`] steps in one submission, and waits for them.
    pub fn run(&mut self, schedule: &[Rules]) -> Result<(), GpuError> {
        let mut slots = vec![[0; UNIFORM_STRIDE as usize / 4]; schedule.len()];
        slots
            .iter_mut()
            .zip(schedule)
            .for_each(|(slot, &rules)| slot[..4].copy_from_slice(&masks(rules)));
        self.gpu
            .queue
            .write_buffer(&self.rules, 0, bytemuck::cast_slice(&slots));
        let mut encoder = self.gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.pipeline);
        for index in 0..schedule.len() as u32 {
            pass.set_bind_group(0, &self.groups[self.front], &[index * UNIFORM_STRIDE]);
            pass.dispatch_workgroups(
                self.shape.size.width.div_ceil(WORKGROUP_SIDE),
                self.shape.size.height.div_ceil(WORKGROUP_SIDE),
                1,
            );
            self.front = 1 - self.front;
        }
        drop(pass);
        self.gpu.finish(encoder).wait()
    }

    pub fn read(&self) -> Result<Grid, GpuError> {
        self.gpu
            .read_texture(self.sides[self.front].texture(), |rows| {
                let mut grid = Grid::new(self.shape);
                for (row, y) in rows.zip(0..) {
                    for (texel, x) in row.chunks(4).zip(0..) {
                        grid.set(Cell { x, y }, STATES.get(usize::from(texel[0])).copied().flatten());
                    }
                }
                grid
            })
            .wait()
    }
}
