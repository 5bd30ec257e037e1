//! Surveying the land on the device, so that only a byte for each block comes back.

use wgpu::{BindingResource::TextureView, BufferUsages as Usage};

use super::FieldTextures;
use crate::engine::device::{Binding, Gpu, GpuError, Layout, shaders};
use crate::life::land::{BLOCK_SIDE, Survey};

const WORKGROUP: u32 = 64;

pub fn pipeline(gpu: &Gpu) -> (Layout, wgpu::ComputePipeline) {
    let bindings = Layout::compute(gpu, &[Binding::Uniform, Binding::IntegerTexture, Binding::Storage]);
    let pipeline = gpu.compute_pipeline(&shaders::survey(), "survey", &[&bindings]);
    (bindings, pipeline)
}

pub async fn survey(field: &FieldTextures) -> Result<Survey, GpuError> {
    let (gpu, size) = (&field.gpu, field.layout.shape.size);
    let (stride, rows) = (Survey::stride(size), size.height.div_ceil(BLOCK_SIDE));
    let buffer = |usage| gpu.buffer("survey", u64::from(stride * rows), usage);
    let [blocks, copy] = gpu.allocate(|| [Usage::STORAGE | Usage::COPY_SRC, Usage::MAP_READ].map(buffer))?;
    let encoder = gpu.guarded(|| {
        let (bindings, pipeline) = pipeline(gpu);
        let cells = TextureView(field.side(field.contents().front));
        let group = bindings.bind(
            gpu,
            [field.uniform.as_entire_binding(), cells, blocks.as_entire_binding()],
        );
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups((stride / 4).div_ceil(WORKGROUP), rows, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&blocks, 0, &copy, 0, None);
        encoder
    })?;
    gpu.read(gpu.submit(encoder, || ())?, &copy, |bytes| {
        Survey::from_bytes(size, bytes.to_vec())
    })
    .await
}
