//! The clock of a match: how many generations are due, whatever the frame rate.

use std::time::{Duration, Instant};

use crate::game::Speed;
use crate::life::Generation;

/// Faster speeds take several generations at a time rather than waking more often.
const SHORTEST_WAIT: Duration = Duration::from_millis(8);
/// A device that falls further behind than this slows the match instead of racing to catch up.
const LONGEST_DEBT: f64 = 0.25;
/// A press waits for the batch that is running, so batches are kept about this short.
const LONGEST_BATCH_SECONDS: f64 = 0.1;

pub struct Pacer {
    speed: Speed,
    paused: bool,
    owed: f64,
    counted_to: Instant,
    /// Generations since `measuring_since`.
    measured: Generation,
    measuring_since: Instant,
    real_rate: Option<f64>,
}

impl Pacer {
    pub fn new(speed: Speed, now: Instant) -> Self {
        Self { speed, paused: false, owed: 0.0, counted_to: now, measured: 0, measuring_since: now, real_rate: None }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_speed(&mut self, speed: Speed, now: Instant) {
        *self = Self { paused: self.paused, ..Self::new(speed, now) };
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        *self = Self { paused, ..Self::new(self.speed, now) };
    }

    /// Generations a second, where that is not the chosen speed.
    pub fn real_rate(&self) -> Option<f64> {
        self.real_rate.filter(|&real| match self.speed {
            Speed::PerSecond(chosen) => real < 0.85 * f64::from(chosen),
            Speed::Unlimited => true,
        })
    }

    /// How many generations to take now.
    pub fn due(&mut self, now: Instant) -> Generation {
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.counted_to, now)).as_secs_f64();
        let owed = match self.speed {
            _ if self.paused => return 0,
            Speed::PerSecond(rate) => {
                self.owed = (self.owed + elapsed * f64::from(rate)).min(1.5 + LONGEST_DEBT * f64::from(rate));
                self.owed as Generation
            }
            Speed::Unlimited => Generation::MAX,
        };
        // Twice the measured rate leaves room for the rate to rise.
        owed.min(self.real_rate.map_or(7, |rate| 1 + (2.0 * rate * LONGEST_BATCH_SECONDS) as Generation))
    }

    pub fn note_done(&mut self, generations: Generation, now: Instant) {
        self.owed = (self.owed - generations as f64).max(0.0);
        self.measured += generations;
        let seconds = now.duration_since(self.measuring_since).as_secs_f64();
        if seconds >= 0.5 {
            self.real_rate = Some(std::mem::take(&mut self.measured) as f64 / seconds);
            self.measuring_since = now;
        }
    }

    /// How long until a generation is due. `None` while paused.
    pub fn wait(&self, now: Instant) -> Option<Duration> {
        match self.speed {
            _ if self.paused => None,
            Speed::PerSecond(rate) if self.owed < 1.0 => {
                let from_count = Duration::from_secs_f64((1.0 - self.owed) / f64::from(rate)).max(SHORTEST_WAIT);
                Some((self.counted_to + from_count).saturating_duration_since(now))
            }
            _ => Some(Duration::ZERO),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generations of ten seconds, on a device that takes `cost` for each.
    fn ten_seconds(tick: Duration, cost: Duration) -> (Generation, Option<f64>) {
        let start = Instant::now();
        let (mut pacer, mut now, mut total) = (Pacer::new(Speed::PerSecond(30), start), start, 0);
        while now < start + Duration::from_secs(10) {
            let due = pacer.due(now);
            now += tick + cost * due as u32;
            pacer.note_done(due, now);
            total += due;
        }
        (total, pacer.real_rate())
    }

    #[test]
    fn the_speed_does_not_depend_on_how_often_the_clock_is_read() {
        for milliseconds in [1, 7, 16, 100] {
            let (total, shortfall) = ten_seconds(Duration::from_millis(milliseconds), Duration::ZERO);
            assert!((296..=300).contains(&total) && shortfall.is_none(), "{milliseconds} ms: {total} {shortfall:?}");
        }
    }

    #[test]
    fn a_slow_device_slows_the_match_and_says_so() {
        let (_, real_rate) = ten_seconds(Duration::from_millis(1), Duration::from_millis(100));
        assert_eq!(real_rate.map(f64::round), Some(10.0));
    }
}
