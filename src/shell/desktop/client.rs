//! What a window needs of a graphics device.

use std::sync::Arc;

use anyhow::Context;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::engine::device::{AdapterDescription, Gpu};
use crate::shell::drivers::Client;
use crate::ui::render::{Pipelines, Surface};

/// A window that wants a device to draw with.
pub struct WindowClient<'a> {
    pub display: OwnedDisplayHandle,
    pub window: &'a Arc<Window>,
    pub accepts: &'a dyn Fn(&AdapterDescription) -> bool,
}

impl Client for WindowClient<'_> {
    type Product = (Surface, Pipelines);
    const HAS_WINDOW: bool = true;

    fn instance_descriptor(&self) -> wgpu::InstanceDescriptor {
        let display = Box::new(self.display.clone());
        wgpu::InstanceDescriptor::new_with_display_handle(display)
    }

    fn accepts(&self, adapter: &AdapterDescription) -> bool {
        (self.accepts)(adapter)
    }

    fn build(&self, gpu: Gpu, instance: &wgpu::Instance) -> anyhow::Result<Self::Product> {
        let open = || {
            let surface = instance.create_surface(self.window.clone())?;
            Surface::open(&gpu.presenting(), surface, self.window.inner_size().into())
        };
        open().context("cannot draw to the window")
    }
}
