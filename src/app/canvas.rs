//! The window's surface and device.

use std::sync::Arc;

use anyhow::Context;
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::drivers::Client;
use crate::gpu::{AdapterDescription, Gpu, GpuError};
use crate::render::{Frame, Images, Painter, Pipelines};

/// The share of the graphics memory budget that the window may use. Past the budget, a driver pages and crawls.
const BUDGET_PER_CENT: u8 = 95;

pub struct Screen {
    pub gpu: Gpu,
    pub has_presented: bool,
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    was_suboptimal: bool,
    painter: Painter,
}

/// A window that wants a device to draw with.
pub struct Canvas<'a> {
    pub event_loop: &'a ActiveEventLoop,
    pub window: &'a Arc<Window>,
    pub accepts: &'a dyn Fn(&AdapterDescription) -> bool,
}

impl Client for Canvas<'_> {
    type Product = (Screen, Pipelines);
    const HAS_WINDOW: bool = true;

    fn instance_descriptor(&self) -> wgpu::InstanceDescriptor {
        let display = Box::new(self.event_loop.owned_display_handle());
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(display);
        descriptor.memory_budget_thresholds.for_resource_creation = Some(BUDGET_PER_CENT);
        descriptor
    }

    fn accepts(&self, adapter: &AdapterDescription) -> bool {
        (self.accepts)(adapter)
    }

    fn build(&self, gpu: Gpu, instance: &wgpu::Instance) -> anyhow::Result<Self::Product> {
        Screen::try_on(&gpu.presenting(), instance, self.window).context("cannot draw to the window")
    }
}

impl Screen {
    /// On a laptop with two adapters, one may claim to support the surface and then fail to configure it.
    fn try_on(gpu: &Gpu, instance: &wgpu::Instance, window: &Arc<Window>) -> anyhow::Result<(Self, Pipelines)> {
        let surface = instance.create_surface(window.clone())?;
        let longest_side = gpu.device.limits().max_texture_dimension_2d;
        let [width, height] = <[u32; 2]>::from(window.inner_size()).map(|side| side.clamp(1, longest_side));
        let mut config = surface
            .get_default_config(&gpu.adapter, width, height)
            .context("the surface is not supported")?;
        config.format = egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&gpu.adapter).formats)?;
        // `AutoVsync` prefers a mode that tears when frames are drawn on demand.
        config.present_mode = wgpu::PresentMode::Fifo;
        // With an image to spare, presenting does not wait for the refresh, during which no step could be submitted.
        config.desired_maximum_frame_latency = 2;
        gpu.guarded(|| surface.configure(&gpu.device, &config))?;
        let painter = gpu.guarded(|| Painter::new(gpu, config.format))?;
        let pipelines = gpu.guarded(|| Pipelines::new(gpu, config.format))?;
        log::info!("drawing with {}", gpu.name());
        let screen = Self {
            gpu: gpu.clone(),
            has_presented: false,
            window: window.clone(),
            surface,
            config,
            is_configured: true,
            was_suboptimal: false,
            painter,
        };
        Ok((screen, pipelines))
    }

    /// Says whether the frame was shown.
    pub fn paint(&mut self, frame: &Frame, images: &mut Images) -> Result<bool, GpuError> {
        let gpu = self.gpu.clone();
        gpu.guarded(|| {
            let Some(image) = self.next_frame(frame.pixels)? else {
                return Ok(false);
            };
            self.painter
                .paint(&image.texture.create_view(&Default::default()), frame, images);
            // On Wayland, no redraw comes after this call unless a frame is presented.
            self.window.pre_present_notify();
            gpu.queue.present(image);
            self.has_presented = true;
            Ok(true)
        })?
    }

    fn next_frame(&mut self, [width, height]: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        if !self.is_configured || [self.config.width, self.config.height] != [width, height] {
            self.config.width = width;
            self.config.height = height;
            self.is_configured = true;
            let _turn = self.gpu.take_turn();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) => {
                self.was_suboptimal = false;
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Suboptimal(frame) => {
                // This is tried only once, because some surfaces stay suboptimal however they are configured.
                self.is_configured = std::mem::replace(&mut self.was_suboptimal, true);
                return Ok(Some(frame));
            }
            CurrentSurfaceTexture::Lost => return Err(self.gpu.give_up("the window's surface was lost")),
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            _ => {}
        }
        Ok(None)
    }
}
