//! Stops a search once the process's resident memory passes the limit. A search's own account of its memory misses what
//! states own without saying so, the problem's caches and the allocator's waste.

use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use statewalk::{CancelToken, Limits, StopReason};

use super::locked;
use super::{interrupt, memory};

/// The memory is polled before it could reach the limit at this rate, which is about as fast as pages can be filled.
const BYTES_PER_MILLISECOND: u64 = 4 << 20;
const LONGEST_PAUSE_MILLISECONDS: u64 = 10;

/// The search that is being watched, and the resident bytes at which it is cancelled.
static WATCHED: Mutex<Option<(CancelToken, u64)>> = Mutex::new(None);
static IS_RUNNING: LazyLock<bool> = LazyLock::new(|| std::thread::Builder::new().spawn(poll).is_ok());

/// `limits` for the next search, which are also cancelled once the process holds more than `ceiling` bytes.
/// [`reason`] then tells that from an interrupt.
pub(crate) fn watch(limits: Limits, ceiling: Option<u64>) -> Limits {
    let Some(ceiling) = ceiling.filter(|_| *IS_RUNNING && !interrupt::has_happened()) else { return limits };
    let token = CancelToken::new();
    *locked(&WATCHED) = Some((token.clone(), ceiling));
    limits.cancel_token(&token)
}

/// Why a watched search stopped, given the `reason` that the library saw.
pub(crate) fn reason(reason: StopReason) -> StopReason {
    if reason == StopReason::Cancelled && !interrupt::has_happened() { StopReason::Memory } else { reason }
}

/// Whether the watched search has been cancelled for its memory.
pub(crate) fn has_fired() -> bool {
    locked(&WATCHED).as_ref().is_some_and(|(token, _)| token.is_cancelled()) && !interrupt::has_happened()
}

fn poll() {
    loop {
        let mut free = u64::MAX;
        if let Some((token, ceiling)) = locked(&WATCHED).as_ref().filter(|(token, _)| !token.is_cancelled()) {
            free = ceiling.saturating_sub(memory::resident());
            if free == 0 {
                // What earlier searches have freed must not count against this one.
                memory::release_freed();
                free = ceiling.saturating_sub(memory::resident());
            }
            if free == 0 || interrupt::has_happened() {
                token.cancel();
            }
        }
        std::thread::sleep(Duration::from_millis(
            (free / BYTES_PER_MILLISECOND).clamp(1, LONGEST_PAUSE_MILLISECONDS),
        ));
    }
}
