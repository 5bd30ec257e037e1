//! Asking whether new textures fit the graphics memory's budget, past which a driver pages and crawls.
//!
//! wgpu does not tell the budget, but a device can be made to refuse whatever would pass it. That includes the small
//! buffers of every frame, and one that is refused loses the device. The budget dips whenever another program wants
//! memory. So only a second device keeps to it, on which nothing is played. The budget is the whole program's.

use super::handle::one_line;
use super::{Backend, Gpu, GpuError, free_in_browser};

/// The share of the budget that the program may use.
const BUDGET_PER_CENT: u8 = 95;

impl Gpu {
    /// Says whether textures of these sizes fit the memory and its budget together. Unlike [`allocate`](Self::allocate), it waits for the
    /// answer, which a browser gives only later.
    pub async fn has_room_for(&self, sizes: &[[u32; 2]], format: wgpu::TextureFormat) -> Result<bool, GpuError> {
        let gauge = self.gauge().await;
        let (out_of_memory, invalid) = gauge.guarded(|| {
            let _turn = self.take_memory_turn();
            let validation = gauge.device.push_error_scope(wgpu::ErrorFilter::Validation);
            let memory = gauge.device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
            let trials: Vec<_> = sizes
                .iter()
                .map(|&size| gauge.storage_texture("trial", size, format))
                .collect();
            trials.iter().for_each(free_in_browser);
            (memory.pop(), validation.pop())
        })?;
        match (out_of_memory.await, invalid.await) {
            (None, Some(error)) => Err(GpuError::Lost(one_line(&error.to_string()))),
            (out_of_memory, _) => Ok(out_of_memory.is_none()),
        }
    }

    /// Gives the device that keeps to the budget. Where there is none, this one still tells when memory runs out.
    async fn gauge(&self) -> &Self {
        if self.gauge.get().is_none()
            && let Some(gauge) = self.open_gauge().await
        {
            self.gauge.get_or_init(|| gauge);
        }
        self.gauge.get().unwrap_or(self)
    }

    async fn open_gauge(&self) -> Option<Self> {
        let backend =
            Some(self.description.backend).filter(|backend| matches!(backend, Backend::Dx12 | Backend::Vulkan))?;
        let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
        descriptor.memory_budget_thresholds.for_resource_creation = Some(BUDGET_PER_CENT);
        let adapters = backend.start(descriptor).await;
        let same = adapters
            .iter()
            .find(|adapter| adapter.description == *self.description)?;
        same.request_drawing_device(&self.platform).await.ok()
    }
}
