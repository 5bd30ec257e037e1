//! An adapter that a back end has listed, and asking it for a device.

use wgpu::DeviceType;

#[cfg(not(target_family = "wasm"))]
use super::handle::can_compute;
use super::{AdapterDescription, AdapterKind, Backend, Gpu};
use crate::platform::Platform;

/// Why an adapter that is listed gives no device.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoDevice {
    #[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page can do without"))]
    #[error("has no compute shaders")]
    NoCompute,
    #[error("gave no device: {0}")]
    Refused(#[from] wgpu::RequestDeviceError),
}

pub struct Adapter {
    pub description: AdapterDescription,
    /// The instance that listed the adapter. A surface for it must come from here.
    #[cfg_attr(
        not(feature = "desktop"),
        expect(dead_code, reason = "only a window looks for its surface")
    )]
    pub instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

impl Adapter {
    pub fn new(backend: Backend, instance: &wgpu::Instance, adapter: wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        let kind = if info.device_type == DeviceType::Cpu {
            AdapterKind::Software
        } else {
            AdapterKind::Hardware
        };
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        let description = AdapterDescription {
            name: info.name,
            backend,
            kind,
            driver,
        };
        Self {
            description,
            instance: instance.clone(),
            adapter,
        }
    }

    /// The adapter's place in the order of preference, where lower is better.
    fn rank(&self) -> u8 {
        let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
        match self.adapter.get_info().device_type {
            DeviceType::IntegratedGpu if saves_power => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::VirtualGpu | DeviceType::Other => 3,
            DeviceType::Cpu => 4,
        }
    }

    #[cfg(not(target_family = "wasm"))]
    pub async fn request_device(&self, platform: &Platform) -> Result<Gpu, NoDevice> {
        if !can_compute(&self.adapter) {
            return Err(NoDevice::NoCompute);
        }
        self.request_drawing_device(platform).await
    }

    /// Gives a device even if it can step no field.
    pub async fn request_drawing_device(&self, platform: &Platform) -> Result<Gpu, NoDevice> {
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: self.adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = self.adapter.request_device(&descriptor).await?;
        Ok(Gpu::new(
            self.description.clone(),
            self.adapter.clone(),
            device,
            queue,
            platform.clone(),
        ))
    }
}

impl Backend {
    /// Loads this back end's drivers, and no others. Gives the adapters that wgpu's variables allow, the best first.
    pub async fn start(self, mut descriptor: wgpu::InstanceDescriptor) -> Vec<Adapter> {
        // Our own shader writes the indirect arguments, and validating them would add a dispatch to each.
        descriptor.flags = wgpu::InstanceFlags::empty();
        let memory_budget_thresholds = descriptor.memory_budget_thresholds;
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            backends: self.flag(),
            memory_budget_thresholds,
            ..descriptor.with_env()
        });
        let wanted_name = std::env::var("WGPU_ADAPTER_NAME").unwrap_or_default().to_lowercase();
        let listed = instance.enumerate_adapters(self.flag()).await;
        let mut adapters: Vec<_> = listed
            .into_iter()
            .map(|adapter| Adapter::new(self, &instance, adapter))
            .collect();
        adapters.retain(|adapter| adapter.description.name.to_lowercase().contains(&wanted_name));
        adapters.sort_by_key(Adapter::rank);
        adapters
    }
}
