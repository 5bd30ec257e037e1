//! The desktop's window, as the frame loop uses it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{OutputCommand, PlatformOutput, RawInput, ViewportCommand, ViewportId, ViewportInfo};
use winit::window::Window;

use super::alarm::FrameAlarm;
use super::geometry::GeometryFile;
use super::graphics::Graphics;
use super::layout_log;
use crate::engine::device::Gpu;
use crate::ui::render::{Frame, Images};
use crate::ui::{NewDevice, Pane, Status};

pub const TITLE: &str = "Life for Two";
/// The title while there is no device. Nothing can be drawn meanwhile, so the title has to say it.
const TITLE_IN_OUTAGE: &str = "Life for Two (waiting for the graphics device)";
/// The camera counts as steered for this long after a drag or a turn of the wheel.
const STEERING_TIME: Duration = Duration::from_millis(300);

/// A window with its device, its input and its clipboard.
pub struct WindowPane {
    pub graphics: Graphics,
    pub input: egui_winit::State,
    /// The desktop's clipboard, if the game has to serve it and can. egui-winit serves Wayland itself. Elsewhere it
    /// keeps only a private text, which is kept in step with this.
    pub clipboard: Option<arboard::Clipboard>,
    pub window: Arc<Window>,
    pub viewport: ViewportInfo,
    pub geometry: GeometryFile,
    pub last_steering: Instant,
    /// The time between two refreshes of the monitor that the window is on.
    pub refresh: Duration,
    pub alarm: FrameAlarm,
}

impl Pane for WindowPane {
    type NoDevice = anyhow::Error;

    fn wake_in(&self, delay: Duration) {
        self.alarm.ring_in(delay);
    }

    fn refresh(&self) -> Option<Duration> {
        Some(self.refresh)
    }

    fn is_steered(&self) -> bool {
        self.last_steering.elapsed() < STEERING_TIME
    }

    fn pixels(&self) -> Option<[u32; 2]> {
        let longest_side = self.graphics.screen.as_ref()?.longest_side();
        let pixels = <[u32; 2]>::from(self.window.inner_size()).map(|side| side.min(longest_side));
        (!pixels.contains(&0) && self.window.is_minimized() != Some(true)).then_some(pixels)
    }

    fn take_input(&mut self) -> RawInput {
        // egui-winit's `update_viewport_info` would also ask for the monitor's size, and panic if that has just gone.
        self.viewport.native_pixels_per_point = Some(self.window.scale_factor() as f32);
        self.viewport.fullscreen = Some(self.window.fullscreen().is_some());
        self.viewport.focused = Some(self.window.has_focus());
        let mut input = self.input.take_egui_input(&self.window);
        input.viewports.insert(ViewportId::ROOT, self.viewport.clone());
        input
    }

    fn carry_out(&mut self, mut output: PlatformOutput, commands: Vec<ViewportCommand>, _: Status) {
        let ctx = self.input.egui_ctx().clone();
        layout_log::write(&output, ctx.pixels_per_point());
        if let Some(clipboard) = &mut self.clipboard {
            output.commands.retain(|command| {
                let OutputCommand::CopyText(text) = command else {
                    return true;
                };
                clipboard
                    .set_text(text)
                    .unwrap_or_else(|error| log::info!("cannot copy: {error}"));
                false
            });
        }
        self.input.handle_platform_output(&self.window, output);
        egui_winit::process_viewport_commands(&ctx, &mut self.viewport, commands, &self.window, &mut Vec::new());
        if let Some(time) = self.geometry.save_if_due(&self.window) {
            self.alarm.ring_at(time);
        }
    }

    fn paint(&mut self, frame: &Frame, images: &mut Images) -> bool {
        let Some(screen) = &mut self.graphics.screen else {
            return false;
        };
        // On Wayland, no redraw comes after this notice unless a frame is presented.
        let is_shown = screen.paint(frame, images, || self.window.pre_present_notify());
        if is_shown {
            self.graphics.start_mark = None;
        }
        is_shown
    }

    fn gpu(&self) -> Option<&Gpu> {
        self.graphics.screen.as_ref().map(|screen| &screen.gpu)
    }

    fn give_up_device(&mut self) {
        self.graphics.begin_outage();
        self.window.set_title(TITLE_IN_OUTAGE);
    }

    fn seek_device(&mut self) -> anyhow::Result<Option<NewDevice>> {
        let device = self.graphics.recover()?;
        if let Some(time) = self.graphics.next_try() {
            self.alarm.ring_at(time);
        }
        Ok(device.inspect(|_| self.window.set_title(TITLE)))
    }
}
