//! The two textures that hold a field, and moving rows in and out of them.

use std::ops::Range;
use std::sync::Mutex;

use wgpu::BufferUsages;

use super::counters::Side;
use super::layout::FieldLayout;
use crate::engine::device::{Gpu, GpuError, free_in_browser};
use crate::life::Word;
use crate::platform::Moment;
use crate::platform::sync::lock;

/// What the textures hold once all submitted work is done.
#[derive(Clone, Copy, Default)]
pub struct Contents {
    pub front: Side,
    /// A number that rises with every change.
    pub version: u64,
    /// When the front was stepped, if the other side holds the generation just before it.
    #[cfg_attr(not(program), expect(dead_code, reason = "the library draws no field"))]
    pub single_step_at: Option<Moment>,
}

/// How the front follows from the other side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    OneStep,
    Jump,
}

/// The part of the GPU engine that the renderer shares.
pub struct FieldTextures {
    pub gpu: Gpu,
    pub layout: FieldLayout,
    /// The layout, as shaders/field.wgsl takes it.
    pub uniform: wgpu::Buffer,
    /// The bitmaps of waking tiles and changed blocks, which are `marks` in shaders/counters.wgsl.
    pub marks: wgpu::Buffer,
    sides: [wgpu::TextureView; 2],
    contents: Mutex<Contents>,
}

impl Drop for FieldTextures {
    fn drop(&mut self) {
        self.sides.iter().for_each(free_in_browser);
    }
}

impl FieldTextures {
    pub(super) fn new(gpu: &Gpu, layout: FieldLayout) -> Self {
        let mark_words = u64::from(layout.waking_words() + 2 * layout.changed_words());
        Self {
            gpu: gpu.clone(),
            layout,
            uniform: gpu.uniform("field layout", &layout.uniform()),
            marks: gpu.buffer("marks", mark_words * 4, BufferUsages::STORAGE),
            sides: Side::BOTH
                .map(|_| gpu.storage_texture("field", layout.texture_size(), wgpu::TextureFormat::Rgba32Uint)),
            contents: Mutex::default(),
        }
    }

    pub fn side(&self, side: Side) -> &wgpu::TextureView {
        &self.sides[side.index()]
    }

    pub fn contents(&self) -> Contents {
        *lock(&self.contents)
    }

    pub(super) fn publish(&self, front: Side, change: Change) {
        let mut contents = lock(&self.contents);
        let single_step_at = (change == Change::OneStep).then(|| self.gpu.platform.now());
        *contents = Contents {
            front,
            version: contents.version + 1,
            single_step_at,
        };
    }

    fn front_at(&self, origin: wgpu::Origin3d) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo {
            origin,
            ..self.sides[self.contents().front.index()].texture().as_image_copy()
        }
    }

    fn row_bytes(&self) -> u32 {
        self.layout.texels_across() * size_of::<Word>() as u32
    }

    /// Queues a band of rows for the front texture.
    pub(super) fn write(&self, gpu: &Gpu, top: u32, words: &[Word]) {
        let shape = self.layout.shape;
        let front = self.side(self.contents().front).texture();
        self.layout
            .upload(gpu, front, shape.rows_from(top, words), words, shape.words_per_row());
    }

    /// Fetches a band of rows from the front texture.
    pub(super) async fn read(&self, gpu: &Gpu, rows: Range<u32>) -> Result<Vec<Word>, GpuError> {
        let pitch = self.row_bytes().next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer =
            gpu.allocate(|| gpu.buffer("rows", u64::from(pitch) * rows.len() as u64, BufferUsages::MAP_READ))?;
        let mut encoder = gpu.encoder();
        for (piece, origin) in self.layout.pieces(rows.clone()) {
            let offset = u64::from(pitch * (piece.start - rows.start));
            let layout = wgpu::TexelCopyBufferLayout {
                offset,
                bytes_per_row: Some(pitch),
                rows_per_image: None,
            };
            encoder.copy_texture_to_buffer(
                self.front_at(origin),
                wgpu::TexelCopyBufferInfo {
                    buffer: &buffer,
                    layout,
                },
                self.layout.extent(&piece),
            );
        }
        gpu.read(gpu.submit(encoder, || ())?, &buffer, |bytes| {
            let across = self.layout.texels_across() as usize;
            let mut words = bytemuck::zeroed_vec(across * rows.len());
            for (row, padded) in words.chunks_mut(across).zip(bytes.chunks(pitch as usize)) {
                bytemuck::cast_slice_mut::<Word, u8>(row).copy_from_slice(&padded[..self.row_bytes() as usize]);
            }
            words
        })
        .await
    }
}
