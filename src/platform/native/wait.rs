//! Waiting for a message or a deadline, to the millisecond on every platform.

use std::sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError};
use std::time::{Duration, Instant};

/// How late a timed wait can end. On Windows it ends only at the next tick of the system's timer, while `sleep` is
/// exact.
const TIMER_TICK: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });
const NAP: Duration = Duration::from_millis(1);

/// Waits for a message until a deadline, or for ever if there is none.
pub fn receive_by<T>(messages: &Receiver<T>, deadline: Option<Instant>) -> Result<T, RecvTimeoutError> {
    let Some(deadline) = deadline else {
        return Ok(messages.recv()?);
    };
    loop {
        let left = deadline.saturating_duration_since(Instant::now());
        if left > TIMER_TICK {
            match messages.recv_timeout(left - TIMER_TICK) {
                Err(RecvTimeoutError::Timeout) => continue,
                received => return received,
            }
        }
        match messages.try_recv() {
            Ok(message) => return Ok(message),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            Err(TryRecvError::Empty) if left.is_zero() => return Err(RecvTimeoutError::Timeout),
            Err(TryRecvError::Empty) => std::thread::sleep(left.min(NAP)),
        }
    }
}
