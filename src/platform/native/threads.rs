//! Running each task on a thread of its own, which sleeps while the task waits.

use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::task::Waker;
use std::time::Instant;

use super::wait::receive_by;
use crate::platform::{Moment, Scheduler, Task};

/// The real time of [`Moment::START`].
static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The way to the one thread that wakes sleeping tasks.
static ALARM_CLOCK: LazyLock<Sender<Alarm>> = LazyLock::new(|| {
    let (sender, requests) = mpsc::channel();
    std::thread::spawn(move || ring_alarms(&requests));
    sender
});

struct Alarm {
    at: Instant,
    task: Waker,
}

fn ring_alarms(requests: &Receiver<Alarm>) {
    let mut alarms: Vec<Alarm> = Vec::new();
    loop {
        if let Ok(new) = receive_by(requests, alarms.iter().map(|alarm| alarm.at).min()) {
            // A task asks for all its alarms again whenever it wakes, so its earliest is enough.
            match alarms.iter_mut().find(|alarm| alarm.task.will_wake(&new.task)) {
                Some(alarm) => alarm.at = alarm.at.min(new.at),
                None => alarms.push(new),
            }
        }
        let now = Instant::now();
        alarms
            .extract_if(.., |alarm| alarm.at <= now)
            .for_each(|alarm| alarm.task.wake());
    }
}

pub struct Threads;

impl Scheduler for Threads {
    fn now(&self) -> Moment {
        Moment::START + START.elapsed()
    }

    fn date_and_time(&self) -> jiff::Zoned {
        jiff::Zoned::now()
    }

    fn spawn(&self, task: Task) {
        std::thread::spawn(move || task().wait());
    }

    fn wake_at(&self, moment: Moment, task: &Waker) {
        let alarm = Alarm {
            at: *START + moment.since(Moment::START),
            task: task.clone(),
        };
        ALARM_CLOCK.send(alarm).expect("its thread never ends");
    }

    fn run_blocking(&self, call: &mut dyn FnMut()) {
        call();
    }
}

/// Lets code that may block use the result of `async` code.
pub trait Wait: Future + Sized {
    /// Blocks this thread until the work is done.
    fn wait(self) -> Self::Output {
        pollster::block_on(self)
    }
}

impl<F: Future> Wait for F {}

#[test]
fn a_short_sleep_ends_while_a_longer_one_of_the_same_task_is_pending() {
    use std::time::Duration;
    let platform = super::platform();
    let naps = async {
        let started = platform.now();
        for _ in 0..3 {
            platform.sleep(Duration::from_millis(2)).await;
        }
        platform.now().since(started)
    };
    let slept = platform.within(Duration::from_secs(600), naps).wait();
    assert!(slept >= Some(Duration::from_millis(6)), "{slept:?}");
}
