//! A problem whose states each pack into one integer.

use crate::problem::{Reversible, SearchProblem, Undirected};

/// The integers that serve as keys: `u64` and `u128`.
pub trait Key: sealed::Word {}

impl Key for u64 {}
impl Key for u128 {}

mod sealed {
    pub trait Word: Copy + Ord + Into<u128> + Send + Sync + 'static {
        /// The low bits of `key`.
        fn of(key: u128) -> Self;
    }

    impl Word for u64 {
        #[inline(always)]
        fn of(key: u128) -> Self {
            key as Self
        }
    }

    impl Word for u128 {
        #[inline(always)]
        fn of(key: u128) -> Self {
            key
        }
    }
}

/// The problem of [`SearchProblem::keyed_by`]. Its states, actions and plans are those of the problem that it wraps.
///
/// [Layer counts](crate::explore::Explorer::layers) and a large [`Bfs`](crate::strategy::Bfs) then store sorted,
/// compressed keys and no states, in memory or in files. Keys that lie closer together take less space. A key that
/// gives another state back is a [`FalseKey`](crate::SearchError::FalseKey).
///
/// ```
/// use statewalk::prelude::*;
///
/// // Eight counters from 0 to 3, a byte for each.
/// let raise = |&counters: &[u8; 8]| (0..8).map(move |at| std::array::from_fn(|i| (counters[i] + u8::from(i == at)) % 4));
/// let problem = FnProblem::new([0; 8], raise, |_| false).keyed_by(|&it| u64::from_le_bytes(it), u64::to_le_bytes);
///
/// let exploration = Explorer::new(&problem).layers()?;
/// assert_eq!(exploration.found().states(), 65_536);
/// assert_eq!(exploration.stats().storage(), statewalk::Storage::Sorted);
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct KeyedBy<P, F, B> {
    pub(super) problem: P,
    pub(super) to_key: F,
    pub(super) from_key: B,
}

impl<P: SearchProblem, K: Key, F: Fn(&P::State) -> K, B: Fn(K) -> P::State> SearchProblem
    for KeyedBy<P, F, B>
{
    forward!([problem]: types, rules, successors, index);
    const KEY_BITS: u32 = 8 * size_of::<K>() as u32;

    #[inline(always)]
    fn state_key(&self, state: &P::State) -> u128 {
        (self.to_key)(state).into()
    }

    #[inline(always)]
    fn key_state(&self, key: u128) -> Option<P::State> {
        Some((self.from_key)(K::of(key)))
    }

    fn largest_key(&self) -> u128 {
        u128::MAX
    }
}

impl<P: Reversible, K: Key, F: Fn(&P::State) -> K, B: Fn(K) -> P::State> Reversible for KeyedBy<P, F, B> {
    forward!([problem]: reversal);
}

adapter!(KeyedBy<P, F, B>);

/// The largest key that `problem` allows, by both of its bounds.
#[inline]
pub(crate) fn key_bound<P: SearchProblem>(problem: &P) -> u128 {
    problem.largest_key().min(u128::MAX.unbounded_shr(u128::BITS.saturating_sub(P::KEY_BITS)))
}
