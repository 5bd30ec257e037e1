//! How often pictures are drawn.

use std::time::Duration;

use crate::gpu::AdapterKind;

/// The size of a new window, in points.
pub const USUAL_WINDOW: [u32; 2] = [1120, 780];
pub const USUAL_REFRESH: Duration = Duration::from_micros(16_667);

/// The least time from one frame to the next. `load` is the share of the time that goes into stepping.
///
/// Frames that come no faster than the monitor's refresh are presented without waiting, and so never
/// hold up a step. A software adapter draws with the cores that also step, so it gives way as they fill.
pub fn frame_interval(adapter: AdapterKind, refresh: Duration, load: f32) -> Duration {
    const IDLE: Duration = Duration::from_millis(25);
    const FULL: Duration = Duration::from_millis(170);
    match adapter {
        AdapterKind::Hardware => refresh,
        AdapterKind::Software => IDLE + (FULL - IDLE).mul_f32((2.0 * load - 1.0).clamp(0.0, 1.0)),
    }
}
