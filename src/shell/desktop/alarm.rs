//! Asking for frames at the right time.
//!
//! The event loop's own timer will not do on Windows: it ticks every 15.6 ms, and stands still while
//! the title bar is dragged. Messages from another thread arrive all the same.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use crate::platform::native::receive_by;

/// A thread that calls back once, at the earliest time that it has been given since it last did.
#[derive(Clone)]
pub struct FrameAlarm(Sender<Instant>);

impl FrameAlarm {
    pub fn start(ring: impl Fn() + Send + 'static) -> Self {
        let (sender, times) = mpsc::channel::<Instant>();
        std::thread::spawn(move || {
            let mut next = None;
            loop {
                match receive_by(&times, next) {
                    Ok(time) => next = Some(next.map_or(time, |next| time.min(next))),
                    Err(RecvTimeoutError::Timeout) => {
                        next = None;
                        ring();
                    }
                    Err(RecvTimeoutError::Disconnected) => return,
                }
            }
        });
        Self(sender)
    }

    pub fn ring_at(&self, time: Instant) {
        self.0.send(time).ok();
    }

    pub fn ring_in(&self, delay: Duration) {
        // A delay may be for ever.
        if let Some(time) = Instant::now().checked_add(delay) {
            self.ring_at(time);
        }
    }
}
