//! Ctrl-C and SIGTERM. Either cancels a search, so that what is known gets printed; at any other time, or when it
//! comes again, it ends the program at once.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::{Duration, Instant};

use statewalk::CancelToken;

use super::{file, progress};
use crate::error::Exit;

/// `timeout` and some shells send one interrupt twice: to the process, and to its group.
const ECHO: Duration = Duration::from_millis(200);

static TOKEN: LazyLock<CancelToken> = LazyLock::new(CancelToken::new);
static IS_SEARCHING: AtomicBool = AtomicBool::new(false);
/// When the first signal came, and the status that it asks for.
static FIRST: OnceLock<(Instant, Exit)> = OnceLock::new();

/// If the system refuses a handler, a signal still ends the program, only without its results.
#[cfg(unix)]
pub(crate) fn install() {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use signal_hook::iterator::Signals;

    // A shell has its background jobs ignore Ctrl-C, so that it reaches only the job in front.
    let heeded = [SIGINT, SIGTERM].into_iter().filter(|&signal| !is_ignored(signal));
    let (ready, is_ready) = std::sync::mpsc::channel::<()>();
    // The thread comes first, since handlers without it would swallow the signals.
    let _ = std::thread::Builder::new().spawn(move || {
        let Ok(mut signals) = Signals::new(heeded) else { return };
        drop(ready);
        signals
            .forever()
            .for_each(|signal| handle(if signal == SIGTERM { Exit::Terminated } else { Exit::Interrupted }));
    });
    let _ = is_ready.recv();
}

#[cfg(not(unix))]
pub(crate) fn install() {
    let _ = ctrlc::set_handler(|| handle(Exit::Interrupted));
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "no safe call reads a signal's action without changing it")]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: All zeros are a valid `sigaction`, and with no new action the call only writes the present one to it.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

fn handle(exit: Exit) {
    let (first, _) = FIRST.get_or_init(|| (Instant::now(), exit));
    TOKEN.cancel();
    if !IS_SEARCHING.load(Ordering::Relaxed) || first.elapsed() > ECHO {
        progress::clear();
        let _no_drafts = file::discard_draft();
        die_of_signal();
        std::process::exit(exit as i32);
    }
}

/// Ends the process by the signal that came, if one did. A shell goes on with its script after a mere exit status.
pub(crate) fn die_of_signal() {
    // A container's first process cannot be killed by its own signal.
    #[cfg(unix)]
    if let Some((_, exit)) = FIRST.get().filter(|_| std::process::id() != 1) {
        let signal = if *exit == Exit::Terminated { libc::SIGTERM } else { libc::SIGINT };
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}

/// From now on the command watches the [`token`], and has something to print when it is cancelled.
pub(crate) fn begin_searching() {
    IS_SEARCHING.store(true, Ordering::Relaxed);
}

pub(crate) fn token() -> &'static CancelToken {
    &TOKEN
}

/// The status to end with, if the command was interrupted, be it here or on another machine of a cluster.
pub(crate) fn exit() -> Option<Exit> {
    has_happened().then(|| FIRST.get().map_or(Exit::Interrupted, |&(_, exit)| exit))
}

pub(crate) fn has_happened() -> bool {
    TOKEN.is_cancelled()
}
