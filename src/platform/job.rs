//! Slow work beside the frames, which belongs to whoever holds its handle.

use std::io::{self, Read};
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use async_channel::Receiver;
use futures_lite::FutureExt;

use super::Platform;

/// Tells a job that nobody wants its result any more, and counts what it reads meanwhile.
#[derive(Clone, Default)]
pub struct Cancel {
    is_cancelled: Arc<AtomicBool>,
    bytes_read: Arc<AtomicU64>,
}

impl Cancel {
    /// Fails once the job is cancelled.
    pub fn check(&self) -> io::Result<()> {
        if self.is_cancelled.load(Ordering::Relaxed) {
            Err(io::Error::other("cancelled"))
        } else {
            Ok(())
        }
    }

    /// A reader that fails once the job is cancelled.
    pub fn guard<R: Read>(&self, input: R) -> impl Read + use<R> {
        Guarded {
            input,
            cancel: self.clone(),
        }
    }
}

struct Guarded<R> {
    input: R,
    cancel: Cancel,
}

impl<R: Read> Read for Guarded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.cancel.check()?;
        let length = self.input.read(buffer)?;
        self.cancel.bytes_read.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// The error of a job whose work panicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that failed because of a fault in the program: Help has a report to copy")]
pub struct JobPanicked;

/// Work in the background that has a result. Dropping it cancels the work and discards the result.
pub struct Job<T> {
    result: Receiver<Result<T, JobPanicked>>,
    cancel: Cancel,
}

impl<T: Send + 'static> Job<T> {
    /// Starts the work. A frame is requested when it is done.
    pub fn start(platform: &Platform, work: impl AsyncFnOnce(&Cancel) -> T + Send + 'static) -> Self {
        let (sender, result) = async_channel::bounded(1);
        let cancel = Cancel::default();
        let (window, signal) = (platform.clone(), cancel.clone());
        platform.spawn(async move || {
            let result = AssertUnwindSafe(work(&signal)).catch_unwind().await;
            if sender.try_send(result.map_err(|_| JobPanicked)).is_ok() {
                window.request_frame();
            }
        });
        Self { result, cancel }
    }

    /// Empties the slot if its job has finished, and gives the result.
    pub fn take_finished(slot: &mut Option<Self>) -> Option<Result<T, JobPanicked>> {
        let result = slot.as_ref()?.result.try_recv().ok()?;
        *slot = None;
        Some(result)
    }

    /// Gives the bytes that have come through the readers of [`Cancel::guard`].
    pub fn bytes_read(&self) -> u64 {
        self.cancel.bytes_read.load(Ordering::Relaxed)
    }

    pub async fn finished(self) -> Result<T, JobPanicked> {
        self.result.recv().await.unwrap_or(Err(JobPanicked))
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel.is_cancelled.store(true, Ordering::Relaxed);
    }
}

#[test]
fn dropping_a_job_stops_its_reading() {
    let (sender, stopped) = std::sync::mpsc::channel();
    let read_for_ever =
        async move |cancel: &Cancel| sender.send(io::copy(&mut cancel.guard(io::repeat(0)), &mut io::sink()));
    drop(Job::start(&super::native::platform(), read_for_ever));
    assert_eq!(stopped.recv().unwrap().unwrap_err().to_string(), "cancelled");
}

#[test]
fn a_job_that_panics_wakes_the_window_and_frees_its_slot() {
    let (sender, woken) = std::sync::mpsc::channel();
    let platform = super::native::platform().with_frame_requests(move || sender.send(()).unwrap());
    let mut slot: Option<Job<()>> = Some(Job::start(&platform, async |_| panic!("on purpose")));
    woken.recv().unwrap();
    assert_eq!(Job::take_finished(&mut slot), Some(Err(JobPanicked)));
    assert!(slot.is_none());
}
