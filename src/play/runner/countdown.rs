//! The count of three before generations start to pass.

use std::time::Duration;

use crate::platform::Moment;

/// The length of a countdown.
pub const COUNTDOWN: Duration = Duration::from_millis(2400);

/// How far a countdown has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Countdown {
    /// Waiting for the players to see the field.
    Pending,
    Until(Moment),
    Over,
}

impl Countdown {
    /// Starts or ends it if that is due. Gives the moment of its end while it lasts.
    pub fn tick(&mut self, now: Moment) -> Option<Moment> {
        let until = match *self {
            Self::Pending => Some(now + COUNTDOWN),
            Self::Until(until) => (now < until).then_some(until),
            Self::Over => None,
        };
        *self = until.map_or(Self::Over, Self::Until);
        until
    }
}
