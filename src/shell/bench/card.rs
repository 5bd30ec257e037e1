//! What a graphics card's memory allows, and how near each tuning of the kernel comes to that.

use std::fmt;
use std::time::{Duration, Instant};

use serde::Serialize;
use wgpu::BindingResource::TextureView;
use wgpu::TextureFormat::Rgba32Uint;

use crate::engine::EngineError;
use crate::engine::device::{Binding, Gpu, GpuError, Layout, shaders};
use crate::engine::gpu::{TimedTuning, Tuning};
use crate::life::{Random, Size};
use crate::platform::native::Wait;

const TEXEL_BYTES: u32 = 16;
/// The workgroup size of `copy_texels` in shaders/copy.wgsl.
const WORKGROUP: [u32; 2] = [32, 8];
/// The least time of one submission. A shorter one would time the driver as much as the memory.
const SHORTEST_ROUND: Duration = Duration::from_millis(100);
const ROUNDS: usize = 5;

#[derive(Serialize)]
pub struct CardReport {
    adapter: String,
    driver: String,
    /// The bytes that the copy kernel read and wrote, added together.
    copied_bytes_per_second: f64,
    /// Whether the copy held the same bytes as its source.
    copy_verified: bool,
    tuning: Tuning,
    trials: Vec<TimedTuning>,
}

impl CardReport {
    /// Times the memory and the tunings. `size` is the field that is tuned for. Without it, hardware gets huge and
    /// software a field that it steps soon.
    pub fn measure(gpu: &Gpu, size: Option<Size>) -> Result<Self, EngineError> {
        let (copied_bytes_per_second, copy_verified) = time_copy(gpu)?;
        let usual = Size::square(if gpu.is_software() { 2048 } else { 16_384 });
        let (tuning, trials) = Tuning::survey(gpu, size.unwrap_or(usual)).wait()?;
        let driver = gpu.description.driver.clone();
        Ok(Self {
            adapter: gpu.name(),
            driver,
            copied_bytes_per_second,
            copy_verified,
            tuning,
            trials,
        })
    }

    pub fn is_verified(&self) -> bool {
        self.copy_verified
    }
}

/// Gives the best rate in bytes a second, and whether the copy was right.
fn time_copy(gpu: &Gpu) -> Result<(f64, bool), GpuError> {
    // On hardware, two textures of 256 MiB are more than any card's cache holds.
    let side: u32 = if gpu.is_software() { 1024 } else { 4096 };
    let layout = Layout::compute(gpu, &[Binding::IntegerTexture, Binding::WrittenTexture(Rgba32Uint)]);
    let (textures, pipeline) = gpu.allocate(|| {
        let textures = [(); 2].map(|()| gpu.storage_texture("copy", [side; 2], Rgba32Uint));
        (textures, gpu.compute_pipeline(shaders::COPY, "copy_texels", &[&layout]))
    })?;
    let groups =
        [0, 1].map(|from: usize| layout.bind(gpu, [TextureView(&textures[from]), TextureView(&textures[1 - from])]));

    // Cards compress what is regular, so the bytes are random.
    let mut random = Random::new(1);
    let noise: Vec<u64> = (0..side * side * TEXEL_BYTES / 8).map(|_| random.bits()).collect();
    let noise: &[u8] = bytemuck::cast_slice(&noise);
    gpu.guarded(|| gpu.fill_texture(&textures[0], noise))?;

    let time_copies = |copies: usize| {
        let mut encoder = gpu.encoder();
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        for index in 0..copies {
            pass.set_bind_group(0, &groups[index % 2], &[]);
            pass.dispatch_workgroups(side / WORKGROUP[0], side / WORKGROUP[1], 1);
        }
        drop(pass);
        let started = Instant::now();
        gpu.finish(encoder).wait().map(|()| started.elapsed())
    };
    // The first submission also compiles and uploads.
    time_copies(1)?;
    let mut copies = 2;
    while time_copies(copies)? < SHORTEST_ROUND {
        copies *= 2;
    }
    let mut fastest = Duration::MAX;
    for _ in 0..ROUNDS {
        fastest = fastest.min(time_copies(copies)?);
    }
    let is_right = gpu
        .read_texture(textures[1].texture(), |rows| {
            rows.eq(noise.chunks((side * TEXEL_BYTES) as usize))
        })
        .wait()?;
    Ok((
        2.0 * noise.len() as f64 * copies as f64 / fastest.as_secs_f64(),
        is_right,
    ))
}

fn gate_inputs(three_input_gates: bool) -> &'static str {
    if three_input_gates { "three" } else { "two" }
}

impl fmt::Display for CardReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Adapter: {}", self.adapter)?;
        writeln!(
            f,
            "Copy kernel: {:.1} GB/s, read and written\n",
            self.copied_bytes_per_second / 1e9
        )?;
        writeln!(
            f,
            "rules           gates  depth  tile rows  workgroup  G cell updates/s"
        )?;
        for TimedTuning {
            rules,
            three_input_gates,
            depth,
            tile_rows,
            workgroup_size,
            cell_updates_per_second,
            ..
        } in &self.trials
        {
            let (gates, rate) = (gate_inputs(*three_input_gates), cell_updates_per_second / 1e9);
            writeln!(
                f,
                "{rules:<16}{gates:>5}{depth:>7}{tile_rows:>11}{workgroup_size:>11}{rate:>18.3}"
            )?;
        }
        let Tuning {
            tile_rows,
            workgroup_size,
            life_depth,
            any_rule_depth,
            three_input_gates,
        } = self.tuning;
        let gates = gate_inputs(three_input_gates);
        write!(
            f,
            "\nFastest: tiles of {tile_rows} rows in workgroups of {workgroup_size}, with {gates}-input gates, "
        )?;
        write!(f, "at depth {life_depth} for B3/S23 and {any_rule_depth} for any rule")
    }
}
