//! A problem made of closures.

use std::hash::Hash;
use std::marker::PhantomData;

use crate::problem::{Cost, Reversible, SearchProblem, estimate_heap_bytes};

/// A problem from a start, a closure that lists the next states, and a goal test.
///
/// The closure returns anything iterable. An array, or an iterator over one, does not allocate. Wrap a closure
/// in [`fn_mut`](crate::fn_mut) if it changes what it captures, and see [`try_search`](crate::try_search) if it can fail.
///
/// ```
/// use statewalk::prelude::*;
///
/// let jumps = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)];
/// let knight = FnProblem::new((0, 0), |&(x, y)| jumps.map(|(dx, dy)| (x + dx, y + dy)), |&at| at == (7, 7));
/// assert_eq!(Bfs::new().solve(&knight)?.cost(), Some(6));
/// # Ok::<(), SearchError>(())
/// ```
#[derive(Clone)]
pub struct FnProblem<S, F, G, K = (), B = (), D = (), H = (), U = ()> {
    rules: Rules<S, F, G, K>,
    /// The optional closures. Each is `()` until it is given, so that a search compiles it away.
    previous: B,
    index: D,
    heap_bytes: H,
    undoes: U,
}

#[derive(Clone)]
struct Rules<S, F, G, K> {
    start: S,
    starts: Option<Vec<S>>,
    next: F,
    is_goal: G,
    goals: Vec<S>,
    dense_len: usize,
    shape: PhantomData<fn() -> K>,
}

/// What the closures generate for a step: a state for `()`, a pair for `(C,)`, and a triple for `(A, C)`.
pub trait Shape<S> {
    type Step;
    type Action: Clone;
    type Cost: Cost;

    fn parts(step: Self::Step) -> (Self::Action, S, Self::Cost);
}

macro_rules! shape {
    ([$($generics:tt)*] $shape:ty: $action:ty, $cost:ty, |$step:tt: $type:ty| $parts:expr) => {
        impl<S, $($generics)*> Shape<S> for $shape {
            type Step = $type;
            type Action = $action;
            type Cost = $cost;

            #[inline]
            fn parts($step: $type) -> ($action, S, $cost) {
                $parts
            }
        }
    };
}

shape!([] (): (), u32, |state: S| ((), state, 1));
shape!([C: Cost] (C,): (), C, |(state, cost): (S, C)| ((), state, cost));
shape!([A: Clone, C: Cost] (A, C): A, C, |step: (A, S, C)| step);

/// A closure of a `T`, or `()` for one that was not given.
pub trait Optional<T, R> {
    const IS_GIVEN: bool = false;

    #[inline]
    fn call(&self, _: T) -> Option<R> {
        None
    }
}

impl<T, R> Optional<T, R> for () {}

impl<'a, S, F: Fn(&'a S) -> usize> Optional<&'a S, usize> for F {
    const IS_GIVEN: bool = true;

    #[inline]
    fn call(&self, state: &'a S) -> Option<usize> {
        Some(self(state))
    }
}

impl<'a, A, F: Fn(&'a A, &'a A) -> bool> Optional<(&'a A, &'a A), bool> for F {
    #[inline]
    fn call(&self, (action, previous): (&'a A, &'a A)) -> Option<bool> {
        Some(self(action, previous))
    }
}

impl<S, F: Fn(&S) -> I, G: Fn(&S) -> bool, I: IntoIterator> FnProblem<S, F, G> {
    /// A problem in which each step costs 1. `next` generates states, and the actions are `()`.
    pub fn new(start: S, next: F, is_goal: G) -> Self
    where
        I: IntoIterator<Item = S>,
    {
        Self::of_shape(start, next, is_goal)
    }

    /// A problem with costs. `next` generates `(state, cost)`, and the actions are `()`.
    pub fn weighted<C>(start: S, next: F, is_goal: G) -> FnProblem<S, F, G, (C,)>
    where
        I: IntoIterator<Item = (S, C)>,
    {
        Self::of_shape(start, next, is_goal)
    }

    /// A problem with actions and costs. `next` generates `(action, state, cost)`.
    pub fn with_actions<A, C>(start: S, next: F, is_goal: G) -> FnProblem<S, F, G, (A, C)>
    where
        I: IntoIterator<Item = (A, S, C)>,
    {
        Self::of_shape(start, next, is_goal)
    }

    fn of_shape<K>(start: S, next: F, is_goal: G) -> FnProblem<S, F, G, K> {
        let rules =
            Rules { start, starts: None, next, is_goal, goals: Vec::new(), dense_len: 0, shape: PhantomData };
        FnProblem { rules, previous: (), index: (), heap_bytes: (), undoes: () }
    }
}

impl<S, F, G, K: Shape<S>, B, D, H, U> FnProblem<S, F, G, K, B, D, H, U> {
    /// Lets a plan begin in any of `starts`, in place of the one start.
    #[must_use]
    pub fn with_starts(mut self, starts: impl IntoIterator<Item = S>) -> Self {
        self.rules.starts = Some(starts.into_iter().collect());
        self
    }

