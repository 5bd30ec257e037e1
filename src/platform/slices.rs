//! Long work that gives way now and then, for where one thread has to draw the frames too.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use futures_lite::future::yield_now;

/// Counts some unit of work, and gives way after each slice of it.
pub struct Slices {
    length: usize,
    done: usize,
}

impl Slices {
    /// Counts slices of this many units, which should take a few milliseconds.
    pub fn of(length: usize) -> Self {
        Self { length, done: 0 }
    }

    pub async fn count(&mut self, work: usize) {
        self.done += work;
        if self.done >= self.length {
            self.done = 0;
            yield_now().await;
        }
    }
}

/// Does work that waits for nothing, without a break.
pub fn in_one_go<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(output) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return output;
        }
    }
}
