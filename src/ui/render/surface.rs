//! Putting frames on a window or a canvas.

use anyhow::Context;
use wgpu::CurrentSurfaceTexture;

use super::painter::{Frame, Images, Painter};
use super::pipelines::Pipelines;
use crate::engine::device::{Gpu, GpuError};

pub struct Surface {
    pub gpu: Gpu,
    pub has_presented: bool,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
    was_suboptimal: bool,
    painter: Painter,
}

impl Surface {
    /// On a laptop with two adapters, one may claim to support the surface and then fail to configure it.
    pub fn open(gpu: &Gpu, surface: wgpu::Surface<'static>, pixels: [u32; 2]) -> anyhow::Result<(Self, Pipelines)> {
        let longest_side = gpu.device.limits().max_texture_dimension_2d;
        let [width, height] = pixels.map(|side| side.clamp(1, longest_side));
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
        let opened = Self {
            gpu: gpu.clone(),
            has_presented: false,
            surface,
            config,
            is_configured: true,
            was_suboptimal: false,
            painter,
        };
        Ok((opened, pipelines))
    }

    /// Gives the most pixels that a side of a frame can have.
    pub fn longest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    /// Paints a frame, and says whether it was shown. A failure of the device is left for [`Gpu::check`] to find.
    pub fn paint(&mut self, frame: &Frame, images: &mut Images, before_presenting: impl FnOnce()) -> bool {
        let gpu = self.gpu.clone();
        let painted = gpu.guarded(|| -> Result<bool, GpuError> {
            let Some(image) = self.next_frame(frame.pixels)? else {
                return Ok(false);
            };
            self.painter
                .paint(&image.texture.create_view(&Default::default()), frame, images);
            before_presenting();
            gpu.queue.present(image);
            self.has_presented = true;
            Ok(true)
        });
        matches!(painted, Ok(Ok(true)))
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
            // A device that is gone may tell of it only when it is polled.
            _ => drop(self.gpu.device.poll(wgpu::PollType::Poll)),
        }
        Ok(None)
    }
}