    /// Makes the problem [`Reversible`]. `goals` are all the states that pass the goal test. `previous` generates the
    /// steps into a state as the first closure does those out of it, each with the state that it comes from.
    ///
    /// If every step has a step back, [`BothEnds`](crate::BothEnds) needs no closure.
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let doubling = FnProblem::new(1_u32, |&n| [n + 1, n * 2], |&n| n == 100)
    ///     .with_predecessors([100], |&n| n.checked_sub(1).into_iter().chain((n % 2 == 0).then_some(n / 2)));
    /// assert_eq!(BidirectionalBfs::new().solve(&doubling)?.cost(), Some(8));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn with_predecessors<T: Fn(&S) -> I, I: IntoIterator<Item = K::Step>>(
        self,
        goals: impl IntoIterator<Item = S>,
        previous: T,
    ) -> FnProblem<S, F, G, K, T, D, H, U> {
        let Self { rules, index, heap_bytes, undoes, .. } = self;
        let rules = Rules { goals: goals.into_iter().collect(), ..rules };
        FnProblem { rules, previous, index, heap_bytes, undoes }
    }

    /// Numbers the states `0..len`, so that a search can use arrays in place of hashing. See
    /// [`dense_len`](SearchProblem::dense_len).
    ///
    /// ```
    /// use statewalk::prelude::*;
    ///
    /// let clock = FnProblem::new(0, |&hour| [(hour + 5) % 12], |&hour| hour == 1).with_dense_index(12, |&hour| hour);
    /// assert_eq!(Bfs::new().solve(&clock)?.cost(), Some(5));
    /// # Ok::<(), SearchError>(())
    /// ```
    pub fn with_dense_index<T: Fn(&S) -> usize>(
        self,
        len: usize,
        index: T,
    ) -> FnProblem<S, F, G, K, B, T, H, U> {
        let Self { rules, previous, heap_bytes, undoes, .. } = self;
        FnProblem { rules: Rules { dense_len: len, ..rules }, previous, index, heap_bytes, undoes }
    }

    /// Says exactly what each state owns on the heap. See [`heap_bytes`](SearchProblem::heap_bytes).
    pub fn with_heap_bytes<T: Fn(&S) -> usize>(self, heap_bytes: T) -> FnProblem<S, F, G, K, B, D, T, U> {
        let Self { rules, previous, index, undoes, .. } = self;
        FnProblem { rules, previous, index, heap_bytes, undoes }
    }

    /// Says which action is pointless right after which, as `undoes(action, previous)`. See [`SearchProblem::undoes`].
    pub fn with_undoes<T: Fn(&K::Action, &K::Action) -> bool>(
        self,
        undoes: T,
    ) -> FnProblem<S, F, G, K, B, D, H, T> {
        let Self { rules, previous, index, heap_bytes, .. } = self;
        FnProblem { rules, previous, index, heap_bytes, undoes }
    }
}

impl<S, F, G, K, B, D, H, U, I> SearchProblem for FnProblem<S, F, G, K, B, D, H, U>
where
    S: Clone + Eq + Hash,
    F: Fn(&S) -> I,
    I: IntoIterator<Item = K::Step>,
    G: Fn(&S) -> bool,
    K: Shape<S>,
    D: for<'a> Optional<&'a S, usize>,
    H: for<'a> Optional<&'a S, usize>,
    U: for<'a> Optional<(&'a K::Action, &'a K::Action), bool>,
{
    type State = S;
    type Action = K::Action;
    type Cost = K::Cost;

    fn start(&self) -> S {
        self.rules.starts.iter().flatten().next().unwrap_or(&self.rules.start).clone()
    }

    fn starts(&self, emit: impl FnMut(S)) {
        let Rules { start, starts, .. } = &self.rules;
        starts.as_deref().unwrap_or(std::slice::from_ref(start)).iter().cloned().for_each(emit);
    }

    #[inline]
    fn is_goal(&self, state: &S) -> bool {
        (self.rules.is_goal)(state)
    }

    #[inline]
    fn successors(&self, state: &S, emit: impl FnMut(K::Action, S, K::Cost)) {
        (self.rules.next)(state).into_iter().for_each(in_parts::<S, K>(emit));
    }

    #[inline]
    fn dense_len(&self) -> Option<usize> {
        D::IS_GIVEN.then_some(self.rules.dense_len)
    }

    #[inline]
    fn dense_index(&self, state: &S) -> usize {
        self.index.call(state).unwrap_or(usize::MAX)
    }

    #[inline]
    fn heap_bytes(&self, state: &S) -> usize {
        self.heap_bytes.call(state).unwrap_or_else(|| estimate_heap_bytes(state))
    }

    #[inline]
    fn undoes(&self, action: &K::Action, previous: &K::Action) -> bool {
        self.undoes.call((action, previous)) == Some(true)
    }
}

// The message of `Reversible` says what to write, and one about `()` would not.
#[diagnostic::do_not_recommend]
impl<S: Clone, F, G, K: Shape<S>, B: Fn(&S) -> I, D, H, U, I: IntoIterator<Item = K::Step>> Reversible
    for FnProblem<S, F, G, K, B, D, H, U>
where
    Self: SearchProblem<State = S, Action = K::Action, Cost = K::Cost>,
{
    fn goals(&self, emit: impl FnMut(S)) {
        self.rules.goals.iter().cloned().for_each(emit);
    }

    #[inline]
    fn predecessors(&self, state: &S, emit: impl FnMut(K::Action, S, K::Cost)) {
        (self.previous)(state).into_iter().for_each(in_parts::<S, K>(emit));
    }
}

/// Lets `emit` take steps as the closures generate them.
#[inline(always)]
fn in_parts<S, K: Shape<S>>(mut emit: impl FnMut(K::Action, S, K::Cost)) -> impl FnMut(K::Step) {
    #[inline(always)]
    move |step| {
        let (action, state, cost) = K::parts(step);
        emit(action, state, cost);
    }
}

opaque_debug!(FnProblem<S, F, G, K, B, D, H, U> for S, F, G, K, B, D, H, U);
