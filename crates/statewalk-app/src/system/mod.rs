//! What the program asks of its surroundings: the terminal, files, signals and memory.

pub(crate) mod console;
pub(crate) mod fields;
mod file;
pub(crate) mod interrupt;

pub(crate) mod memory;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod watchdog;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic elsewhere leaves the shared state usable, so poisoning is ignored.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
