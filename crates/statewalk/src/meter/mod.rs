//! The account of a search's work, time and memory, and the limits that it is held to.

mod cancel;
mod clock;
mod counters;
pub(crate) mod hardware;
mod limits;
mod memory;
mod watch;

pub use cancel::CancelToken;
pub(crate) use clock::Instant;
pub use counters::Meter;
pub(crate) use counters::OnExpand;
pub use limits::Limits;
pub(crate) use memory::Memory;
pub(crate) use watch::{LONG_WORK, Watch};
