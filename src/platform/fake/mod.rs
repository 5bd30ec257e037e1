//! A platform for tests. Its tasks run on the test's own thread, and its time passes only when the test says so.

use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use super::memory::MemoryStorage;
use super::{LocalFuture, Moment, Platform, Scheduler, Task};
use crate::platform::sync::lock;

/// A task that is never idle gets this many turns for each step of the clock.
const MOST_TURNS: usize = 200;

#[derive(Default)]
struct FakeScheduler {
    now: Mutex<Moment>,
    new_tasks: Mutex<Vec<Task>>,
    forbids_blocking: AtomicBool,
    has_refused_to_block: AtomicBool,
}

impl Scheduler for FakeScheduler {
    fn now(&self) -> Moment {
        *lock(&self.now)
    }

    fn date_and_time(&self) -> jiff::Zoned {
        let start: jiff::Timestamp = "2026-12-25T12:00Z".parse().unwrap();
        (start + self.now().since(Moment::START)).to_zoned(jiff::tz::TimeZone::UTC)
    }

    fn spawn(&self, task: Task) {
        lock(&self.new_tasks).push(task);
    }

    /// Does nothing, since every task is polled after each step of the clock anyway.
    fn wake_at(&self, _: Moment, _: &Waker) {}

    fn run_blocking(&self, call: &mut dyn FnMut()) {
        if self.forbids_blocking.load(Ordering::Relaxed) {
            self.has_refused_to_block.store(true, Ordering::Relaxed);
        } else {
            call();
        }
    }
}

#[derive(Default)]
struct Woken(AtomicBool);

impl std::task::Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The test's end of a fake platform.
#[derive(Default)]
pub struct FakeMachine {
    scheduler: Arc<FakeScheduler>,
    storage: Arc<MemoryStorage>,
    tasks: Vec<LocalFuture<'static, ()>>,
}

impl FakeMachine {
    /// Makes the platform like a browser, where a wait for the graphics device has to give way to other work.
    pub fn forbid_blocking(&self) {
        self.scheduler.forbids_blocking.store(true, Ordering::Relaxed);
    }

    /// Whether a task has wanted to block, and has had to wait in another way.
    pub fn has_refused_to_block(&self) -> bool {
        self.scheduler.has_refused_to_block.load(Ordering::Relaxed)
    }

    pub fn platform(&self) -> Platform {
        Platform::new(self.scheduler.clone(), self.storage.clone())
    }

    /// Gives a platform with the fake clock and the real disk.
    pub fn platform_on_disk(&self) -> Platform {
        Platform::new(self.scheduler.clone(), Arc::new(super::native::Disk))
    }

    /// Lets time pass until the work is done, and gives its result.
    pub fn finish<T>(&mut self, work: impl Future<Output = T>) -> T {
        let mut work = pin!(work);
        for _ in 0..100_000 {
            if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                return output;
            }
            self.advance(Duration::from_millis(1));
        }
        panic!("the work never ends");
    }

    /// Moves the clock on, and runs the tasks until none of them has anything to do.
    pub fn advance(&mut self, time: Duration) {
        let later = self.scheduler.now() + time;
        *lock(&self.scheduler.now) = later;
        let woken = Arc::new(Woken::default());
        let waker = Waker::from(woken.clone());
        for _ in 0..MOST_TURNS {
            let new_tasks = std::mem::take(&mut *lock(&self.scheduler.new_tasks));
            self.tasks.extend(new_tasks.into_iter().map(|task| task()));
            self.tasks
                .retain_mut(|task| task.as_mut().poll(&mut Context::from_waker(&waker)).is_pending());
            if !woken.0.swap(false, Ordering::Relaxed) && lock(&self.scheduler.new_tasks).is_empty() {
                return;
            }
        }
    }
}
