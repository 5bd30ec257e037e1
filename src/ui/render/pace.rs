//! How often pictures are drawn.

use std::time::Duration;

use crate::engine::device::AdapterKind;
use crate::platform::Moment;

/// The size of a new window, in points.
#[cfg(feature = "desktop")]
pub const USUAL_WINDOW: [u32; 2] = [1120, 780];
#[cfg(feature = "desktop")]
pub const USUAL_REFRESH: Duration = Duration::from_micros(16_667);

/// The least time from one frame to the next. `load` is the share of the time that goes into stepping.
///
/// Frames that come no faster than the monitor's refresh are presented without waiting, and so never
/// hold up a step. A software adapter draws with the cores that also step, so it gives way as they fill.
pub fn frame_interval(adapter: AdapterKind, refresh: Duration, load: f32) -> Duration {
    const IDLE: Duration = Duration::from_millis(20);
    const FULL: Duration = Duration::from_millis(55);
    match adapter {
        AdapterKind::Hardware | AdapterKind::Unknown => refresh,
        AdapterKind::Software => IDLE + (FULL - IDLE).mul_f32((2.0 * load - 1.0).clamp(0.0, 1.0)),
    }
}

/// The time that a frame counts as drawn at, if it was due at `due` and is begun at `now`.
///
/// Waking up takes a moment. If each frame were timed from the one before, those moments would add up, and the
/// rate would fall below the refresh. A frame that is a whole interval late starts a new beat.
pub fn frame_beat(due: Moment, interval: Duration, now: Moment) -> Moment {
    if (due..due + interval).contains(&now) { due } else { now }
}

#[test]
fn frames_that_each_wake_late_still_keep_the_refresh_rate() {
    let start = Moment::START;
    let mut beat = start;
    for _ in 0..60 {
        let due = beat + USUAL_REFRESH;
        beat = frame_beat(due, USUAL_REFRESH, due + Duration::from_millis(2));
    }
    assert_eq!(beat.since(start), 60 * USUAL_REFRESH);
    let after_a_rest = beat + Duration::from_secs(5);
    assert_eq!(
        frame_beat(beat + USUAL_REFRESH, USUAL_REFRESH, after_a_rest),
        after_a_rest
    );
}
