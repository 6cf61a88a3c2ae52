//! What the program asks of its surroundings: the terminal, files, signals and memory.

pub(crate) mod console;
pub(crate) mod fields;
mod file;
pub(crate) mod interrupt;
pub(crate) mod lock;
pub(crate) mod memory;
pub(crate) mod output;
pub(crate) mod progress;
pub(crate) mod watchdog;
