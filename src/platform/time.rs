//! Points in time, on a clock that the platform keeps.

use std::ops::Add;
use std::time::Duration;

/// A point in time. It means something only beside another from the same clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(Duration);

impl Moment {
    pub const START: Self = Self(Duration::ZERO);

    /// Gives the time from `earlier` until this moment, which is zero if `earlier` is in fact later.
    pub fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, time: Duration) -> Self {
        Self(self.0 + time)
    }
}

/// When something has more work to do. Of two, the sooner one compares as less.
#[cfg(program)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wake {
    Now,
    At(Moment),
    OnRequest,
}
