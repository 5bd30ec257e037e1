//! What the game needs of the machine that it runs on: the time, work beside the frames, and storage.
//!
//! No other module below the shells reads a clock, starts a thread, touches the disk or blocks. Where code has to
//! wait, it is `async`, and the [`Scheduler`] decides how the waiting is done. The desktop gives each task a thread.
//! The page runs them all on one, and so do the tests, under a clock of their own.

#[cfg(test)]
pub mod fake;
#[cfg(program)]
mod job;
#[cfg(any(test, target_family = "wasm"))]
pub mod memory;
#[cfg(any(test, target_family = "wasm"))]
pub mod mirror;
#[cfg(not(target_family = "wasm"))]
#[expect(clippy::disallowed_methods, reason = "this is the machine")]
pub mod native;
pub mod slices;
pub mod storage;
pub mod sync;
#[cfg(program)]
pub mod terminal;
pub mod text;
mod time;

use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

#[cfg(program)]
pub use job::{Cancel, Job};
pub use storage::Storage;
pub use time::Moment;
#[cfg(program)]
pub use time::Wake;

/// Work that is under way. It stays on the thread that began it.
pub type LocalFuture<'a, T> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Work that has not begun yet, and so can still be sent to any thread.
pub type Task = Box<dyn FnOnce() -> LocalFuture<'static, ()> + Send>;

/// Keeps the time, and runs tasks.
pub trait Scheduler: Send + Sync {
    fn now(&self) -> Moment;

    /// Gives the time on the calendar, in the player's time zone.
    #[cfg_attr(not(program), expect(dead_code, reason = "the library dates nothing"))]
    fn date_and_time(&self) -> jiff::Zoned;

    fn spawn(&self, task: Task);

    /// Arranges for the task to be polled again at that moment, or sooner.
    fn wake_at(&self, moment: Moment, task: &std::task::Waker);

    /// Makes a call that blocks, if a task may do that here.
    fn run_blocking(&self, call: &mut dyn FnMut());
}

/// A cheap handle to the machine's services.
#[derive(Clone)]
pub struct Platform {
    scheduler: Arc<dyn Scheduler>,
    storage: Arc<dyn Storage>,
    request_frame: Arc<dyn Fn() + Send + Sync>,
}

impl Platform {
    pub fn new(scheduler: Arc<dyn Scheduler>, storage: Arc<dyn Storage>) -> Self {
        Self {
            scheduler,
            storage,
            request_frame: Arc::new(|| ()),
        }
    }

    /// Gives a platform for a window, which wants to hear whenever a task has something new to show.
    #[cfg(program)]
    pub fn with_frame_requests(self, request_frame: impl Fn() + Send + Sync + 'static) -> Self {
        Self {
            request_frame: Arc::new(request_frame),
            ..self
        }
    }

    #[cfg_attr(not(program), expect(dead_code, reason = "the library shows no frames"))]
    pub fn request_frame(&self) {
        (self.request_frame)();
    }

    pub fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    pub fn now(&self) -> Moment {
        self.scheduler.now()
    }

    #[cfg(program)]
    pub fn date_and_time(&self) -> jiff::Zoned {
        self.scheduler.date_and_time()
    }

    /// Starts work that nobody waits for. A [`Job`] is for work that has a result.
    pub fn spawn(&self, work: impl AsyncFnOnce() + Send + 'static) {
        self.scheduler
            .spawn(Box::new(move || Box::pin(async move { work().await })));
    }

    pub async fn sleep_until(&self, moment: Moment) {
        poll_fn(|context| {
            if self.now() >= moment {
                return Poll::Ready(());
            }
            self.scheduler.wake_at(moment, context.waker());
            Poll::Pending
        })
        .await
    }

    pub async fn sleep(&self, time: Duration) {
        self.sleep_until(self.now() + time).await
    }

    /// Does work within a time limit. If it takes longer, the work is dropped and the result is `None`.
    #[cfg(program)]
    pub async fn within<T>(&self, time: Duration, work: impl Future<Output = T>) -> Option<T> {
        let timeout = async {
            self.sleep(time).await;
            None
        };
        futures_lite::future::or(async { Some(work.await) }, timeout).await
    }

    /// Makes a call that blocks, and gives its result. Where no task may block, it does nothing and gives `None`.
    pub fn run_blocking<T>(&self, mut call: impl FnMut() -> T) -> Option<T> {
        let mut result = None;
        self.scheduler.run_blocking(&mut || result = Some(call()));
        result
    }
}
