//! Showing the last frame again. WebKit drops a worker's frames that come close together, even the last before a rest.

use std::time::Duration;

use super::host;
use crate::platform::Moment;

/// How long after a new frame it is shown again. The first time is soon, and the second is safe on a busy machine.
const DELAYS: [Duration; 2] = [Duration::from_millis(150), Duration::from_millis(900)];

/// The times at which the last frame is still to be shown again.
#[derive(Default)]
pub struct Repeats(Vec<Moment>);

impl Repeats {
    /// Says whether to draw now, and asks for a frame at the next time.
    pub fn is_drawing_due(&mut self, is_frame_new: bool, now: Moment) -> bool {
        let is_due = self.0.first().is_some_and(|&time| time <= now);
        self.0.retain(|&time| time > now);
        if is_frame_new {
            self.0 = DELAYS.map(|delay| now + delay).into();
        }
        if let Some(next) = self.0.first() {
            host::want_frame_in(next.since(now));
        }
        is_frame_new || is_due
    }
}
