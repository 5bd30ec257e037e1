//! What the frame loop needs of a shell: input, a surface, and a device that draws on it.

use std::time::Duration;

use egui::{PlatformOutput, RawInput, ViewportCommand};

use crate::engine::device::Gpu;
use crate::ui::gui::Status;
use crate::ui::render::{Frame, Images, Pipelines};

/// A device that has taken another's place.
pub struct NewDevice {
    pub pipelines: Pipelines,
    /// What the player is to be told of the change.
    pub notices: Vec<String>,
}

/// The window or the canvas in which frames are shown, and from which input comes.
pub trait Pane {
    /// Why no device can be had any more.
    type NoDevice;

    /// Has [`FrameLoop::wake`](super::FrameLoop::wake) called after this time, or sooner.
    fn wake_in(&self, delay: Duration);

    /// Gives the time between two refreshes of the monitor, or `None` if the system keeps frames to that by itself.
    fn refresh(&self) -> Option<Duration>;

    /// Whether the player has just been dragging or scrolling.
    fn is_steered(&self) -> bool {
        false
    }

    /// Gives the size of a frame, or `None` while nothing can be drawn, as in a minimised window or with no device.
    fn pixels(&self) -> Option<[u32; 2]>;

    /// Gives the input that has come since the last frame.
    fn take_input(&mut self) -> RawInput;

    /// Does what a frame asks of the system, such as setting the cursor, copying text or going to full screen.
    fn carry_out(&mut self, output: PlatformOutput, commands: Vec<ViewportCommand>, status: Status);

    /// Paints a frame, and says whether it was shown.
    fn paint(&mut self, frame: &Frame, images: &mut Images) -> bool;

    /// Gives the device that draws, or `None` between one device and the next.
    fn gpu(&self) -> Option<&Gpu>;

    /// Drops the device and its surface. The screens have let go of it by now.
    fn give_up_device(&mut self);

    /// Gives the successor of a device that was given up, once it is there. Until then the pane sees to it that the
    /// loop is woken to ask again.
    fn seek_device(&mut self) -> Result<Option<NewDevice>, Self::NoDevice>;
}
