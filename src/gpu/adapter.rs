//! Choosing an adapter that really gives a device.

use wgpu::{Backend, DeviceType, DownlevelFlags};

use super::{Gpu, GpuError, shaders};

/// Which adapters will do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Adapters {
    Hardware,
    Any,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdapterKind {
    Hardware,
    /// It draws with the processor.
    Software,
}

impl AdapterKind {
    pub(super) fn of(info: &wgpu::AdapterInfo) -> Self {
        if info.device_type == DeviceType::Cpu { Self::Software } else { Self::Hardware }
    }
}

/// Starts wgpu, honouring its environment variables.
pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    // Our own shader writes the indirect arguments, and validating them would add a dispatch to each.
    descriptor.flags = wgpu::InstanceFlags::empty();
    wgpu::Instance::new(descriptor.with_env())
}

impl Gpu {
    /// A device for work without a window.
    pub fn headless(adapters: Adapters) -> Result<Self, GpuError> {
        let instance = instance(wgpu::InstanceDescriptor::new_without_display_handle());
        Self::first_to_pass(&instance, adapters, Ok)
    }

    /// Tries every adapter, the most promising first: one can be listed and still give no device, or
    /// give one that cannot compile a shader, as DirectX 12 does under Wine.
    /// The caller's `trial` has the last word, and says why a device will not do.
    pub fn first_to_pass<T>(
        instance: &wgpu::Instance,
        adapters: Adapters,
        mut trial: impl FnMut(Self) -> Result<T, String>,
    ) -> Result<T, GpuError> {
        let wanted_name = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
        let mut candidates = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        candidates.retain(|adapter| {
            let info = adapter.get_info();
            (adapters == Adapters::Any || info.device_type != DeviceType::Cpu)
                && info.name.to_lowercase().contains(&wanted_name)
        });
        candidates.sort_by_key(|adapter| rank(&adapter.get_info()));

        let mut refusals = Vec::new();
        for adapter in candidates {
            let info = adapter.get_info();
            match request_device(adapter).and_then(&mut trial) {
                Ok(passed) => return Ok(passed),
                Err(reason) => refusals.push(format!("{} on {:?} {reason}", info.name, info.backend)),
            }
        }
        let tried = if refusals.is_empty() { String::new() } else { format!(" ({})", refusals.join("; ")) };
        Err(GpuError::NoAdapter(tried))
    }
}

/// Lower is better.
fn rank(info: &wgpu::AdapterInfo) -> (u8, u8) {
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    let device = match info.device_type {
        DeviceType::IntegratedGpu if saves_power => 0,
        DeviceType::DiscreteGpu => 1,
        DeviceType::IntegratedGpu => 2,
        DeviceType::VirtualGpu | DeviceType::Other => 3,
        DeviceType::Cpu => 4,
    };
    let backend = match info.backend {
        Backend::Vulkan | Backend::Metal => 0,
        Backend::Dx12 => 1,
        _ => 2,
    };
    (device, backend)
}

fn request_device(adapter: wgpu::Adapter) -> Result<Gpu, String> {
    let needed = DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::INDIRECT_EXECUTION;
    if !adapter.get_downlevel_capabilities().flags.contains(needed) {
        return Err("has no compute shaders".into());
    }

    let descriptor = wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        memory_hints: wgpu::MemoryHints::MemoryUsage,
        ..Default::default()
    };
    let (device, queue) =
        pollster::block_on(adapter.request_device(&descriptor)).map_err(|error| format!("gave no device: {error}"))?;
    let gpu = Gpu::new(adapter, device, queue);
    gpu.guarded(|| compile_a_step(&gpu)).map_err(|error| {
        log::info!("{}: {error}", gpu.name());
        "cannot compile the step shader"
    })?;
    Ok(gpu)
}

fn compile_a_step(gpu: &Gpu) -> wgpu::ComputePipeline {
    gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("trial step"),
        layout: None,
        module: &gpu.shader(&shaders::Kernel::life(1).source(shaders::Border::AlignedTorus, 64)),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}
