//! Running each task on a thread of its own, which sleeps while the task waits.

use std::cell::Cell;
use std::pin::pin;
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, Waker};
use std::time::Instant;

use super::wait::receive_by;
use crate::platform::{Moment, Scheduler, Task};

/// The real time of [`Moment::START`].
static START: LazyLock<Instant> = LazyLock::new(Instant::now);

thread_local! {
    /// The earliest moment at which this thread's task has asked to be polled again.
    static ALARM: Cell<Option<Moment>> = const { Cell::new(None) };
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

    fn wake_at(&self, moment: Moment, _: &Waker) {
        ALARM.set(Some(ALARM.get().map_or(moment, |earlier| earlier.min(moment))));
    }

    fn run_blocking(&self, call: &mut dyn FnMut()) {
        call();
    }
}

/// Wakes the thread that holds the channel's other end.
struct ThreadWaker(SyncSender<()>);

impl std::task::Wake for ThreadWaker {
    fn wake(self: Arc<Self>) {
        // If the channel is full, the thread will wake anyway.
        self.0.try_send(()).ok();
    }
}

/// Lets code that may block use the result of `async` code.
pub trait Wait: Future + Sized {
    /// Blocks this thread until the work is done.
    fn wait(self) -> Self::Output {
        let mut work = pin!(self);
        // Most work on the processor is done at the first try, which then needs no channel.
        if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
        let (sender, wake_ups) = mpsc::sync_channel(1);
        let waker = Waker::from(Arc::new(ThreadWaker(sender)));
        loop {
            ALARM.set(None);
            if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(&waker)) {
                return output;
            }
            let deadline = ALARM.get().map(|moment| *START + moment.since(Moment::START));
            receive_by(&wake_ups, deadline).ok();
        }
    }
}

impl<F: Future> Wait for F {}
