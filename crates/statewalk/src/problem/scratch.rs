//! Buffers and caches for a problem or a heuristic, whose methods take `&self`.

use std::cell::RefCell;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Lets a closure that changes what it captures serve as one of a [`FnProblem`](crate::FnProblem), or in
/// [`heuristic::from_state`](crate::heuristic::from_state). It must still give the same answer for the same state.
///
/// The result is not `Sync`. For several threads, or for a cache that two closures share, use a [`Scratch`].
///
/// ```
/// use statewalk::{fn_mut, prelude::*};
/// use std::collections::HashMap;
///
/// let mut cache = HashMap::new();
/// let next = fn_mut(|&n: &u32| *cache.entry(n).or_insert_with(|| [n + 1, n * 2]));
/// assert_eq!(Iddfs::new().solve(&FnProblem::new(1, next, |&n| n == 10))?.cost(), Some(4));
/// assert_eq!(cache[&5], [6, 10]);
/// # Ok::<(), SearchError>(())
/// ```
pub fn fn_mut<S, R>(closure: impl FnMut(&S) -> R) -> impl Fn(&S) -> R {
    // The closure has returned before any of its steps is emitted, so no strategy can enter it twice.
    let closure = RefCell::new(closure);
    move |state| closure.borrow_mut()(state)
}

/// A buffer or a cache that `successors`, a heuristic and several threads can all use.
///
/// IDA* calls the heuristic from inside `emit`, so a `RefCell` that `successors` still holds panics there, and a
/// `Mutex` hangs. A `Scratch` lends a second value when the first is in use. So a value holds what *some* earlier
/// call left in it: clear a buffer first, and keep in a cache only what is always true.
///
/// ```
/// use statewalk::{Scratch, prelude::*};
///
/// /// Down to zero, by subtracting one of the number's digits.
/// struct Countdown { digits: Scratch<Vec<u32>> }
///
/// impl Countdown {
///     fn with_digits<R>(&self, n: u32, then: impl FnOnce(&[u32]) -> R) -> R {
///         self.digits.with(|digits| {
///             digits.clear();
///             digits.extend(std::iter::successors(Some(n), |&n| (n > 9).then_some(n / 10)).map(|n| n % 10));
///             then(digits)
///         })
///     }
///
///     fn at_least(&self, &n: &u32) -> u32 {
///         self.with_digits(n, |digits| digits.len() as u32 - 1)
///     }
/// }
///
/// impl SearchProblem for Countdown {
/// #   type State = u32;
/// #   type Action = u32;
/// #   type Cost = u32;
/// #   fn start(&self) -> u32 { 27 }
/// #   fn is_goal(&self, &n: &u32) -> bool { n == 0 }
///     fn successors(&self, &n: &u32, mut emit: impl FnMut(u32, u32, u32)) {
///         self.with_digits(n, |digits| digits.iter().for_each(|&digit| emit(digit, n - digit, 1)));
///     }
/// }
///
/// let problem = Countdown { digits: Scratch::default() };
/// assert_eq!(IdaStar::new(Countdown::at_least).solve(&problem)?.cost(), Some(5));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Default)]
pub struct Scratch<T> {
    blank: T,
    idle: Mutex<Vec<T>>,
}

impl<T: Clone> Scratch<T> {
    /// Scratch space whose values begin as copies of `blank`.
    pub fn new(blank: T) -> Self {
        Self { blank, idle: Mutex::default() }
    }

    /// Lends `work` a value that no other call is using. It takes a lock before and after, and holds none meanwhile.
    pub fn with<R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let used = locked(&self.idle).pop();
        let mut value = used.unwrap_or_else(|| self.blank.clone());
        let result = work(&mut value);
        locked(&self.idle).push(value);
        result
    }
}

/// The clone begins blank.
impl<T: Clone> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::new(self.blank.clone())
    }
}

opaque_debug!(Scratch<T> for T);

/// A panic in the problem's code ends the search, so nothing reads what it left half done.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
