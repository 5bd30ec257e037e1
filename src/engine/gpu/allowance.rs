//! How much work fits in one submission. A long one would stall frames, and Windows resets a GPU
//! that is busy for two seconds.

use std::time::Duration;

/// How much one submission may do, in the units of `work_per_tile`.
#[derive(Clone, Copy)]
pub struct Allowance {
    work: u64,
    /// How long a submission should take. With none, the work stays as it is.
    target: Option<Duration>,
}

impl Allowance {
    /// The least work that a submission is allowed. A few milliseconds even in software. Without a floor, time spent
    /// queueing behind frames would pass for slowness and shrink the submissions without end.
    const LEAST: u64 = 100_000_000;

    pub const ALONE: Self = Self {
        work: Self::LEAST,
        target: Some(Duration::from_millis(100)),
    };
    pub const BETWEEN_FRAMES: Self = Self {
        work: Self::LEAST,
        target: Some(Duration::from_millis(15)),
    };

    #[cfg(test)]
    pub fn fixed(work: u64) -> Self {
        Self { work, target: None }
    }

    pub fn work(self) -> u64 {
        self.work
    }

    pub fn learn(&mut self, work: u64, elapsed: Duration) {
        let Some(target) = self.target else { return };
        let fits = (work as f64 * target.as_secs_f64() / elapsed.as_secs_f64().max(1e-6)) as u64;
        // A small submission is mostly overhead: it can show that more fits, but not that less does.
        if fits > self.work || elapsed > target {
            self.work = fits.clamp(Self::LEAST.max(self.work / 8), self.work * 4);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_allowance_follows_the_speed_of_the_device() {
        let mut allowance = Allowance::BETWEEN_FRAMES;
        for work_per_second in [5e12, 2e10] {
            for _ in 0..10 {
                allowance.learn(
                    allowance.work(),
                    Duration::from_secs_f64(allowance.work() as f64 / work_per_second),
                );
            }
            let seconds = allowance.work() as f64 / work_per_second;
            assert!((seconds - 0.015).abs() < 0.001, "{seconds}");
        }
    }
}
