//! Searches in which the user's own code can fail.

use std::sync::{Arc, Mutex};

use crate::meter::{CancelToken, Limits};
use crate::problem::locked;

/// Runs a search whose successors, goal test or heuristic can fail, and returns the first of their errors.
///
/// `search` builds the problem around an [`ErrorTrap`], and runs any strategy, comparison or exploration within the
/// limits that it is handed. They are `limits`, and also stop at the first error; a token in `limits` is heeded, and
/// never cancelled. After an error, what `search` returns is dropped, since steps were missing from it.
///
/// ```
/// use statewalk::{prelude::*, try_search};
///
/// let links = ["1 2", "3", "three", ""];
/// let read = |page: usize| links[page].split_whitespace().map(str::parse).collect::<Result<Vec<usize>, _>>();
///
/// let result = try_search(&Limits::new(), |trap, limits| {
///     let site = FnProblem::new(0, move |&page| trap.catch(read(page)).unwrap_or_default(), |&page| page == 9);
///     Bfs::new().solve_within(&site, limits)
/// });
/// assert_eq!(result.unwrap_err().to_string(), "invalid digit found in string");
/// ```
///
/// # Errors
/// The first that the trap caught before `search` returned.
pub fn try_search<T, E>(limits: &Limits, search: impl FnOnce(ErrorTrap<E>, &Limits) -> T) -> Result<T, E> {
    let (limits, token) = limits.with_child_token();
    let trap = ErrorTrap { first: Arc::default(), token };
    let found = search(trap.clone(), &limits);
    locked(&trap.first).take().map_or(Ok(found), Err)
}

/// Carries an error out of a problem or a heuristic, to [`try_search`]. Clones share one trap.
pub struct ErrorTrap<E> {
    first: Arc<Mutex<Option<E>>>,
    token: CancelToken,
}

impl<E> ErrorTrap<E> {
    /// The value of `result`, or else `None`, and the search stops with its error. Go on with any answer then, such
    /// as no steps. Your code may still be called as often as after [cancelling](Limits::cancel_token).
    pub fn catch<T>(&self, result: Result<T, E>) -> Option<T> {
        let keep = |error| {
            locked(&self.first).get_or_insert(error);
            self.token.cancel();
        };
        result.map_err(keep).ok()
    }
}

impl<E> Clone for ErrorTrap<E> {
    fn clone(&self) -> Self {
        Self { first: Arc::clone(&self.first), token: self.token.clone() }
    }
}

opaque_debug!(ErrorTrap<E> for E);
