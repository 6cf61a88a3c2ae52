//! The locks of the process's shared state.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic elsewhere leaves that state usable, so poisoning is ignored.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
