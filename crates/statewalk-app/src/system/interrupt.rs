//! Ctrl-C. It cancels a search, so that what is known gets printed; at any other time, or when pressed
//! again, it ends the program at once.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use statewalk::CancelToken;

use super::{file, progress};
use crate::error::Exit;

/// `timeout` and some shells send one interrupt twice: to the process, and to its group.
const ECHO: Duration = Duration::from_millis(200);

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);

pub(crate) fn install() {
    let mut first = None;
    // If the system refuses a handler, Ctrl-C still ends the program, only without statistics.
    let _ = ctrlc::set_handler(move || {
        TOKEN.cancel();
        if !IS_SEARCHING.load(Ordering::Relaxed) || first.get_or_insert_with(Instant::now).elapsed() > ECHO {
            progress::clear();
            file::exit_without_drafts(Exit::Interrupted);
        }
    });
}

/// From now on the command watches the [`token`], and has something to print when it is cancelled.
pub(crate) fn begin_searching() {
    IS_SEARCHING.store(true, Ordering::Relaxed);
}

pub(crate) fn token() -> &'static CancelToken {
    &TOKEN
}

pub(crate) fn has_happened() -> bool {
    TOKEN.is_cancelled()
}
