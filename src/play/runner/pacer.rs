//! The pace of a match: how many generations are due, whatever the frame rate.

use std::time::Duration;

use crate::game::Speed;
use crate::life::Generation;
use crate::platform::{Moment, Wake};

/// The shortest wait between two batches. Faster speeds take several generations at a time.
const SHORTEST_WAIT: Duration = Duration::from_millis(8);
/// The most seconds that are caught up. A device that falls further behind slows the match instead.
const LONGEST_DEBT: f64 = 0.25;
/// The time that a batch should take at most, since a press waits for it, and on a page the frames do too. Shorter
/// batches would lose much of what fusion gains.
const LONGEST_BATCH_SECONDS: f64 = if cfg!(target_family = "wasm") { 0.04 } else { 0.15 };
/// The longest that a press may have to wait. No batch is tried that could take longer.
const LONGEST_WAIT_SECONDS: f64 = if cfg!(target_family = "wasm") { 0.06 } else { 0.23 };
/// The lowest limit on a batch. A slow device spends most of a pass on memory, so it takes this many generations in
/// little more time than one.
const SHORTEST_LIMIT: Generation = 3;
const MEASURING_SECONDS: f64 = 1.0;

/// Turns the passing time into batches of generations that the device can keep up with.
pub struct Pacer {
    speed: Speed,
    paused: bool,
    owed: f64,
    /// The moment up to which generations are owed. It is `None` while time does not count.
    counted_to: Option<Moment>,
    /// The generations and the start of a batch whose length in time is not known yet.
    last_batch: Option<(Generation, Moment)>,
    /// The most generations that are likely to fit one batch.
    longest_batch: Generation,
    /// Generations since `measuring_since`.
    measured: Generation,
    measuring_since: Moment,
    real_rate: Option<f64>,
    /// Seconds of stepping since `measuring_since`.
    busy_seconds: f64,
    load: f32,
}

impl Pacer {
    pub fn new(speed: Speed) -> Self {
        Self {
            speed,
            paused: false,
            owed: 0.0,
            counted_to: None,
            last_batch: None,
            longest_batch: SHORTEST_LIMIT,
            measured: 0,
            measuring_since: Moment::START,
            real_rate: None,
            busy_seconds: 0.0,
            load: 0.0,
        }
    }

    pub fn speed(&self) -> Speed {
        self.speed
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn set_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.interrupt();
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.interrupt();
    }

    /// Stops the time from counting until generations are next asked for.
    pub fn interrupt(&mut self) {
        *self = Self {
            paused: self.paused,
            longest_batch: self.longest_batch,
            ..Self::new(self.speed)
        };
    }

    /// Gives the generations a second, where that is not the chosen speed.
    pub fn real_rate(&self) -> Option<f64> {
        self.real_rate.filter(|&real| match self.speed {
            Speed::PerSecond(chosen) => real < 0.85 * f64::from(chosen),
            Speed::Unlimited => true,
        })
    }

    /// Gives the share of the time that goes into stepping.
    pub fn load(&self) -> f32 {
        self.load
    }

    /// Gives the number of generations to take now. Ask again as soon as they are taken, which times them.
    pub fn due(&mut self, now: Moment) -> Generation {
        if self.paused {
            return 0;
        }
        if let Some((generations, started)) = self.last_batch.take() {
            self.learn(generations, started, now);
        }
        let counted_to = self.counted_to.replace(now).unwrap_or_else(|| {
            self.measuring_since = now;
            now
        });
        let Speed::PerSecond(rate) = self.speed else {
            return self.longest_batch;
        };
        let most_owed = 1.5 + LONGEST_DEBT * f64::from(rate);
        self.owed = (self.owed + now.since(counted_to).as_secs_f64() * f64::from(rate)).min(most_owed);
        self.longest_batch.min(self.owed as Generation)
    }

    /// Forgets what is owed, in a match that is kept waiting. It falls in behind its rival, rather than pressing on for
    /// ever.
    pub fn forgive(&mut self) {
        self.owed = self.owed.min(1.0);
    }

