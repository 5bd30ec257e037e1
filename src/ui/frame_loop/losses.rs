//! Telling a device that was lost once from a driver that will not get better.

use std::time::Duration;

use crate::platform::Moment;

/// A driver that fails more often than this within [`MEMORY`] is not tried again.
const MOST_LOSSES: usize = 2;
const MEMORY: Duration = Duration::from_secs(60);

/// The moments at which the driver in use has lately lost its device.
#[derive(Clone, Default)]
pub struct RecentLosses(Vec<Moment>);

impl RecentLosses {
    /// Notes a loss, and says whether it is one too many. The count then starts afresh, for the next driver.
    pub fn is_one_too_many(&mut self, now: Moment) -> bool {
        self.0.retain(|&loss| now.since(loss) < MEMORY);
        self.0.push(now);
        let is_too_many = self.0.len() > MOST_LOSSES;
        if is_too_many {
            self.0.clear();
        }
        is_too_many
    }
}

#[test]
fn only_a_third_loss_within_a_minute_is_one_too_many() {
    let mut losses = RecentLosses::default();
    let verdicts =
        [0, 30, 70, 80, 81].map(|second| losses.is_one_too_many(Moment::START + Duration::from_secs(second)));
    assert_eq!(verdicts, [false, false, false, true, false]);
}
