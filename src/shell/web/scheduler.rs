//! Running every task on the worker's one thread, in slices between which frames and input get their turn.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::task::Waker;
use std::time::Duration;

use async_task::Runnable;

use super::host;
use crate::platform::{Moment, Scheduler, Task};

const SLICE: Duration = Duration::from_millis(8);

thread_local! {
    static READY: RefCell<VecDeque<Runnable>> = RefCell::default();
    /// Each sleeping task, with the earliest moment that it has asked for.
    static ALARMS: RefCell<Vec<(Moment, Waker)>> = RefCell::default();
}

/// The scheduler that runs every task on the worker's thread.
pub struct OneThread;

pub fn now() -> Moment {
    Moment::START + Duration::from_secs_f64(host::milliseconds_so_far() / 1000.0)
}

impl Scheduler for OneThread {
    fn now(&self) -> Moment {
        now()
    }

    fn date_and_time(&self) -> jiff::Zoned {
        // The page has no table of time zones, and needs only today's offset.
        let minutes_behind = js_sys::Date::new_0().get_timezone_offset() as i32;
        let offset = jiff::tz::Offset::from_seconds(-60 * minutes_behind).unwrap_or(jiff::tz::Offset::UTC);
        timestamp().to_zoned(offset.to_time_zone())
    }

    fn spawn(&self, task: Task) {
        spawn_here(async { task().await });
    }

    fn wake_at(&self, moment: Moment, task: &Waker) {
        ALARMS.with_borrow_mut(
            |alarms| match alarms.iter_mut().find(|(_, waker)| waker.will_wake(task)) {
                Some((earlier, _)) => *earlier = moment.min(*earlier),
                None => alarms.push((moment, task.clone())),
            },
        );
        host::want_tasks_in(moment.since(now()));
    }

    fn run_blocking(&self, _: &mut dyn FnMut()) {}
}

pub fn timestamp() -> jiff::Timestamp {
    jiff::Timestamp::from_millisecond(js_sys::Date::now() as i64).unwrap_or_default()
}

/// Starts work that holds values of JavaScript's, which cannot be sent to another thread.
pub fn spawn_here(work: impl Future<Output = ()> + 'static) {
    let (runnable, handle) = async_task::spawn_local(work, |runnable| {
        READY.with_borrow_mut(|ready| ready.push_back(runnable));
        host::want_tasks_in(Duration::ZERO);
    });
    handle.detach();
    runnable.schedule();
}

pub fn run_slice() {
    let started = now();
    let mut time = started;
    while time.since(started) < SLICE {
        let due: Vec<_> = ALARMS.with_borrow_mut(|alarms| alarms.extract_if(.., |(at, _)| *at <= time).collect());
        due.into_iter().for_each(|(_, task)| task.wake());
        let Some(task) = READY.with_borrow_mut(VecDeque::pop_front) else {
            break;
        };
        task.run();
        time = now();
    }
    let has_work = READY.with_borrow(|ready| !ready.is_empty());
    let next_alarm = ALARMS.with_borrow(|alarms| alarms.iter().map(|&(at, _)| at).min());
    if let Some(next) = has_work.then_some(time).or(next_alarm) {
        host::want_tasks_in(next.since(time));
    }
}
