//! Choosing an engine, and finding a graphics device for it.

use std::sync::Mutex;

use super::error::Error;
use crate::engine::device::{Adapter, AdapterKind, Backend, Gpu, GpuError};
use crate::engine::gpu::{GpuEngine, Variant};
use crate::engine::{self, EngineError, cpu};
use crate::life::Shape;
use crate::platform::native::{self, Wait};
use crate::platform::sync::lock;

/// What computes the generations. Every engine gives the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Engine {
    /// The graphics card if there is one that can hold the field, and else the processor.
    #[default]
    Auto,
    /// The graphics card or, where there is none, a software adapter.
    ///
    /// The driver is loaded into this process, and its kernels are checked before they are trusted. `WGPU_BACKEND`
    /// and `WGPU_ADAPTER_NAME` choose among the adapters.
    Gpu,
    /// The processor, on all its cores. On a small field, this is the quickest.
    Cpu,
}

impl Engine {
    /// Names a folder in which to keep what is found out about the graphics card: which kernels its driver gets right,
    /// and which are the fastest. Without one, every run of a program finds that out again, which takes a few seconds.
    ///
    /// ```
    /// use life_for_two::{Engine, Match, Pattern, Settings};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// Engine::keep_findings_in(&folder);
    /// let blinker = Pattern::read(&b"x = 3, y = 1\n3o!"[..])?.into_sandbox_field()?;
    /// Match::new(&blinker, &Settings::default().sandbox(), Engine::Gpu)?;
    /// assert!(folder.path().join("tuning.json").is_file());
    /// # Ok::<(), life_for_two::Error>(())
    /// ```
    pub fn keep_findings_in(folder: impl AsRef<std::path::Path>) {
        engine::gpu::keep_findings_in(folder.as_ref());
    }

    /// Starts the engine with an empty field.
    pub(super) fn start(self, shape: Shape) -> Result<engine::Engine, Error> {
        let on = |gpu: Gpu| GpuEngine::start(&gpu, shape).wait().map(Into::into);
        let on_processor = || cpu::start(shape).map(Into::into);
        let started = match self {
            Self::Cpu => on_processor(),
            Self::Gpu => shared_device().map_err(EngineError::from).and_then(on),
            Self::Auto => match shared_device() {
                Ok(gpu) if gpu.kind() == AdapterKind::Hardware => on(gpu).or_else(|_| on_processor()),
                _ => on_processor(),
            },
        };
        started.map_err(Error::of_engine)
    }
}

/// Gives the device that all matches share until it is lost, so that each kernel is compiled once.
fn shared_device() -> Result<Gpu, GpuError> {
    static DEVICE: Mutex<Option<Gpu>> = Mutex::new(None);
    let mut device = lock(&DEVICE);
    device.take_if(|gpu| gpu.check().is_err());
    if device.is_none() {
        *device = best_device();
    }
    device.clone().ok_or(GpuError::NoAdapter(String::new()))
}

/// Gives the first card that passes its checks, and else the first software adapter that does.
fn best_device() -> Option<Gpu> {
    let mut in_software = Vec::new();
    for backend in Backend::in_order() {
        for adapter in backend
            .start(wgpu::InstanceDescriptor::new_without_display_handle())
            .wait()
        {
            if adapter.description.kind != AdapterKind::Hardware {
                in_software.push(adapter);
            } else if let Some(gpu) = checked_device(&adapter) {
                return Some(gpu);
            }
        }
    }
    in_software.iter().find_map(checked_device)
}

fn checked_device(adapter: &Adapter) -> Option<Gpu> {
    let gpu = adapter.request_device(&native::platform()).wait().ok()?;
    let is_right = Variant::first_for(&gpu)
        .into_iter()
        .all(|variant| variant.check_once(&gpu).wait().is_ok());
    is_right.then_some(gpu)
}
