//! Adding cells on the device, so that only the words that change are sent and nothing comes back.

use bytemuck::{Pod, Zeroable};
use wgpu::BindingResource::TextureView;

use super::FieldTextures;
use crate::engine::device::{Binding, Gpu, GpuError, Layout, shaders};
use crate::life::{Cell, WORD_CELLS, Word};

const WORKGROUP: u32 = 64;
/// The most words in one submission, which then needs a few megabytes of staging memory.
pub const MOST_WORDS: usize = 1 << 18;

/// Mirrors `Addition` in shaders/add.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Addition {
    column: u32,
    pub y: u32,
    cells: [u32; 4],
}

impl Addition {
    pub fn new((west, word): (Cell, Word)) -> Self {
        Self {
            column: west.x / WORD_CELLS,
            y: west.y,
            cells: bytemuck::cast(word),
        }
    }
}

/// Gives the bindings, and the pipelines that merge the cells and store them.
pub fn pipelines(gpu: &Gpu) -> (Layout, [wgpu::ComputePipeline; 2]) {
    let written = Binding::WrittenTexture(wgpu::TextureFormat::Rgba32Uint);
    let bindings = Layout::compute(
        gpu,
        &[Binding::Uniform, Binding::Storage, Binding::IntegerTexture, written],
    );
    let pipelines = ["merge", "store"].map(|entry| gpu.compute_pipeline(&shaders::add(), entry, &[&bindings]));
    (bindings, pipelines)
}

/// Adds to a batch the commands that bring these cells to life in the front texture, where it is dead.
pub fn add(field: &FieldTextures, additions: &[Addition], encoder: &mut wgpu::CommandEncoder) -> Result<(), GpuError> {
    let gpu = &field.gpu;
    let list = gpu.allocate(|| gpu.buffer("additions", size_of_val(additions) as u64, wgpu::BufferUsages::STORAGE))?;
    gpu.guarded(|| {
        gpu.queue.write_buffer(&list, 0, bytemuck::cast_slice(additions));
        let (bindings, [merge, store]) = pipelines(gpu);
        let front = field.contents().front;
        let mut pass = encoder.begin_compute_pass(&Default::default());
        // Each entry point uses only the binding that holds the front.
        for (pipeline, source) in [(merge, front), (store, front.other())] {
            let resources = [
                field.uniform.as_entire_binding(),
                list.as_entire_binding(),
                TextureView(field.side(source)),
                TextureView(field.side(source.other())),
            ];
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &bindings.bind(gpu, resources), &[]);
            pass.dispatch_workgroups((additions.len() as u32).div_ceil(WORKGROUP), 1, 1);
        }
    })
}

#[test]
fn an_addition_matches_the_shader() {
    shaders::assert_mirrors!(&shaders::add(), "Addition", Addition, [column, y, cells]);
}
