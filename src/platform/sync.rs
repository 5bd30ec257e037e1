//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex, even one that a thread held when it panicked, so that the other threads can go on.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
