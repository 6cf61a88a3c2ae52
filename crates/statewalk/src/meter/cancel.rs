//! The flag that cancels searches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Cancels searches from another thread. Clones share one flag, which stays set.
///
/// ```
/// use statewalk::{CancelToken, prelude::*};
///
/// let token = CancelToken::new();
/// let limits = Limits::new().cancel_token(&token);
/// std::thread::spawn(move || token.cancel());
///
/// let endless = FnProblem::new(0_u64, |&n| [n + 1], |_| false);
/// assert_eq!(Bfs::new().solve_within(&endless, &limits)?.stop_reason(), Some(StopReason::Cancelled));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<Flag>);

#[derive(Debug, Default)]
struct Flag {
    is_set: AtomicBool,
    parent: Option<CancelToken>,
}

impl CancelToken {
    /// A token that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A token that also counts as cancelled once `parent` is.
    pub(crate) fn child_of(parent: Option<Self>) -> Self {
        Self(Arc::new(Flag { is_set: AtomicBool::new(false), parent }))
    }

    /// Stops every search whose limits hold this token.
    pub fn cancel(&self) {
        self.0.is_set.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.is_set.load(Ordering::Relaxed)
            || matches!(&self.0.parent, Some(parent) if parent.is_cancelled_as_parent())
    }

    /// Out of line, so that `is_cancelled` is not recursive and can be inlined.
    #[inline(never)]
    fn is_cancelled_as_parent(&self) -> bool {
        self.is_cancelled()
    }
}
