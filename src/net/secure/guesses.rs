//! Slowing whoever guesses at the code.
//!
//! A wrong code delays the next try, right or wrong. Delaying only the refusal would not do: a guesser would not wait for it.

use std::collections::HashMap;
use std::time::Duration;

use crate::net::Origin;
use crate::platform::Moment;

const FIRST_PENALTY: Duration = Duration::from_millis(250);
const LONGEST_PENALTY: Duration = Duration::from_secs(2);
/// The wait that a wrong code costs every address, so that having many is little help.
const PENALTY_FOR_ALL: Duration = Duration::from_millis(50);
const MEMORY: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
struct Penalty {
    since: Moment,
    length: Duration,
}

/// The wrong codes of the last minute, and the waits that they have earned.
#[derive(Default)]
pub struct Guesses {
    penalties: HashMap<Origin, Penalty>,
    last_wrong: Option<Moment>,
}

impl Guesses {
    /// How long this address has to wait before its next code is looked at.
    pub fn wait(&self, from: Origin, now: Moment) -> Duration {
        let own = self.penalties.get(&from).map(|penalty| penalty.since + penalty.length);
        let shared = self.last_wrong.map(|time| time + PENALTY_FOR_ALL);
        own.max(shared).map_or(Duration::ZERO, |until| until.since(now))
    }

    pub fn note_wrong(&mut self, from: Origin, now: Moment) {
        self.penalties.retain(|_, penalty| now < penalty.since + MEMORY);
        let length = self
            .penalties
            .get(&from)
            .map_or(FIRST_PENALTY, |last| LONGEST_PENALTY.min(2 * last.length));
        self.penalties.insert(from, Penalty { since: now, length });
        self.last_wrong = Some(now);
    }
}

#[test]
fn each_wrong_guess_doubles_the_wait_of_its_address_and_hardly_touches_the_others() {
    let [guesser, guest] = [[10, 0, 0, 1], [10, 0, 0, 2]].map(|ip| Origin::Address(ip.into()));
    let mut guesses = Guesses::default();
    let mut now = Moment::START;
    for milliseconds in [250, 500, 1000, 2000, 2000] {
        guesses.note_wrong(guesser, now);
        assert_eq!(guesses.wait(guesser, now), Duration::from_millis(milliseconds));
        assert_eq!(guesses.wait(guest, now), PENALTY_FOR_ALL);
        now = now + guesses.wait(guesser, now);
    }
    guesses.note_wrong(guesser, now + MEMORY);
    assert_eq!(guesses.wait(guesser, now + MEMORY), FIRST_PENALTY);
}
