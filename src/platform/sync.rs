//! Sharing between threads.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A thread that panicked with the lock does not take the others down with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
