//! The page's canvas, as the frame loop uses it.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use egui::{OutputCommand, PlatformOutput, RawInput, ViewportCommand, ViewportId};

use super::elements::Elements;
use super::graphics::{Backends, NoGraphics};
use super::input::{PageInput, name_in_css};
use super::message::{Appearance, CanvasState, ToPage};
use super::{host, scheduler};
use crate::engine::device::Gpu;
use crate::platform::{Moment, Platform};
use crate::ui::render::{Frame, Images, Pipelines, Surface};
use crate::ui::{NewDevice, Pane, Status};

/// While the field moves, the elements follow only so often. Nobody could listen to more.
const DESCRIPTION_INTERVAL: Duration = Duration::from_millis(250);

/// A device that has been asked for, or why there is none.
type DeviceAnswer = Result<(Surface, Pipelines), NoGraphics>;

/// A canvas with its device, and the input that the page has passed on.
pub struct PagePane {
    pub ctx: egui::Context,
    pub input: PageInput,
    pub canvas: CanvasState,
    /// The elements that the page was last given, and when a frame was last described.
    elements: Elements,
    described_at: Moment,
    is_moving: bool,
    platform: Platform,
    backends: Backends,
    /// The surface with its device, or `None` between one device and the next.
    surface: Option<Surface>,
    successor: Option<Receiver<DeviceAnswer>>,
    /// What the page was last told to look like.
    appearance: Appearance,
}

impl PagePane {
    pub fn new(ctx: egui::Context, canvas: CanvasState, surface: Surface) -> Self {
        Self {
            ctx,
            input: PageInput::default(),
            canvas,
            elements: Elements::default(),
            described_at: Moment::START,
            is_moving: false,
            platform: surface.gpu.platform.clone(),
            backends: Backends::all(),
            surface: Some(surface),
            successor: None,
            appearance: Appearance::default(),
        }
    }

    /// Has the next frame describe its widgets, if that is due.
    fn pace_descriptions(&mut self) {
        let wait = (self.described_at + DESCRIPTION_INTERVAL).since(self.platform.now());
        if self.is_moving && !wait.is_zero() {
            self.ctx.disable_accesskit();
            self.wake_in(wait);
        } else {
            self.ctx.enable_accesskit();
            self.described_at = self.platform.now();
        }
    }

    /// Gives the size of a frame, and its pixels for each of CSS. The page stretches a frame that is too small for it.
    fn size_and_scale(&self) -> Option<([u32; 2], f32)> {
        let longest_side = self.surface.as_ref()?.longest_side();
        let wanted = self.canvas.pixels.map(|side| side.max(1));
        let share = (longest_side as f32 / wanted[0].max(wanted[1]) as f32).min(1.0);
        let pixels = wanted.map(|side| ((share * side as f32) as u32).clamp(1, longest_side));
        Some((pixels, share * self.canvas.scale))
    }
}

impl Pane for PagePane {
    type NoDevice = NoGraphics;

    fn wake_in(&self, delay: Duration) {
        host::want_frame_in(delay);
    }

    fn refresh(&self) -> Option<Duration> {
        None
    }

    /// Gives the size of a frame. A hidden tab is laid out too, though seldom.
    fn pixels(&self) -> Option<[u32; 2]> {
        self.size_and_scale().map(|(pixels, _)| pixels)
    }

    fn take_input(&mut self) -> RawInput {
        self.pace_descriptions();
        let mut input = RawInput {
            max_texture_side: self.surface.as_ref().map(|surface| surface.longest_side() as usize),
            time: Some(self.platform.now().since(Moment::START).as_secs_f64()),
            events: std::mem::take(&mut self.input.events),
            focused: self.canvas.is_focused && self.canvas.is_visible,
            ..Default::default()
        };
        let info = input.viewports.entry(ViewportId::ROOT).or_default();
        info.fullscreen = Some(self.canvas.is_full_screen);
        if let Some((pixels, scale)) = self.size_and_scale() {
            let points = egui::Vec2::from(pixels.map(|side| side as f32)) / (scale * self.ctx.zoom_factor());
            info.native_pixels_per_point = Some(scale);
            input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, points));
        }
        input
    }

    fn carry_out(&mut self, output: PlatformOutput, commands: Vec<ViewportCommand>, status: Status) {
        for command in commands {
            if let ViewportCommand::Fullscreen(is_wanted) = command {
                host::tell(&ToPage::FullScreen { is_wanted });
            }
        }
        self.is_moving = status.is_moving;
        let elements = output.accesskit_update.map(|tree| Elements::of(&tree, &self.ctx));
        if let Some(elements) = elements.filter(|elements| *elements != self.elements) {
            self.elements = elements.clone();
            host::tell(&ToPage::Elements(elements));
        }
        let appearance = Appearance {
            cursor: name_in_css(output.cursor_icon),
            status: status.for_page,
        };
        if appearance != self.appearance {
            self.appearance = appearance.clone();
            host::tell(&ToPage::Appearance(appearance));
        }
        for command in output.commands {
            if let OutputCommand::CopyText(text) = command {
                host::tell(&ToPage::Copy { text });
            }
        }
    }

    fn paint(&mut self, frame: &Frame, images: &mut Images) -> bool {
        let Some(surface) = &mut self.surface else { return false };
        let had_presented = surface.has_presented;
        let is_shown = surface.paint(frame, images, || ());
        if is_shown && !had_presented {
            host::tell(&ToPage::Shown);
        }
        is_shown
    }

    fn gpu(&self) -> Option<&Gpu> {
        self.surface.as_ref().map(|surface| &surface.gpu)
    }

    fn give_up_device(&mut self) {
        let (sender, opened) = mpsc::channel();
        self.successor = Some(opened);
        if let Some(backend) = self.surface.take().map(|lost| lost.gpu.description.backend) {
            self.backends.note_loss(backend, self.platform.now());
        }
        let (backends, platform) = (self.backends.clone(), self.platform.clone());
        scheduler::spawn_here(async move {
            sender.send(backends.open(&platform).await).ok();
            platform.request_frame();
        });
    }

    fn seek_device(&mut self) -> Result<Option<NewDevice>, NoGraphics> {
        let opened = self.successor.as_ref().and_then(|opened| opened.try_recv().ok());
        let Some((surface, pipelines)) = opened.transpose()? else {
            return Ok(None);
        };
        self.surface = Some(surface);
        let notices = vec!["the graphics device was lost, and the game carries on with a new one".into()];
        Ok(Some(NewDevice { pipelines, notices }))
    }
}
