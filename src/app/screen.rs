//! The window's surface and device, and putting egui's output on them.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Context;
use egui::epaint::{ClippedPrimitive, ImageDelta};
use egui::{TextureId, TexturesDelta};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::gpu::{self, Adapters, Gpu, GpuError, begin_drawing};

/// Every image that egui has sent, so that a new device can be given them too.
#[derive(Default)]
pub struct Images {
    history: HashMap<TextureId, Vec<ImageDelta>>,
    unsent: Vec<(TextureId, ImageDelta)>,
    freed: Vec<TextureId>,
}

impl Images {
    pub fn take_in(&mut self, mut changes: TexturesDelta) {
        for (id, change) in
            changes.set.drain().flat_map(|(id, changes)| changes.into_iter().map(move |change| (id, change)))
        {
            let history = self.history.entry(id).or_default();
            history.retain(|_| !change.is_whole());
            history.push(change.clone());
            self.unsent.push((id, change));
        }
        for id in changes.free.iter() {
            self.history.remove(id);
            self.freed.push(*id);
        }
        changes.clear();
    }

    pub fn send_all_again(&mut self) {
        self.unsent = self
            .history
            .iter()
            .flat_map(|(&id, history)| history.iter().map(move |change| (id, change.clone())))
            .collect();
    }
}

pub struct Screen {
    pub gpu: Gpu,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    renderer: egui_wgpu::Renderer,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, window: &Arc<Window>) -> anyhow::Result<Self> {
        let instance = gpu::instance(wgpu::InstanceDescriptor::new_with_display_handle(Box::new(
            event_loop.owned_display_handle(),
        )));
        let surface = instance.create_surface(window.clone()).map_err(|error| {
            log::info!("no surface: {error}");
            GpuError::NoAdapter(String::new())
        })?;
        let gpu = Gpu::open(&instance, Some(&surface), Adapters::Any)?;
        log::info!("drawing with {}", gpu.name());
        let mut config =
            surface.get_default_config(&gpu.adapter, 1, 1).context("the graphics adapter cannot draw to the window")?;
        config.format = egui_wgpu::preferred_framebuffer_format(&surface.get_capabilities(&gpu.adapter).formats)?;
        (config.present_mode, config.desired_maximum_frame_latency) = (wgpu::PresentMode::AutoVsync, 1);
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = gpu.guarded(|| egui_wgpu::Renderer::new(&gpu.device, config.format, options))?;
        Ok(Self { gpu, surface, config, is_configured: false, renderer })
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.config.format
    }

    /// Says whether the frame was shown. `pixels` is never zero.
    pub fn paint(
        &mut self,
        pixels: [u32; 2],
        pixels_per_point: f32,
        primitives: &[ClippedPrimitive],
        images: &mut Images,
    ) -> Result<bool, GpuError> {
        let gpu = self.gpu.clone();
        let pixels = pixels.map(|side| side.min(gpu.device.limits().max_texture_dimension_2d));
        gpu.guarded(|| {
            let Some(frame) = self.next_frame(pixels)? else { return Ok(false) };
            let screen = egui_wgpu::ScreenDescriptor { size_in_pixels: pixels, pixels_per_point };
            let turn = gpu.take_turn();
            for (id, change) in images.unsent.drain(..) {
                self.renderer.update_texture(&gpu.device, &gpu.queue, id, &change);
            }
            let mut encoder = gpu.encoder();
            let prepared = self.renderer.update_buffers(&gpu.device, &gpu.queue, &mut encoder, primitives, &screen);
            let target = frame.texture.create_view(&Default::default());
            self.renderer.render(
                &mut begin_drawing(&mut encoder, &target, wgpu::Color::BLACK).forget_lifetime(),
                primitives,
                &screen,
            );
            gpu.queue.submit(prepared.into_iter().chain([encoder.finish()]));
            drop(turn);
            gpu.queue.present(frame);
            images.freed.drain(..).for_each(|id| self.renderer.free_texture(&id));
            Ok(true)
        })?
    }

    fn next_frame(&mut self, [width, height]: [u32; 2]) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        if !self.is_configured || [self.config.width, self.config.height] != [width, height] {
            (self.config.width, self.config.height, self.is_configured) = (width, height, true);
            let _turn = self.gpu.take_turn();
            self.surface.configure(&self.gpu.device, &self.config);
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => return Ok(Some(frame)),
            CurrentSurfaceTexture::Lost => return Err(self.gpu.give_up("the window's surface was lost")),
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            _ => {}
        }
        Ok(None)
    }
}
