//! The page's graphics device: WebGPU if it works, and otherwise WebGL2.

use std::time::Duration;

use anyhow::Context;

use super::compiling::compile_aside;
use super::host;
use crate::engine::device::{Adapter, Backend, Gpu};
use crate::engine::gpu::Variant;
use crate::platform::{Moment, Platform};
use crate::ui::RecentLosses;
use crate::ui::render::{Pipelines, Surface};

/// How long a back end is given to open. Some browsers never answer a request for an adapter.
const PATIENCE: Duration = Duration::from_secs(10);

/// Why nothing can draw.
#[derive(Debug, thiserror::Error)]
pub enum NoGraphics {
    #[error("The device was lost again and again.")]
    LostTooOften,
    /// Each back end that was tried gave no device, for these causes.
    #[error("{}", .0.join(" "))]
    Refused(Vec<String>),
}

/// The back ends that are still worth a try, the best first.
#[derive(Clone)]
pub struct Backends {
    left: Vec<Backend>,
    losses: RecentLosses,
}

impl Backends {
    pub fn all() -> Self {
        Self {
            left: vec![Backend::WebGpu, Backend::Gl],
            losses: RecentLosses::default(),
        }
    }

    pub fn note_loss(&mut self, backend: Backend, now: Moment) {
        if self.losses.is_one_too_many(now) {
            self.left.retain(|&other| other != backend);
        }
    }

    /// Opens a device and a surface with the first back end that gives them.
    pub async fn open(&self, platform: &Platform) -> Result<(Surface, Pipelines), NoGraphics> {
        if self.left.is_empty() {
            return Err(NoGraphics::LostTooOften);
        }
        let mut failures = Vec::new();
        for &backend in &self.left {
            let silence = async {
                platform.sleep(PATIENCE).await;
                anyhow::bail!("there was no answer")
            };
            match futures_lite::future::or(open_on(backend, platform), silence).await {
                Ok(opened) => return Ok(opened),
                Err(error) => failures.push(format!("{backend}: {error:#}.")),
            }
        }
        Err(NoGraphics::Refused(failures))
    }
}

async fn open_on(backend: Backend, platform: &Platform) -> anyhow::Result<(Surface, Pipelines)> {
    if backend == Backend::WebGpu {
        anyhow::ensure!(wgpu::util::is_browser_webgpu_supported().await, "the browser has none");
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends: backend.flag(),
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let canvas = wgpu::SurfaceTarget::OffscreenCanvas(host::fresh_canvas().await);
    let surface = instance.create_surface(canvas).ok().context("the browser has none")?;
    let options = wgpu::RequestAdapterOptions {
        power_preference: wgpu::PowerPreference::HighPerformance,
        compatible_surface: Some(&surface),
        ..Default::default()
    };
    let adapter = Adapter::new(backend, &instance, instance.request_adapter(&options).await?);
    let mut gpu = adapter.request_drawing_device(platform).await?.presenting();
    gpu.compile_aside = (backend == Backend::WebGpu).then_some(compile_aside);
    let opened = Surface::open(&gpu, surface, [1, 1])?;
    if gpu.can_compute() {
        check_beside_frames(gpu);
    }
    Ok(opened)
}

/// Checks the device's kernels in a task. A device that steps wrongly is given up like one that is lost.
fn check_beside_frames(gpu: Gpu) {
    gpu.platform.clone().spawn(async move || {
        for variant in Variant::first_for(&gpu) {
            if let Err(flaw) = variant.check(&gpu).await {
                gpu.give_up(flaw);
                gpu.platform.request_frame();
            }
        }
    });
}
