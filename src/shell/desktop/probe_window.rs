//! The hidden window on which a probe tries a back end.

use std::sync::Arc;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

use super::graphics::WindowClient;
use super::is_wayland;
use crate::engine::device::Backend;
use crate::shell::drivers::Drivers;
use crate::ui::render::{Frame, Images};

struct ProbeWindow(Backend);

/// Does with a back end what a start does, up to its first frame. Only a crash or a hang is of interest.
pub fn probe_with_window(backend: Backend) {
    let mut builder = EventLoop::builder();
    // This keeps a second icon out of the Dock.
    #[cfg(target_os = "macos")]
    {
        use winit::platform::macos::{ActivationPolicy, EventLoopBuilderExtMacOS};
        builder.with_activation_policy(ActivationPolicy::Prohibited);
    }
    builder
        .build()
        .and_then(|event_loop| event_loop.run_app(&mut ProbeWindow(backend)))
        .ok();
}

impl ProbeWindow {
    fn draw_a_frame(&self, event_loop: &ActiveEventLoop) -> anyhow::Result<()> {
        let window = Arc::new(event_loop.create_window(Window::default_attributes().with_visible(false))?);
        let client = WindowClient {
            display: event_loop.owned_display_handle(),
            window: &window,
            accepts: &|_| true,
        };
        let (mut screen, pipelines) = Drivers::new(None).open(&[self.0], &client, &drop)?.product;
        // Wayland has no hidden windows: one appears with its first frame.
        if !is_wayland(&window) {
            let pixels = <[u32; 2]>::from(window.inner_size()).map(|side| side.max(1));
            let frame = Frame {
                pixels,
                pixels_per_point: 1.0,
                primitives: Vec::new(),
            };
            screen.paint(&frame, &mut Images::default(), || ());
        }
        // The process is about to end, and a frame on a hidden window may never finish.
        std::mem::forget((screen, pipelines));
        Ok(())
    }
}

impl ApplicationHandler for ProbeWindow {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.draw_a_frame(event_loop).ok();
        event_loop.exit();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