    pub fn note_taken(&mut self, generations: Generation, started: Moment) {
        self.owed = (self.owed - generations as f64).max(0.0);
        self.last_batch = Some((generations, started));
    }

    fn learn(&mut self, generations: Generation, started: Moment, now: Moment) {
        let seconds = now.since(started).as_secs_f64();
        let fitting = |limit: f64| (generations as f64 * limit / seconds) as Generation;
        let mut fits = fitting(LONGEST_BATCH_SECONDS);
        if seconds < LONGEST_BATCH_SECONDS {
            // With fusion, one generation more may cost next to nothing.
            fits = fits.max(fitting(LONGEST_WAIT_SECONDS).min(generations + 1));
        }
        // A short batch is mostly overhead: it can show that more fits, but not that less does.
        if fits > self.longest_batch || seconds > LONGEST_BATCH_SECONDS {
            self.longest_batch = fits.clamp(SHORTEST_LIMIT, self.longest_batch.saturating_mul(4));
        }

        self.measured += generations;
        self.busy_seconds += seconds;
        let seconds = now.since(self.measuring_since).as_secs_f64();
        if seconds >= MEASURING_SECONDS {
            self.real_rate = Some(std::mem::take(&mut self.measured) as f64 / seconds);
            self.load = (std::mem::take(&mut self.busy_seconds) / seconds) as f32;
            self.measuring_since = now;
        }
    }

    /// Says when a generation is due.
    pub fn wake(&self) -> Wake {
        match (self.speed, self.counted_to) {
            _ if self.paused => Wake::OnRequest,
            (Speed::PerSecond(rate), Some(counted_to)) if self.owed < 1.0 && self.last_batch.is_none() => {
                let wait = Duration::from_secs_f64((1.0 - self.owed) / f64::from(rate));
                Wake::At(counted_to + wait.max(SHORTEST_WAIT) + Duration::from_nanos(1))
            }
            _ => Wake::Now,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Run {
        generations: Generation,
        real_rate: Option<f64>,
        longest_batch: Duration,
    }

    /// Runs for ten seconds at 30 a second, on a device that takes this many milliseconds for a batch.
    fn ten_seconds(lateness: u64, cost: impl Fn(Generation) -> u64) -> Run {
        let mut pacer = Pacer::new(Speed::PerSecond(30));
        let mut run = Run::default();
        let mut now = Moment::START;
        while now < Moment::START + Duration::from_secs(10) {
            let due = pacer.due(now);
            if due > 0 {
                let time = Duration::from_millis(cost(due));
                pacer.note_taken(due, now);
                now = now + time;
                run.generations += due;
                run.longest_batch = run.longest_batch.max(time);
            } else if let Wake::At(next) = pacer.wake() {
                now = next + Duration::from_millis(lateness);
            }
        }
        run.real_rate = pacer.real_rate();
        run
    }

    #[test]
    fn the_speed_does_not_depend_on_how_late_the_clock_is_read() {
        for lateness in [0, 7, 16, 100] {
            let run = ten_seconds(lateness, |_| 0);
            assert!(
                (295..=300).contains(&run.generations),
                "{lateness} ms: {}",
                run.generations
            );
            assert_eq!(run.real_rate, None);
        }
    }

    #[test]
    fn a_slow_device_slows_the_match_and_says_so() {
        assert_eq!(
            ten_seconds(0, |generations| 100 * generations)
                .real_rate
                .map(f64::round),
            Some(10.0)
        );
    }

    #[test]
    fn a_device_that_is_slow_even_for_one_generation_still_fuses() {
        let run = ten_seconds(0, |generations| 170 + 20 * generations);
        assert!(
            run.generations > 120 && run.longest_batch < Duration::from_millis(250),
            "{}",
            run.generations
        );
    }

    #[test]
    fn a_device_that_keeps_up_only_by_fusing_gets_batches_that_still_leave_presses_prompt() {
        let run = ten_seconds(0, |generations| 90 + 10 * generations);
        assert!(run.generations > 280, "{}", run.generations);
        assert!(run.longest_batch < Duration::from_millis(250));
    }
}
