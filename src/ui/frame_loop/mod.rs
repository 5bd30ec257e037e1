//! The frame loop, which every shell runs: it paces the frames, lays each out, paints those that differ from the
//! last, saves the preferences, and replaces a lost device.
//!
//! A shell lends it a [`Pane`], calls [`FrameLoop::wake`] whenever a frame has been asked for, and calls
//! [`FrameLoop::draw`] when that says so.

mod losses;
mod pane;

use std::time::Duration;

use egui::ViewportId;

use crate::engine::device::catch_quietly;
use crate::platform::Moment;
use crate::ui::gui::Gui;
use crate::ui::options::PreferencesFile;
use crate::ui::render::{Frame, Images, frame_beat, frame_interval};

pub use losses::RecentLosses;
pub use pane::{NewDevice, Pane};

/// The wait after a frame that could not be shown.
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

/// The screens, and what has been drawn of them so far.
pub struct FrameLoop {
    pub gui: Gui,
    pub preferences_file: PreferencesFile,
    images: Images,
    /// The latest frame that was laid out.
    frame: Option<Frame>,
    /// Whether that frame differs from what the pane shows.
    is_frame_unshown: bool,
    /// Whether another frame was asked for while that one was waiting to be shown.
    is_wake_owed: bool,
    last_frame: Moment,
}

impl FrameLoop {
    pub fn new(gui: Gui, preferences_file: PreferencesFile) -> Self {
        Self {
            gui,
            preferences_file,
            images: Images::default(),
            frame: None,
            is_frame_unshown: false,
            is_wake_owed: false,
            last_frame: Moment::START,
        }
    }

    /// Asks for a frame as soon as one may follow the last.
    pub fn request_frame(&self, pane: &impl Pane) {
        pane.wake_in((self.last_frame + self.interval(pane)).since(self.now()));
    }

    /// Lays out a frame if one is due, and says whether there is anything new to draw.
    ///
    /// It fails if the device is lost and there will be no other.
    pub fn wake<P: Pane>(&mut self, pane: &mut P) -> Result<bool, P::NoDevice> {
        if self.now() < self.last_frame + self.interval(pane) {
            self.request_frame(pane);
            return Ok(false);
        }
        // The system may keep a hidden window from drawing for a long time. A guest's arrival must still be heard.
        if self.is_frame_unshown {
            self.is_wake_owed = true;
            self.gui.update();
        } else {
            self.lay_out(pane)?;
        }
        Ok(self.is_frame_unshown)
    }

    /// Paints the pane, changed or not. A system asks for that too, when it has lost what a window showed.
    pub fn draw<P: Pane>(&mut self, pane: &mut P) -> Result<(), P::NoDevice> {
        if !self.is_frame_unshown || self.frame.as_ref().map(|frame| frame.pixels) != pane.pixels() {
            self.lay_out(pane)?;
        }
        self.is_frame_unshown = false;
        if std::mem::take(&mut self.is_wake_owed) {
            self.request_frame(pane);
        }
        let Some(frame) = &self.frame else { return Ok(()) };
        if pane.paint(frame, &mut self.images) {
            // The window tests count these.
            log::debug!("presented a frame");
        } else {
            self.frame = None;
            pane.wake_in(RETRY_INTERVAL);
        }
        Ok(())
    }

    /// Saves any change of the preferences at once, because there may be no later chance. Gives a notice if anything
    /// is amiss.
    pub fn save_preferences_now(&mut self) -> Option<String> {
        self.preferences_file.save_if_changed(&self.gui.preferences)
    }

    /// Drops every handle to the device that the screens hold. Their tasks follow as soon as they can.
    pub fn release_device(&mut self) {
        // Letting go of a lost device can panic.
        catch_quietly(|| self.gui.release_device()).ok();
        catch_quietly(|| self.frame = None).ok();
    }

    fn now(&self) -> Moment {
        self.gui.services.platform.now()
    }

    /// Gives the least time from one frame to the next.
    fn interval(&self, pane: &impl Pane) -> Duration {
        let refresh = pane.refresh().unwrap_or_default();
        // Somebody who is steering the camera wants frames more than generations.
        let load = if pane.is_steered() { 0.0 } else { self.gui.screen.load() };
        pane.gpu()
            .map_or(refresh, |gpu| frame_interval(gpu.kind(), refresh, load))
    }

    fn lay_out<P: Pane>(&mut self, pane: &mut P) -> Result<(), P::NoDevice> {
        let interval = self.interval(pane);
        self.last_frame = match pane.refresh() {
            Some(_) => frame_beat(self.last_frame + interval, interval, self.now()),
            None => self.now(),
        };
        self.tend_device(pane)?;
        self.gui.update();
        let before = self.frame.take();
        let Some(pixels) = pane.pixels() else { return Ok(()) };

        let ctx = self.gui.services.ctx.clone();
        let mut output = ctx.run_ui(pane.take_input(), |ui| self.gui.show(ui));
        let screen = self.gui.status().screen;
        let has_field_changed = self.gui.after_frame();
        let root = output.viewport_output.remove(&ViewportId::ROOT);
        if root.as_ref().is_some_and(|root| !root.repaint_delay.is_zero()) {
            // The window tests wait for this.
            log::debug!("at rest in {pixels:?}: {screen}");
        }
        let commands = root.map(|root| root.commands).unwrap_or_default();
        pane.carry_out(output.platform_output, commands, self.gui.status());

        self.frame = Some(Frame {
            pixels,
            pixels_per_point: output.pixels_per_point,
            primitives: ctx.tessellate(output.shapes, output.pixels_per_point),
        });
        self.images.take_in(output.textures_delta);
        self.is_frame_unshown |= has_field_changed || self.images.has_news() || self.frame != before;
        // A drag changes a value in every frame, and only its last one matters.
        if !ctx.input(|input| input.pointer.any_down()) {
            self.save_preferences_if_due(pane);
        }
        Ok(())
    }

    fn save_preferences_if_due(&mut self, pane: &impl Pane) {
        let now = self.now();
        if let Some(notice) = self.preferences_file.save_if_due(&self.gui.preferences, now) {
            self.gui.notice(&notice);
        }
        if let Some(next_try) = self.preferences_file.next_try(&self.gui.preferences) {
            pane.wake_in(next_try.since(now));
        }
    }

    /// Replaces a device that is lost, or one that the player has asked to leave for a better one.
    fn tend_device<P: Pane>(&mut self, pane: &mut P) -> Result<(), P::NoDevice> {
        if pane
            .gpu()
            .is_some_and(|gpu| gpu.check().is_err() || self.gui.take_device_request())
        {
            // DirectX 12 gives no new device while there is a handle to the old one.
            self.release_device();
            pane.give_up_device();
        }
        if let Some(NewDevice { pipelines, notices }) = pane.seek_device()? {
            self.images.send_all_again();
            self.gui.attach_device(pipelines);
            notices.iter().for_each(|text| self.gui.notice(text));
        }
        Ok(())
    }
}
