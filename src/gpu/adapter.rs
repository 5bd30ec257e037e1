//! An adapter that a back end has listed, and asking it for a device.

use std::fmt;

use serde::{Deserialize, Serialize};
use wgpu::{DeviceType, DownlevelFlags};

use super::{Backend, Gpu};
use crate::platform::Platform;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AdapterKind {
    Hardware,
    /// It draws with the processor.
    Software,
    /// Its driver failed before it could say.
    Unknown,
}

/// What tells one adapter from another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AdapterDescription {
    pub name: String,
    pub backend: Backend,
    pub kind: AdapterKind,
    /// The driver's name and version.
    pub driver: String,
}

impl fmt::Display for AdapterDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.name, self.backend)
    }
}

/// Why an adapter that is listed gives no device.
#[derive(Clone, Debug, thiserror::Error)]
pub enum NoDevice {
    #[error("has no compute shaders")]
    NoCompute,
    #[error("gave no device: {0}")]
    Refused(#[from] wgpu::RequestDeviceError),
}

pub struct Adapter {
    pub description: AdapterDescription,
    /// A surface for this adapter must come from here.
    pub instance: wgpu::Instance,
    adapter: wgpu::Adapter,
}

impl Adapter {
    pub(super) fn new(backend: Backend, instance: &wgpu::Instance, adapter: wgpu::Adapter) -> Self {
        let info = adapter.get_info();
        let kind = if info.device_type == DeviceType::Cpu { AdapterKind::Software } else { AdapterKind::Hardware };
        let driver = format!("{} {}", info.driver, info.driver_info).trim().to_owned();
        let description = AdapterDescription { name: info.name, backend, kind, driver };
        Self { description, instance: instance.clone(), adapter }
    }

    /// Lower is better.
    pub(super) fn rank(&self) -> u8 {
        let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
        match self.adapter.get_info().device_type {
            DeviceType::IntegratedGpu if saves_power => 0,
            DeviceType::DiscreteGpu => 1,
            DeviceType::IntegratedGpu => 2,
            DeviceType::VirtualGpu | DeviceType::Other => 3,
            DeviceType::Cpu => 4,
        }
    }

    pub async fn request_device(&self, platform: &Platform) -> Result<Gpu, NoDevice> {
        let needed = DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::INDIRECT_EXECUTION;
        if !self.adapter.get_downlevel_capabilities().flags.contains(needed) {
            return Err(NoDevice::NoCompute);
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: self.adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = self.adapter.request_device(&descriptor).await?;
        Ok(Gpu::new(self.description.clone(), self.adapter.clone(), device, queue, platform.clone()))
    }
}
